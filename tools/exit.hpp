#pragma once

#include <stdexcept>

namespace isowalk::tool {

inline constexpr int exit_success = 0;
inline constexpr int exit_refused = 1;  ///< A key or a set was refused, or the parties disagree.
inline constexpr int exit_usage = 2;    ///< Wrong usage, or a file that cannot be read or written.

struct UsageError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

}  // namespace isowalk::tool
