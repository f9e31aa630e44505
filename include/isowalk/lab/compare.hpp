// Strategies and formulas side by side, on one exchange: both key generations and both derivations, without validation.
#pragma once

#include <isowalk/lab/comparison.hpp>
#include <isowalk/lab/costs.hpp>
#include <isowalk/lab/detail/dry_run.hpp>
#include <isowalk/lab/table.hpp>
#include <isowalk/protocols/sidh/key_exchange.hpp>

namespace isowalk {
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
      lab::Row& row = rows[s * formulas + f] = {strategy.name(), comparison.formulas[f].name(), tally, 0, peak, {}};
      row.cost = comparison.costs(row.operations());
    }
  }
  return rows;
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
    return timed_exchange(build_core<P, ExchangeCore<isowalk::ModulusOf<P>, Backend, lab::NamedFormula>>(
        set, comparison.scheme.value_or(default_scheme(set)), options));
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
