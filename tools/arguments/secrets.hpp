// Secrets on the command line.
#pragma once

#include <span>
#include <vector>

#include <isowalk/runtime.hpp>

namespace isowalk::tool {

/// Other users can read a command line, and its parser would copy and quote it. So each secret is taken out first.
class SecretArguments {
 public:
  /// Wipes the values of --secret, --secret-key and --mask where they lie.
  explicit SecretArguments(std::span<char*> arguments);

  /// For the parser, which wants them last first. A number stands for each secret.
  [[nodiscard]] std::vector<std::string> others() const { return {others_.rbegin(), others_.rend()}; }
  [[nodiscard]] const SecretText& operator[](std::size_t number) const { return secrets_.at(number); }

 private:
  std::vector<std::string> others_;
  std::vector<SecretText> secrets_;
};

}  // namespace isowalk::tool
