// A user's formula behind `NamedFormula`. It is compiled for the bridged field, and so runs over any other.
#pragma once

#include <isowalk/isogeny/auto.hpp>
#include <isowalk/lab/detail/bridge.hpp>

namespace isowalk::detail {

/// A formula, with its recipe for one degree.
class OwnRecipe {
 public:
  OwnRecipe() = default;
  OwnRecipe(const OwnRecipe&) = delete;
  OwnRecipe& operator=(const OwnRecipe&) = delete;
  virtual ~OwnRecipe() = default;

  [[nodiscard]] virtual std::unique_ptr<const OpaqueIsogeny<Bridged>> isogeny(const Curve<Bridged>& e,
                                                                              const Point<Bridged>& kernel,
                                                                              Workers workers) const = 0;
};

template <FormulaPolicy Formula>
class OwnRecipeOf final : public OwnRecipe {
  static_assert(FormulaFor<Formula, Bridged>,
                "in a NamedFormula, a formula's isogeny must be a template for any Field");
  using Recipe = typename Formula::Recipe;

 public:
  OwnRecipeOf(std::shared_ptr<const Formula> formula, std::uint32_t degree, const CostModel& costs)
      : formula_(std::move(formula)), recipe_(formula_->recipe(degree, costs)) {}

  [[nodiscard]] FormulaCost cost() const { return recipe_.cost; }

  [[nodiscard]] std::unique_ptr<const OpaqueIsogeny<Bridged>> isogeny(const Curve<Bridged>& e,
                                                                      const Point<Bridged>& kernel,
                                                                      Workers workers) const override {
    return std::make_unique<const Step>(*formula_, recipe_, e, kernel, workers);
  }

 private:
  class Step final : public OpaqueIsogeny<Bridged> {
   public:
    Step(const Formula& formula, const Recipe& recipe, const Curve<Bridged>& e, const Point<Bridged>& kernel,
         Workers workers)
        : isogeny_(build_with_helpers(formula, recipe, e, kernel, workers)) {}

    [[nodiscard]] Curve<Bridged> codomain() const override { return isogeny_.codomain(); }
    void evaluate(std::span<Point<Bridged>> points) const override { isogeny_.evaluate(points); }

   private:
    decltype(build_with_helpers(std::declval<Formula>(), std::declval<Recipe>(), std::declval<Curve<Bridged>>(),
                                std::declval<Point<Bridged>>(), Workers())) isogeny_;
  };

  std::shared_ptr<const Formula> formula_;
  Recipe recipe_;
};

/// Carries the kernel and the points over the bridge, and the results back. Fp crosses as a part of Fp2.
template <Field F, Modulus M, BackendFor<M> B>
class BridgedIsogeny final : public OpaqueIsogeny<F> {
  using A = typename B::template For<M>;
  using Quadratic = Fp2<M, B>;

 public:
  BridgedIsogeny(std::shared_ptr<const OwnRecipe> recipe, const Curve<F>& e, const Point<F>& kernel, Workers workers)
      : real_(ElementAccess::handle(kernel.x)),
        bridge_(std::in_place, *real_.operator->()),
        recipe_(std::move(recipe)),
        domain_{there(e.a24), there(e.c24)},
        kernel_{there(kernel.x), there(kernel.z)},
        isogeny_(recipe_->isogeny(domain_, kernel_, workers)) {}

  [[nodiscard]] Curve<F> codomain() const override {
    const Curve<Bridged> curve = isogeny_->codomain();
    return {back(curve.a24), back(curve.c24)};
  }

  void evaluate(std::span<Point<F>> points) const override {
    std::vector<Point<Bridged>> images(points.size());
    for (std::size_t k = 0; k < points.size(); ++k) images[k] = {there(points[k].x), there(points[k].z)};
    isogeny_->evaluate(images);
    for (std::size_t k = 0; k < points.size(); ++k) points[k] = {back(images[k].x), back(images[k].z)};
  }

 private:
  [[nodiscard]] Bridged there(const Quadratic& x) const {
    Bridged r{Handle<BridgeArithmetic>(&bridge_)};
    ElementAccess::value(r).template as<typename A::Element>() = ElementAccess::value(x);
    return r;
  }
  [[nodiscard]] Bridged there(const Fp<M, B>& x) const { return there(Quadratic(x, x.field().zero())); }

  [[nodiscard]] F back(const Bridged& x) const {
    Quadratic r(real_);
    ElementAccess::value(r) = ElementAccess::value(x).template as<typename A::Element>();
    if constexpr (std::same_as<F, Quadratic>) {
      return r;
    } else {
      return r.parts()[0];
    }
  }

  backend::detail::PoolScope scope_;  // First, so that it ends after every box.
  Handle<A> real_;
  BridgeArithmetic bridge_;
  std::shared_ptr<const OwnRecipe> recipe_;
  Curve<Bridged> domain_;
  Point<Bridged> kernel_;
  std::unique_ptr<const OpaqueIsogeny<Bridged>> isogeny_;
};

template <Modulus M, BackendFor<M> B>
std::shared_ptr<const OpaqueIsogeny<Fp2<M, B>>> own_isogeny(const std::shared_ptr<const OwnRecipe>& recipe,
                                                            const Curve<Fp2<M, B>>& e, const Point<Fp2<M, B>>& kernel,
                                                            Workers workers) {
  return std::make_shared<const BridgedIsogeny<Fp2<M, B>, M, B>>(recipe, e, kernel, workers);
}

template <Modulus M, BackendFor<M> B>
std::shared_ptr<const OpaqueIsogeny<Fp<M, B>>> own_isogeny(const std::shared_ptr<const OwnRecipe>& recipe,
                                                           const Curve<Fp<M, B>>& e, const Point<Fp<M, B>>& kernel,
                                                           Workers workers) {
  return std::make_shared<const BridgedIsogeny<Fp<M, B>, M, B>>(recipe, e, kernel, workers);
}

/// A field type that no backend made has no arithmetic to bridge to.
template <Field F>
std::shared_ptr<const OpaqueIsogeny<F>> own_isogeny(const std::shared_ptr<const OwnRecipe>& /*recipe*/,
                                                    const Curve<F>& /*e*/, const Point<F>& /*kernel*/,
                                                    Workers /*workers*/) {
  throw std::invalid_argument("a formula of your own in a NamedFormula needs isowalk's Fp or Fp2");
}

}  // namespace isowalk::detail
