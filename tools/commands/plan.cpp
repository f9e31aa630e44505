// plan and costs.
#include <cmath>
#include <filesystem>
#include <sstream>

#include "arguments/inputs.hpp"
#include "arguments/start.hpp"
#include "io/plan_svg.hpp"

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
  const runtime::Suite suite(arguments.params, arguments.scheme);
  for (const auto& path : {arguments.out, arguments.svg}) {
    if (!path) continue;
    require_apart(*path, arguments);
    runtime::require_writable(*path, arguments.force);
  }
  if (arguments.out && arguments.svg &&
      std::filesystem::weakly_canonical(*arguments.out) == std::filesystem::weakly_canonical(*arguments.svg))
    throw UsageError("--out and --svg name the same file");
  const runtime::Options choice = resolve_options(suite, arguments, "backend", console);
  const runtime::Plans plans = runtime::make_plans(suite, choice);
  const std::string& strategy = choice.plan ? choice.plan->name() : choice.strategy;
  const std::vector shown = arguments.role ? std::vector{plans.of(*arguments.role)} : plans.chains;
  console.security(suite.security());

  Json report{{"params", suite.set_name()},
              {"strategy", strategy},
              {"formula", choice.formula},
              {"costs", arguments.costs.value_or("backend")}};
  report.update(Json::parse(runtime::format_plans(plans)));
  const std::string title = suite.set_name() + ": strategy " + strategy + ", formula " + choice.formula;
  std::ostringstream text;
  text << title << '\n';
  for (const runtime::ChainPlan& chain : plans.chains)
    report[chain.name].update({{"cost", chain.cost}, {"peak_points", chain.peak_points}});
  for (const runtime::ChainPlan& chain : shown) {
    text << chain.name << ": " << chain.degrees.size() << " steps, costing " << std::llround(chain.cost)
         << " multiplications, with up to " << chain.peak_points << " stored points\n"
         << bracketed(chain.plan, chain.degrees) << '\n';
  }

  std::vector<runtime::OutputFile> files;
  if (arguments.out)
    files.emplace_back(*arguments.out, report.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
  if (arguments.svg) files.emplace_back(*arguments.svg, plan_svg(shown, title));
  runtime::write_files(files, arguments.force);
  for (const runtime::OutputFile& file : files) text << "Wrote " << file.path << ".\n";
  console.result(report, text.str());
  return exit_success;
}

int run_costs(const CostsArguments& arguments, Console& console) {
  const runtime::Suite suite(arguments.params);
  if (arguments.out) {
    require_apart(*arguments.out, arguments);
    runtime::require_writable(*arguments.out, arguments.force);
  }
  Json report = Json::parse(runtime::format_costs(runtime::measured_costs(suite, arguments.choice.backend)));
  report.update(machine_record());
  if (arguments.out) runtime::write_files({{*arguments.out, report.dump(1) + "\n"}}, arguments.force);
  console.result(report);
  return exit_success;
}

}  // namespace isowalk::tool
