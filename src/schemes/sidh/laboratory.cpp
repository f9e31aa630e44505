// The chains of a two-role exchange are Alice's and Bob's.
#include "../laboratory.hpp"

#include <isowalk/lab/compare.hpp>
#include <isowalk/lab/exchange_plan.hpp>

#include "definition.hpp"
#include "engine.hpp"

namespace isowalk::runtime::detail {
namespace {

class SidhLaboratory final : public Laboratory {
 public:
  explicit SidhLaboratory(const SidhDefinition& definition) : definition_(definition), set_(definition.set()) {}

  [[nodiscard]] lab::SavedCosts backend_costs(const std::string& backend) const override {
    const auto facts = find_method(backend, set_.p)->facts();
    return {facts.costs, set_.p.bit_length(), std::string(facts.name)};
  }

  [[nodiscard]] CostModel measured_costs(const std::string& backend) const override {
    const SharedMethod method = find_method(backend, set_.p);
    return engine_kind(method).measure_costs(method);
  }

  [[nodiscard]] std::vector<NamedChain> chains() const override { return {chain_of(alice), chain_of(bob)}; }

  [[nodiscard]] Plans plans(const lab::NamedStrategy& strategy, const lab::NamedFormula& formula,
                            const CostModel& costs) const override {
    const Degree degree = isowalk::detail::degree_under(isowalk::detail::rules_of(definition_.exchange()));
    Plans both;
    for (const Role role : {alice, bob}) {
      const Chain chain(set_.side(role).factors, strategy, costs, formula, 1, degree);
      const Plan& plan = chain.plan();
      both.chains.push_back({std::string(name(role)), plan, degrees_of(plan, chain_of(role)),
                             costs(chain.operations(0)), plan.peak_points()});
    }
    (void)lab::ExchangePlan(set_, both.chains[0].plan, both.chains[1].plan);  // Refuses an order that no file may have.
    return both;
  }

  [[nodiscard]] lab::NamedStrategy replay(std::string name, std::vector<Plan> plans) const override {
    return {std::move(name), lab::ExchangePlan(set_, std::move(plans[0]), std::move(plans[1]))};
  }

  [[nodiscard]] std::vector<lab::Row> count_rows(const lab::Comparison& comparison,
                                                 const std::string& backend) const override {
    if (!definition_.scheme().takes_role)
      throw UsageError("a comparison runs an exchange with two roles, not " + definition_.scheme().name);
    lab::Comparison of_exchange = comparison;
    of_exchange.scheme = definition_.exchange();
    return isowalk::detail::count_rows(set_, of_exchange, find_method(backend, set_.p)->facts().max_products);
  }

  [[nodiscard]] isowalk::detail::TimedExchange timed_exchange(const Options& options) const override {
    return isowalk::detail::timed_exchange(make_engine(set_, definition_.exchange(), options));
  }

 private:
  [[nodiscard]] NamedChain chain_of(Role role) const {
    return {std::string(name(role)), step_degrees(set_.side(role).factors)};
  }

  const SidhDefinition& definition_;
  const ParameterSet& set_;
};

}  // namespace

std::shared_ptr<const Laboratory> sidh_laboratory(const SidhDefinition& definition) {
  return std::make_shared<const SidhLaboratory>(definition);
}

}  // namespace isowalk::runtime::detail
