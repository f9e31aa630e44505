// Built-in integers as arguments. A plain conversion between signed and unsigned would change their value.
#pragma once

#include <stdexcept>

#include <isowalk/mp/limbs.hpp>

namespace isowalk::mp {

/// A built-in integer type of at most 64 bits.
template <class T>
concept FitsLimb = std::integral<T> && sizeof(T) <= sizeof(Limb);

/// Any integer from -2^63 to 2^64 - 1.
struct SignedWord {
  template <FitsLimb Integer>
  constexpr SignedWord(Integer value) : magnitude(static_cast<Limb>(value)) {
    if constexpr (std::signed_integral<Integer>) is_negative = value < 0;
    if (is_negative) magnitude = 0 - magnitude;
  }

  Limb magnitude;  ///< The absolute value.
  bool is_negative = false;
};

/// Any integer from 0 to 2^64 - 1. A negative one throws std::domain_error.
class UnsignedWord {
 public:
  template <FitsLimb Integer>
  constexpr UnsignedWord(Integer value) : value_(static_cast<Limb>(value)) {
    if (SignedWord(value).is_negative) throw std::domain_error("a natural number cannot be negative");
  }

  constexpr operator Limb() const { return value_; }

 private:
  Limb value_;
};

}  // namespace isowalk::mp
