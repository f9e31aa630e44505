#pragma once

#include <isowalk/isogeny/chain.hpp>
#include <isowalk/params/parameter_set.hpp>

namespace isowalk::lab {

/// Both parties' plans for one set. As a Strategy it replays them, and throws a Refusal for any other set.
class ExchangePlan {
 public:
  /// Throws a Refusal unless each plan covers its party's steps, with a 2-isogeny before every 4-isogeny: the other way
  /// round gives another model of the curve.
  ExchangePlan(const ParameterSet& set, Plan for_alice, Plan for_bob)
      : degrees_{step_degrees(set.alice.factors), step_degrees(set.bob.factors)},
        plans_{std::move(for_alice), std::move(for_bob)} {
    for (const Role role : {alice, bob}) {
      if (of(role).order().size() != degrees_[role_index(role)].size())
        throw Refusal(Cause::bad_plan, std::string(name(role)) + "'s plan is for another number of steps");
      const auto order = degrees(role);
      if (std::find(std::ranges::find(order, 4U), order.end(), 2U) != order.end())
        throw Refusal(Cause::bad_plan,
                      std::string(name(role)) + "'s step of degree 2 must come before those of degree 4");
    }
  }

  /// What the strategy plans, for this formula and these costs.
  template <Strategy S, FormulaPolicy Formula = formula::Auto>
  ExchangePlan(const ParameterSet& set, const S& strategy, const CostModel& costs, const Formula& formula = {})
      : ExchangePlan(set, Chain(set.alice.factors, strategy, costs, formula).plan(),
                     Chain(set.bob.factors, strategy, costs, formula).plan()) {}

  [[nodiscard]] const Plan& of(Role role) const { return plans_[role_index(role)]; }

  /// In the order in which they run.
  [[nodiscard]] std::vector<std::uint32_t> degrees(Role role) const {
    std::vector<std::uint32_t> ordered;
    for (const std::size_t step : of(role).order()) ordered.push_back(degrees_[role_index(role)][step]);
    return ordered;
  }

  [[nodiscard]] Plan plan(std::span<const Step> steps) const {
    for (const Role role : {alice, bob}) {
      if (std::ranges::equal(steps, degrees_[role_index(role)], {}, &Step::degree)) return of(role);
    }
    throw Refusal(Cause::bad_plan, "the plan is for a set with other degrees");
  }

 private:
  std::array<std::vector<std::uint32_t>, 2> degrees_;
  std::array<Plan, 2> plans_;
};

}  // namespace isowalk::lab
