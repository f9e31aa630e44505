// A user's formula in CSIDH. It takes the degree in public and single elements, so its steps leave the lanes.
#pragma once

#include <isowalk/isogeny/small_degree.hpp>
#include <isowalk/protocols/csidh/detail/batch_recipe.hpp>

namespace isowalk::detail {

template <class Formula>
concept RunsInLanes = LibraryFormula<Formula> || std::same_as<Formula, LaneFormula>;

template <class Formula, class F>
concept BatchFormulaFor = RunsInLanes<Formula> || FormulaFor<Formula, F>;

template <class Formula>
LaneFormula lane_formula([[maybe_unused]] const Formula& formula) {
  if constexpr (std::same_as<Formula, LaneFormula>) return formula;
  if constexpr (std::same_as<Formula, formula::Velu>) return LaneFormula::velu;
  return std::same_as<Formula, formula::SqrtVelu> ? LaneFormula::square_root : LaneFormula::automatic;
}

/// The library's formulas need none.
template <Field F, BatchFormulaFor<F> Formula>
struct OwnSteps {
  OwnSteps(Formula /*formula*/, std::span<BatchRecipe> /*batches*/, const CostModel& /*costs*/) {}
};

template <Field F, BatchFormulaFor<F> Formula>
  requires(!RunsInLanes<Formula>)
struct OwnSteps<F, Formula> {
  /// For batches of one prime, which take over the formula's costs.
  OwnSteps(Formula own, std::span<BatchRecipe> batches, const CostModel& costs) : formula(std::move(own)) {
    for (BatchRecipe& batch : batches) {
      const std::uint32_t prime = batch.primes[0].prime;
      recipes.push_back(prime == 3 ? std::nullopt : std::optional(formula.recipe(prime, costs)));
      batch.cost = recipes.back() ? recipes.back()->cost : isogeny3_cost;
    }
  }

  /// With the functions of `BatchIsogeny`.
  template <Packer P>
  class Step {
    using Q = typename P::template Pack<4>;
    using Recipe = typename Formula::Recipe;

   public:
    Step(const P& packer, const Formula& formula, const std::optional<Recipe>& recipe, const Q& curve, const Q& kernel)
        : packer_(packer) {
      const auto [c24, a24, x, z] = packer.unpack(select(in_lanes(0b0011), curve, kernel));
      domain_ = {a24, c24};
      kernel_ = {x, z};
      if (recipe) own_ = std::unique_ptr<Own>(new Own(formula.isogeny(*recipe, domain_, kernel_)));
    }

    [[nodiscard]] Q codomain() const {
      const Curve<F> e = own_ ? own_->codomain() : Isogeny3<F>(kernel_).codomain();
      return packer_.pack(std::array{e.c24, e.a24, e.c24, e.a24});
    }

    [[nodiscard]] Q image(const Q& points, bool is_lone) const {
      const auto [x, z, other_x, other_z] = packer_.unpack(points);
      std::array<Point<F>, 2> both{{{x, z}, {other_x, other_z}}};
      const std::span<Point<F>> pushed(both.data(), is_lone ? 1 : 2);
      own_ ? own_->evaluate(pushed) : Isogeny3<F>(kernel_).evaluate(pushed);
      return packer_.pack(std::array{pushed[0].x, pushed[0].z, pushed.back().x, pushed.back().z});
    }

   private:
    using Own = decltype(std::declval<const Formula&>().isogeny(
        std::declval<const Recipe&>(), std::declval<const Curve<F>&>(), std::declval<const Point<F>&>()));

    const P& packer_;
    Curve<F> domain_;
    Point<F> kernel_;
    std::unique_ptr<Own> own_;  ///< Null at degree 3.
  };

  template <Packer P, Quad Q>
  [[nodiscard]] Step<P> isogeny(const P& packer, std::size_t batch, const Q& curve, const Q& kernel) const {
    return {packer, formula, recipes[batch], curve, kernel};
  }

  Formula formula;
  std::vector<std::optional<typename Formula::Recipe>> recipes;
};

}  // namespace isowalk::detail
