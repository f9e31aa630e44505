#include "planning.hpp"

#include <isowalk/lab/costs.hpp>

#include "backends.hpp"

namespace isowalk::tool {
namespace {

/// Empty for the backend's own, which an engine takes from its field.
std::optional<CostModel> find_costs(const ParameterSet& set, const std::string& backend, const std::string& source,
                                    Console& console) {
  if (source == "backend") return std::nullopt;
  if (source == "count") return lab::operation_count;
  const FieldFacts field = probe_field(set, backend, source == "measure");
  if (source == "measure") return field.costs;
  try {
    const lab::SavedCosts saved = detail::parse_file(source, lab::parse_costs);
    if (saved.bits != set.p.bit_length() || saved.backend != field.backend) {
      console.warning(source + " was measured at " + std::to_string(saved.bits) + " bits on the backend " +
                      Json(saved.backend).dump() + ", and this is " + std::to_string(set.p.bit_length()) + " bits on " +
                      field.backend);
    }
    return saved.model;
  } catch (const std::system_error& error) {
    throw UsageError(std::string(error.what()) + " (--costs takes count, backend, measure or a file)");
  }
}

}  // namespace

FieldFacts probe_field(const ParameterSet& set, const std::string& backend, bool measure) {
  using Prime = RuntimeModulus<max_prime_bits>;
  FieldFacts facts{};
  Backends::with(backend, [&]<class B>(B /*backend*/) {
    const Fp2Field<Prime, B> field{Prime(set.p)};
    facts = {std::string(field.backend_name()), measure ? lab::measure_costs(field) : field.costs(),
             field.base().arithmetic().max_products()};
  });
  return facts;
}

EngineChoice resolve_choice(const ParameterSet& set, const SchemeArguments& arguments, const std::string& default_costs,
                            Console& console) {
  EngineChoice choice = arguments.choice;
  choice.progress = console.progress();
  // A step of a smaller set is over too soon to share, and few of a step's points can run at once.
  constexpr std::size_t large_bits = 2000;
  constexpr unsigned useful_threads = 4;
  const unsigned cores = std::clamp(std::thread::hardware_concurrency(), 1U, useful_threads);
  choice.threads = arguments.chain_threads.value_or(set.p.bit_length() >= large_bits ? cores : 1);
  if (arguments.plan) {
    choice.plan.emplace(imported_name, detail::parse_file(*arguments.plan, [&](const std::string& text) {
                          return lab::parse_plan(text, set);
                        }));
  }
  choice.costs = find_costs(set, choice.backend, arguments.costs.value_or(default_costs), console);
  return choice;
}

}  // namespace isowalk::tool
