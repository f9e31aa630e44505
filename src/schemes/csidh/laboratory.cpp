// CSIDH and CTIDH in `compare`, `plan` and `costs`.
#include <isowalk/field/counting.hpp>
#include <isowalk/lab/costs.hpp>
#include <isowalk/strategy/subplan.hpp>

#include "engine.hpp"

namespace isowalk::runtime::detail {
namespace {

using isowalk::detail::BatchRecipe;
using isowalk::detail::LaneFormula;

template <Field F>
using NamedAction = isowalk::detail::ClassGroupAction<F, lab::NamedStrategy, LaneFormula>;

/// Four actions on fixed secrets. The random points decide how many rounds each takes, so they are fixed too.
template <isowalk::detail::Packer P, Field F>
std::array<SharedSecret, 2> fixed_exchange(const P& packer, const F& zero, const CsidhSet& set,
                                           const NamedAction<F>& act) {
  SeededRandom stream("compare");
  const CsidhSecretKey a = isowalk::detail::random_exponents(set, stream);
  const CsidhSecretKey b = isowalk::detail::random_exponents(set, stream);
  const auto shared = [&](const CsidhSecretKey& own, const CsidhSecretKey& peer) {
    const F key = act(packer, zero, peer.exponents, stream);
    return SharedSecret(isowalk::detail::encode_element(act(packer, key, own.exponents, stream)));
  };
  return {shared(a, b), shared(b, a)};
}

/// Its chains are the first rounds, until each batch has had a step. Later ones lack the batches that are done. A step
/// has the degree of its batch's largest prime, and a stored kernel is two points.
class CsidhLaboratory final : public Laboratory {
 public:
  explicit CsidhLaboratory(const CsidhChoice& choice) : choice_(choice), set_(choice.set) {}

  [[nodiscard]] lab::SavedCosts backend_costs(const std::string& backend) const override {
    return {csidh_costs, choice_.prime().bit_length(), csidh_backend(backend)};
  }

  /// Against one lane's share of a product of packs.
  [[nodiscard]] CostModel measured_costs(const std::string& backend) const override {
    const auto [mul, square, add, invert] = with_arithmetic(choice_, backend, [](const auto& arithmetic) {
      SeededRandom random("costs");
      const auto x = random_element(arithmetic.field, random);
      return arithmetic.packers.visit([&](const auto& packer) {
        using isowalk::detail::keep;
        const auto a = packer.pack(std::array{x, x, x, x}), b = sqr(a);
        return isowalk::detail::seconds_in_turn<4>(
            {[&] { keep(a * b); }, [&] { keep(sqr(a)); }, [&] { keep(a + b); }, [&] { keep(x.inverse()); }});
      });
    });
    CostModel costs = csidh_costs;
    costs.sqr = square / mul;
    costs.add = add / mul;
    costs.invert = 4 * invert / mul;
    return costs;
  }

  [[nodiscard]] std::vector<NamedChain> chains() const override {
    const auto recipes = isowalk::detail::batch_recipes(set_, LaneFormula::velu, csidh_costs);
    std::vector<NamedChain> all;
    for (const std::vector<std::size_t>& round : first_rounds()) {
      all.push_back({set_.groups == 1 ? "round" : "batch-" + std::to_string(all.size() + 1), {}});
      for (const std::size_t k : round) all.back().degrees.push_back(recipes[k].primes.back().prime);
    }
    return all;
  }

  [[nodiscard]] Plans plans(const lab::NamedStrategy& strategy, const lab::NamedFormula& formula,
                            const CostModel& costs) const override {
    const auto recipes = isowalk::detail::batch_recipes(set_, lane_formula_of(formula), costs);
    const std::vector<NamedChain> named = chains();
    Plans all;
    for (const std::vector<std::size_t>& round : first_rounds()) {
      std::vector<Step> steps;
      double fixed_cost = 0;
      for (const std::size_t k : round) {
        steps.push_back(isowalk::detail::priced_step(recipes[k], costs));
        fixed_cost += costs(recipes[k].cost.setup + recipes[k].cost.codomain);
      }
      const Plan plan = strategy.plan(steps);
      const NamedChain& chain = named[all.chains.size()];
      all.chains.push_back(
          {chain.name, plan, degrees_of(plan, chain), fixed_cost + plan.cost(steps), 2 * plan.peak_points()});
    }
    return all;
  }

