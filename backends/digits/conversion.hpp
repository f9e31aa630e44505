// The way between limbs and digits, for any instruction set.
#pragma once

#include <algorithm>

#include <isowalk/mp/natural.hpp>

#include "../dispatch/words.hpp"

namespace isowalk::backend::detail {

using isowalk::detail::Buffer;

/// Zeroed words, aligned for vectors. They stay where they are when this is moved.
class AlignedWords {
 public:
  AlignedWords() = default;
  [[gnu::cold]] explicit AlignedWords(std::size_t count) : lines_(count / 8 + 1) {}
  AlignedWords(AlignedWords&&) noexcept = default;
  AlignedWords& operator=(AlignedWords&&) noexcept = default;
  ~AlignedWords() = default;

  [[nodiscard]] Word* data() { return lines_[0].words.data(); }
  [[nodiscard]] const Word* data() const { return lines_[0].words.data(); }

 private:
  struct alignas(64) Line {
    std::array<Word, 8> words;
  };
  Buffer<Line> lines_;
};

/// Room on the stack, at the prime's own size, until the function returns.
#define ISOWALK_STACK_WORDS(count) \
  (static_cast<Word*>(__builtin_alloca_with_align((count) * sizeof(Word), 64 * line_words)))

/// Takes an integer below 128 p to one below 2p with the same residue, in constant time. The quotient comes from the 16
/// leading bits of p, and is at most 1 too small.
class ShortQuotient {
 public:
  explicit ShortQuotient(std::span<const mp::Limb> p)
      : p_(p), shift_(std::max<std::size_t>(mp::detail::bit_length_vartime(p), 16) - 16) {
    reciprocal_ = (mp::Limb{1} << 40U) / (leading(p) + (shift_ > 0 ? 1 : 0));
  }

  void operator()(std::span<mp::Limb> value) const {
    const mp::Limb quotient = leading(value) * reciprocal_ >> 40U;
    const mp::Limb owed = mp::detail::sub_mul_word(value.data(), p_.data(), quotient, p_.size());
    if (value.size() > p_.size()) value.back() -= owed;
  }

 private:
  [[nodiscard]] mp::Limb leading(std::span<const mp::Limb> value) const {
    const std::size_t k = shift_ / mp::limb_bits;
    return mp::detail::shifted_right(k + 1 < value.size() ? value[k + 1] : 0, value[k], shift_);
  }

  std::span<const mp::Limb> p_;
  std::size_t shift_;
  mp::Limb reciprocal_;
};

/// Digit k in base 2^bits, for fewer than 64 bits. Digits past the last limb are zero.
inline std::int64_t unsigned_digit(std::span<const mp::Limb> limbs, std::size_t k, int bits) {
  const std::size_t bit = k * static_cast<std::size_t>(bits);
  const auto limb = [&](std::size_t at) { return at < limbs.size() ? limbs[at] : 0; };
  const mp::detail::DoubleLimb window = mp::detail::DoubleLimb{limb(bit / 64 + 1)} << 64U | limb(bit / 64);
  return static_cast<std::int64_t>(mp::detail::low(window >> (bit % 64)) & ((mp::Limb{1} << bits) - 1));
}

/// Digits in [-base/2, base/2) of a public number, modulo base^count - 1.
[[gnu::cold]] inline Buffer<std::int64_t> balanced_digits(const Natural& value, std::size_t count, int bits) {
  Buffer<std::int64_t> digits(count);
  std::int64_t carry = 0;
  for (std::size_t k = 0; k < count; ++k) {
    const std::int64_t digit = unsigned_digit(value.limbs(), k, bits) + carry;
    carry = digit >= std::int64_t{1} << (bits - 1) ? 1 : 0;
    digits[k] = digit - (carry << bits);
  }
  digits[0] += carry;
  return digits;
}

[[gnu::cold]] inline Natural power_of_two_modulo(std::size_t exponent, const Natural& p) {
  Natural power(1);
  for (std::size_t bit = 0; bit < exponent; ++bit) {
    power *= 2;
    if (power >= p) power -= p;
  }
  return power;
}

[[gnu::cold]] inline Natural halved_modulo(Natural value, std::size_t times, const Natural& p) {
  for (std::size_t k = 0; k < times; ++k) {
    if (!value.is_even()) value += p;
    value = std::move(value) / 2;
  }
  return value;
}

[[gnu::cold]] inline Natural inverse_power_of_two(std::size_t exponent, const Natural& p) {
  return halved_modulo(Natural(1), exponent, p);
}

/// The limbs of a positive number that has these columns, each below 2^62.
template <std::invocable<std::size_t> Column>
void write_limbs(std::span<mp::Limb> limbs, std::size_t count, int bits, const Column& column) {
  __extension__ __int128 pending = 0;
  std::size_t k = 0;
  int shift = 0;
  for (mp::Limb& limb : limbs) {
    for (; shift < 64 && k < count; shift += bits, ++k) pending += static_cast<decltype(pending)>(column(k)) << shift;
    limb = static_cast<mp::Limb>(pending);
    pending >>= 64;
    shift -= 64;
  }
}

}  // namespace isowalk::backend::detail
