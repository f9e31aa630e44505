// The PAKEs' passwords. An eavesdropper can test guesses offline, so by default only a generated password is taken.
//
// That is 16 random bytes and a checksum of 4, as 32 digits of Crockford's base 32 in groups of four.
#pragma once

#include <isowalk/core/random.hpp>
#include <isowalk/ct/text.hpp>
#include <isowalk/hash/shake256.hpp>
#include <isowalk/mp/scalar.hpp>
#include <isowalk/protocols/detail/bytes.hpp>
#include <isowalk/protocols/secret_bytes.hpp>

namespace isowalk {

/// It wipes itself. Its length affects timing.
class Password : public detail::SecretBytes<Password> {
 public:
  /// Throws a Refusal if it is empty.
  explicit Password(std::span<const std::uint8_t> bytes)
      : SecretBytes(ct::WipedVector<std::uint8_t>(bytes.begin(), bytes.end())) {
    if (bytes.empty()) throw Refusal(Cause::bad_password, "the password is empty");
  }
  explicit Password(std::string_view text)
      : Password(std::span(reinterpret_cast<const std::uint8_t*>(text.data()), text.size())) {}

  [[nodiscard]] SecretText text() const {
    return SecretText({reinterpret_cast<const char*>(bytes().data()), bytes().size()});
  }
};

namespace detail {

inline constexpr std::size_t password_entropy_bytes = 16;
inline constexpr std::size_t password_digits = 32;

/// The digits are 0 to 9 and then the letters, but for these.
inline constexpr std::string_view skipped_letters = "ilou";

inline std::uint64_t password_symbol(std::uint64_t digit) {
  std::uint64_t code = '0' + digit + (('a' - '0' - 10) & ct::is_between(digit, 10, 31).mask());
  for (const char skipped : skipped_letters) code += ct::is_between(code, ct::code_of(skipped), 'z').bit();
  return code;
}

/// The way back. For any other symbol the result has another symbol.
inline std::uint64_t password_digit(std::uint64_t code) {
  std::uint64_t digit = code - '0' - (('a' - '0' - 10) & ct::is_between(code, 'a', 'z').mask());
  for (const char skipped : skipped_letters) digit -= ct::is_between(code, ct::code_of(skipped), 'z').bit();
  return digit & 31U;
}

/// The random bytes and then their checksum, as a little-endian number.
inline Scalar with_checksum(ByteView entropy) {
  const WipedBytes checksum = Shake256().absorb("isowalk-password/1").absorb(entropy).squeeze(4);
  return Scalar::from_bytes(join<WipedBytes>(entropy, checksum), 5 * password_digits);
}

/// The highest digit comes first.
inline Password spell_password(const Scalar& value) {
  WipedBytes text;
  for (std::size_t place = password_digits; place-- > 0;) {
    std::uint64_t digit = 0;
    for (std::size_t bit = 0; bit < 5; ++bit) digit |= value.bit(5 * place + bit).bit() << bit;
    text.push_back(static_cast<std::uint8_t>(password_symbol(digit)));
    if (place % 4 == 0 && place > 0) text.push_back('-');
  }
  return Password(text);
}

/// As a file or a terminal gives it. Throws std::invalid_argument with the cause. Time shows only that, and the length.
inline Password password_in_line(std::string_view text) {
  constexpr std::size_t most_bytes = 1024;
  text = ct::without_bom(text);
  while (!text.empty() && ct::is_layout(text.back(), "\r\n")) text.remove_suffix(1);
  const auto has = [&](std::string_view symbols) { return ct::find_layout(text, symbols) < text.size(); };
  if (text.empty()) throw std::invalid_argument("is empty");
  if (!ct::declare_public(ct::is_utf8(text))) throw std::invalid_argument("is not UTF-8");
  if (has({"\0", 1})) throw std::invalid_argument("has a zero byte: save it as UTF-8");
  if (has("\r\n")) throw std::invalid_argument("has more than one line");
  if (text.size() > most_bytes) throw std::invalid_argument("is over the limit of 1024 bytes");
  return Password(text);
}

}  // namespace detail

/// 128 random bits, as in 7w3m-0kd9-…
template <RandomSource Random = SystemRandom>
[[nodiscard]] Password generate_password(Random&& random = {}) {
  detail::WipedBytes entropy(detail::password_entropy_bytes);
  random.fill(entropy);
  return detail::spell_password(detail::with_checksum(entropy));
}

/// A generated password as it was first spelled, from however it was typed: in either case, with any hyphens and white
/// space, and with o for 0, or i or l for 1. Any other is refused. Timing shows only which.
inline Result<Password> as_generated(const Password& typed) {
  Scalar value(5 * detail::password_digits);
  ct::Choice is_sound = ct::Choice::from_bit(1);
  std::uint64_t count = 0;
  for (const std::uint8_t byte : typed.bytes()) {
    const auto symbol = static_cast<char>(byte | (0x20U & ct::is_between(byte, 'A', 'Z').mask()));
    const std::uint64_t spelled = detail::password_digit(ct::code_of(symbol));
    const ct::Choice is_exact = ct::Choice::is_zero(detail::password_symbol(spelled) ^ ct::code_of(symbol));
    const ct::Choice is_digit = is_exact | ct::is_one_of(symbol, "ilo");
    const std::uint64_t digit = (spelled & is_exact.mask()) | ct::is_one_of(symbol, "il").bit();
    is_sound = is_sound & (is_digit | ct::is_one_of(symbol, "- \t\r\n"));
    value.multiply_add(1 + (31 & is_digit.mask()), digit);
    count += is_digit.bit();
  }
  const detail::WipedBytes bytes = value.bytes();
  const Scalar expected = detail::with_checksum(detail::ByteView(bytes).first(detail::password_entropy_bytes));
  if (ct::declare_public(is_sound & ct::Choice::is_zero(count ^ detail::password_digits) & value.equals(expected)))
    return detail::spell_password(value);
  return Refusal(
      Cause::bad_password,
      "the password is mistyped, or was not made by `isowalk password` or generate_password. An eavesdropper "
      "can guess any other offline, so it needs --weak-password, or weak_password in the exchange's options");
}

}  // namespace isowalk
