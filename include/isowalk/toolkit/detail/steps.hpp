// The steps that an isogeny keeps. Like the chain's, they map x-coordinates alone.
#pragma once

#include <functional>

#include <isowalk/isogeny/chain.hpp>
#include <isowalk/isogeny/small_degree.hpp>
#include <isowalk/toolkit/detail/models.hpp>
#include <isowalk/toolkit/detail/rational_steps.hpp>

namespace isowalk::vartime::detail {

template <QuadraticField F>
class KeptStep : public isowalk::detail::OpaqueIsogeny<F> {
 public:
  [[nodiscard]] virtual std::uint32_t degree() const = 0;
  /// Appends the same map in its explicit form.
  virtual void describe(RationalSteps<F>& steps) const = 0;
  /// Gives up what it can build again for each evaluation.
  virtual void drop_tables() {}
};

template <QuadraticField F>
using Steps = std::vector<std::unique_ptr<KeptStep<F>>>;

/// Of degree 2, 3 or 4.
template <QuadraticField F, std::uint32_t Degree, isowalk::Isogeny<F> I>
class SmallStep final : public KeptStep<F> {
 public:
  explicit SmallStep(const XPoint<F>& kernel) : kernel_(kernel), isogeny_(kernel) {}

  [[nodiscard]] XCurve<F> codomain() const override { return isogeny_.codomain(); }
  void evaluate(std::span<XPoint<F>> points) const override { isogeny_.evaluate(points); }
  [[nodiscard]] std::uint32_t degree() const override { return Degree; }

  /// A kernel x of order 4 has the double (x + 1/x)/2, whose step takes it to x^2.
  void describe(RationalSteps<F>& steps) const override {
    if constexpr (Degree == 4) {
      const auto [xx, zz] = F::squares(kernel_.x, kernel_.z);
      steps.emplace_back(RootStep<F>{{{xx + zz, twice(kernel_.x * kernel_.z)}}, false});
      steps.emplace_back(RootStep<F>{{{xx, zz}}, false});
      steps.emplace_back(LinearStep<F>{zz, zz - zz, -zz});
    } else {
      steps.emplace_back(RootStep<F>{{kernel_}, Degree == 3});
    }
  }

 private:
  XPoint<F> kernel_;
  I isogeny_;
};

template <QuadraticField F>
std::unique_ptr<KeptStep<F>> small_step(std::uint32_t degree, const XPoint<F>& kernel) {
  if (degree == 2) return std::make_unique<SmallStep<F, 2, Isogeny2<F>>>(kernel);
  if (degree == 3) return std::make_unique<SmallStep<F, 3, Isogeny3<F>>>(kernel);
  return std::make_unique<SmallStep<F, 4, Isogeny4<F>>>(kernel);
}

/// It holds all that its formula was given, since what that built may refer to it.
template <QuadraticField F, FormulaFor<F> Formula>
class OddStep final : public KeptStep<F> {
  using Recipe = typename Formula::Recipe;
  using Built = decltype(std::declval<const Formula&>().isogeny(
      std::declval<const Recipe&>(), std::declval<const XCurve<F>&>(), std::declval<const XPoint<F>&>()));

 public:
  OddStep(std::shared_ptr<const Formula> formula, Recipe recipe, std::uint32_t degree, const XCurve<F>& domain,
          const XPoint<F>& kernel)
      : formula_(std::move(formula)),
        recipe_(std::move(recipe)),
        degree_(degree),
        domain_(domain),
        kernel_(kernel),
        kept_(build()) {}

  [[nodiscard]] XCurve<F> codomain() const override { return built()->codomain(); }
  void evaluate(std::span<XPoint<F>> points) const override { built()->evaluate(points); }
  [[nodiscard]] std::uint32_t degree() const override { return degree_; }
  void drop_tables() override { kept_.reset(); }

  void describe(RationalSteps<F>& steps) const override {
    RootStep<F> step{{kernel_}, true, domain_};
    const isowalk::detail::Progression<F> others(kernel_, dbl(kernel_, domain_), kernel_, degree_ / 2 - 1);
    step.roots.insert(step.roots.end(), others.points().begin(), others.points().end());
    steps.emplace_back(std::move(step));
  }

 private:
  [[nodiscard]] std::shared_ptr<const Built> build() const {
    return std::shared_ptr<const Built>(new Built(formula_->isogeny(recipe_, domain_, kernel_)));
  }
  [[nodiscard]] std::shared_ptr<const Built> built() const { return kept_ ? kept_ : build(); }

  std::shared_ptr<const Formula> formula_;
  Recipe recipe_;
  std::uint32_t degree_;
  XCurve<F> domain_;
  XPoint<F> kernel_;
  std::shared_ptr<const Built> kept_;
};

/// x -> (x - t)/s to another model, perhaps after the quotient by (0, 0), which no formula of the chain takes. That is
/// x -> x + A + 1/x, and leads to y^2 = x (x - A - 2)(x - A + 2).
template <QuadraticField F>
class ModelStep final : public KeptStep<F> {
 public:
  ModelStep(const Ground<F>& ground, const Model<F>& model, const F* a_of_origin = nullptr)
      : codomain_{model.a + twice(ground.one), twice(twice(ground.one))} {
    if (a_of_origin != nullptr) steps_.emplace_back(OriginStep<F>{ground.one, *a_of_origin, ground.one, ground.one});
    steps_.emplace_back(LinearStep<F>{ground.one, model.t, model.s});
  }

  [[nodiscard]] XCurve<F> codomain() const override { return codomain_; }
  void evaluate(std::span<XPoint<F>> points) const override {
    for (XPoint<F>& p : points) {
      for (const RationalStep<F>& step : steps_) apply_step(step, p.x, p.z);
    }
  }
  [[nodiscard]] std::uint32_t degree() const override { return steps_.size() == 1 ? 1 : 2; }
  void describe(RationalSteps<F>& steps) const override { steps.insert(steps.end(), steps_.begin(), steps_.end()); }

 private:
  XCurve<F> codomain_;
  RationalSteps<F> steps_;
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
    if (order.size() == 1 && power(order[0]) <= Natural(isowalk::detail::largest_small_degree)) {
      require_finite(kernel);  // One such step needs no plan.
      return steps.emplace_back(small_step(order[0].prime * order[0].exponent, kernel))->codomain();
    }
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
      return *steps.emplace_back(std::make_unique<OddStep<F, Formula>>(formula, *recipe, degree, e, k));
    };
    XCurve<F> codomain = Chain(order, strategy, field.costs(), *formula).run_building(domain, kernel, build, progress);
    let_go();
    return codomain;
  };
}

}  // namespace isowalk::vartime::detail
