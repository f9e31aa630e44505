#include "arguments/keys.hpp"

namespace isowalk::tool {

int run_password(const std::optional<std::string>& out, Console& console) {
  SecretText text = generate_password().text();
  if (!out) {
    console.secret_result({{"password", text}}, Console::Labels::none);
    return exit_success;
  }
  runtime::require_writable(*out);
  runtime::write_files({{*out, text += '\n', true}});
  warn_if_shared(*out, console);
  console.result({{"file", *out}}, "Wrote " + *out + " (secret).\n");
  return exit_success;
}

}  // namespace isowalk::tool
