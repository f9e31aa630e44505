// Secrets as text, and users' text in messages.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include <isowalk/core/printable.hpp>
#include <isowalk/mp/scalar_text.hpp>
#include <isowalk/protocols/csidh/detail/exponent_text.hpp>

#include "support/reference.hpp"

namespace isowalk::test {
namespace {

TEST(SecretText, IntegersMatchBoost) {
  Generator generator(31);
  for (std::size_t bits = 1; bits < 700; bits += 13) {
    const Integer a = random_below(power_of_two(bits), generator);
    const std::string hex = "0x" + a.str(0, std::ios_base::hex);
    for (const std::string& text : {a.str(), " 0X" + a.str(0, std::ios_base::hex | std::ios_base::uppercase) + "\r\n"})
      EXPECT_EQ(to_integer(detail::parse_scalar(text).reveal_vartime()), a);
    const Scalar wide = Scalar::from_natural_vartime(to_natural(a), 704);
    EXPECT_EQ(detail::format_scalar(wide, detail::Spelling::short_vartime), hex);
    EXPECT_EQ(detail::format_scalar(wide, detail::Spelling::fixed), std::string(hex).insert(2, 178 - hex.size(), '0'));
  }
  for (const char* text : {"", "0x", "1x1", "0x0x1", "-1", "1a", "0xg", "1.0", "\xc2\xb9"})
    EXPECT_THROW(detail::parse_scalar(text), std::invalid_argument) << text;
  EXPECT_THROW(detail::parse_scalar(std::string(5001, '1')), std::invalid_argument);
}

TEST(SecretText, OnlyHexDigitsHaveAValue) {
  for (int code = 0; code < 256; ++code) {
    const std::string symbol(1, static_cast<char>(code));
    EXPECT_EQ(ct::digit_value(symbol[0]), std::isxdigit(code) != 0 ? std::stoul(symbol, nullptr, 16) : 16U);
  }
}

TEST(SecretText, ExponentsKeepTheirSignsAndDoNotWrap) {
  using Exponents = ct::WipedVector<std::int8_t>;
  EXPECT_EQ(detail::parse_exponents("[-5, +3,0 , 261,-18446744073709551617]"), (Exponents{-5, 3, 0, 127, -127}));
  EXPECT_EQ(detail::format_exponents(Exponents{-5, 0, 3}, detail::Spelling::fixed), "-5,+0,+3");
  EXPECT_EQ(detail::format_exponents(Exponents{-5, 0, 3}, detail::Spelling::short_vartime), "-5,0,3");
  EXPECT_EQ(detail::format_exponents(Exponents{-15, 0, 3}, detail::Spelling::fixed, 2), "-15,+00,+03");
  EXPECT_EQ(detail::format_exponents(Exponents{-15, 0, 3, 10}, detail::Spelling::short_vartime, 2), "-15,0,3,10");
  EXPECT_THROW(detail::format_exponents(Exponents{10}, detail::Spelling::fixed), Refusal);
}

TEST(SecretText, Utf8IsWhatTheJsonLibraryTakes) {
  const std::string bytes = "a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xf1\xf4\xf5\xff";
  const std::size_t n = bytes.size();
  for (std::size_t k = 0; k < n * n * n * n; k += 3) {
    const std::string text{bytes[k % n], bytes[k / n % n], bytes[k / n / n % n], bytes[k / n / n / n]};
    ASSERT_EQ(ct::is_utf8(text).reveal_vartime(), nlohmann::json::accept('"' + text + '"')) << printable(text);
    ASSERT_TRUE(ct::is_utf8(printable(text)).reveal_vartime());
  }
  EXPECT_EQ(printable("caf\xc3\xa9\n\x1b\xc2\x9b\xe9\xef\xbf\xbf"), "caf\xc3\xa9\n\\x1b\\xc2\\x9b\\xe9\\xef\\xbf\\xbf");
}

}  // namespace
}  // namespace isowalk::test
