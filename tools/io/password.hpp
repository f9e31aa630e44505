#pragma once

#include "commands/commands.hpp"

namespace isowalk::tool {

/// From --password-file, or else asked for on the terminal. Throws a Refusal if the PAKEs would not take it.
Password read_password(const PakeArguments& arguments, Console& console);

}  // namespace isowalk::tool
