// plan and costs.
#include <sstream>

#include "catalog.hpp"
#include "machine.hpp"
#include "output.hpp"
#include "plan_svg.hpp"
#include "planning.hpp"
#include "start.hpp"

namespace isowalk::tool {
namespace {

/// Each split as (left right), and each step as its degree.
std::string bracketed(const Plan& plan, const std::vector<std::uint32_t>& degrees) {
  std::vector<std::size_t> closing(degrees.size());
  for (const Plan::Split& split : plan.splits()) ++closing[split.end - 1];
  std::string text;
  plan.traverse([&](std::size_t /*split*/) { text += '('; },
                [&](std::size_t at, std::size_t /*stored*/) {
                  text.append(std::to_string(degrees[at])).append(closing[at], ')').append(" ");
                });
  text.pop_back();
  return text;
}

}  // namespace

int run_plan(const PlanArguments& arguments, Console& console) {
  const ParameterSet set = find_set(arguments.params);
  for (const auto& path : {arguments.out, arguments.svg}) {
    if (path) require_writable(*path, arguments.force);
  }
  if (arguments.out && arguments.svg &&
      std::filesystem::weakly_canonical(*arguments.out) == std::filesystem::weakly_canonical(*arguments.svg))
    throw UsageError("--out and --svg name the same file");
  const EngineChoice choice = resolve_choice(set, arguments, "backend", console);
  const CostModel costs = choice.costs.value_or(probe_field(set, choice.backend).costs);
  const lab::NamedStrategy strategy = choice.named_strategy();
  const lab::ExchangePlan plan(set, strategy, costs, choice.named_formula());
  std::vector roles{alice, bob};
  if (!arguments.role.empty()) roles = {arguments.role == name(alice) ? alice : bob};
  console.security(status_of(set, default_scheme(set)));

  Json report{{"params", set.name},
              {"strategy", strategy.name()},
              {"formula", choice.formula},
              {"costs", arguments.costs.value_or("backend")}};
  report.update(lab::to_json(plan));
  const std::string title = set.name + ": strategy " + strategy.name() + ", formula " + choice.formula;
  std::ostringstream text;
  text << title << '\n';
  for (const Role role : {alice, bob}) {
    const double cost = costs(Chain(set.side(role).factors, plan, costs, choice.named_formula()).operations(0));
    const Plan& own = plan.of(role);
    report[std::string(name(role))].update({{"cost", cost}, {"peak_points", own.peak_points()}});
    if (std::ranges::count(roles, role) == 0) continue;
    text << name(role) << ": " << own.order().size() << " steps, costing " << std::llround(cost)
         << " multiplications, with up to " << own.peak_points() << " stored points\n"
         << bracketed(own, plan.degrees(role)) << '\n';
  }

  std::vector<OutputFile> files;
  if (arguments.out)
    files.push_back({*arguments.out, report.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"});
  if (arguments.svg) files.push_back({*arguments.svg, plan_svg(plan, roles, title)});
  write_files(files, arguments.force);
  for (const OutputFile& file : files) text << "Wrote " << file.path.string() << ".\n";
  console.result(report, text.str());
  return exit_success;
}

int run_costs(const CostsArguments& arguments, Console& console) {
  const ParameterSet set = find_set(arguments.params);
  if (arguments.out) require_writable(*arguments.out, arguments.force);
  const FieldFacts field = probe_field(set, arguments.choice.backend, true);
  Json report = lab::to_json(lab::SavedCosts{field.costs, set.p.bit_length(), field.backend});
  report.update(machine_record());
  if (arguments.out) write_files({{*arguments.out, report.dump(1) + "\n"}}, arguments.force);
  console.result(report);
  return exit_success;
}

}  // namespace isowalk::tool
