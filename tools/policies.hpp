// The library's strategies and formulas, by the names that the command line takes.
#pragma once

#include <isowalk/lab/policies.hpp>

#include "exit.hpp"

namespace isowalk::tool {

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  std::ranges::transform(all, std::back_inserter(names), &Named::name);
  return names;
}

template <class Named>
Named find_named(const std::vector<Named>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found == all.end()) throw UsageError("no strategy or formula is called " + name);
  return *found;
}

}  // namespace isowalk::tool
