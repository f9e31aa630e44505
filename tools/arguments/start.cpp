#include "start.hpp"

namespace isowalk::tool {
namespace {

/// Empty for the backend's own, which an exchange takes from its field.
std::optional<CostModel> find_costs(const runtime::Suite& suite, const std::string& backend, const std::string& source,
                                    Console& console) {
  if (source == "backend") return std::nullopt;
  if (const auto named = runtime::named_costs(source, suite, backend)) return named->model;
  const lab::SavedCosts field = runtime::backend_costs(suite, backend);
  try {
    const lab::SavedCosts saved = runtime::load_costs(source);
    if (saved.bits != suite.bits() || saved.backend != field.backend) {
      console.warning(source + " was measured at " + std::to_string(saved.bits) + " bits on the backend " +
                      Json(saved.backend).dump() + ", and this is " + std::to_string(suite.bits()) + " bits on " +
                      field.backend);
    }
    return saved.model;
  } catch (const std::system_error& error) {
    throw UsageError(std::string(error.what()) + " (--costs takes count, backend, measure or a file)");
  }
}

}  // namespace

runtime::Options resolve_options(const runtime::Suite& suite, const SchemeArguments& arguments,
                                 const std::string& default_costs, Console& console) {
  if (arguments.level() != validation::full && !suite.scheme().has_levels)
    throw UsageError(suite.scheme().name + " takes no --validate but full");
  runtime::Options choice = arguments.choice;
  choice.progress = console.progress();
  // A step of a smaller set is over too soon to share, and few of a step's points can run at once.
  constexpr std::size_t large_bits = 2000;
  constexpr unsigned useful_threads = 4;
  const unsigned cores = std::clamp(std::thread::hardware_concurrency(), 1U, useful_threads);
  choice.threads = arguments.chain_threads.value_or(suite.bits() >= large_bits ? cores : 1);
  if (arguments.plan) choice.plan = runtime::load_plan(*arguments.plan, suite);
  choice.costs = find_costs(suite, choice.backend, arguments.costs.value_or(default_costs), console);
  return choice;
}

runtime::Exchange start_exchange(const runtime::Suite& suite, const SchemeArguments& arguments, Console& console) {
  runtime::Exchange exchange(suite, resolve_options(suite, arguments, "backend", console));
  console.security(exchange.security());
  return exchange;
}

void require_fitting(const PakeArguments& arguments, const runtime::SchemeInfo& scheme) {
  if (arguments.password_file && !scheme.takes_password) {
    throw UsageError("--password-file is for the PAKEs, and the scheme here is " + scheme.name);
  }
  if (arguments.counter && !scheme.precomputes) {
    std::string names;
    for (const runtime::SchemeInfo& each : runtime::schemes()) {
      if (each.precomputes) names += (names.empty() ? "" : " and ") + each.name;
    }
    throw UsageError("--counter is for " + names + ", and the scheme here is " + scheme.name);
  }
}

}  // namespace isowalk::tool
