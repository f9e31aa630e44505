#include <isowalk/lab/table.hpp>

#include "arguments/inputs.hpp"
#include "arguments/start.hpp"
#include "io/csv.hpp"

namespace isowalk::tool {
namespace {

/// Those that the filter names, or all for an empty one.
std::vector<std::string> filtered(std::vector<std::string> all, const std::vector<std::string>& filter) {
  if (!filter.empty())
    std::erase_if(all, [&](const std::string& each) { return std::ranges::count(filter, each) == 0; });
  return all;
}

Json row_record(const lab::Row& row) {
  return {{"strategy", row.strategy},
          {"formula", row.formula},
          {"mul", row.multiplications()},
          {"sqr", row.operations().sqr},
          {"add", row.additions()},
          {"invert", row.operations().invert},
          {"reduce", row.reductions()},
          {"unreduced", row.operations().product},
          {"cost", row.cost},
          {"peak_points", row.peak_points},
          {"seconds", row.seconds ? Json(*row.seconds) : Json()},
          {"cpu_seconds", row.cpu_seconds ? Json(*row.cpu_seconds) : Json()}};
}

}  // namespace

int run_compare(const CompareArguments& arguments, Console& console) {
  const runtime::Suite suite(arguments.params, arguments.scheme);
  const std::string& scheme = suite.scheme().name;
  const lab::SavedCosts field = runtime::backend_costs(suite, arguments.choice.backend);
  const runtime::Options choice = resolve_options(suite, arguments, "count", console);
  runtime::Comparison comparison{.strategies = filtered(runtime::strategies(), arguments.strategies),
                                 .formulas = filtered(runtime::formulas(), arguments.formulas),
                                 .costs = choice.costs.value_or(field.model),
                                 .rounds = arguments.counts_only ? 0 : arguments.rounds,
                                 .backend = choice.backend,
                                 .progress = console.progress()};
  if (choice.plan) comparison.own_strategies.push_back(*choice.plan);

  Json report{{"params", suite.set_name()},
              {"bits", suite.bits()},
              {"scheme", scheme},
              {"backend", field.backend},
              {"costs", arguments.costs.value_or("count")},
              {"rounds", comparison.rounds}};
  report.update(machine_record());
  const auto with_setting = [setting = report](const lab::Row& row) {
    Json record = row_record(row);
    record.update(setting);
    return record;
  };
  if (arguments.csv) {
    require_apart(*arguments.csv, arguments);
    require_appendable(*arguments.csv, with_setting({}));
  }
  console.security(suite.security());

  if (!arguments.counts_only && suite.bits() > 3000)
    console.warning(
        "at this size the slowest rows take from minutes to days: see --counts-only, --strategy and --formula");
  const std::vector<lab::Row> rows = runtime::compare(suite, comparison);

  std::vector<Json> records;
  for (const lab::Row& row : rows) {
    report["rows"].push_back(row_record(row));
    records.push_back(with_setting(row));
  }
  if (arguments.csv) append_csv(*arguments.csv, records);
  const bool verifies = suite.scheme().purpose == runtime::Purpose::signature;
  console.result(report, "One " + scheme + (verifies ? " verification" : " exchange") + " over " + suite.set_name() +
                             " on " + field.backend + (verifies ? "" : ", without validation") + ", in operations of " +
                             (rows.at(0).is_over_fp ? "Fp" : "Fp2") + ". Costs: " + report["costs"].get<std::string>() +
                             "\n" + lab::table(rows));
  return exit_success;
}

}  // namespace isowalk::tool
