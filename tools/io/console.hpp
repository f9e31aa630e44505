// What a command shows: results on standard output, and progress and warnings on standard error.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <isowalk/core/progress.hpp>
#include <isowalk/ct/text.hpp>

namespace isowalk::tool {

using Json = nlohmann::ordered_json;

/// `cpu`, `compiler`, `flags` and `version`, which every timing carries.
Json machine_record();

class Console {
 public:
  explicit Console(bool json);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { erase_progress(); }

  /// Prints the object with --json, and the text without.
  void result(const Json& object, const std::string& text);
  /// As text, a line for each field.
  void result(const Json& object);

  /// Its value needs no escape in JSON.
  struct SecretField {
    const char* name;
    SecretText value;
  };
  enum class Labels : std::uint8_t { shown, none };
  /// The same, by way of no buffer that is not wiped.
  void secret_result(const std::vector<SecretField>& fields, Labels labels = Labels::shown);

  void security(const std::string& status) { remark("security: " + status); }
  void warning(const std::string& message) { remark("warning: " + message); }
  void error(const std::string& message, Json object = Json::object());

  /// Names the work that the next progress reports belong to.
  void stage(std::string name);
  /// Shows a line with the time remaining, on a terminal and once the command has run for a moment.
  Progress progress();

 private:
  using Clock = std::chrono::steady_clock;

  void print(std::string_view text);
  void remark(const std::string& line);
  void show_progress(std::string_view task, double fraction);
  void erase_progress();

  bool json_;
  bool terminal_;
  bool progress_shown_ = false;
  std::string stage_;
  std::string task_;
  Clock::time_point task_start_;
  Clock::time_point next_update_;
};

}  // namespace isowalk::tool
