// Integers, byte strings and files as people type and save them. A UsageError names `what`.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <isowalk/ct/text.hpp>
#include <isowalk/mp/factor.hpp>
#include <isowalk/protocols/password.hpp>
#include <isowalk/runtime/usage_error.hpp>

namespace isowalk::runtime {

/// For a secret, use `ct::hex_text`, whose text is wiped.
std::string to_hex(std::span<const std::uint8_t> bytes);

/// Hex in either case, with any white space, a BOM or 0x.
Bytes parse_hex(const std::string& text, const std::string& what);

/// Decimal or 0x hex.
Natural parse_integer(std::string_view text, const std::string& what);

/// That many of them, with commas between.
std::vector<Natural> parse_integers(const std::string& text, std::size_t count, const std::string& what);

/// "2^216, 5, 7", with commas, stars or spaces between.
std::vector<Factor> parse_factors(const std::string& text, const std::string& what);

/// An element of Fp2: "a", "a, b", or as papers and Sage print it, "a + b i" or "b*i + a".
std::array<Natural, 2> parse_element(const std::string& text, const std::string& what);

/// One line of UTF-8 of up to 1024 bytes, without a BOM or final line ends. In constant time.
Password parse_password(std::string_view text, const std::string& what);

/// Throws std::system_error if the file cannot be read, and a Refusal if it is over 4 MB.
SecretText read_file(const std::string& path);

/// Up to one byte past the limit, which is enough to show that a file is too long.
SecretText read_file_start(const std::string& path, std::size_t limit);

}  // namespace isowalk::runtime
