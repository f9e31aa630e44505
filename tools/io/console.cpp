#include "console.hpp"

#include <unistd.h>

#include <cmath>
#include <iostream>

#include <isowalk/core/printable.hpp>
#include <isowalk/runtime/build.hpp>

namespace isowalk::tool {
namespace {

using namespace std::chrono_literals;

std::string dump(const Json& object) { return object.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string duration_text(double seconds) {
  return seconds < 120 ? std::to_string(std::lround(seconds)) + " s"
                       : std::to_string(std::lround(seconds / 60)) + " min";
}

}  // namespace

Json machine_record() {
  const runtime::BuildFacts facts = runtime::build_facts();
  return {{"cpu", facts.cpu}, {"compiler", facts.compiler}, {"flags", facts.flags}, {"version", facts.version}};
}

Console::Console(bool json) : json_(json), terminal_(isatty(STDERR_FILENO) != 0), next_update_(Clock::now() + 200ms) {}

void Console::result(const Json& object, const std::string& text) {
  print(json_ ? dump(object) + "\n" : printable(text));
}

void Console::secret_result(const std::vector<SecretField>& fields, Labels labels) {
  SecretText text;
  for (const auto& [name, value] : fields) {
    if (json_) text += (text.empty() ? "{\"" : ",\"") + std::string(name) + "\":\"";
    if (!json_ && labels == Labels::shown) text += std::string(name) + ": ";
    (text += value) += json_ ? '"' : '\n';
  }
  print(text += json_ ? "}\n" : "");
}

void Console::print(std::string_view text) {
  erase_progress();
  while (!text.empty()) {
    const ssize_t written = write(STDOUT_FILENO, text.data(), text.size());
    if (written < 0) throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void Console::result(const Json& object) {
  std::string text;
  for (const auto& [key, value] : object.items()) {
    text += key + ": " + (value.is_string() ? value.get<std::string>() : dump(value)) + "\n";
  }
  result(object, text);
}

void Console::error(const std::string& message, Json object) {
  remark("error: " + message);
  object["error"] = printable(message);
  if (json_) std::cout << dump(object) << '\n';
}

void Console::remark(const std::string& line) {
  erase_progress();
  std::cerr << printable(line) << '\n';
}

void Console::stage(std::string name) {
  stage_ = std::move(name);
  task_.clear();
}

Progress Console::progress() {
  if (!terminal_) return {};
  return Progress([this](std::string_view task, double fraction) { show_progress(task, fraction); });
}

void Console::show_progress(std::string_view task, double fraction) {
  const auto now = Clock::now();
  const bool new_task = task != task_;
  if (new_task) {
    task_ = task;
    task_start_ = now;
  }
  if (now < next_update_ && !(new_task && progress_shown_)) return;
  next_update_ = now + 100ms;

  std::string line = (stage_.empty() ? "" : stage_ + ": ") + task_;
  const double elapsed = std::chrono::duration<double>(now - task_start_).count();
  if (fraction > 0) line += " " + std::to_string(std::lround(100 * fraction)) + "%";
  if (fraction > 0 && elapsed > 0.2)
    line += ", about " + duration_text(elapsed * (1 - fraction) / fraction) + " remaining";
  std::cerr << '\r' << line << "\x1b[K" << std::flush;
  progress_shown_ = true;
}

void Console::erase_progress() {
  if (std::exchange(progress_shown_, false)) std::cerr << "\r\x1b[K" << std::flush;
}

}  // namespace isowalk::tool
