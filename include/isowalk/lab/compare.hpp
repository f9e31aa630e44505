// Strategies and formulas side by side, on one exchange: both key generations and both derivations, without validation.
#pragma once

#include <isowalk/lab/costs.hpp>
#include <isowalk/lab/detail/dry_run.hpp>
#include <isowalk/lab/policies.hpp>
#include <isowalk/lab/table.hpp>
#include <isowalk/protocols/sidh/key_exchange.hpp>

namespace isowalk {
namespace lab {

/// A row for each strategy with each formula.
struct Comparison {
  std::vector<NamedStrategy> strategies = all_strategies();
  std::vector<NamedFormula> formulas = all_formulas();
  CostModel costs = operation_count;  ///< What every row plans for, and is priced by.
  std::size_t rounds = 1;             ///< Timed exchanges for each row. With 0, only counts are made.
  std::optional<Scheme> scheme = {};  ///< By default, the set's.
  Progress progress = {};
};

}  // namespace lab

namespace detail {

inline std::vector<lab::Row> count_rows(const ParameterSet& set, const lab::Comparison& comparison,
                                        std::size_t max_products) {
  const std::size_t formulas = comparison.formulas.size();
  std::vector<lab::Row> rows(comparison.strategies.size() * formulas);
  for (std::size_t f = 0; f < formulas; ++f) {
    DryRun run(set, comparison.formulas[f], comparison.costs, max_products);
    for (std::size_t s = 0; s < comparison.strategies.size(); ++s) {
      const lab::NamedStrategy& strategy = comparison.strategies[s];
      const auto [tally, peak] = run.exchange(comparison.scheme.value_or(default_scheme(set)), strategy);
      rows[s * formulas + f] = {
          strategy.name(), comparison.formulas[f].name(), tally, comparison.costs(tally.fp2), peak, {}};
    }
  }
  return rows;
}

/// Runs one exchange on fixed secrets, and gives both parties' values.
using TimedExchange = std::function<std::array<SharedSecret, 2>()>;

/// Rows run in turn, and must all give one value.
inline void time_rows(std::span<lab::Row> rows, const lab::Comparison& comparison,
                      const std::function<TimedExchange(const lab::NamedStrategy&, const lab::NamedFormula&)>& build) {
  if (comparison.rounds == 0) return;
  std::vector<TimedExchange> exchanges;
  for (const lab::NamedStrategy& strategy : comparison.strategies) {
    for (const lab::NamedFormula& formula : comparison.formulas) exchanges.push_back(build(strategy, formula));
  }
  double work = 0;
  double done = 0;
  for (const lab::Row& row : rows) work += row.cost * static_cast<double>(comparison.rounds);

  std::optional<SharedSecret> expected;
  std::vector<std::vector<double>> samples(rows.size());
  for (std::size_t turn = 0; turn < comparison.rounds * rows.size(); ++turn) {
    const std::size_t k = turn % rows.size();
    comparison.progress("timing", done / work);
    samples[k].push_back(seconds_of([&] {
      const auto [at_alice, at_bob] = exchanges[k]();
      if (!expected) expected = at_alice;
      if (at_alice != *expected || at_bob != *expected)
        throw Refusal(Cause::bad_plan, rows[k].strategy + " with " + rows[k].formula + " gives another shared value");
    }));
    done += rows[k].cost;
  }
  for (std::size_t k = 0; k < rows.size(); ++k) rows[k].seconds = lab::median(samples[k]);
}

/// `core` points to an exchange with roles as values.
template <class Pointer>
TimedExchange timed_exchange(const Pointer& core) {
  return [core] {
    SeededRandom random("compare");
    const Scalar a = core->secrets(alice).draw(random);
    const Bytes from_alice = core->fresh_public_key(alice, a, random);
    const Scalar b = core->secrets(bob).draw(random);
    const Bytes from_bob = core->fresh_public_key(bob, b, random);
    return std::array{*core->derive(alice, a, from_bob, validation::none),
                      *core->derive(bob, b, from_alice, validation::none)};
  };
}

template <Params P, BackendFor<isowalk::ModulusOf<P>> Backend>
std::vector<lab::Row> compare(const ParameterSet& set, const lab::Comparison& comparison) {
  const FpField<isowalk::ModulusOf<P>, Backend> field(modulus_of<P>(set));
  auto rows = count_rows(set, comparison, field.arithmetic().max_products());
  time_rows(rows, comparison, [&](const lab::NamedStrategy& strategy, const lab::NamedFormula& formula) {
    const ExchangeOptions<lab::NamedStrategy, lab::NamedFormula> options{
        .strategy = strategy, .formula = formula, .costs = comparison.costs};
    return timed_exchange(build_core<P, Backend>(set, comparison.scheme.value_or(default_scheme(set)), options));
  });
  return rows;
}

}  // namespace detail

namespace lab {

/// Throws a Refusal if a row's exchange gives another value than the first row's.
template <StaticParams P, BackendFor<ModulusOf<P>> Backend = backend::Default>
std::vector<Row> compare(const Comparison& comparison = {}) {
  return detail::compare<P, Backend>(describe<P>(), comparison);
}

/// The same for a set known at run time.
template <RuntimeParams P = params::Runtime<>, BackendFor<ModulusOf<P>> Backend = backend::Default>
std::vector<Row> compare(const ParameterSet& set, const Comparison& comparison = {}) {
  check_structure(set);
  return detail::compare<P, Backend>(set, comparison);
}

}  // namespace lab
}  // namespace isowalk
