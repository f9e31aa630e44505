// The whole backend boundary, for any backend that has kernels on 64-bit limbs.
#pragma once

#include <algorithm>

#include <isowalk/mp/detail/safegcd.hpp>

#include "backend.hpp"
#include "limbs/layout.hpp"

namespace isowalk::backend {

/// The base class of a set of limb kernels. It derives `constants()` from the prime, counts its `limbs()`, and supplies
/// the storage, so that only the nine kernels are left to write.
template <Modulus M>
using LimbLayout = mp::detail::MontgomeryLayout<M>;

/// What `Montgomery` takes from a `LimbLayout`.
template <class K>
concept LimbStorage = requires(const K k, typename K::template Block<1> one, typename K::template Block<2> two,
                               typename K::template Block<3> three, typename K::template Block<6> six) {
  typename std::integral_constant<std::size_t, K::capacity>;  // The most limbs that any prime of the modulus takes.
  { k.limbs() } -> std::convertible_to<std::size_t>;
  { k.constants().bits } -> std::convertible_to<std::size_t>;
  { k.constants().prime.data() } -> std::convertible_to<const mp::Limb*>;
  { k.constants().twice.data() } -> std::convertible_to<const mp::Limb*>;
  { k.constants().radix_squared.data() } -> std::convertible_to<const mp::Limb*>;
  // A block holds that many numbers. It is read through data(), and written through writable().
  std::array<const mp::Limb*, 4>{one.data(), two.data(), three.data(), six.data()};
  std::array<mp::Limb*, 4>{k.writable(one), k.writable(two), k.writable(three), k.writable(six)};
};

/// Constant-time integer arithmetic on n = limbs() limbs, or 2n for wide values, where R = 2^(64 n) >= 128 p. The
/// result comes first, and may be one of the operands unless it says otherwise.
template <class K>
concept LimbKernels = LimbStorage<K> && requires(const K k, mp::Limb* r, const mp::Limb* a, mp::Limb bit) {
  k.add(r, a, a);  // Modulo R.
  k.sub(r, a, a);
  k.add_wide(r, a, a);  // Modulo R^2.
  k.sub_wide(r, a, a);
  k.add_mod(r, a, a);  // Modulo 2p, for operands below 2p.
  k.sub_mod(r, a, a);
  k.add_prime_if(r, bit);  // r += p modulo R, where the secret bit is 1.
  k.mul(r, a, a);          // r is wide, and overlaps no operand.
  k.reduce(r, r);          // From a wide t in [0, pR), which it may destroy, to t/R mod p in [0, 2p). No overlap.
};

/// An `Arithmetic` from nine kernels on limbs, in constant time. That concept describes the members. x is held as xR
/// mod p in [0, 2p), so a reduction needs no final subtraction.
template <LimbKernels Kernels>
class Montgomery {
  using Limb = mp::Limb;
  using Narrow = std::array<Limb, Kernels::capacity>;
  using Wide = std::array<Limb, 2 * Kernels::capacity>;

 public:
  using Base = typename Kernels::template Block<1>;      ///< One number.
  using Element = typename Kernels::template Block<2>;   ///< re, im.
  using Prepared = typename Kernels::template Block<3>;  ///< re, im, re + im.
  using Sum = typename Kernels::template Block<6>;       ///< The three wide sums of products of those.
  using Checked = Montgomery;                            ///< Against a known product, when a field is made.

  Montgomery() = default;
  template <Modulus M>
    requires std::constructible_from<Kernels, const M&>
  explicit Montgomery(const M& modulus) : kernels_(modulus) {}

  [[nodiscard]] std::span<const Limb> prime() const { return {constants().prime.data(), mp::limbs_for(bits())}; }

  [[nodiscard]] CostModel costs() const {
    CostModel model;
    if (n() < 24) model.karatsuba_length = 4;
    model.paired_products = n() >= 8;
    return model;
  }

  /// A product's parts are below 8p^2, and a sum's must stay below pR/2 in absolute value.
  [[nodiscard]] std::size_t max_products() const {
    return std::size_t{1} << std::min<std::size_t>(n() * mp::limb_bits - bits() - 4, 30);
  }

