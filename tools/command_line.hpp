#pragma once

#include <span>

namespace isowalk::tool {

/// The whole program, with its name as the first argument. Returns the exit status.
int run_command_line(std::span<char*> arguments);

}  // namespace isowalk::tool
