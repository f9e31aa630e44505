// Finding a parameter set by name or path.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <isowalk/params/scheme.hpp>

namespace isowalk::tool {

std::vector<ParameterSet> built_in_sets();
std::optional<ParameterSet> built_in_set(std::string_view name);

/// A built-in name, or else a file.
ParameterSet find_set(const std::string& name_or_path);

}  // namespace isowalk::tool
