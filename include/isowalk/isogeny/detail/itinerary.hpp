// All that a chain knows before it meets a curve: which step comes where, and what each part costs. It is all public.
#pragma once

#include <isowalk/curve/addition_chain.hpp>
#include <isowalk/curve/ladder.hpp>
#include <isowalk/isogeny/formula.hpp>
#include <isowalk/strategy/plan.hpp>

namespace isowalk::detail {

/// Up to this degree a step has a fixed formula, and above it the chain's policy chooses one.
inline constexpr std::uint32_t largest_small_degree = 4;

/// What all the steps of one degree share. A copy for each step would spread an SIDH chain over 60 kB.
struct StepKind {
  [[nodiscard]] bool is_small() const { return degree <= largest_small_degree; }

  [[nodiscard, gnu::cold]] Operations multiplication() const {
    return needs_ladder ? multiply_cost(Natural(degree)) : multiplier.cost();
  }

  std::uint32_t degree;
  AdditionChain multiplier;  ///< By the degree.
  FormulaCost cost;
  /// Its addition chain may meet a difference that is infinity or (0, 0), on a point whose order the degree need not
  /// divide.
  bool needs_ladder = false;
};

/// A chain's steps by ascending prime, before a strategy has ordered them.
struct StepList {
  Buffer<StepKind> kinds;
  Buffer<std::size_t> kind_of_step;
  bool has_dummies = false;

  /// What a strategy is given. Evaluations are shared among threads better than multiplications, so they seem cheaper.
  [[nodiscard, gnu::cold]] Buffer<Step> priced(const CostModel& costs, bool has_helpers) const {
    const double share = has_helpers ? 0.6 : 1;
    Buffer<Step> steps(kind_of_step.size());
    for (std::size_t k = 0; k < steps.size(); ++k) {
      const StepKind& kind = kinds[kind_of_step[k]];
      steps[k] = {kind.degree, costs(kind.multiplication()), share * costs(kind.cost.evaluate)};
    }
    return steps;
  }
};

/// The steps in a plan's order. A position is a place in that order, and a split is an index into the plan's splits.
class Itinerary {
 public:
  [[gnu::cold]] Itinerary(StepList steps, Plan plan, const CostModel& costs)
      : steps_(std::move(steps)), plan_(std::move(plan)), costs_(costs), stops_(plan_.order().size()) {
    if (stops_.size() != steps_.kind_of_step.size())
      throw std::invalid_argument("the plan is for another number of steps");
    for (std::size_t position = 0; position < stops_.size(); ++position)
      stops_[position].kind = steps_.kind_of_step[plan_.order()[position]];
    if (plan_.multiplication() == Multiplication::by_table) {
      for (const Plan::Split& split : plan_.splits()) table_.emplace_back(multiplier_of(split));
    }
    if (!steps_.has_dummies) find_unread_codomains();
    apportion_progress();
  }

  [[nodiscard]] const StepList& steps() const { return steps_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const CostModel& costs() const { return costs_; }

  [[nodiscard]] std::size_t kind_index(std::size_t position) const { return stops_[position].kind; }
  [[nodiscard]] const StepKind& kind(std::size_t position) const { return steps_.kinds[kind_index(position)]; }
  [[nodiscard]] bool needs_codomain(std::size_t position) const { return stops_[position].needs_codomain; }
  /// The share of the work that is done after this step.
  [[nodiscard]] double progress(std::size_t position) const { return stops_[position].work / stops_.back().work; }

  /// For a plan that multiplies by table, the split's whole multiplier. Null for any other.
  [[nodiscard]] const Natural* tabled_multiplier(std::size_t split) const {
    return table_.empty() ? nullptr : &table_[split];
  }

  /// The product of the degrees that a split leaves for later.
  [[nodiscard, gnu::cold]] Natural multiplier_of(const Plan::Split& split, Natural start = Natural(1)) const {
    for (std::size_t k = split.middle; k < split.end; ++k) start *= kind(k).degree;
    return start;
  }

  /// Of a whole traversal that also pushes this many points of the caller's.
  [[nodiscard]] Operations operations(std::size_t points) const {
    Operations total;
    plan_.traverse([&](std::size_t split) { total += split_cost(split); },
                   [&](std::size_t position, std::size_t stored) { total += step_cost(position, points + stored); });
    return total;
  }

 private:
  struct Stop {
    std::size_t kind = 0;
    bool needs_codomain = true;
    double work = 0;  ///< Up to the end of this step.
  };

  /// A small step never reads its domain. So between two of one degree, only a multiplication needs the curve.
  void find_unread_codomains() {
    for (std::size_t next = 1; next < stops_.size(); ++next)
      stops_[next - 1].needs_codomain = !kind(next).is_small() || kind_index(next) != kind_index(next - 1);
    for (const Plan::Split& split : plan_.splits()) {
      if (split.begin > 0) stops_[split.begin - 1].needs_codomain = true;
    }
  }

  void apportion_progress() {
    constexpr std::size_t usual_points = 2;  // Three in key generation, and none in derivation.
    double work = 0;
    plan_.traverse([&](std::size_t split) { work += costs_(split_cost(split)); },
                   [&](std::size_t position, std::size_t stored) {
                     work += costs_(step_cost(position, stored + usual_points));
                     stops_[position].work = work;
                   });
  }

  [[nodiscard, gnu::cold]] Operations split_cost(std::size_t split) const {
    if (const Natural* const multiplier = tabled_multiplier(split)) return multiply_cost(*multiplier);
    Operations total;
    const Plan::Split& range = plan_.splits()[split];
    for (std::size_t k = range.middle; k < range.end; ++k) total += kind(k).multiplication();
    return total;
  }

  [[nodiscard, gnu::cold]] Operations step_cost(std::size_t position, std::size_t points) const {
    const FormulaCost& cost = kind(position).cost;
    return cost.setup + points * cost.evaluate + (needs_codomain(position) ? cost.codomain : Operations{});
  }

  StepList steps_;
  Plan plan_;
  CostModel costs_;
  Buffer<Stop> stops_;  ///< For each position.
  Buffer<Natural> table_;
};

}  // namespace isowalk::detail
