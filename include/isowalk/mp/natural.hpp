#pragma once

#include <algorithm>
#include <charconv>
#include <compare>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <isowalk/core/detail/phrase.hpp>
#include <isowalk/ct/detail/buffer.hpp>
#include <isowalk/mp/word.hpp>

namespace isowalk {

/// The largest prime, and so the largest integer of any kind, that the library reads.
inline constexpr std::size_t max_prime_bits = 16384;

/// A public non-negative integer: a prime, a degree, an exponent. Every operation takes variable time. One whose result
/// or operand is negative throws std::domain_error.
class Natural {
 public:
  /// Zero.
  Natural() = default;
  explicit Natural(mp::UnsignedWord value) { *this += value; }
  /// From limbs, lowest first.
  [[gnu::noinline]] explicit Natural(std::span<const mp::Limb> limbs) : limbs_(limbs.data(), limbs.size()) { trim(); }

  /// Reads decimal or 0x hex, in either case and with any white space. Throws std::invalid_argument with the cause.
  [[gnu::cold]] static Natural parse(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    if (hex) text.remove_prefix(2);
    if (text.find_first_not_of(white_space) == std::string_view::npos) throw std::invalid_argument("has no digits");

    const int base = hex ? 16 : 10;
    Natural value;
    for (const char& symbol : text) {
      if (white_space.find(symbol) != std::string_view::npos) continue;
      mp::Limb digit = 0;
      if (std::from_chars(&symbol, &symbol + 1, digit, base).ec != std::errc()) {
        throw std::invalid_argument("is not a non-negative integer in decimal or 0x hex");
      }
      value *= static_cast<mp::Limb>(base);
      value += digit;
      if (value.bit_length() > max_prime_bits) {
        throw std::invalid_argument(detail::phrase({"has more than ", max_prime_bits, " bits"}));
      }
    }
    return value;
  }

  static Natural from_bytes(std::span<const std::uint8_t> little_endian) {
    Natural value;
    value.limbs_.resize(mp::limbs_for(8 * little_endian.size()));
    mp::detail::load_bytes(value.limbs_, little_endian);
    value.trim();
    return value;
  }

  static Natural power_of_two(mp::UnsignedWord exponent) {
    Natural value;
    value.limbs_.resize(exponent / mp::limb_bits + 1);
    value.limbs_.back() = mp::Limb{1} << (exponent % mp::limb_bits);
    return value;
  }

  /// Lower-case, with 0x and no leading zeros.
  [[nodiscard, gnu::cold]] std::string hex() const {
    std::string text = "0x";
    for (std::size_t k = std::max<std::size_t>((bit_length() + 3) / 4, 1); k-- > 0;) {
      text += "0123456789abcdef"[(limb(k / 16) >> (4 * (k % 16))) & 15U];
    }
    return text;
  }

  /// Lowest first, with no zero at the top. So zero has none.
  [[nodiscard]] std::span<const mp::Limb> limbs() const { return {limbs_.data(), limbs_.size()}; }
  /// 0 for zero.
  [[nodiscard, gnu::noinline]] std::size_t bit_length() const { return mp::detail::bit_length_vartime(limbs()); }
  /// The coefficient of 2^k.
  [[nodiscard]] bool bit(std::size_t k) const { return ((limb(k / mp::limb_bits) >> (k % mp::limb_bits)) & 1U) != 0; }
  [[nodiscard]] bool is_even() const { return !bit(0); }

  [[gnu::noinline]] Natural& operator+=(const Natural& other) {
    const std::size_t n = other.limbs_.size();
    limbs_.resize(std::max(limbs_.size(), n) + 1);
    const mp::Limb carry = mp::detail::add(limbs_.data(), limbs_.data(), other.limbs_.data(), n);
    mp::detail::add_word(limbs_.data() + n, carry, limbs_.size() - n);
    return trim();
  }
  [[gnu::noinline]] Natural& operator+=(mp::UnsignedWord word) {
    limbs_.push_back(mp::detail::add_word(limbs_.data(), word, limbs_.size()));
    return trim();
  }
  [[gnu::noinline]] Natural& operator-=(const Natural& other) {
    if (*this < other) throw std::domain_error("a natural number cannot be negative");
    const std::size_t n = other.limbs_.size();
    const mp::Limb borrow = mp::detail::sub(limbs_.data(), limbs_.data(), other.limbs_.data(), n);
    mp::detail::sub_word(limbs_.data() + n, borrow, limbs_.size() - n);
    return trim();
  }
  Natural& operator-=(mp::UnsignedWord word) { return *this -= Natural(word); }
  [[gnu::noinline]] Natural& operator*=(mp::UnsignedWord word) {
    limbs_.push_back(mp::detail::mul_word(limbs_.data(), limbs_.data(), word, limbs_.size()));
    return trim();
  }

  friend Natural operator+(Natural a, mp::UnsignedWord word) { return std::move(a += word); }
  friend Natural operator-(Natural a, mp::UnsignedWord word) { return std::move(a -= word); }
  friend Natural operator*(Natural a, mp::UnsignedWord word) { return std::move(a *= word); }
  /// Rounded down. Here and in `%`, a divisor of zero throws std::domain_error.
  friend Natural operator/(Natural a, mp::UnsignedWord word) {
    a.divide(word);
    return a;
  }
  friend mp::Limb operator%(Natural a, mp::UnsignedWord word) { return a.divide(word); }

  friend bool operator==(const Natural& a, const Natural& b) { return std::is_eq(a <=> b); }
  [[gnu::noinline]] friend std::strong_ordering operator<=>(const Natural& a, const Natural& b) {
    std::size_t k = a.limbs_.size();
    if (k != b.limbs_.size()) return k <=> b.limbs_.size();
    while (k > 0 && a.limbs_[k - 1] == b.limbs_[k - 1]) --k;
    return k == 0 ? std::strong_ordering::equal : a.limbs_[k - 1] <=> b.limbs_[k - 1];
  }

 private:
  static constexpr std::string_view white_space = " \t\r\n";

  [[nodiscard]] mp::Limb limb(std::size_t k) const { return k < limbs_.size() ? limbs_[k] : 0; }

  Natural& trim() {
    while (!limbs_.empty() && limbs_.back() == 0) limbs_.pop_back();
    return *this;
  }

  /// Leaves the quotient and returns the remainder.
  [[gnu::noinline]] mp::Limb divide(mp::Limb divisor) {
    if (divisor == 0) throw std::domain_error("division by zero");
    mp::Limb remainder = 0;
    for (std::size_t k = limbs_.size(); k-- > 0;) {
      const auto dividend = mp::detail::DoubleLimb{remainder} << mp::limb_bits | limbs_[k];
      limbs_[k] = mp::detail::low(dividend / divisor);
      remainder = mp::detail::low(dividend) - limbs_[k] * divisor;
    }
    trim();
    return remainder;
  }

  // Wiped, because a secret from a vector passes through here.
  detail::Buffer<mp::Limb> limbs_;
};

}  // namespace isowalk
