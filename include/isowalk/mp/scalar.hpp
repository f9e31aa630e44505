#pragma once

#include <algorithm>
#include <stdexcept>

#include <isowalk/ct/wipe.hpp>
#include <isowalk/mp/natural.hpp>

namespace isowalk {

/// A secret integer of a public width. It wipes itself, and only the width affects timing.
class Scalar {
 public:
  /// Empty, as is one that has been moved from.
  Scalar() = default;
  /// Zero.
  explicit Scalar(std::size_t bits) : bits_(bits), limbs_(bits / mp::limb_bits + 1) {}
  Scalar(const Scalar&) = default;
  Scalar(Scalar&& other) noexcept : bits_(std::exchange(other.bits_, 0)), limbs_(std::move(other.limbs_)) {}
  Scalar& operator=(Scalar other) noexcept {
    bits_ = other.bits_;
    limbs_ = std::move(other.limbs_);
    return *this;
  }
  ~Scalar() = default;

  /// Throws std::invalid_argument if the value is wider than `bits`.
  [[gnu::noinline]] static Scalar from_natural_vartime(const Natural& value, std::size_t bits) {
    if (value.bit_length() > bits) throw std::invalid_argument("the value is wider than its scalar");
    Scalar scalar(bits);
    std::copy_n(value.limbs().data(), value.limbs().size(), scalar.limbs_.data());
    return scalar;
  }

  /// The low `bits` bits of a little-endian number.
  [[gnu::noinline]] static Scalar from_bytes(std::span<const std::uint8_t> bytes, std::size_t bits) {
    Scalar scalar(bits);
    mp::detail::load_bytes(scalar.limbs_, bytes.first(std::min(bytes.size(), (bits + 7) / 8)));
    scalar.limbs_.back() &= (mp::Limb{1} << (bits % mp::limb_bits)) - 1;
    return scalar;
  }

  /// Whether it has no value at all, not even zero.
  [[nodiscard]] bool is_empty() const { return limbs_.empty(); }
  /// The width, which is public.
  [[nodiscard]] std::size_t bits() const { return bits_; }
  /// The coefficient of 2^k, for k below the width.
  [[nodiscard]] ct::Choice bit(std::size_t k) const {
    return ct::Choice::from_bit(limbs_[k / mp::limb_bits] >> (k % mp::limb_bits));
  }

  /// Little-endian, in as many bytes as the width takes.
  [[nodiscard]] ct::WipedVector<std::uint8_t> bytes() const {
    ct::WipedVector<std::uint8_t> out((bits_ + 7) / 8);
    mp::detail::store_bytes(out, limbs_);
    return out;
  }
  /// The value, for a caller to whom it is public.
  [[nodiscard]] Natural reveal_vartime() const { return Natural(limbs_); }

  /// Becomes this * factor + term, which must fit the width.
  void multiply_add(mp::Limb factor, mp::Limb term) {
    mp::detail::mul_word(limbs_.data(), limbs_.data(), factor, limbs_.size());
    mp::detail::add_word(limbs_.data(), term, limbs_.size());
  }

  /// Becomes its quotient by a public divisor below 2^31, and returns the remainder. Each half of a limb is divided by
  /// Barrett's method, whose estimate is at most 1 too small.
  [[gnu::noinline]] mp::Limb divide(std::uint32_t divisor) {
    const mp::Limb reciprocal = ~mp::Limb{0} / divisor;
    mp::Limb rest = 0;
    for (std::size_t k = limbs_.size(); k-- > 0;) {
      for (int half = 0; half < 2; ++half) {
        rest = rest << 32U | limbs_[k] >> 32U;
        const mp::Limb estimate = mp::detail::high(mp::detail::DoubleLimb{rest} * reciprocal);
        rest -= estimate * divisor;
        const ct::Choice is_short = ct::is_below(divisor - 1, rest);
        rest -= divisor & is_short.mask();
        limbs_[k] = limbs_[k] << 32U | (estimate + is_short.bit());
      }
    }
    return rest;
  }

  /// Throws std::invalid_argument if the widths differ.
  [[nodiscard]] ct::Choice equals(const Scalar& other) const {
    return ct::equal(limbs_.data(), matching(other), limbs_.size());
  }

  /// this < bound. Throws std::invalid_argument if the widths differ.
  [[nodiscard]] ct::Choice is_below(const Scalar& bound) const {
    Scalar difference(bits_);
    return ct::Choice::from_bit(
        mp::detail::sub(difference.limbs_.data(), limbs_.data(), matching(bound), limbs_.size()));
  }

  /// Where `choice` holds, adds `term` modulo `modulus`. All have one width, and both terms are below the modulus.
  [[gnu::noinline]] void add_mod_if(ct::Choice choice, const Scalar& term, const Scalar& modulus) {
    mp::Limb* const sum = limbs_.data();
    const std::size_t n = limbs_.size();
    mp::detail::add_if(sum, matching(term), choice.bit(), n);
    mp::detail::add_if(sum, matching(modulus), mp::detail::sub(sum, sum, matching(modulus), n), n);
  }

 private:
  friend class ScalarRing;

  [[nodiscard]] const mp::Limb* matching(const Scalar& other) const {
    if (other.bits_ != bits_ || other.is_empty() != is_empty())
      throw std::invalid_argument("the scalars have different widths");
    return other.limbs_.data();
  }

  std::size_t bits_ = 0;
  detail::Buffer<mp::Limb> limbs_;  // One bit to spare, for the sum in add_mod_if.
};

}  // namespace isowalk