  void load(Base& r, std::span<const Limb> value) const {
    Narrow padded;
    std::fill(std::copy(value.begin(), value.end(), padded.data()), padded.data() + n(), 0);
    mul_reduce(out(r), padded.data(), constants().radix_squared.data());
  }

  void store(std::span<Limb> value, const Base& a) const {
    Wide wide;
    Narrow plain;
    std::fill_n(std::copy_n(a.data(), n(), wide.data()), n(), 0);
    kernels_.reduce(plain.data(), wide.data());
    make_canonical(plain.data(), plain.data());
    std::copy_n(plain.begin(), value.size(), value.begin());
  }

  void add(Base& r, const Base& a, const Base& b) const { kernels_.add_mod(out(r), a.data(), b.data()); }
  void sub(Base& r, const Base& a, const Base& b) const { kernels_.sub_mod(out(r), a.data(), b.data()); }
  void mul(Base& r, const Base& a, const Base& b) const { mul_reduce(out(r), a.data(), b.data()); }
  void sqr(Base& r, const Base& a) const { mul(r, a, a); }

  /// The integer inverse of aR is 1/(aR), which is two factors of R short.
  void invert(Base& r, const Base& a) const {
    Narrow value;
    make_canonical(value.data(), a.data());
    mp::detail::safegcd::invert<Kernels::capacity>(value.data(), value.data(), constants().prime.data(), n(), bits());
    mul_reduce(value.data(), value.data(), constants().radix_squared.data());
    mul_reduce(out(r), value.data(), constants().radix_squared.data());
  }

  [[nodiscard]] ct::Choice is_zero(const Base& a) const {
    return ct::all_zero(a.data(), n()) | ct::equal(a.data(), constants().prime.data(), n());
  }

  void swap_if(ct::Choice choice, Base& a, Base& b) const { ct::swap_if(choice, out(a), out(b), n()); }
  void swap_if(ct::Choice choice, Element& a, Element& b) const { ct::swap_if(choice, out(a), out(b), 2 * n()); }

  void join(Element& r, const Base& real, const Base& imaginary) const {
    std::copy_n(imaginary.data(), n(), std::copy_n(real.data(), n(), out(r)));
  }
  void split(Base& real, Base& imaginary, const Element& a) const {
    std::copy_n(a.data(), n(), out(real));
    std::copy_n(im(a), n(), out(imaginary));
  }

  [[gnu::noinline]] void add(Element& r, const Element& a, const Element& b) const {
    kernels_.add_mod(out(r), a.data(), b.data());
    kernels_.add_mod(out(r) + n(), im(a), im(b));
  }
  [[gnu::noinline]] void sub(Element& r, const Element& a, const Element& b) const {
    kernels_.sub_mod(out(r), a.data(), b.data());
    kernels_.sub_mod(out(r) + n(), im(a), im(b));
  }

  /// Three products and two reductions.
  [[gnu::noinline]] void mul(Element& r, const Element& a, const Element& b) const {
    Narrow a_sum;
    Narrow b_sum;
    Wide real;
    Wide imaginaries;
    Wide mixed;
    kernels_.add(a_sum.data(), a.data(), im(a));
    kernels_.add(b_sum.data(), b.data(), im(b));
    kernels_.mul(real.data(), a.data(), b.data());
    kernels_.mul(imaginaries.data(), im(a), im(b));
    kernels_.mul(mixed.data(), a_sum.data(), b_sum.data());
    combine(real.data(), mixed.data(), real.data(), imaginaries.data(), mixed.data());
    kernels_.reduce(out(r) + n(), mixed.data());
    reduce_signed(out(r), real.data());
  }

  /// (a + b)(a - b) + 2ab i.
  [[gnu::noinline]] void sqr(Element& r, const Element& a) const {
    Narrow sum;
    Narrow difference;
    Narrow doubled;
    Wide real;
    Wide imaginary;
    kernels_.add(sum.data(), a.data(), im(a));
    kernels_.add(difference.data(), a.data(), constants().twice.data());
    kernels_.add(doubled.data(), a.data(), a.data());
    kernels_.sub(difference.data(), difference.data(), im(a));
    kernels_.mul(imaginary.data(), doubled.data(), im(a));
    kernels_.mul(real.data(), sum.data(), difference.data());
    kernels_.reduce(out(r) + n(), imaginary.data());
    kernels_.reduce(out(r), real.data());
  }

