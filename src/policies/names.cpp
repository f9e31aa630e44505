// Strategies, formulas and validation levels by name.
#include "policies.hpp"

namespace isowalk::runtime {
namespace {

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

}  // namespace

std::vector<std::string> strategies() { return names_of(lab::all_strategies()); }
std::vector<std::string> formulas() { return names_of(lab::all_formulas()); }

const std::map<std::string, validation::Level>& validation_levels() {
  static const std::map<std::string, validation::Level> levels{{"full", validation::full},
                                                               {"basis", validation::basis},
                                                               {"kernel", validation::kernel},
                                                               {"none", validation::none}};
  return levels;
}

lab::NamedStrategy detail::strategy_of(const Options& options) {
  static const auto* const all = new std::vector(lab::all_strategies());  // A thread may outlive every static.
  return options.plan ? *options.plan : find_named(*all, options.strategy);
}

lab::NamedFormula detail::formula_of(const Options& options) {
  static const auto* const all = new std::vector(lab::all_formulas());
  return find_named(*all, options.formula);
}

}  // namespace isowalk::runtime
