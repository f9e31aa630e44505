// The one evaluator, which runs any plan over any degrees.
#pragma once

#include <memory>
#include <optional>

#include <isowalk/core/progress.hpp>
#include <isowalk/core/team.hpp>
#include <isowalk/curve/addition_chain.hpp>
#include <isowalk/curve/ladder.hpp>
#include <isowalk/isogeny/auto.hpp>
#include <isowalk/isogeny/small_degree.hpp>
#include <isowalk/strategy/plan.hpp>

namespace isowalk {

/// The degree of each step, by ascending prime. A power of 2 goes in 4-isogenies, after one 2-isogeny if it is odd.
inline std::vector<std::uint32_t> step_degrees(std::span<const Factor> factors) {
  std::vector<Factor> sorted(factors.begin(), factors.end());
  std::ranges::sort(sorted, {}, &Factor::prime);
  std::vector<std::uint32_t> degrees;
  for (const auto [prime, exponent] : sorted) {
    if (prime == 2) {
      degrees.insert(degrees.end(), exponent % 2, 2);
      degrees.insert(degrees.end(), exponent / 2, 4);
    } else {
      degrees.insert(degrees.end(), exponent, prime);
    }
  }
  return degrees;
}

template <Field F>
struct CheckedCodomain {
  Curve<F> curve;  ///< Meaningless unless the kernel is valid.
  ct::Choice kernel_is_valid;
};

/// All that is public about isogenies of one smooth degree. The kernel point must have exactly that order, and for an
/// even order must not lie above (0, 0). Timing depends on neither the curve nor any point.
template <FormulaPolicy Formula = formula::Auto>
class Chain {
 public:
  /// With more than one thread, steps of a degree above 4 share their work. The points and the curve come out the same,
  /// up to their projective scale.
  template <Strategy S>
  Chain(std::span<const Factor> factors, const S& strategy, const CostModel& costs, Formula formula = {},
        std::size_t threads = 1)
      : formula_(std::move(formula)),
        costs_(costs),
        degrees_(step_degrees(factors)),
        links_(make_links()),
        threads_(!links_.empty() && links_.back().recipe ? threads : 1),
        plan_(strategy.plan(steps())) {
    if (threads == 0) throw std::invalid_argument("the number of threads must be at least 1");
    if (plan_.order().size() != degrees_.size()) throw std::invalid_argument("the plan is for another number of steps");
    for (const std::size_t step : plan_.order()) link_at_.push_back(link_index(degrees_[step]));
    if (plan_.multiplication() == Multiplication::by_table) {
      for (const Plan::Split& split : plan_.splits()) {
        Natural& multiplier = table_.emplace_back(1);
        for (std::size_t k = split.middle; k < split.end; ++k) multiplier *= link(k).degree;
      }
    }
    needs_codomain_ = find_needed_codomains();
    plan_.traverse([&](std::size_t split) { work_ += costs_(split_cost(split)); },
                   [&](std::size_t position, std::size_t stored) {
                     work_ += costs_(step_cost(position, stored + 2));
                     work_until_.push_back(work_);
                   });
  }

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] std::size_t threads() const { return threads_; }

  /// What the strategy was given.
  [[nodiscard]] std::vector<Step> steps() const {
    const double share = threads_ > 1 ? 0.6 : 1;  // Helpers can take evaluations, and not multiplications.
    std::vector<Step> result;
    result.reserve(degrees_.size());
    for (const std::uint32_t degree : degrees_) {
      const Link& l = links_[link_index(degree)];
      result.push_back({degree, costs_(l.multiplier.cost()), share * costs_(l.cost.evaluate)});
    }
    return result;
  }

  /// The exact cost of `run` with this many points, unless a sum passes the backend's limit and is reduced early.
  [[nodiscard]] Operations operations(std::size_t points) const {
    Operations total;
    plan_.traverse([&](std::size_t split) { total += split_cost(split); },
                   [&](std::size_t at, std::size_t stored) { total += step_cost(at, points + stored); });
    return total;
  }

  /// The quotient of the curve by the kernel point's subgroup. Replaces `points` by their images.
  template <Field F>
    requires FormulaFor<Formula, F>
  Curve<F> run(const Curve<F>& curve, const Point<F>& kernel, std::span<Point<F>> points = {},
               const Progress& progress = {}) const {
    return evaluate<F>(curve, {&kernel, 1}, points, Mode::plain, progress).curve;
  }

  /// The same for a basis whose order is above 2 and prime to the degree. Its images fix each codomain, which is
  /// cheaper than computing one of a large degree.
  template <Field F>
    requires FormulaFor<Formula, F>
  Curve<F> run_with_basis(const Curve<F>& curve, const Point<F>& kernel, PointTriple<F>& basis,
                          const Progress& progress = {}) const {
    return evaluate<F>(curve, {&kernel, 1}, basis, Mode::with_basis, progress).curve;
  }