  template <std::size_t N>
  void mul_batch(const std::array<Element*, N>& r, const Lanes<Element, N>& a, const Lanes<Element, N>& b) const {
    for (std::size_t k = 0; k < N; ++k) mul(*r[k], *a[k], *b[k]);
  }
  template <std::size_t N>
  void sqr_batch(const std::array<Element*, N>& r, const Lanes<Element, N>& a) const {
    for (std::size_t k = 0; k < N; ++k) sqr(*r[k], *a[k]);
  }

  [[gnu::noinline]] void prepare(Prepared& r, const Element& a) const {
    kernels_.add(std::copy_n(a.data(), 2 * n(), out(r)), a.data(), im(a));
  }

  void set_product(Sum& r, const Prepared& a, const Prepared& b) const {
    for (std::size_t k = 0; k < 3 * n(); k += n()) kernels_.mul(out(r) + 2 * k, a.data() + k, b.data() + k);
  }
  [[gnu::noinline]] void add_product(Sum& r, const Prepared& a, const Prepared& b) const {
    Wide product;
    for (std::size_t k = 0; k < 3 * n(); k += n()) {
      kernels_.mul(product.data(), a.data() + k, b.data() + k);
      kernels_.add_wide(out(r) + 2 * k, r.data() + 2 * k, product.data());
    }
  }

  // The three sums may wrap around; only the real and imaginary parts that they stand for are bounded.
  [[gnu::noinline]] void add(Sum& r, const Sum& a, const Sum& b) const {
    for (std::size_t k = 0; k < 6 * n(); k += 2 * n()) kernels_.add_wide(out(r) + k, a.data() + k, b.data() + k);
  }
  [[gnu::noinline]] void sub(Sum& r, const Sum& a, const Sum& b) const {
    for (std::size_t k = 0; k < 6 * n(); k += 2 * n()) kernels_.sub_wide(out(r) + k, a.data() + k, b.data() + k);
  }

  [[gnu::noinline]] void reduce(Element& r, const Sum& sum) const {
    Wide real;
    Wide imaginary;
    combine(real.data(), imaginary.data(), sum.data(), sum.data() + 2 * n(), sum.data() + 4 * n());
    reduce_signed(out(r) + n(), imaginary.data());
    reduce_signed(out(r), real.data());
  }

 protected:
  [[nodiscard]] const Kernels& kernels() const { return kernels_; }
  /// The limbs of the imaginary part.
  [[nodiscard]] const Limb* im(const Element& a) const { return a.data() + n(); }

 private:
  [[nodiscard]] const auto& constants() const { return kernels_.constants(); }
  [[nodiscard]] std::size_t n() const { return kernels_.limbs(); }
  [[nodiscard]] std::size_t bits() const { return constants().bits; }
  template <class Block>
  Limb* out(Block& block) const {
    return kernels_.writable(block);
  }

  [[gnu::noinline]] void mul_reduce(Limb* r, const Limb* a, const Limb* b) const {
    Wide product;
    kernels_.mul(product.data(), a, b);
    kernels_.reduce(r, product.data());
  }

  /// From ac, bd and (a + b)(c + d) to ac - bd and ad + bc.
  void combine(Limb* real, Limb* imaginary, const Limb* reals, const Limb* imaginaries, const Limb* mixed) const {
    kernels_.sub_wide(imaginary, mixed, reals);
    kernels_.sub_wide(real, reals, imaginaries);
    kernels_.sub_wide(imaginary, imaginary, imaginaries);
  }

  /// Adding pR to a negative value brings it into [0, pR).
  void reduce_signed(Limb* r, Limb* wide) const {
    kernels_.add_prime_if(wide + n(), wide[2 * n() - 1] >> 63U);
    kernels_.reduce(r, wide);
  }

  void make_canonical(Limb* r, const Limb* a) const {
    kernels_.sub(r, a, constants().prime.data());
    kernels_.add_prime_if(r, r[n() - 1] >> 63U);
  }

  [[no_unique_address]] Kernels kernels_;
};

}  // namespace isowalk::backend
