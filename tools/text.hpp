// Integers and byte strings as users type them.
#pragma once

#include <string>

#include <isowalk/protocols/csidh_keys.hpp>

namespace isowalk::tool {

std::string to_hex(std::span<const std::uint8_t> bytes);

std::string without_bom(std::string text);

/// Hex in either case, with any white space, a BOM or 0x. Throws a UsageError that names `what`.
Bytes parse_hex(std::string text, const std::string& what);

/// Decimal or 0x hex. Throws a UsageError that names `what`.
Natural parse_integer(std::string_view text, const std::string& what);

/// That many of them, with commas between.
std::vector<Natural> parse_integers(const std::string& text, std::size_t count, const std::string& what);

/// Signed integers, with commas or spaces between and in optional brackets. Throws a UsageError that names `what`.
CsidhSecretKey parse_exponents(const std::string& text, const std::string& what);
std::string format_exponents(const CsidhSecretKey& secret);

/// "2^216, 5, 7", with commas, stars or spaces between. Throws a UsageError that names `what`.
std::vector<Factor> parse_factors(const std::string& text, const std::string& what);

}  // namespace isowalk::tool
