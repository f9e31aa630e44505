// What the toolkit adds to the elements of Fp2: a fixed choice of square root, orders and logarithms.
#pragma once

#include <isowalk/field/square_root.hpp>
#include <isowalk/toolkit/detail/cyclic_group.hpp>

namespace isowalk::vartime {

/// An element of Fp2.
template <class F>
concept QuadraticField = Field<F> && requires(const F z) {
  { z.conjugate() } -> std::same_as<F>;
  { z.field().base().prime() } -> std::same_as<Natural>;
};

namespace detail {

template <QuadraticField F>
Natural characteristic(const F& z) {
  return z.field().base().prime();
}

template <QuadraticField F>
void require_one_field(const F& a, const F& b) {
  if (characteristic(a) != characteristic(b))
    throw Refusal(Cause::different_fields, "the operands are from two different fields");
}

template <QuadraticField F>
bool is_zero(const F& z) {
  return z.is_zero().reveal_vartime();
}

template <QuadraticField F>
std::vector<std::uint8_t> bytes_of(const F& z) {
  std::vector<std::uint8_t> bytes(z.field().byte_size());
  z.encode(bytes);
  return bytes;
}

template <QuadraticField F>
struct Units {
  using Element = F;

  static bool is_neutral(const F& z) { return equal_vartime(z, z.field().one()); }
  static F times(const F& z, const Natural& k) { return power(z, k); }
  static F subtract(const F& a, const F& b) { return a * b.inverse(); }
  static std::vector<std::uint8_t> key(const F& z) { return bytes_of(z); }
};

/// The roots of unity that pairings give have norm 1, so p + 1 is tried first.
template <QuadraticField F>
Factored unit_order(const F& z, const Progress& progress) {
  if (is_zero(z)) throw Refusal(Cause::wrong_order, "zero has no multiplicative order");
  const Natural p = characteristic(z);
  for (const Natural& multiple : {p + 1, p - 1, p * p - 1}) {
    if (const auto order = order_dividing(Units<F>(), z, factor_smooth_part(multiple), progress)) return *order;
  }
  throw Refusal(Cause::bad_prime, "p is not a prime");
}

}  // namespace detail

/// Of the two roots, the one with the smaller real part, or else the smaller imaginary part. Empty for a non-square.
template <QuadraticField F>
std::optional<F> square_root(const F& z) {
  const auto [root, exists] = sqrt(z);
  if (!exists.reveal_vartime()) return std::nullopt;
  const auto [real, imaginary] = root.parts();
  const Natural leading = (real.is_zero().reveal_vartime() ? imaginary : real).to_natural_vartime();
  return leading * 2 < detail::characteristic(z) ? root : -root;
}

/// The least k > 0 with z^k = 1. Throws a Refusal for zero, and where `order` would for a point.
template <QuadraticField F>
Natural multiplicative_order(const F& z, const Progress& progress = {}) {
  return detail::exact_order(detail::unit_order(z, progress), progress);
}

/// The least k with z = base^k, for a base of smooth order. Throws a Refusal if there is none.
template <QuadraticField F>
Natural log(const F& z, const F& base, const Progress& progress = {}) {
  detail::require_one_field(z, base);
  const auto order = detail::smooth_factors(detail::unit_order(base, progress), "the base's order");
  if (auto k = detail::logarithm(detail::Units<F>(), base, z, order, progress)) return *std::move(k);
  throw Refusal(Cause::no_logarithm, "the element is no power of the base");
}

}  // namespace isowalk::vartime
