// A JSON parser branches on each character, and leaves copies of it. So a key file's secrets go round the parser.
#pragma once

#include <concepts>

#include <isowalk/ct/text.hpp>

namespace isowalk::runtime::detail {

/// The text, with replace(content) for each string that is the value of "secret" or "secret_key", or is in its list.
/// Time shows only where the quotation marks are. A string with an escape, which no release writes, stays as it is.
template <std::invocable<std::string_view> Replace>
SecretText replace_secret_fields(std::string_view text, const Replace& replace) {
  SecretText out;
  bool is_in_secret = false;
  while (true) {
    const std::size_t opening = ct::find_layout(text, "\"");
    out += text.substr(0, opening + 1);
    if (opening == text.size()) return out;
    text.remove_prefix(opening + 1);

    std::size_t closing = ct::find_layout(text, "\"\\");
    const bool has_escape = closing < text.size() && text[closing] == '\\';
    while (closing < text.size() && text[closing] == '\\') {
      closing = std::min(closing + 2, text.size());
      closing += ct::find_layout(text.substr(closing), "\"\\");
    }
    const std::string_view content = text.substr(0, closing);
    const std::size_t next = text.find_first_not_of(ct::white_space, closing + 1);
    const bool is_name = next != std::string_view::npos && text[next] == ':';
    if (is_name) is_in_secret = content == "secret" || content == "secret_key";
    is_in_secret&& !is_name&& !has_escape ? out += replace(content) : out += content;
    out += text.substr(closing, 1);
    text.remove_prefix(std::min(closing + 1, text.size()));
  }
}

}  // namespace isowalk::runtime::detail
