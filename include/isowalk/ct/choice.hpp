#pragma once

#include <cstddef>
#include <cstdint>

#include <isowalk/ct/detail/requirements.hpp>

/// Constant-time choices, text and wiping.
namespace isowalk::ct {

/// Hides a value from the optimiser, which could otherwise turn masking back into a branch.
inline std::uint64_t opaque(std::uint64_t value) {
  asm("" : "+r"(value));
  return value;
}

/// A secret truth value, held as a mask of all ones or all zeros. It does not convert to bool.
class Choice {
 public:
  /// True if the lowest bit is 1. The others are ignored.
  static Choice from_bit(std::uint64_t bit) { return Choice(0 - (bit & 1U)); }
  static Choice is_zero(std::uint64_t value) { return from_bit((~value & (value - 1)) >> 63U); }

  /// All ones for true, and zero for false.
  [[nodiscard]] std::uint64_t mask() const { return mask_; }
  /// 1 for true, and 0 for false.
  [[nodiscard]] std::uint64_t bit() const { return mask_ & 1U; }

  /// For a value that is public anyway. Where it comes from a secret, use declare_public and list it.
  [[nodiscard]] bool reveal_vartime() const {
    std::uint64_t mask = mask_;
    asm volatile("" : "+r"(mask));  // Or `is_public && choice.reveal_vartime()` may branch on the choice first.
    return mask != 0;
  }

  friend Choice operator!(Choice a) { return Choice(~a.mask_); }
  friend Choice operator&(Choice a, Choice b) { return Choice(a.mask_ & b.mask_); }
  friend Choice operator|(Choice a, Choice b) { return Choice(a.mask_ | b.mask_); }
  friend Choice operator^(Choice a, Choice b) { return Choice(a.mask_ ^ b.mask_); }

 private:
  explicit Choice(std::uint64_t mask) : mask_(opaque(mask)) {}

  std::uint64_t mask_;
};

/// a < b, for numbers below 2^63.
inline Choice is_below(std::uint64_t a, std::uint64_t b) { return Choice::from_bit((a - b) >> 63U); }

/// Exchanges two arrays that do not overlap, where `choice` holds. Constant time.
inline void swap_if(Choice choice, std::uint64_t* __restrict a, std::uint64_t* __restrict b, std::size_t words) {
  for (std::size_t k = 0; k < words; ++k) {
    const std::uint64_t difference = (a[k] ^ b[k]) & choice.mask();
    a[k] ^= difference;
    b[k] ^= difference;
  }
}

/// Whether two arrays agree in every word. Constant time.
template <class Word>
Choice equal(const Word* a, const Word* b, std::size_t words) {
  std::uint64_t difference = 0;
  for (std::size_t k = 0; k < words; ++k) difference |= static_cast<std::uint64_t>(a[k] ^ b[k]);
  return Choice::is_zero(difference);
}

/// Whether no word has a bit set. Constant time.
inline Choice all_zero(const std::uint64_t* a, std::size_t words) {
  std::uint64_t any = 0;
  for (std::size_t k = 0; k < words; ++k) any |= a[k];
  return Choice::is_zero(any);
}

}  // namespace isowalk::ct