  /// `run` for any kernel point, with whether it met this class's conditions. The traversal computes the multiples that
  /// show its order anyway (Soukharev and Hess, section 6.2).
  template <Field F>
    requires FormulaFor<Formula, F>
  CheckedCodomain<F> run_checked(const Curve<F>& curve, const Point<F>& kernel, std::span<Point<F>> points = {},
                                 const Progress& progress = {}) const {
    return evaluate<F>(curve, {&kernel, 1}, points, Mode::checked, progress);
  }

  /// The multiples of the kernel point that the traversal makes before its first step, starting with 1.
  [[nodiscard]] std::vector<Natural> first_multipliers() const {
    std::vector multipliers{Natural(1)};
    for (const Plan::Split& split : plan_.splits()) {
      if (split.begin > 0) break;
      multipliers.push_back(multipliers.back());
      for (std::size_t k = split.middle; k < split.end; ++k) multipliers.back() *= link(k).degree;
    }
    return multipliers;
  }

  /// `run_checked`, for a caller that has a cheaper way to those multiples. It gives one or more, from the first.
  template <Field F>
    requires FormulaFor<Formula, F>
  CheckedCodomain<F> run_from_multiples(const Curve<F>& curve, std::span<const Point<F>> multiples,
                                        std::span<Point<F>> points = {}) const {
    if (multiples.empty()) throw std::invalid_argument("the kernel point is missing");
    return evaluate<F>(curve, multiples, points, Mode::checked, {});
  }

 private:
  enum class Mode : std::uint8_t { plain, with_basis, checked };

  struct Link {
    std::uint32_t degree;
    AdditionChain multiplier;
    FormulaCost cost;
    std::optional<typename Formula::Recipe> recipe;  ///< Above degree 4.
  };

  /// One for each degree, since a copy for each step would spread an SIDH chain over 60 kB.
  [[nodiscard]] std::vector<Link> make_links() const {
    std::vector<Link> links;
    for (const std::uint32_t degree : degrees_) {
      if (!links.empty() && links.back().degree == degree) continue;
      if (const AdditionChain multiplier(degree); degree <= 4) {
        links.push_back({degree, multiplier, std::array{isogeny2_cost, isogeny3_cost, isogeny4_cost}[degree - 2], {}});
      } else {
        const auto recipe = formula_.recipe(degree, costs_);
        links.push_back({degree, multiplier, recipe.cost, recipe});
      }
    }
    return links;
  }

  [[nodiscard]] std::size_t link_index(std::uint32_t degree) const {
    return static_cast<std::size_t>(std::ranges::find(links_, degree, &Link::degree) - links_.begin());
  }
  [[nodiscard]] const Link& link(std::size_t position) const { return links_[link_at_[position]]; }

  [[nodiscard]] Operations split_cost(std::size_t index) const {
    if (!table_.empty()) return multiply_cost(table_[index]);
    Operations total;
    const Plan::Split& split = plan_.splits()[index];
    for (std::size_t k = split.middle; k < split.end; ++k) total += link(k).multiplier.cost();
    return total;
  }

  /// Up to degree 4 a step never reads its domain. So within a run of them, only a multiplication needs the curve.
  [[nodiscard]] std::vector<bool> find_needed_codomains() const {
    std::vector<bool> needed(degrees_.size(), true);
    for (std::size_t next = 1; next < degrees_.size(); ++next)
      needed[next - 1] = link(next).recipe || link(next).degree != link(next - 1).degree;
    for (const Plan::Split& split : plan_.splits()) {
      if (split.begin > 0) needed[split.begin - 1] = true;
    }
    return needed;
  }

  [[nodiscard]] Operations step_cost(std::size_t position, std::size_t points) const {
    const FormulaCost& cost = link(position).cost;
    return cost.setup + points * cost.evaluate + (needs_codomain_[position] ? cost.codomain : Operations{});
  }

  /// If its degree kills the first leaf, the whole degree kills the kernel point. Each finite leaf then has its step's
  /// prime as a factor of its order, and the first even leaf settles the power of 2.
  template <Field F>
  static ct::Choice is_valid_leaf(const Link& step, const Point<F>& leaf, const Curve<F>& curve, bool is_first,
                                  bool is_first_even) {
    ct::Choice valid = !leaf.is_infinity();
    if (is_first) valid = valid & step.multiplier.apply(leaf, curve).is_proper_infinity();
    if (!is_first_even) return valid;
    const Point<F> order_two = step.degree == 4 ? dbl(leaf, curve) : leaf;
    return valid & !order_two.is_infinity() & !order_two.x.is_zero();
  }

