// Strategies and formulas as named values, so that one instantiation serves them all.
#pragma once

#include <functional>
#include <string>

#include <isowalk/isogeny/auto.hpp>
#include <isowalk/strategy/fixed.hpp>
#include <isowalk/strategy/optimal.hpp>

namespace isowalk::lab {

/// Holds any Strategy, and is one.
class NamedStrategy {
 public:
  NamedStrategy() : NamedStrategy("optimal", strategy::Optimal{}) {}
  template <Strategy S>
  NamedStrategy(std::string name, S strategy)
      : name_(std::move(name)),
        plan_([strategy = std::move(strategy)](std::span<const Step> steps) { return strategy.plan(steps); }) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Plan plan(std::span<const Step> steps) const { return plan_(steps); }

 private:
  std::string name_;
  std::function<Plan(std::span<const Step>)> plan_;
};

/// Holds any formula that is Velu or square-root Velu at each degree, and is a FormulaPolicy.
class NamedFormula : public formula::Auto {
 public:
  NamedFormula() : NamedFormula("auto", formula::Auto{}) {}
  template <FormulaPolicy Formula>
    requires std::constructible_from<Recipe, typename Formula::Recipe>
  NamedFormula(std::string name, Formula formula)
      : name_(std::move(name)), recipe_([formula = std::move(formula)](std::uint32_t degree, const CostModel& costs) {
          return Recipe(formula.recipe(degree, costs));
        }) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Recipe recipe(std::uint32_t degree, const CostModel& costs) const { return recipe_(degree, costs); }

 private:
  std::string name_;
  std::function<Recipe(std::uint32_t, const CostModel&)> recipe_;
};

inline std::vector<NamedStrategy> all_strategies() {
  return {{},
          {"balanced", strategy::Balanced{}},
          {"multiplication", strategy::MultiplicationBased{}},
          {"isogeny", strategy::IsogenyBased{}},
          {"table", strategy::Table{}}};
}

inline std::vector<NamedFormula> all_formulas() {
  return {{}, {"velu", formula::Velu{}}, {"sqrt-velu", formula::SqrtVelu{}}};
}

}  // namespace isowalk::lab
