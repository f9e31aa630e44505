#include "password.hpp"

#include <unistd.h>

#include <locale>

#include <isowalk/paramgen/json_reader.hpp>

#include "commands.hpp"
#include "exit.hpp"
#include "text.hpp"

namespace isowalk::tool {
namespace {

constexpr std::size_t max_password_bytes = 1024;

std::string ask() {
  const char* const typed = isatty(STDIN_FILENO) != 0 ? getpass("Password: ") : nullptr;
  if (typed == nullptr) throw UsageError("there is no terminal to ask for the password on: give --password-file");
  return typed;
}

}  // namespace

void require_fitting(const PakeArguments& arguments, const SchemeContext& context) {
  if (arguments.password_file && context.info().family != Family::pake) {
    throw UsageError("--password-file is for the PAKEs, and the scheme here is " + context.scheme);
  }
  if (arguments.counter && !context.info().precomputes) {
    throw UsageError("--counter is for pake-p and pake-tb-p, and the scheme here is " + context.scheme);
  }
}

Password read_password(const std::optional<std::string>& path, Console& console) {
  const std::string subject = path ? "the password in " + *path : "the password";
  std::string text = without_bom(path ? detail::read_file(*path, Cause::bad_file) : ask());
  text.erase(text.find_last_not_of("\r\n") + 1);
  try {
    (void)nlohmann::json(text).dump();
  } catch (const nlohmann::json::type_error&) {
    throw UsageError(subject + " is not UTF-8");
  }
  if (text.empty()) throw UsageError(subject + " is empty");
  if (text.find('\0') != std::string::npos) throw UsageError(subject + " has a zero byte: save it as UTF-8");
  if (text.find_first_of("\r\n") != std::string::npos) throw UsageError(subject + " has more than one line");
  if (text.size() > max_password_bytes) throw UsageError(subject + " is over the limit of 1024 bytes");
  if (std::isblank(text.front(), std::locale::classic()) || std::isblank(text.back(), std::locale::classic())) {
    console.warning(subject + " begins or ends with white space, which counts as part of it");
  }
  return Password(text);
}

}  // namespace isowalk::tool
