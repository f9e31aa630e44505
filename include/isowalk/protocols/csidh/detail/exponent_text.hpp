// A secret's exponents as text, in constant time.
#pragma once

#include <isowalk/core/result.hpp>
#include <isowalk/mp/scalar_text.hpp>
#include <isowalk/protocols/csidh/detail/key_space.hpp>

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

/// Throws a Refusal unless each has at most `digits` digits, which is the width of a fixed spelling.
inline SecretText format_exponents(std::span<const std::int8_t> exponents, Spelling spelling, std::size_t digits = 1) {
  SecretText text;
  for (const std::int8_t exponent : exponents) {
    const SignAndSize parts(exponent);
    if (!text.empty()) text += ',';
    if (spelling == Spelling::fixed || parts.is_negative.reveal_vartime())
      text += static_cast<char>('+' + (('-' - '+') & parts.is_negative.mask()));
    Scalar rest(8);
    rest.multiply_add(0, parts.size);
    SecretText reversed;
    do {
      reversed += ct::hex_digit(rest.divide(10));
    } while (reversed.size() < digits && (spelling == Spelling::fixed || !rest.equals(Scalar(8)).reveal_vartime()));
    if (!ct::declare_public(rest.equals(Scalar(8))))
      throw Refusal(Cause::bad_secret, "the secret has an exponent that is out of range");
    for (std::size_t k = reversed.size(); k-- > 0;) text += reversed[k];
  }
  return text;
}

}  // namespace isowalk::detail
