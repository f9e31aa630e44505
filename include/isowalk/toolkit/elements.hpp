// What the toolkit adds to elements: arithmetic in variable time, a fixed choice of square root, and Sage's ordering.
#pragma once

#include <isowalk/field/square_root.hpp>
#include <isowalk/toolkit/detail/smooth.hpp>

namespace isowalk::vartime {

/// An element of Fp2.
template <class F>
concept QuadraticField = Field<F> && requires(const F z) {
  { z.conjugate() } -> std::same_as<F>;
  { z.field().base().prime() } -> std::same_as<Natural>;
};

/// The field in which roots are taken, or that a curve is over. Fp's elements are those of Fp2 with no imaginary part.
enum class Over : std::uint8_t { fp2, fp };

namespace detail {

using isowalk::detail::ElementAccess;

template <QuadraticField F>
Natural characteristic(const F& z) {
  return z.field().base().prime();
}

template <QuadraticField F>
bool have_one_prime(const F& a, const F& b) {
  const auto p = a.field().base().arithmetic().prime(), q = b.field().base().arithmetic().prime();
  return p.data() == q.data() || std::ranges::equal(p, q);
}

[[gnu::cold]] inline Refusal different_fields() {
  return {Cause::different_fields, "the operands are from two different fields"};
}

[[gnu::cold]] inline Refusal outside_prime_field() {
  return {Cause::not_in_field, "the element is not in the prime field, but only in Fp2"};
}

template <QuadraticField F>
void require_one_field(const F& a, const F& b) {
  if (!have_one_prime(a, b)) throw different_fields();
}

template <FieldElement F>
[[gnu::noinline]] bool is_zero(const F& z) {
  return z.is_zero().reveal_vartime();
}

template <QuadraticField F>
[[gnu::noinline]] bool lies_in(Over field, const F& z) {
  return field == Over::fp2 || is_zero(z.parts()[1]);
}

template <QuadraticField F>
std::vector<std::uint8_t> bytes_of(const F& z) {
  std::vector<std::uint8_t> bytes(z.field().byte_size());
  z.encode(bytes);
  return bytes;
}

/// The real and the imaginary part.
using Parts = std::array<Natural, 2>;

template <QuadraticField F>
[[gnu::noinline]] Parts parts_of(const F& z) {
  const auto [real, imaginary] = z.parts();
  return {real.to_natural_vartime(), imaginary.to_natural_vartime()};
}

/// Sage's ordering: Fp comes first, and then the rest by (real, imaginary). In a field of under 2^16 elements, which
/// Sage holds differently, all go by (imaginary, real).
inline std::strong_ordering compare(const Parts& a, const Parts& b, const Natural& p) {
  const bool is_real = a[1].limbs().empty();
  if (is_real != b[1].limbs().empty()) return is_real ? std::strong_ordering::less : std::strong_ordering::greater;
  const std::size_t first = !is_real && p.bit_length() <= 8 ? 1 : 0;
  const std::strong_ordering leading = a[first] <=> b[first];
  return std::is_neq(leading) || is_real ? leading : a[1 - first] <=> b[1 - first];
}

/// Zero gives zero.
template <Modulus M, BackendFor<M> B>
[[gnu::noinline]] Fp<M, B> inverse(const Fp<M, B>& a) {
  const auto arithmetic = ElementAccess::handle(a);
  isowalk::detail::LimbBuffer limbs(arithmetic->prime().size()), factor(limbs.size());
  arithmetic->store(limbs.span(), ElementAccess::value(a));
  mp::detail::lehmer::extended_gcd_vartime(limbs.span(), factor.span(), arithmetic->prime());
  Fp<M, B> result(arithmetic);
  arithmetic->load(ElementAccess::value(result), factor.span());
  return result;
}

template <QuadraticField F>
[[gnu::noinline]] F inverse(const F& z) {
  const auto [real, imaginary] = z.parts();
  if (is_zero(imaginary)) return {inverse(real), imaginary};
  const auto scale = inverse(sqr(real) + sqr(imaginary));
  return {real * scale, -(imaginary * scale)};
}

/// For the library's functions that take an inversion.
struct Inverse {
  template <QuadraticField F>
  F operator()(const F& z) const {
    return inverse(z);
  }
};

/// Legendre's symbol.
template <Modulus M, BackendFor<M> B>
[[gnu::noinline]] int legendre(const Fp<M, B>& a) {
  const auto arithmetic = ElementAccess::handle(a);
  isowalk::detail::LimbBuffer limbs(arithmetic->prime().size());
  arithmetic->store(limbs.span(), ElementAccess::value(a));
  return mp::detail::lehmer::jacobi_vartime(limbs.span(), arithmetic->prime());
}

/// Whether z is a square in that field. Zero is.
template <QuadraticField F>
[[gnu::noinline]] bool has_root(const F& z, Over field = Over::fp2) {
  const auto [real, imaginary] = z.parts();
  if (is_zero(imaginary)) return field == Over::fp2 || legendre(real) >= 0;
  return field == Over::fp2 && legendre(sqr(real) + sqr(imaginary)) > 0;
}

/// work(values), in Fp if they all lie there. Its products on limbs are the quicker up to about 3000 bits, where a
/// vector backend's FFT overtakes them. Short work does not repay the conversions.
template <std::size_t M, QuadraticField F, std::size_t N, std::invocable<std::array<F, N>> Work>
std::array<F, M> in_least_field(const std::array<F, N>& values, const Natural& multiplier, const Work& work) {
  if (multiplier.bit_length() < 24 || values[0].field().base().bits() > 3000) return work(values);
  std::array<typename F::Base, N> reals;
  typename F::Base imaginary;
  for (std::size_t k = 0; k < N; ++k) {
    const auto parts = values[k].parts();
    reals[k] = parts[0];
    imaginary = parts[1];
    if (!is_zero(imaginary)) return work(values);
  }
  std::array<F, M> results;
  std::ranges::transform(work(reals), results.begin(), [&](const auto& real) { return F(real, imaginary); });
  return results;
}

/// z^k.
template <QuadraticField F>
[[gnu::noinline]] F raised(const F& z, const Natural& k) {
  return in_least_field<1>(std::array{z}, k, [&](const auto& base) { return std::array{power(base[0], k)}; })[0];
}

/// Whether z comes before -z by (real, imaginary), or is zero.
template <QuadraticField F>
[[gnu::noinline]] bool is_positive(const F& z) {
  const auto [real, imaginary] = z.parts();
  return (is_zero(real) ? imaginary : real).to_natural_vartime() * 2 < characteristic(z);
}

}  // namespace detail

/// Of the two roots in that field, the one with the smaller real part, or else the smaller imaginary part. Empty if
/// there is none.
template <QuadraticField F>
[[gnu::noinline]] std::optional<F> square_root(const F& z, Over field = Over::fp2) {
  if (!detail::has_root(z, field)) return std::nullopt;
  const auto [real, imaginary] = z.parts();
  F root;
  if (detail::is_zero(imaginary)) {
    // The root of a or of -a. Those of 0, 1 and -1 are their own, up to sign.
    const auto own = equal_vartime(sqr(real) * real, real) ? real : sqrt(real).root;
    root = equal_vartime(sqr(own), real) ? F(own, imaginary) : F(imaginary, own);
  } else {
    root = sqrt(z).root;
  }
  return detail::is_positive(root) ? root : -root;
}

/// Sage's ordering of elements.
template <QuadraticField F>
std::strong_ordering compare(const F& a, const F& b) {
  detail::require_one_field(a, b);
  return detail::compare(detail::parts_of(a), detail::parts_of(b), detail::characteristic(a));
}

}  // namespace isowalk::vartime
