// Secret integers and bytes as text, in constant time. Reading throws std::invalid_argument with the cause.
#pragma once

#include <isowalk/ct/text.hpp>
#include <isowalk/mp/scalar.hpp>

namespace isowalk::detail {

/// Enough for max_prime_bits in decimal.
inline constexpr std::size_t max_secret_digits = 5000;

struct Digits {
  ct::WipedVector<std::uint8_t> values;  ///< As `ct::digit_value` gives them.
  bool has_hex_prefix = false;

  /// Shows only the answer.
  [[nodiscard]] bool are_between(std::uint64_t least, std::uint64_t most) const {
    ct::Choice all = ct::Choice::from_bit(1);
    for (const std::uint8_t value : values) all = all & ct::is_between(value, least, most);
    return ct::declare_public(all);
  }
};

/// Without white space, and without a first 0x.
inline Digits digits_of(std::string_view text) {
  Digits digits;
  for (const char symbol : text) {
    if (ct::is_layout(symbol, ct::white_space)) continue;
    if (digits.values.size() == 1 && !digits.has_hex_prefix && ct::is_layout(symbol, "xX") &&
        digits.are_between(0, 0)) {
      digits = {{}, true};
    } else {
      digits.values.push_back(static_cast<std::uint8_t>(ct::digit_value(symbol)));
    }
  }
  return digits;
}

/// Decimal or 0x hex. The width is four bits for each digit.
inline Scalar parse_scalar(std::string_view text) {
  const Digits digits = digits_of(text);
  const std::uint64_t base = digits.has_hex_prefix ? 16 : 10;
  if (digits.values.empty()) throw std::invalid_argument("has no digits");
  if (!digits.are_between(0, base - 1))
    throw std::invalid_argument("is not a non-negative integer in decimal or 0x hex");
  if (digits.values.size() > max_secret_digits)
    throw std::invalid_argument(phrase({"has more than ", max_secret_digits, " digits"}));
  Scalar value(4 * digits.values.size());
  for (const std::uint8_t digit : digits.values) value.multiply_add(base, digit);
  return value;
}

/// Hex in either case, with any white space, a BOM or 0x.
inline ct::WipedVector<std::uint8_t> parse_bytes(std::string_view text) {
  const Digits digits = digits_of(ct::without_bom(text));
  if (!digits.are_between(0, 15)) throw std::invalid_argument("is not hex in ASCII or UTF-8");
  if (digits.values.size() % 2 == 1) throw std::invalid_argument("has an odd number of hex digits");
  ct::WipedVector<std::uint8_t> bytes(digits.values.size() / 2);
  for (std::size_t k = 0; k < bytes.size(); ++k)
    bytes[k] = static_cast<std::uint8_t>(digits.values[2 * k] << 4U | digits.values[2 * k + 1]);
  return bytes;
}

/// A fixed spelling has one length for every secret. The length of a short one shows leading zeros and signs.
enum class Spelling : std::uint8_t { fixed, short_vartime };

/// In 0x hex.
inline SecretText format_scalar(const Scalar& value, Spelling spelling) {
  auto bytes = value.bytes();
  std::reverse(bytes.begin(), bytes.end());
  const SecretText hex = ct::hex_text(bytes);
  std::size_t first = 0;
  while (spelling != Spelling::fixed && first + 1 < hex.size() && ct::is_one_of(hex[first], "0").reveal_vartime())
    ++first;
  SecretText text("0x");
  return text += hex.empty() ? "0" : std::string_view(hex).substr(first);
}

}  // namespace isowalk::detail
