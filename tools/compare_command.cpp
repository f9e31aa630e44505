#include <isowalk/lab/compare.hpp>

#include "csv.hpp"
#include "machine.hpp"
#include "planning.hpp"
#include "start.hpp"

namespace isowalk::tool {
namespace {

/// Those that the filter names, or all for an empty one.
template <class Named>
std::vector<Named> filtered(std::vector<Named> all, const std::vector<std::string>& filter) {
  if (!filter.empty())
    std::erase_if(all, [&](const Named& each) { return std::ranges::count(filter, each.name()) == 0; });
  return all;
}

Json row_record(const lab::Row& row) {
  return {{"strategy", row.strategy},
          {"formula", row.formula},
          {"mul", row.multiplications()},
          {"sqr", row.tally.fp2.sqr},
          {"add", row.tally.fp2_add},
          {"invert", row.tally.fp2.invert},
          {"reduce", row.reductions()},
          {"unreduced", row.tally.fp2.product},
          {"cost", row.cost},
          {"peak_points", row.peak_points},
          {"seconds", row.seconds ? Json(*row.seconds) : Json()}};
}

}  // namespace

int run_compare(const CompareArguments& arguments, Console& console) {
  const SchemeContext context = find_context(arguments.params, arguments.scheme);
  const ParameterSet& set = context.set;
  const FieldFacts field = probe_field(set, arguments.choice.backend);
  const EngineChoice choice = resolve_choice(set, arguments, "count", console);
  lab::Comparison comparison{.strategies = filtered(lab::all_strategies(), arguments.strategies),
                             .formulas = filtered(lab::all_formulas(), arguments.formulas),
                             .costs = choice.costs.value_or(field.costs),
                             .rounds = arguments.counts_only ? 0 : arguments.rounds,
                             .scheme = context.base(),
                             .progress = console.progress()};
  if (choice.plan) comparison.strategies.push_back(*choice.plan);

  Json report{{"params", set.name},
              {"bits", set.p.bit_length()},
              {"scheme", context.scheme},
              {"backend", field.backend},
              {"costs", arguments.costs.value_or("count")},
              {"rounds", comparison.rounds}};
  report.update(machine_record());
  const auto with_setting = [setting = report](const lab::Row& row) {
    Json record = row_record(row);
    record.update(setting);
    return record;
  };
  if (arguments.csv) require_appendable(*arguments.csv, with_setting({}));
  console.security(status_of(set, context.base()));

  auto rows = detail::count_rows(set, comparison, field.max_products);
  if (!arguments.counts_only && set.p.bit_length() > 3000)
    console.warning(
        "at this size the slowest rows take from minutes to days: see --counts-only, --strategy and --formula");
  detail::time_rows(rows, comparison, [&](const lab::NamedStrategy& strategy, const lab::NamedFormula& formula) {
    const EngineChoice own{
        .backend = choice.backend, .formula = formula.name(), .costs = comparison.costs, .plan = strategy};
    return AnyExchange(make_engine(set, context.base(), own));
  });

  std::vector<Json> records;
  for (const lab::Row& row : rows) {
    report["rows"].push_back(row_record(row));
    records.push_back(with_setting(row));
  }
  if (arguments.csv) append_csv(*arguments.csv, records);
  console.result(report, "One " + context.scheme + " exchange over " + set.name + " on " + field.backend +
                             ", without validation, in operations of Fp2. Costs: " +
                             report["costs"].get<std::string>() + "\n" + lab::table(rows));
  return exit_success;
}

}  // namespace isowalk::tool
