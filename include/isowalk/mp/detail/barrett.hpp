// Reduction of secret numbers by a public modulus of either parity, by Barrett's method ("Implementing the Rivest
// Shamir and Adleman public key encryption algorithm on a standard digital signal processor", 1986).
#pragma once

#include <isowalk/mp/natural_arithmetic.hpp>

namespace isowalk::mp::detail {

/// Residues modulo m in n limbs, where 0 < 2m <= B = 2^(64n). Timing depends only on m and on lengths.
class Barrett {
  using Limbs = isowalk::detail::Buffer<Limb>;

 public:
  Barrett(const Natural& m, std::size_t n) : modulus_(n), reciprocal_(Natural::power_of_two(2 * n * limb_bits) / m) {
    std::ranges::copy(m.limbs(), modulus_.data());
  }

  /// In n limbs.
  [[nodiscard]] const Limb* modulus() const { return modulus_.data(); }

  /// r = r mod m, for r < 2m.
  void reduce_once(Limb* r) const { add_if(r, modulus(), sub(r, r, modulus(), size()), size()); }

  /// r = a b mod m. The result may be an operand.
  void multiply(Limb* r, const Limb* a, const Limb* b) const {
    Limbs x = product({a, size()}, {b, size()});
    reduce_double(r, x.data());
  }

  /// r = x mod m, for any length of x, by Horner's rule in base B. They do not overlap.
  void reduce(Limb* r, std::span<const Limb> x) const {
    const std::size_t n = size();
    std::fill_n(r, n, 0);
    for (std::size_t digit = (x.size() + n - 1) / n; digit-- > 0;) {
      Limbs both(2 * n);
      std::copy_n(x.data() + digit * n, std::min(n, x.size() - digit * n), both.data());
      std::copy_n(r, n, both.data() + n);
      reduce_double(r, both.data());
    }
  }

 private:
  [[nodiscard]] std::size_t size() const { return modulus_.size(); }

  static Limbs product(std::span<const Limb> a, std::span<const Limb> b) {
    Limbs r(a.size() + b.size());
    mul_schoolbook(r.data(), a, b);
    return r;
  }

  /// For x < B^2, which it destroys, q = floor(x floor(B^2/m) / B^2) is the quotient or one less. So x - q m is below
  /// 2m, and its low n limbs are all of it.
  void reduce_double(Limb* r, Limb* x) const {
    const std::size_t n = size();
    const Limbs scaled = product({x, 2 * n}, reciprocal_.limbs());
    for (std::size_t k = 0; k < n; ++k) sub_mul_word(x + k, modulus(), scaled[2 * n + k], n - k);
    std::copy_n(x, n, r);
    reduce_once(r);
  }

  Limbs modulus_;
  Natural reciprocal_;  // Above B, so q has at least n limbs.
};

}  // namespace isowalk::mp::detail
