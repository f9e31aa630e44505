// The steps of a chain on one curve, for the walker. Threads are left to the scheduler.
#pragma once

#include <isowalk/isogeny/detail/dummy_steps.hpp>
#include <isowalk/isogeny/detail/order_check.hpp>
#include <isowalk/isogeny/detail/scheduler.hpp>

namespace isowalk {

enum class ChainMode : std::uint8_t {
  plain,
  with_basis,  ///< The caller's points are P, Q and P - Q, whose images fix each codomain.
  checked,     ///< Also finds whether the kernel point has the right order.
};

}  // namespace isowalk

namespace isowalk::detail {

/// `HasDummies` is a type's property only so that a program without secret degrees compiles none of their code.
template <Field F, bool HasDummies>
class ChainSteps {
 public:
  /// `multiples` is the kernel point, and then any of its first multiples that the caller already has.
  ChainSteps(const Itinerary& itinerary, const Curve<F>& domain, std::span<const Point<F>> multiples, ChainMode mode,
             std::size_t threads)
      : itinerary_(itinerary), multiples_(multiples), mode_(mode), curve_(domain), scheduler_(threads) {}

  /// By the degrees that the split leaves for later.
  void multiply_at(std::size_t split, Point<F>& multiple, const Point<F>& stored) {
    const Plan::Split& range = itinerary_.plan().splits()[split];
    if (range.begin == 0 && split + 1 < multiples_.size()) return overwrite(multiple, multiples_[split + 1]);
    if (const Natural* const multiplier = itinerary_.tabled_multiplier(split))
      return overwrite(multiple, multiply(stored, *multiplier, curve_));
    for (std::size_t k = range.middle; k < range.end; ++k)
      times_degree(multiple, k == range.middle ? stored : multiple, itinerary_.kind(k));
  }

  /// The kernel point has the step's degree as its order, or with dummies a divisor of that. This takes the step, by a
  /// recipe unless it is small, and returns the degree that it really had.
  template <FormulaFor<F> Formula>
  mp::Limb step(std::size_t position, const Point<F>& kernel, std::span<Point<F>> carried, const Formula& formula,
                const std::optional<typename Formula::Recipe>& recipe) {
    const std::uint32_t degree = itinerary_.kind(position).degree;
    if (mode_ == ChainMode::checked) check_kernel(position, kernel);
    const StepWork<F> work{curve_, carried, codomain_from(position)};
    if constexpr (HasDummies) {
      return real_or_dummy_step(degree, kernel, formula, recipe, work);
    } else {
      if (recipe) {
        scheduler_.run(formula, *recipe, kernel, work);
      } else {
        with_small_isogeny(degree, kernel, [&](const auto& isogeny) { scheduler_.run_alone(isogeny, work); });
      }
      return degree;
    }
  }

  /// The same step, which the caller has built. Before a step of degree up to 4, `curve()` may be an earlier one.
  template <Isogeny<F> I>
  void step(std::size_t position, const I& isogeny, std::span<Point<F>> carried) {
    scheduler_.run_alone(isogeny, {curve_, carried, codomain_from(position)});
  }

  /// Waits until every point has passed the last step.
  void finish() { scheduler_.finish(); }

  [[nodiscard]] const Curve<F>& curve() const { return curve_; }
  [[nodiscard]] ct::Choice kernel_is_valid() const { return check_.is_valid(); }

 private:
  void times_degree(Point<F>& r, const Point<F>& p, const StepKind& kind) {
    if (HasDummies && kind.needs_ladder) return overwrite(r, multiply(p, Natural(kind.degree), curve_));
    kind.multiplier.apply(r, p, curve_, scheduler_.workers());
  }

  template <FormulaFor<F> Formula>
  mp::Limb real_or_dummy_step(std::uint32_t degree, const Point<F>& kernel, const Formula& formula,
                              const std::optional<typename Formula::Recipe>& recipe, const StepWork<F>& work) {
    const ct::Choice is_real = !kernel.is_infinity();
    if (recipe) {
      scheduler_.run(WithDummies<Formula>{formula, is_real}, *recipe, kernel, work);
    } else if (degree == 4) {
      const UpToFour<F> isogeny(curve_, kernel);
      scheduler_.run_alone(isogeny, work);
      return 1 + is_real.bit() + 2 * (is_real & isogeny.has_order_four()).bit();
    } else if (degree == 3) {
      scheduler_.run_alone(RealOrDummy<F, Isogeny3<F>>{Isogeny3<F>(kernel), curve_, is_real}, work);
    } else {
      scheduler_.run_alone(RealOrDummy<F, Isogeny2<F>>{Isogeny2<F>(kernel), curve_, is_real}, work);
    }
    return 1 + ((degree - 1) & is_real.mask());
  }

  [[nodiscard]] CodomainFrom codomain_from(std::size_t position) const {
    if (!itinerary_.needs_codomain(position)) return CodomainFrom::nowhere;
    if (mode_ != ChainMode::with_basis) return CodomainFrom::formula;
    const CostModel& costs = itinerary_.costs();
    const bool basis_is_cheaper = costs(curve_through_cost) < costs(itinerary_.kind(position).cost.codomain);
    return basis_is_cheaper ? CodomainFrom::basis : CodomainFrom::formula;
  }

  /// With dummies, it is enough that each degree kills its leaf and no leaf is above (0, 0). The real steps then give
  /// the order.
  void check_kernel(std::size_t position, const Point<F>& kernel) {
    if constexpr (HasDummies) {
      const StepKind& kind = itinerary_.kind(position);
      const auto is_origin = [](const Point<F>& p) { return p.x.is_zero() & !p.is_infinity(); };
      Point<F> multiple;
      times_degree(multiple, kernel, kind);
      check_.require(multiple.is_infinity() & !is_origin(kernel));
      if (kind.degree == 4) check_.require(!is_origin(dbl(kernel, curve_)));
    } else if (OrderCheck::tests(itinerary_, position)) {
      check_.test(itinerary_, position, kernel, curve_);
    }
  }

  const Itinerary& itinerary_;
  std::span<const Point<F>> multiples_;
  ChainMode mode_;
  Curve<F> curve_;
  OrderCheck check_;
  StepScheduler<F> scheduler_;  // Last, so that its threads stop before what they work on is gone.
};

}  // namespace isowalk::detail