  [[nodiscard]] lab::NamedStrategy replay(std::string name, std::vector<Plan> plans) const override {
    const std::vector<NamedChain> named = chains();
    strategy::Subplan joined;
    for (std::size_t k = 0; k < named.size(); ++k) joined.append(plans[k], degrees_of(plans[k], named[k]));
    return {std::move(name), joined};
  }

  /// Whether a point misses a prime depends on its value, so the counts come from the real arithmetic.
  [[nodiscard]] std::vector<lab::Row> count_rows(const lab::Comparison& comparison,
                                                 const std::string& /*backend*/) const override {
    using Counted = FpField<backend::detail::AnySize, backend::Counting<CsidhBackend>>;
    using Arithmetic = backend::Counting<CsidhBackend>::For<backend::detail::AnySize>;
    const Counted field(std::make_shared<const Arithmetic>(scalar_method(choice_.prime())));
    const auto count = static_cast<double>(comparison.strategies.size() * comparison.formulas.size());
    std::vector<lab::Row> rows;
    for (const lab::NamedStrategy& strategy : comparison.strategies) {
      for (const lab::NamedFormula& formula : comparison.formulas) {
        comparison.progress("counting", static_cast<double>(rows.size()) / count);
        lab::Row row{strategy.name(), formula.name(), {}, 0, 0, {}, true};
        const NamedAction<Counted::Element> act(set_, {"", Watched{&strategy, &row.peak_points}},
                                                lane_formula_of(formula), comparison.costs);
        (void)fixed_exchange(isowalk::detail::PlainPacker<Counted::Element>(), field.zero(), set_, act);
        row.tally = field.arithmetic().take_tally();
        row.cost = comparison.costs(row.operations());
        rows.push_back(row);
      }
    }
    return rows;
  }

  [[nodiscard]] isowalk::detail::TimedExchange timed_exchange(const Options& options) const override {
    return with_arithmetic(
        choice_, options.backend, [&]<Field F>(const CsidhArithmetic<F>& arithmetic) -> isowalk::detail::TimedExchange {
          const NamedAction<F> act(set_, strategy_of(options), lane_formula_of(formula_of(options)),
                                   options.costs.value_or(csidh_costs));
          return [&set = set_, arithmetic, act] {
            return arithmetic.packers.visit(
                [&](const auto& packer) { return fixed_exchange(packer, arithmetic.field.zero(), set, act); });
          };
        });
  }

 private:
  struct Watched {
    [[nodiscard]] Plan plan(std::span<const Step> steps) const {
      Plan made = strategy->plan(steps);
      *peak_points = std::max(*peak_points, 2 * made.peak_points());
      return made;
    }

    const lab::NamedStrategy* strategy;
    std::size_t* peak_points;
  };

  [[nodiscard]] std::vector<std::vector<std::size_t>> first_rounds() const {
    std::vector<std::vector<std::size_t>> rounds(set_.groups);
    std::vector<int> taken(set_.batches.size());
    for (std::vector<std::size_t>& round : rounds) {
      round = isowalk::detail::next_round(set_, taken);
      for (const std::size_t k : round) ++taken[k];
    }
    return rounds;
  }

  const CsidhChoice& choice_;
  const CsidhSet& set_;
};

}  // namespace

std::unique_ptr<const Laboratory> csidh_laboratory(const CsidhChoice& choice) {
  return std::make_unique<const CsidhLaboratory>(choice);
}

}  // namespace isowalk::runtime::detail
