// A secret's exponents as text, in constant time.
#pragma once

#include <isowalk/mp/scalar_text.hpp>

namespace isowalk::detail {

/// Signed integers, with commas or spaces between and in optional brackets. One that is above 127 in size becomes that.
inline ct::WipedVector<std::int8_t> parse_exponents(std::string_view text) {
  ct::WipedVector<std::int8_t> exponents;
  while (!text.empty()) {
    const std::string_view term = text.substr(0, ct::find_layout(text, ",[] \t\r\n"));
    text.remove_prefix(std::min(term.size() + 1, text.size()));
    if (term.empty()) continue;
    const std::uint64_t negative = ct::is_one_of(term[0], "-").mask();
    Scalar size = parse_scalar(term.substr(ct::is_layout(term[0], "+-") ? 1 : 0));
    const mp::Limb low = size.divide(128), clamped = low | (127 & ~size.equals(Scalar(size.bits())).mask());
    exponents.push_back(static_cast<std::int8_t>((clamped ^ negative) - negative));
  }
  return exponents;
}

/// Throws std::invalid_argument unless each has one digit.
inline SecretText format_exponents(std::span<const std::int8_t> exponents, Spelling spelling) {
  SecretText text;
  for (const std::int8_t exponent : exponents) {
    const auto word = static_cast<std::uint64_t>(std::int64_t{exponent});
    const ct::Choice negative = ct::Choice::from_bit(word >> 63U);
    const std::uint64_t size = (word ^ negative.mask()) + negative.bit();
    if (!ct::declare_public(ct::is_between(size, 0, 9))) throw std::invalid_argument("an exponent is out of range");
    if (!text.empty()) text += ',';
    if (spelling == Spelling::fixed || negative.reveal_vartime())
      text += static_cast<char>('+' + (('-' - '+') & negative.mask()));
    text += ct::hex_digit(size);
  }
  return text;
}

}  // namespace isowalk::detail
