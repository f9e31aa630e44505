// Users' text, on its way to a terminal or into a file.
#pragma once

#include <bit>

#include <isowalk/ct/text.hpp>

namespace isowalk {

/// Whether this UTF-8 starts with a control character, which a terminal would obey, or with one that XML forbids.
inline bool starts_unprintably(std::string_view text) {
  const std::uint64_t first = ct::code_of(text[0]);
  return first < 0x20 || first == 0x7f || (first == 0xc2 && text.size() > 1 && ct::code_of(text[1]) < 0xa0) ||
         text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf");
}

/// With `\xNN` for each byte that is no part of a printable character in UTF-8, or of a line end.
[[gnu::cold]] inline std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length =
        std::max<std::size_t>(1, static_cast<unsigned>(std::countl_one(static_cast<std::uint8_t>(text[0]))));
    const std::string_view next = text.substr(0, length);
    const bool is_kept = next == "\n" || (ct::is_utf8(next).reveal_vartime() && !starts_unprintably(next));
    const std::uint64_t code = ct::code_of(text[0]);
    shown += is_kept ? std::string(next) : std::string{'\\', 'x', ct::hex_digit(code / 16), ct::hex_digit(code % 16)};
    text.remove_prefix(is_kept ? next.size() : 1);
  }
  return shown;
}

}  // namespace isowalk
