#include "secrets.hpp"

namespace isowalk::tool {

SecretArguments::SecretArguments(std::span<char*> arguments) {
  const auto takes_secret = [](std::string_view name) {
    return name == "--secret" || name == "--secret-key" || name == "--mask";
  };
  for (char* const argument : arguments) {
    const std::string_view text = argument;
    const bool is_option = text.starts_with("--");
    const std::size_t equals = is_option ? text.find('=') : std::string_view::npos;
    const bool has_value = equals != std::string_view::npos && takes_secret(text.substr(0, equals));
    if (!has_value && (is_option || others_.empty() || !takes_secret(others_.back()))) {
      others_.emplace_back(text);
      continue;
    }
    const std::size_t start = has_value ? equals + 1 : 0;
    others_.push_back(std::string(text.substr(0, start)) + std::to_string(secrets_.size()));
    secrets_.emplace_back(text.substr(start));
    ct::wipe(argument + start, text.size() - start);
  }
}

}  // namespace isowalk::tool
