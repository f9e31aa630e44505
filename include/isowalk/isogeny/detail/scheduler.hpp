// Which thread does what in one step of a chain. It knows no plan.
//
// Only the codomain and the last point lead to the next kernel. So those come first, and the other points are left to
// the helpers while the calling thread multiplies and sets up the next step.
#pragma once

#include <memory>
#include <optional>

#include <isowalk/curve/basis.hpp>
#include <isowalk/isogeny/formula.hpp>

namespace isowalk::detail {

enum class CodomainFrom : std::uint8_t {
  nowhere,  ///< Nothing will read it.
  formula,
  basis,  ///< The images of the first three points, which are P, Q and P - Q.
};

/// What a step must replace by its image.
template <Field F>
struct StepWork {
  Curve<F>& curve;
  std::span<Point<F>> points;
  CodomainFrom codomain;
};

template <Field F>
class StepScheduler {
 public:
  explicit StepScheduler(std::size_t threads) : threads_(threads) {
    if (threads > 1) team_.emplace(threads - 1);
  }

  /// All of the step, on this thread.
  template <Isogeny<F> I>
  void run_alone(const I& isogeny, const StepWork<F>& work) {
    finish();
    isogeny.evaluate(work.points);
    if (work.codomain == CodomainFrom::formula) work.curve = isogeny.codomain();
    if (work.codomain == CodomainFrom::basis) take_curve_from_basis(work);
  }

  /// On return the curve and the last point are ready. The other points must stay where they are, unread, until the
  /// next step or `finish`.
  template <FormulaFor<F> Formula>
  void run(const Formula& formula, const typename Formula::Recipe& recipe, const Point<F>& kernel,
           const StepWork<F>& work) {
    if (!team_) return run_alone(formula.isogeny(recipe, work.curve, kernel), work);

    // The helpers may still be pushing points through the last step while this one is built.
    using Built = decltype(build_with_helpers(formula, recipe, work.curve, kernel, &*team_));
    const std::shared_ptr<const Built> isogeny(
        new Built(build_with_helpers(formula, recipe, work.curve, kernel, &*team_)));

    // Two threads are short of hands, and save the codomain's work. More would only wait for the basis.
    const bool from_basis = work.codomain == CodomainFrom::basis && threads_ == 2;
    // The tasks are the basis or else the codomain, and then the other points from the last one back.
    const std::size_t for_curve = from_basis ? 3 : 1;
    const std::size_t tasks = work.points.size() + (from_basis ? 0 : 1);
    team_->start(tasks, [=](std::size_t task) {
      if (task >= for_curve) {
        isogeny->evaluate(work.points.subspan(work.points.size() - 1 - (task - for_curve), 1));
      } else if (from_basis) {
        isogeny->evaluate(work.points.subspan(task, 1));
      } else {
        work.curve = isogeny->codomain();
      }
    });
    team_->finish(for_curve + 1);
    if (from_basis) take_curve_from_basis(work);
  }

  /// For work between two steps. Helpers join in once they have pushed every point.
  [[nodiscard]] Workers workers() { return team_ ? &*team_ : nullptr; }

  /// Waits for every point.
  void finish() {
    if (team_) team_->finish();
  }

 private:
  [[gnu::noinline]] static void take_curve_from_basis(const StepWork<F>& work) {
    work.curve = curve_through<F>({work.points[0], work.points[1], work.points[2]});
  }

  std::size_t threads_;
  std::optional<Team> team_;
};

}  // namespace isowalk::detail
