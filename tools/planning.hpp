// What --costs and --plan stand for.
#pragma once

#include <isowalk/lab/files.hpp>

#include "commands.hpp"

namespace isowalk::tool {

/// The strategy's name in results, under --plan.
inline constexpr const char* imported_name = "imported";

/// A backend's arithmetic for one prime.
struct FieldFacts {
  std::string backend;
  CostModel costs;
  std::size_t max_products;
};

/// With the backend's own estimates, or with costs measured now.
FieldFacts probe_field(const ParameterSet& set, const std::string& backend, bool measure = false);

/// The choice with its costs and any plan read and checked, and with progress on the console.
EngineChoice resolve_choice(const ParameterSet& set, const SchemeArguments& arguments, const std::string& default_costs,
                            Console& console);

}  // namespace isowalk::tool