  template <Field F>
  CheckedCodomain<F> evaluate(const Curve<F>& domain, std::span<const Point<F>> multiples, std::span<Point<F>> points,
                              Mode mode, const Progress& progress) const {
    Curve<F> curve = domain;
    Point<F> kernel = multiples[0];
    ct::Choice valid = ct::Choice::from_bit(1);
    std::size_t even_steps = 0;
    ct::WipedVector<Point<F>> carried(points.begin(), points.end());  // Then the stored kernel points.
    carried.reserve(points.size() + plan_.peak_points());             // It must not move under the helpers.
    std::optional<detail::Team> team;
    if (threads_ > 1) team.emplace(threads_ - 1);

    const auto on_split = [&](std::size_t index) {
      carried.push_back(kernel);
      const Plan::Split& split = plan_.splits()[index];
      if (split.begin == 0 && index + 1 < multiples.size()) {
        kernel = multiples[index + 1];
      } else if (!table_.empty()) {
        kernel = multiply(kernel, table_[index], curve);
      } else {
        for (std::size_t k = split.middle; k < split.end; ++k)
          detail::replace(kernel, link(k).multiplier.apply(kernel, curve));
      }
    };

    const auto on_step = [&](std::size_t position, std::size_t stored) {
      const Link& step = link(position);
      if (mode == Mode::checked) {
        const bool is_first_even = step.degree % 2 == 0 && even_steps++ == 0;
        valid = valid & is_valid_leaf(step, kernel, curve, position == 0, is_first_even);
      }
      const auto from_basis = [&] {
        return mode == Mode::with_basis && costs_(curve_through_cost) < costs_(step.cost.codomain);
      };
      if (team && step.recipe) {
        // Two threads are short of hands, and save the codomain's work. More would only wait for the basis.
        share_step(*team, *step.recipe, curve, kernel, std::span(carried), threads_ == 2 && from_basis());
      } else {
        if (team) team->finish();
        with_isogeny(step, curve, kernel, [&](const auto& isogeny) {
          isogeny.evaluate(carried);
          if (!needs_codomain_[position]) return;
          curve = from_basis() ? curve_through<F>({carried[0], carried[1], carried[2]}) : isogeny.codomain();
        });
      }
      if (stored > 0) {
        detail::replace(kernel, carried.back());
        carried.pop_back();
      }
      progress("isogeny", work_until_[position] / work_);
    };

    plan_.traverse(on_split, on_step);
    if (team) team->finish();
    std::copy_n(carried.begin(), points.size(), points.begin());
    return {curve, valid};
  }

  /// Only the last point, and the codomain or the basis that fixes it, lead to the next kernel. The other points are
  /// left to the helpers, while this thread multiplies and sets up the next step.
  template <Field F>
  void share_step(detail::Team& team, const typename Formula::Recipe& recipe, Curve<F>& curve, const Point<F>& kernel,
                  std::span<Point<F>> points, bool from_basis) const {
    const auto build = [&] {
      if constexpr (requires { formula_.isogeny(recipe, curve, kernel, &team); }) {
        return formula_.isogeny(recipe, curve, kernel, &team);
      } else {
        return formula_.isogeny(recipe, curve, kernel);
      }
    };
    const std::shared_ptr<const decltype(build())> isogeny(new auto(build()));
    if (from_basis) {
      team.start(points.size(), [isogeny, points](std::size_t task) {
        isogeny->evaluate(points.subspan(task < 3 ? task : points.size() + 2 - task, 1));
      });
      team.finish(4);
      curve = curve_through<F>({points[0], points[1], points[2]});
      return;
    }
    team.start(points.size() + 1, [isogeny, points, &curve](std::size_t task) {
      task == 0 ? void(curve = isogeny->codomain()) : void(isogeny->evaluate(points.subspan(points.size() - task, 1)));
    });
    team.finish(2);
  }

  template <Field F, class Use>
  void with_isogeny(const Link& step, const Curve<F>& curve, const Point<F>& kernel, const Use& use) const {
    if (step.recipe) return use(formula_.isogeny(*step.recipe, curve, kernel));
    if (step.degree == 4) return use(Isogeny4<F>(kernel));
    if (step.degree == 3) return use(Isogeny3<F>(kernel));
    use(Isogeny2<F>(kernel));
  }

  Formula formula_;
  CostModel costs_;
  std::vector<std::uint32_t> degrees_;
  std::vector<Link> links_;
  std::size_t threads_;
  Plan plan_;
  std::vector<std::size_t> link_at_;  ///< For each position.
  std::vector<Natural> table_;        ///< For Multiplication::by_table, each split's multiplier.
  std::vector<bool> needs_codomain_;
  std::vector<double> work_until_;
  double work_ = 0;
};

}  // namespace isowalk
