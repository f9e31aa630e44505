// Arithmetic on secret integers modulo a public one.
#pragma once

#include <isowalk/mp/detail/barrett.hpp>
#include <isowalk/mp/detail/safegcd.hpp>
#include <isowalk/mp/scalar.hpp>

namespace isowalk {

/// An inverse, and whether there is one, so that the caller need not branch.
struct ScalarInverse {
  Scalar value;        ///< Zero where there is none.
  ct::Choice is_unit;  ///< The number is prime to N.
};

/// The integers modulo a public N, which may be odd, a power of two or neither. Timing depends only on N and on widths.
///
/// An operand is any `Scalar` of width `bits()`, and another width throws std::invalid_argument. Each result has that
/// width and is below N. Threads may share a ring.
class ScalarRing {
 public:
  /// Throws std::invalid_argument if N is below 2, or has more than `max_prime_bits` bits.
  explicit ScalarRing(const Natural& n)
      : modulus_(checked(n)),
        bits_((n - 1).bit_length()),
        twos_(valuation_at_two(n)),
        whole_(n, limbs()),
        odd_(n / Natural::power_of_two(twos_), limbs()) {}

  /// N.
  [[nodiscard]] const Natural& modulus() const { return modulus_; }
  /// The width of N - 1, which is e for N = 2^e. A discrete logarithm modulo N has it too.
  [[nodiscard]] std::size_t bits() const { return bits_; }

  /// a mod N, for any width of a. Throws std::invalid_argument for an empty scalar.
  [[nodiscard]] Scalar reduce(const Scalar& a) const {
    if (a.is_empty()) throw std::invalid_argument("the scalar is empty");
    Scalar r(bits_);
    whole_.reduce(r.limbs_.data(), a.limbs_);
    return r;
  }

  /// a + b.
  [[nodiscard]] Scalar add(const Scalar& a, const Scalar& b) const {
    Scalar r = residue(a);
    mp::detail::add(r.limbs_.data(), r.limbs_.data(), residue(b).limbs_.data(), limbs());
    whole_.reduce_once(r.limbs_.data());
    return r;
  }

  /// a - b.
  [[nodiscard]] Scalar subtract(const Scalar& a, const Scalar& b) const {
    Scalar r = residue(a);
    const mp::Limb borrow = mp::detail::sub(r.limbs_.data(), r.limbs_.data(), residue(b).limbs_.data(), limbs());
    mp::detail::add_if(r.limbs_.data(), whole_.modulus(), borrow, limbs());
    return r;
  }

  /// -a.
  [[nodiscard]] Scalar negate(const Scalar& a) const { return subtract(Scalar(bits_), a); }

  /// a b.
  [[nodiscard]] Scalar multiply(const Scalar& a, const Scalar& b) const {
    require_width(a);
    require_width(b);
    Scalar r(bits_);
    whole_.multiply(r.limbs_.data(), a.limbs_.data(), b.limbs_.data());
    return r;
  }

  /// 1/a. For N = 2^k m with m odd, it starts from an x that is right modulo 2m. Each of Newton's steps x (2 - a x)
  /// squares the error 1 - a x, and so doubles the power of two.
  [[nodiscard]] ScalarInverse inverse(const Scalar& a) const {
    require_width(a);
    const Scalar one = Scalar::from_natural_vartime(Natural(1), bits_);
    Scalar x = inverse_modulo_odd_part(a);
    if (twos_ > 0) mp::detail::add_if(x.limbs_.data(), odd_.modulus(), (!x.bit(0)).bit(), limbs());
    for (std::size_t precision = 1; precision < twos_; precision *= 2)
      x = add(x, multiply(x, subtract(one, multiply(a, x))));

    const ct::Choice is_unit = multiply(a, x).equals(one);
    for (mp::Limb& limb : x.limbs_) limb &= is_unit.mask();
    return {std::move(x), is_unit};
  }

  /// Whether a is prime to N. It costs as much as `inverse`, which also tells.
  [[nodiscard]] ct::Choice is_unit(const Scalar& a) const { return inverse(a).is_unit; }

 private:
  static Natural checked(const Natural& n) {
    if (n < Natural(2)) throw std::invalid_argument("the modulus must be at least 2");
    if (n.bit_length() > max_prime_bits)
      throw std::invalid_argument(detail::phrase({"the modulus has more than ", max_prime_bits, " bits"}));
    return n;
  }

  static std::size_t valuation_at_two(const Natural& n) {
    std::size_t k = 0;
    while (!n.bit(k)) ++k;
    return k;
  }

  /// Those of a `Scalar`, whose spare bit holds a sum.
  [[nodiscard]] std::size_t limbs() const { return bits_ / mp::limb_bits + 1; }

  void require_width(const Scalar& a) const {
    if (a.bits() == bits_) return;
    throw std::invalid_argument(
        detail::phrase({"the scalar has a width of ", a.bits(), " bits, but this modulus takes ", bits_}));
  }

  /// Every number of the ring's width is below 2N.
  [[nodiscard]] Scalar residue(Scalar a) const {
    require_width(a);
    whole_.reduce_once(a.limbs_.data());
    return a;
  }

  /// Below m. The division steps need only an odd modulus, and give some residue also where there is no inverse.
  [[nodiscard]] Scalar inverse_modulo_odd_part(const Scalar& a) const {
    Scalar x(bits_);
    const std::size_t odd_bits = modulus_.bit_length() - twos_;
    if (odd_bits == 1) return x;
    mp::Limb* const value = x.limbs_.data();
    odd_.reduce(value, a.limbs_);
    mp::detail::safegcd::invert<mp::limbs_for(max_prime_bits)>(value, value, odd_.modulus(), mp::limbs_for(odd_bits),
                                                               odd_bits);
    return x;
  }

  Natural modulus_;
  std::size_t bits_;
  std::size_t twos_;           // k.
  mp::detail::Barrett whole_;  // Modulo N.
  mp::detail::Barrett odd_;    // Modulo m.
};

}  // namespace isowalk
