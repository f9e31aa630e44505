#pragma once

#include <cstddef>
#include <cstdint>

#include <isowalk/ct/detail/requirements.hpp>

namespace isowalk::ct {

/// Hides a value from the optimiser, which could otherwise turn masking back into a branch.
inline std::uint64_t opaque(std::uint64_t value) {
  asm("" : "+r"(value));
  return value;
}

/// A secret truth value, held as a mask of all ones or all zeros. It does not convert to bool.
class Choice {
 public:
  static Choice from_bit(std::uint64_t bit) { return Choice(0 - (bit & 1U)); }
  static Choice is_zero(std::uint64_t value) { return from_bit((~value & (value - 1)) >> 63U); }

  [[nodiscard]] std::uint64_t mask() const { return mask_; }
  [[nodiscard]] std::uint64_t bit() const { return mask_ & 1U; }

  /// For a value that is public anyway. Where it comes from a secret, use declare_public and list it.
  [[nodiscard]] bool reveal_vartime() const { return mask_ != 0; }

  friend Choice operator!(Choice a) { return Choice(~a.mask_); }
  friend Choice operator&(Choice a, Choice b) { return Choice(a.mask_ & b.mask_); }
  friend Choice operator|(Choice a, Choice b) { return Choice(a.mask_ | b.mask_); }
  friend Choice operator^(Choice a, Choice b) { return Choice(a.mask_ ^ b.mask_); }

 private:
  explicit Choice(std::uint64_t mask) : mask_(opaque(mask)) {}

  std::uint64_t mask_;
};

inline void swap_if(Choice choice, std::uint64_t* __restrict a, std::uint64_t* __restrict b, std::size_t words) {
  for (std::size_t k = 0; k < words; ++k) {
    const std::uint64_t difference = (a[k] ^ b[k]) & choice.mask();
    a[k] ^= difference;
    b[k] ^= difference;
  }
}

template <class Word>
Choice equal(const Word* a, const Word* b, std::size_t words) {
  std::uint64_t difference = 0;
  for (std::size_t k = 0; k < words; ++k) difference |= static_cast<std::uint64_t>(a[k] ^ b[k]);
  return Choice::is_zero(difference);
}

inline Choice all_zero(const std::uint64_t* a, std::size_t words) {
  std::uint64_t any = 0;
  for (std::size_t k = 0; k < words; ++k) any |= a[k];
  return Choice::is_zero(any);
}

}  // namespace isowalk::ct
