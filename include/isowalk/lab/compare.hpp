// Strategies and formulas side by side, on one exchange: both key generations and both derivations, without validation.
#pragma once

#include <iomanip>
#include <sstream>

#include <isowalk/lab/costs.hpp>
#include <isowalk/lab/dry_run.hpp>
#include <isowalk/lab/policies.hpp>
#include <isowalk/protocols/key_exchange.hpp>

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

struct Row {
  std::string strategy;
  std::string formula;
  Tally tally;                    ///< What a counting field would report.
  double cost;                    ///< In multiplications, by the comparison's model.
  std::size_t peak_points;        ///< The most kernel points that either party stores at once.
  std::optional<double> seconds;  ///< The median of the rounds.

  /// With those whose reduction is left to a sum.
  [[nodiscard]] std::uint64_t multiplications() const { return tally.fp2.mul + tally.fp2.product; }
  [[nodiscard]] std::uint64_t reductions() const { return tally.fp2.mul + tally.fp2.sqr + tally.fp2.reduce; }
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

/// `build(strategy, formula)` gives a row's exchange. Rows run in turn on the same secrets, and must give one value.
template <std::invocable<lab::NamedStrategy, lab::NamedFormula> Build>
void time_rows(std::span<lab::Row> rows, const lab::Comparison& comparison, const Build& build) {
  if (comparison.rounds == 0) return;
  std::vector<std::invoke_result_t<Build, lab::NamedStrategy, lab::NamedFormula>> exchanges;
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
      SeededRandom random("compare");
      const auto a = exchanges[k].template keygen<alice>(random);
      const auto b = exchanges[k].template keygen<bob>(random);
      const SharedSecret shared = *exchanges[k].derive(a.secret, b.public_key, validation::none);
      if (!expected) expected = shared;
      if (shared != *expected || shared != *exchanges[k].derive(b.secret, a.public_key, validation::none))
        throw Refusal(Cause::bad_plan, rows[k].strategy + " with " + rows[k].formula + " gives another shared value");
    }));
    done += rows[k].cost;
  }
  for (std::size_t k = 0; k < rows.size(); ++k) rows[k].seconds = median(samples[k]);
}

template <Params P, BackendFor<isowalk::ModulusOf<P>> Backend>
std::vector<lab::Row> compare(const ParameterSet& set, const lab::Comparison& comparison,
                              const isowalk::ModulusOf<P>& modulus) {
  auto rows = count_rows(set, comparison, FpField<isowalk::ModulusOf<P>, Backend>(modulus).arithmetic().max_products());
  const auto time = [&]<Scheme Kind>() {
    using Exchange = BasicExchange<Kind, P, Backend, lab::NamedStrategy, lab::NamedFormula>;
    time_rows(rows, comparison, [&](const lab::NamedStrategy& strategy, const lab::NamedFormula& formula) {
      const typename Exchange::Options options{.strategy = strategy, .formula = formula, .costs = comparison.costs};
      if constexpr (StaticParams<P>) {
        return Exchange(options);
      } else {
        return Exchange(set, options);
      }
    });
  };
  comparison.scheme.value_or(default_scheme(set)) == Scheme::sidh ? time.template operator()<Scheme::sidh>()
                                                                  : time.template operator()<Scheme::msidh>();
  return rows;
}

}  // namespace detail

namespace lab {

/// Throws a Refusal if a row's exchange gives another value than the first row's.
template <StaticParams P, BackendFor<ModulusOf<P>> Backend = backend::Default>
std::vector<Row> compare(const Comparison& comparison = {}) {
  return detail::compare<P, Backend>(describe<P>(), comparison, {});
}

/// The same for a set known at run time.
template <RuntimeParams P = params::Runtime<>, BackendFor<ModulusOf<P>> Backend = backend::Default>
std::vector<Row> compare(const ParameterSet& set, const Comparison& comparison = {}) {
  check_structure(set);
  return detail::compare<P, Backend>(set, comparison, ModulusOf<P>(set.p));
}

/// Aligned text, with a heading.
inline std::string table(std::span<const Row> rows) {
  using std::to_string;
  std::vector<std::vector<std::string>> lines{
      {"strategy", "formula", "mul", "sqr", "add", "invert", "reduce", "cost", "points", "ms"}};
  for (const Row& row : rows) {
    std::ostringstream time;
    row.seconds ? time << std::fixed << std::setprecision(2) << 1000 * *row.seconds : time << '-';
    lines.push_back({row.strategy, row.formula, to_string(row.multiplications()), to_string(row.tally.fp2.sqr),
                     to_string(row.tally.fp2_add), to_string(row.tally.fp2.invert), to_string(row.reductions()),
                     to_string(std::llround(row.cost)), to_string(row.peak_points), time.str()});
  }
  std::vector<std::size_t> widths(lines[0].size());
  for (const auto& line : lines) {
    for (std::size_t k = 0; k < widths.size(); ++k) widths[k] = std::max(widths[k], line[k].size());
  }
  std::ostringstream text;
  for (const auto& line : lines) {
    for (std::size_t k = 0; k < widths.size(); ++k) {
      text << (k < 2 ? std::left : std::right) << std::setw(static_cast<int>(widths[k])) << line[k]
           << (k + 1 < widths.size() ? "  " : "\n");
    }
  }
  return text.str();
}

}  // namespace lab
}  // namespace isowalk
