// Strategies and formulas chosen by name, so that one instantiation serves them all.
#pragma once

#include <map>
#include <string>

#include <isowalk/isogeny/auto.hpp>
#include <isowalk/strategy/fixed.hpp>
#include <isowalk/strategy/optimal.hpp>

namespace isowalk::tool {

struct NamedStrategy {
  using Planner = Plan (*)(std::span<const Step>);

  static const std::map<std::string, Planner>& all() {
    static const std::map<std::string, Planner> planners{{"optimal", strategy::Optimal::plan},
                                                         {"balanced", strategy::Balanced::plan},
                                                         {"multiplication", strategy::MultiplicationBased::plan},
                                                         {"isogeny", strategy::IsogenyBased::plan},
                                                         {"table", strategy::Table::plan}};
    return planners;
  }

  [[nodiscard]] Plan plan(std::span<const Step> steps) const { return all().at(name)(steps); }

  std::string name = "optimal";
};

struct NamedFormula : formula::Auto {
  using Chooser = Recipe (*)(std::uint32_t, const CostModel&);

  static const std::map<std::string, Chooser>& all() {
    static const std::map<std::string, Chooser> choosers{
        {"auto", Auto::recipe}, {"velu", always<formula::Velu>}, {"sqrt-velu", always<formula::SqrtVelu>}};
    return choosers;
  }

  [[nodiscard]] Recipe recipe(std::uint32_t degree, const CostModel& costs) const {
    return all().at(name)(degree, costs);
  }

  std::string name = "auto";

 private:
  template <FormulaPolicy Formula>
  static Recipe always(std::uint32_t degree, const CostModel& costs) {
    return Recipe(Formula::recipe(degree, costs));
  }
};

}  // namespace isowalk::tool
