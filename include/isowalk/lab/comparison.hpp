// What a comparison runs, and the timing of its rows, for any scheme.
#pragma once

#include <isowalk/core/progress.hpp>
#include <isowalk/lab/detail/timing.hpp>
#include <isowalk/lab/policies.hpp>
#include <isowalk/lab/results.hpp>
#include <isowalk/params/set.hpp>
#include <isowalk/protocols/secret_bytes.hpp>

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
  std::vector<std::vector<double>> samples(rows.size()), cpu_samples(rows.size());
  for (std::size_t turn = 0; turn < comparison.rounds * rows.size(); ++turn) {
    const std::size_t k = turn % rows.size();
    comparison.progress("timing", done / work);
    const double cpu_before = thread_seconds();
    samples[k].push_back(seconds_of([&] {
      const auto [at_alice, at_bob] = exchanges[k]();
      if (!expected) expected = at_alice;
      if (at_alice != *expected || at_bob != *expected)
        throw Refusal(Cause::bad_plan, rows[k].strategy + " with " + rows[k].formula + " gives another shared value");
    }));
    cpu_samples[k].push_back(thread_seconds() - cpu_before);
    done += rows[k].cost;
  }
  for (std::size_t k = 0; k < rows.size(); ++k) {
    rows[k].seconds = lab::median(samples[k]);
    rows[k].cpu_seconds = lab::median(cpu_samples[k]);
  }
}

}  // namespace detail
}  // namespace isowalk
