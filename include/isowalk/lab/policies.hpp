// Strategies and formulas as named values, so that one instantiation serves them all.
#pragma once

#include <functional>
#include <string>

#include <isowalk/isogeny/auto.hpp>
#include <isowalk/lab/detail/own_formula.hpp>
#include <isowalk/lab/named_strategy.hpp>
#include <isowalk/strategy/fixed.hpp>
#include <isowalk/strategy/optimal.hpp>

namespace isowalk::lab {

/// Holds any formula, and is a FormulaPolicy for every field.
///
/// A formula of your own is compiled here, before any field is known, and reaches the real one through an indirect call
/// for each operation. The library's formulas run directly.
class NamedFormula : public formula::Auto {
 public:
  struct Recipe : formula::Auto::Recipe {
    using formula::Auto::Recipe::Recipe;
    Recipe(const formula::Auto::Recipe& recipe) : formula::Auto::Recipe(recipe) {}

    std::shared_ptr<const detail::OwnRecipe> own;  ///< In place of the library's formulas.
  };

  NamedFormula() : NamedFormula("auto", formula::Auto{}) {}

  template <FormulaPolicy Formula>
  NamedFormula(std::string name, Formula formula)
      : name_(std::move(name)),
        recipe_([shared = std::make_shared<const Formula>(std::move(formula))](
                    std::uint32_t degree, const CostModel& costs) { return recipe_of(shared, degree, costs); }) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Recipe recipe(std::uint32_t degree, const CostModel& costs) const { return recipe_(degree, costs); }

  template <Field F>
  static OddIsogeny<F> isogeny(const Recipe& recipe, const Curve<F>& e, const Point<F>& kernel, Workers workers = {}) {
    if (recipe.own) return OddIsogeny<F>(detail::own_isogeny(recipe.own, e, kernel, workers));
    return formula::Auto::isogeny(recipe, e, kernel, workers);
  }

 private:
  template <FormulaPolicy Formula>
  static Recipe recipe_of(const std::shared_ptr<const Formula>& formula, std::uint32_t degree, const CostModel& costs) {
    if constexpr (std::same_as<Formula, NamedFormula>) {
      return formula->recipe(degree, costs);
    } else if constexpr (detail::LibraryFormula<Formula>) {
      return formula::Auto::Recipe(formula->recipe(degree, costs));
    } else {
      const auto own = std::make_shared<const detail::OwnRecipeOf<Formula>>(formula, degree, costs);
      Recipe recipe(formula::Velu::Recipe{degree, own->cost()});
      recipe.own = own;
      return recipe;
    }
  }

  std::string name_;
  std::function<Recipe(std::uint32_t, const CostModel&)> recipe_;
};

/// The library's strategies, with the default first.
inline std::vector<NamedStrategy> all_strategies() {
  return {{},
          {"balanced", strategy::Balanced{}},
          {"multiplication", strategy::MultiplicationBased{}},
          {"isogeny", strategy::IsogenyBased{}},
          {"table", strategy::Table{}}};
}

/// The library's formulas, with the default first.
inline std::vector<NamedFormula> all_formulas() {
  return {{}, {"velu", formula::Velu{}}, {"sqrt-velu", formula::SqrtVelu{}}};
}

}  // namespace isowalk::lab
