// A chain of isogenies of any degrees, by any plan. Its parts are in detail/: the itinerary has what is known
// beforehand, `ChainSteps` computes on a curve for the walker, and the scheduler shares each step among threads.
#pragma once

#include <isowalk/core/progress.hpp>
#include <isowalk/isogeny/auto.hpp>
#include <isowalk/isogeny/detail/chain_steps.hpp>
#include <isowalk/strategy/walker.hpp>

namespace isowalk {

namespace detail {

struct ChainAccess {
  static const Itinerary& itinerary(const auto& chain) { return chain.itinerary_; }
};

}  // namespace detail

/// The degree of each step, by ascending prime. A power of 2 goes in 4-isogenies, after one 2-isogeny if it is odd.
[[gnu::cold]] inline std::vector<std::uint32_t> step_degrees(std::span<const Factor> factors) {
  detail::Buffer<std::uint32_t> degrees;
  for (const auto [prime, exponent] :
       detail::sorted_by(factors, [](const Factor& a, const Factor& b) { return a.prime < b.prime; })) {
    if (prime == 2 && exponent % 2 == 1) degrees.push_back(2);
    for (std::uint32_t k = 0; k < (prime == 2 ? exponent / 2 : exponent); ++k)
      degrees.push_back(prime == 2 ? 4 : prime);
  }
  return {degrees.begin(), degrees.end()};
}

/// The end of a chain, with whether its kernel point had the right order.
template <Field F>
struct CheckedCodomain {
  Curve<F> curve;  ///< Meaningless unless the kernel is valid.
  ct::Choice kernel_is_valid;
};

/// The end of a chain of a secret degree.
template <Field F>
struct SecretCodomain : CheckedCodomain<F> {
  Scalar degree;  ///< As wide as the chain's.
};

/// What a `Chain` is built for.
enum class Degree : std::uint8_t {
  whole,   ///< The product of its factors.
  secret,  ///< Any divisor of the chain's, for `run_secret`.
};

/// All that is public about isogenies of one smooth degree. The kernel point must have exactly that order, and for an
/// even order must not lie above (0, 0). Timing depends on neither the curve nor any point.
template <FormulaPolicy Formula = formula::Auto>
class Chain {
 public:
  /// Plans the chain whose degree is the product of the factors. `costs` is usually the field's own `costs()`.
  /// With more than one thread, steps of a degree above 4 share their work. The points and the curve come out the same,
  /// up to their projective scale.
  template <Strategy S>
  [[gnu::cold]] Chain(std::span<const Factor> factors, const S& strategy, const CostModel& costs, Formula formula = {},
                      std::size_t threads = 1, Degree degree = Degree::whole)
      : formula_(std::move(formula)), threads_(threads), itinerary_(set_up(factors, strategy, costs, degree)) {}

  [[nodiscard]] const Plan& plan() const { return itinerary_.plan(); }
  [[nodiscard]] std::size_t threads() const { return threads_; }

  /// What the strategy was given.
  [[nodiscard]] std::vector<Step> steps() const {
    const auto priced = itinerary_.steps().priced(itinerary_.costs(), threads_ > 1);
    return {priced.begin(), priced.end()};
  }

  /// The exact cost of `run`, or of `run_secret` if it was built for that, with this many points, unless a sum passes
  /// the backend's limit and is reduced early.
  [[nodiscard]] Operations operations(std::size_t points) const { return itinerary_.operations(points); }

  /// The quotient of the curve by the kernel point's subgroup. Replaces `points` by their images.
  template <Field F>
    requires FormulaFor<Formula, F>
  Curve<F> run(const Curve<F>& curve, const Point<F>& kernel, std::span<Point<F>> points = {},
               const Progress& progress = {}) const {
    return evaluate<F>(curve, {&kernel, 1}, points, ChainMode::plain, progress).curve;
  }

  /// The same for a basis whose order is above 2 and prime to the degree. Its images fix each codomain, which is
  /// cheaper than computing one of a large degree.
  template <Field F>
    requires FormulaFor<Formula, F>
  Curve<F> run_with_basis(const Curve<F>& curve, const Point<F>& kernel, PointTriple<F>& basis,
                          const Progress& progress = {}) const {
    return evaluate<F>(curve, {&kernel, 1}, basis, ChainMode::with_basis, progress).curve;
  }

  /// `run` for any kernel point, with whether it met this class's conditions. The traversal computes the multiples that
  /// show its order anyway (Soukharev and Hess, section 6.2).
  template <Field F>
    requires FormulaFor<Formula, F>
  CheckedCodomain<F> run_checked(const Curve<F>& curve, const Point<F>& kernel, std::span<Point<F>> points = {},
                                 const Progress& progress = {}) const {
    return evaluate<F>(curve, {&kernel, 1}, points, ChainMode::checked, progress);
  }

  /// `run` on one thread, for a caller that keeps the steps. `build(degree, recipe, curve, kernel)` returns each as an
  /// `Isogeny`. Up to degree 4 the recipe is empty, and the curve is not to be read.
  template <Field F, class Build>
    requires std::invocable<Build, std::uint32_t, const std::optional<typename Formula::Recipe>&, Curve<F>, Point<F>>
  Curve<F> run_building(const Curve<F>& curve, const Point<F>& kernel, const Build& build,
                        const Progress& progress = {}) const {
    Walker<Point<F>> walker(plan(), {&kernel, 1});
    detail::ChainSteps<F, false> steps(itinerary_, curve, {&kernel, 1}, ChainMode::plain, 1);
    walker.run([&](std::size_t split, auto multiple, auto stored) { steps.multiply_at(split, multiple[0], stored[0]); },
               [&](std::size_t position, auto leaf, std::span<Point<F>> carried) {
                 const auto& recipe = recipes_[itinerary_.kind_index(position)];
                 steps.step(position, build(itinerary_.kind(position).degree, recipe, steps.curve(), leaf[0]), carried);
                 progress("isogeny", itinerary_.progress(position));
               });
    return steps.curve();
  }

