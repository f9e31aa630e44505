// Text that spells a secret. Time shows its length and its layout, which is where its separators are, and no more.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include <isowalk/ct/public.hpp>
#include <isowalk/ct/wipe.hpp>

namespace isowalk {

/// A string that wipes itself, and leaves no copy behind when `+=` makes it grow. A plain copy of it is not wiped.
class SecretText : public std::string {
 public:
  SecretText() { reserve(2 * sizeof(std::string)); }  // A shorter string would lie in the object, where swaps copy it.
  explicit SecretText(std::string_view text) : SecretText() { *this += text; }
  SecretText(const SecretText& other) : SecretText(std::string_view(other)) {}
  SecretText& operator=(SecretText other) {
    swap(other);
    return *this;
  }
  ~SecretText() { ct::wipe(data(), capacity()); }

  [[gnu::noinline]] SecretText& operator+=(std::string_view more) {
    SecretText outgrown;
    if (size() + more.size() > capacity()) {
      outgrown.reserve(2 * (size() + more.size()));
      swap(outgrown);
      append(outgrown);
    }
    append(more);
    return *this;
  }
  SecretText& operator+=(char symbol) { return *this += std::string_view(&symbol, 1); }
};

namespace ct {

/// The byte, from 0 to 255.
inline std::uint64_t code_of(char symbol) { return static_cast<unsigned char>(symbol); }

/// least <= value <= most, in constant time. All three are below 2^63.
inline Choice is_between(std::uint64_t value, std::uint64_t least, std::uint64_t most) {
  return !Choice::from_bit(((value - least) | (most - value)) >> 63U);
}

/// Timing shows only how many symbols there are.
inline Choice is_one_of(char symbol, std::string_view symbols) {
  Choice any = Choice::from_bit(0);
  for (const char each : symbols) any = any | Choice::is_zero(code_of(symbol) ^ code_of(each));
  return any;
}

/// Shows whether the symbol is one of these, none of which may be a digit of the secret.
inline bool is_layout(char symbol, std::string_view separators) {
  return declare_public(is_one_of(symbol, separators));
}

/// The symbols that `isspace` takes in the C locale.
inline constexpr std::string_view white_space = " \t\r\n\v\f";

/// Where the first of the separators is, or else the size.
inline std::size_t find_layout(std::string_view text, std::string_view separators) {
  std::size_t at = 0;
  while (at < text.size() && !is_layout(text[at], separators)) ++at;
  return at;
}

/// Drops a leading UTF-8 byte order mark. Timing shows only whether there was one.
inline std::string_view without_bom(std::string_view text) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  Choice matches = Choice::from_bit(text.size() >= mark.size() ? 1 : 0);
  for (std::size_t k = 0; k < std::min(text.size(), mark.size()); ++k)
    matches = matches & is_one_of(text[k], mark.substr(k, 1));
  return text.substr(declare_public(matches) ? mark.size() : 0);
}

/// Whether it has only white space after any byte order mark.
inline bool is_blank(std::string_view text) {
  return std::ranges::all_of(without_bom(text), [](char symbol) { return is_layout(symbol, white_space); });
}

/// From 0 to 15, in either case. Any other symbol gives 16.
inline std::uint64_t digit_value(char symbol) {
  const std::uint64_t code = code_of(symbol), lower = code | 0x20U;
  const Choice is_decimal = is_between(code, '0', '9'), is_letter = is_between(lower, 'a', 'f');
  return ((code - '0') & is_decimal.mask()) | ((lower - 'a' + 10) & is_letter.mask()) |
         (16 & (!(is_decimal | is_letter)).mask());
}

/// The lower-case symbol for 0 to 15, in constant time.
inline char hex_digit(std::uint64_t value) {
  return static_cast<char>('0' + value + (('a' - '0' - 10) & is_between(value, 10, 15).mask()));
}

/// Two lower-case digits for each byte, the high one first. Constant time.
inline SecretText hex_text(std::span<const std::uint8_t> bytes) {
  SecretText text;
  text.resize(2 * bytes.size());
  for (std::size_t k = 0; k < text.size(); ++k)
    text[k] = hex_digit(unsigned{bytes[k / 2]} >> (k % 2 == 0 ? 4U : 0U) & 15U);
  return text;
}

/// By Table 3-7 of the Unicode Standard: a lead byte says how many follow, and the range of the first of them.
inline Choice is_utf8(std::string_view text) {
  Choice holds = Choice::from_bit(1);
  std::uint64_t owed = 0, least = 0x80, most = 0xbf;
  for (const char symbol : text) {
    const std::uint64_t code = code_of(symbol);
    const auto in = [code](std::uint64_t from, std::uint64_t to) { return is_between(code, from, to); };
    const Choice starts = Choice::is_zero(owed);
    holds = holds & ((starts & (in(0, 0x7f) | in(0xc2, 0xf4))) | ((!starts) & in(least, most)));
    owed = ((owed - 1) & ~starts.mask()) + in(0xc2, 0xff).bit() + in(0xe0, 0xff).bit() + in(0xf0, 0xff).bit();
    least = 0x80 + (0x20 & in(0xe0, 0xe0).mask()) + (0x10 & in(0xf0, 0xf0).mask());
    most = 0xbf - (0x20 & in(0xed, 0xed).mask()) - (0x30 & in(0xf4, 0xf4).mask());
  }
  return holds & Choice::is_zero(owed);
}

}  // namespace ct
}  // namespace isowalk
