#include <isowalk/lab/files.hpp>

#include "policies/policies.hpp"
#include "schemes/laboratory.hpp"

namespace isowalk::runtime {
namespace {

const detail::Laboratory& laboratory_of(const Suite& suite) {
  if (const detail::Laboratory* const found = suite.definition().laboratory()) return *found;
  throw UsageError("the scheme " + suite.scheme().name + " follows no plans, and has no cost model");
}

}  // namespace

lab::SavedCosts backend_costs(const Suite& suite, const std::string& backend) {
  return laboratory_of(suite).backend_costs(backend);
}

lab::SavedCosts measured_costs(const Suite& suite, const std::string& backend) {
  lab::SavedCosts costs = backend_costs(suite, backend);
  costs.model = laboratory_of(suite).measured_costs(backend);
  return costs;
}

std::optional<lab::SavedCosts> named_costs(const std::string& name, const Suite& suite, const std::string& backend) {
  if (name == "measure") return measured_costs(suite, backend);
  if (name == "backend") return backend_costs(suite, backend);
  if (name != "count") return std::nullopt;
  return lab::SavedCosts{lab::operation_count, suite.bits(),
                         std::string(detail::find_method(backend, suite.definition().facts().prime)->facts().name)};
}

lab::SavedCosts read_costs(std::string_view text) { return lab::parse_costs(text); }
lab::SavedCosts load_costs(const std::string& path) { return isowalk::detail::parse_file(path, read_costs); }
std::string format_costs(const lab::SavedCosts& costs) { return lab::to_json(costs).dump(1) + "\n"; }

const ChainPlan& Plans::of(Role role) const {
  const auto found = std::ranges::find(chains, name(role), &ChainPlan::name);
  if (found == chains.end()) throw UsageError("this scheme's plans have no roles");
  return *found;
}

Plans make_plans(const Suite& suite, const Options& options) {
  return laboratory_of(suite).plans(detail::strategy_of(options), detail::formula_of(options),
                                    options.costs.value_or(backend_costs(suite, options.backend).model));
}

std::string format_plans(const Plans& plans) {
  isowalk::detail::Json document{{"format", isowalk::detail::plan_format}};
  for (const ChainPlan& chain : plans.chains)
    document[chain.name] = isowalk::detail::write_plan(chain.plan, chain.degrees);
  return document.dump() + "\n";
}

lab::NamedStrategy read_plan(std::string_view text, const Suite& suite) {
  const detail::Laboratory& laboratory = laboratory_of(suite);
  const isowalk::detail::Json document = isowalk::detail::parse_plan_file(text);
  const isowalk::detail::JsonField root(document, Cause::bad_plan);
  std::vector<Plan> plans;
  for (const auto& chain : laboratory.chains())
    plans.push_back(isowalk::detail::read_plan(root[chain.name], chain.degrees, suite.set_name()));
  return laboratory.replay("imported", std::move(plans));
}

lab::NamedStrategy load_plan(const std::string& path, const Suite& suite) {
  return isowalk::detail::parse_file(path, [&](const std::string& text) { return read_plan(text, suite); });
}

std::vector<lab::Row> compare(const Suite& suite, const Comparison& comparison) {
  if (!comparison.scheme.empty() && comparison.scheme != suite.scheme().name)
    throw UsageError("the comparison is of " + comparison.scheme + ", and the suite of " + suite.scheme().name);
  const detail::Laboratory& laboratory = laboratory_of(suite);
  lab::Comparison rows{.strategies = {},
                       .formulas = {},
                       .costs = comparison.costs,
                       .rounds = comparison.rounds,
                       .progress = comparison.progress};
  for (const std::string& name : comparison.strategies)
    rows.strategies.push_back(detail::strategy_of({.strategy = name}));
  for (const lab::NamedStrategy& own : comparison.own_strategies) rows.strategies.push_back(own);
  for (const std::string& name : comparison.formulas) rows.formulas.push_back(detail::formula_of({.formula = name}));

  auto results = laboratory.count_rows(rows, comparison.backend);
  isowalk::detail::time_rows(results, rows, [&](const lab::NamedStrategy& strategy, const lab::NamedFormula& formula) {
    return laboratory.timed_exchange(
        {.backend = comparison.backend, .formula = formula.name(), .costs = comparison.costs, .plan = strategy});
  });
  return results;
}

lab::SavedCosts backend_costs(const ParameterSet& set, const std::string& backend) {
  return backend_costs(Suite(set), backend);
}
lab::SavedCosts measured_costs(const ParameterSet& set, const std::string& backend) {
  return measured_costs(Suite(set), backend);
}
Plans make_plans(const ParameterSet& set, const Options& options) { return make_plans(Suite(set), options); }
lab::NamedStrategy read_plan(std::string_view text, const ParameterSet& set) { return read_plan(text, Suite(set)); }
lab::NamedStrategy load_plan(const std::string& path, const ParameterSet& set) { return load_plan(path, Suite(set)); }
std::vector<lab::Row> compare(const ParameterSet& set, const Comparison& comparison) {
  return compare(Suite(set, comparison.scheme), comparison);
}

}  // namespace isowalk::runtime
