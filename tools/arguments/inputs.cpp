#include "inputs.hpp"

#include <filesystem>

namespace isowalk::tool {

void require_apart(const std::string& output, const std::string& option, const std::optional<std::string>& input) {
  std::error_code one_is_missing;
  if (input && std::filesystem::equivalent(output, *input, one_is_missing))
    throw UsageError(output + " is this command's own input (" + option + "), and is left as it is");
}

void require_apart_from_set(const std::string& output, const std::string& params) {
  const auto names_it = [&](const runtime::SchemeInfo& each) { return std::ranges::count(each.sets, params) > 0; };
  if (!runtime::built_in_set(params) && std::ranges::none_of(runtime::schemes(), names_it))
    require_apart(output, "the parameter file", params);
}

void require_apart(const std::string& output, const SchemeArguments& arguments) {
  require_apart_from_set(output, arguments.params);
  require_apart(output, "--plan", arguments.plan);
  const bool costs_are_named =
      arguments.costs == "backend" || arguments.costs == "count" || arguments.costs == "measure";
  if (!costs_are_named) require_apart(output, "--costs", arguments.costs);
}

}  // namespace isowalk::tool
