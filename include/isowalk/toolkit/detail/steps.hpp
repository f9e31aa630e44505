// The steps that an isogeny keeps. Like the chain's, they map x-coordinates alone.
#pragma once

#include <functional>

#include <isowalk/isogeny/chain.hpp>
#include <isowalk/isogeny/small_degree.hpp>
#include <isowalk/toolkit/curve.hpp>
#include <isowalk/toolkit/detail/models.hpp>

namespace isowalk::vartime::detail {

template <QuadraticField F>
class KeptStep : public isowalk::detail::OpaqueIsogeny<F> {
 public:
  /// Gives up what it can build again for each evaluation.
  virtual void drop_tables() {}
};

template <QuadraticField F>
using Steps = std::vector<std::unique_ptr<KeptStep<F>>>;

/// Of degree 2, 3 or 4.
template <QuadraticField F, isowalk::Isogeny<F> I>
class SmallStep final : public KeptStep<F> {
 public:
  explicit SmallStep(const XPoint<F>& kernel) : isogeny_(kernel) {}

  [[nodiscard]] XCurve<F> codomain() const override { return isogeny_.codomain(); }
  void evaluate(std::span<XPoint<F>> points) const override { isogeny_.evaluate(points); }

 private:
  I isogeny_;
};

template <QuadraticField F>
std::unique_ptr<KeptStep<F>> small_step(std::uint32_t degree, const XPoint<F>& kernel) {
  if (degree == 2) return std::make_unique<SmallStep<F, Isogeny2<F>>>(kernel);
  if (degree == 3) return std::make_unique<SmallStep<F, Isogeny3<F>>>(kernel);
  return std::make_unique<SmallStep<F, Isogeny4<F>>>(kernel);
}

/// It holds all that its formula was given, since what that built may refer to it.
template <QuadraticField F, FormulaFor<F> Formula>
class OddStep final : public KeptStep<F> {
  using Recipe = typename Formula::Recipe;
  using Built = decltype(std::declval<const Formula&>().isogeny(
      std::declval<const Recipe&>(), std::declval<const XCurve<F>&>(), std::declval<const XPoint<F>&>()));

 public:
  OddStep(std::shared_ptr<const Formula> formula, Recipe recipe, const XCurve<F>& domain, const XPoint<F>& kernel)
      : formula_(std::move(formula)), recipe_(std::move(recipe)), domain_(domain), kernel_(kernel), kept_(build()) {}

  [[nodiscard]] XCurve<F> codomain() const override { return built()->codomain(); }
  void evaluate(std::span<XPoint<F>> points) const override { built()->evaluate(points); }
  void drop_tables() override { kept_.reset(); }

 private:
  [[nodiscard]] std::shared_ptr<const Built> build() const {
    return std::shared_ptr<const Built>(new Built(formula_->isogeny(recipe_, domain_, kernel_)));
  }
  [[nodiscard]] std::shared_ptr<const Built> built() const { return kept_ ? kept_ : build(); }

  std::shared_ptr<const Formula> formula_;
  Recipe recipe_;
  XCurve<F> domain_;
  XPoint<F> kernel_;
  std::shared_ptr<const Built> kept_;
};

/// x -> (x - t)/s, to another model.
template <QuadraticField F>
class ModelStep final : public KeptStep<F> {
 public:
  explicit ModelStep(const Model<F>& model) : model_(model) {}

  [[nodiscard]] XCurve<F> codomain() const override { return XCurve<F>::from_coefficient(model_.a); }
  void evaluate(std::span<XPoint<F>> points) const override {
    for (XPoint<F>& p : points) p = {p.x - model_.t * p.z, model_.s * p.z};
  }

 private:
  Model<F> model_;
};

/// The quotient by (0, 0), which no formula of the chain takes. x -> x + A + 1/x leads to
/// y^2 = x (x - A - 2)(x - A + 2). That has a model over Fp2, since one of A^2 - 4, A + 2 and A - 2 is a square.
template <QuadraticField F>
class OriginStep final : public KeptStep<F> {
 public:
  explicit OriginStep(const F& a)
      : a_(a),
        to_model_(
            find_model(-twice(a), sqr(a) - a.field().from_integer(4), a.field().zero(), [](const Model<F>& /*any*/) {
              return true;
            }).value()) {}

  [[nodiscard]] XCurve<F> codomain() const override { return to_model_.codomain(); }
  void evaluate(std::span<XPoint<F>> points) const override {
    for (XPoint<F>& p : points) {
      const F xz = p.x * p.z;
      p = {sqr(p.x) + a_ * xz + sqr(p.z), xz};
    }
    to_model_.evaluate(points);
  }

 private:
  F a_;
  ModelStep<F> to_model_;
};

/// A step's kernel point was infinity, or the (0 : 0) of an addition chain that met too small an order.
struct OrderFallsShort : std::exception {};

template <QuadraticField F>
void require_finite(const XPoint<F>& leaf) {
  if (is_zero(leaf.z)) throw OrderFallsShort();
}

/// A strategy and a formula, whose types it hides. It appends the steps for a kernel point of exactly this order, which
/// is not above (0, 0), and returns their codomain.
template <QuadraticField F>
using Walker = std::function<XCurve<F>(const XCurve<F>& domain, const XPoint<F>& kernel, std::span<const Factor> order,
                                       Steps<F>& steps, const Progress& progress)>;

/// A step's tables grow with its degree times the size of an element. Steps keep theirs until those products add up to
/// this many bytes.
inline constexpr std::size_t kept_table_bytes = std::size_t{1} << 26U;

template <QuadraticField F, Strategy S, FormulaFor<F> Formula>
Walker<F> make_walker(const S& strategy, const Formula& policy, std::size_t table_bytes = kept_table_bytes) {
  return [=, formula = std::make_shared<const Formula>(policy)](const XCurve<F>& domain, const XPoint<F>& kernel,
                                                                std::span<const Factor> order, Steps<F>& steps,
                                                                const Progress& progress) {
    const auto field = kernel.x.field();
    std::size_t spent = 0;
    const auto let_go = [&] {
      if (spent > table_bytes) steps.back()->drop_tables();
    };
    const auto build = [&](std::uint32_t degree, const std::optional<typename Formula::Recipe>& recipe,
                           const XCurve<F>& e, const XPoint<F>& k) -> const KeptStep<F>& {
      require_finite(k);
      let_go();
      if (!recipe) return *steps.emplace_back(small_step(degree, k));
      spent += degree * field.byte_size();
      return *steps.emplace_back(std::make_unique<OddStep<F, Formula>>(formula, *recipe, e, k));
    };
    XCurve<F> codomain = Chain(order, strategy, field.costs(), *formula).run_building(domain, kernel, build, progress);
    let_go();
    return codomain;
  };
}

}  // namespace isowalk::vartime::detail