  /// The multiples of the kernel point that the traversal makes before its first step, starting with 1.
  [[nodiscard]] std::vector<Natural> first_multipliers() const {
    std::vector multipliers{Natural(1)};
    for (const Plan::Split& split : plan().splits()) {
      if (split.begin > 0) break;
      multipliers.push_back(itinerary_.multiplier_of(split, multipliers.back()));
    }
    return multipliers;
  }

  /// `run_checked`, for a caller that has a cheaper way to those multiples. It gives one or more, from the first.
  template <Field F>
    requires FormulaFor<Formula, F>
  CheckedCodomain<F> run_from_multiples(const Curve<F>& curve, std::span<const Point<F>> multiples,
                                        std::span<Point<F>> points = {}) const {
    if (multiples.empty()) throw std::invalid_argument("the kernel point is missing");
    return evaluate<F>(curve, multiples, points, ChainMode::checked, {});
  }

  /// For a chain that was built with Degree::secret, and a kernel point of any order that divides the chain's degree.
  /// Timing does not depend on that order. `points` may be nothing, any points, or a basis as in `run_with_basis`; and
  /// `kernel_is_valid` means something only with `checked`.
  template <Field F>
    requires FormulaFor<Formula, F>
  SecretCodomain<F> run_secret(const Curve<F>& curve, const Point<F>& kernel, std::span<Point<F>> points = {},
                               ChainMode mode = ChainMode::plain, const Progress& progress = {}) const {
    if (!itinerary_.steps().has_dummies) throw std::logic_error("the chain was not built for a secret degree");
    if (mode == ChainMode::with_basis && points.size() != 3) throw std::invalid_argument("a basis is three points");
    const Natural whole = itinerary_.multiplier_of({0, 0, plan().order().size()});
    Scalar degree = Scalar::from_natural_vartime(Natural(1), whole.bit_length());
    const CheckedCodomain<F> codomain = evaluate<F, true>(curve, {&kernel, 1}, points, mode, progress, &degree);
    return {codomain, degree};
  }

 private:
  friend detail::ChainAccess;

  /// Asks the formula for each degree's recipe, and then the strategy for a plan.
  template <Strategy S>
  detail::Itinerary set_up(std::span<const Factor> factors, const S& strategy, const CostModel& costs, Degree kind) {
    detail::StepList steps;
    steps.has_dummies = kind == Degree::secret;
    for (const std::uint32_t degree : step_degrees(factors)) {
      if (steps.kinds.empty() || steps.kinds.back().degree != degree)
        steps.kinds.push_back(add_kind(degree, costs, steps.has_dummies));
      steps.kind_of_step.push_back(steps.kinds.size() - 1);
    }
    if (threads_ > 1 && (steps.kinds.empty() || steps.kinds.back().is_small())) threads_ = 1;
    const auto priced = steps.priced(costs, threads_ > 1);
    Plan plan = strategy.plan(std::span<const Step>(priced));
    detail::require_threads(threads_);
    return {std::move(steps), std::move(plan), costs};
  }

  detail::StepKind add_kind(std::uint32_t degree, const CostModel& costs, bool has_dummies) {
    const AdditionChain multiplier(degree);
    auto& recipe = recipes_.emplace_back();
    if (degree <= detail::largest_small_degree)
      return {
          degree, multiplier,
          std::array{isogeny2_cost, isogeny3_cost, has_dummies ? detail::up_to_four_cost : isogeny4_cost}[degree - 2]};
    return {degree, multiplier, recipe.emplace(formula_.recipe(degree, costs)).cost, has_dummies};
  }

  template <Field F, bool HasDummies = false>
  CheckedCodomain<F> evaluate(const Curve<F>& domain, std::span<const Point<F>> multiples, std::span<Point<F>> points,
                              ChainMode mode, const Progress& progress,
                              [[maybe_unused]] Scalar* degree = nullptr) const {
    [[maybe_unused]] const backend::detail::PoolScopeFor<F> scope;
    Walker<Point<F>> walker(plan(), multiples.first(1), points);  // First, so that it outlives the steps' threads.
    detail::ChainSteps<F, HasDummies> steps(itinerary_, domain, multiples, mode, threads_);
    walker.run([&](std::size_t split, auto multiple, auto stored) { steps.multiply_at(split, multiple[0], stored[0]); },
               [&](std::size_t position, auto leaf, std::span<Point<F>> carried) {
                 [[maybe_unused]] const mp::Limb taken =
                     steps.step(position, leaf[0], carried, formula_, recipes_[itinerary_.kind_index(position)]);
                 if constexpr (HasDummies) degree->multiply_add(taken, 0);
                 progress("isogeny", itinerary_.progress(position));
               });
    steps.finish();
    for (std::size_t k = 0; k < points.size(); ++k) detail::overwrite(points[k], walker.image(k));
    return {steps.curve(), steps.kernel_is_valid()};
  }

  Formula formula_;
  detail::Buffer<std::optional<typename Formula::Recipe>> recipes_;  ///< For each kind of step that is not small.
  std::size_t threads_;
  detail::Itinerary itinerary_;
};

}  // namespace isowalk
