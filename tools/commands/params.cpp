#include <iomanip>
#include <sstream>

#include "arguments/inputs.hpp"

namespace isowalk::tool {
namespace {

using runtime::find_set;
using runtime::set_status;
using runtime::set_strength;

Json overview(const ParameterSet& set) {
  return {{"name", set.name},
          {"scheme", runtime::Suite(set).scheme().name},
          {"bits", set.p.bit_length()},
          {"key_bytes", set.public_key_size()},
          {"strength", set_strength(set)},
          {"security", set_status(set)}};
}

/// Of a set that is no ParameterSet.
Json overview(const runtime::Suite& suite) {
  return {{"name", suite.set_name()},
          {"scheme", suite.scheme().name},
          {"bits", suite.bits()},
          {"key_bytes", suite.public_key_size()},
          {"security", suite.security()}};
}

/// The built-in sets that are no ParameterSets, each with its default scheme.
std::vector<runtime::Suite> suites_with_own_sets() {
  std::vector<runtime::Suite> suites;
  for (const runtime::SchemeInfo& scheme : runtime::schemes()) {
    for (const std::string& name : scheme.sets) {
      if (const runtime::Suite suite(name); suite.scheme().name == scheme.name) suites.push_back(suite);
    }
  }
  return suites;
}

/// Only M-SIDH's security rests on it.
std::string strength_label(const ParameterSet& set) {
  return runtime::Suite(set).masks_per_secret() == 2 ? "mask strength if used for M-SIDH" : "mask strength";
}

std::string factors_text(std::span<const Factor> factors) {
  std::string text;
  for (const auto [prime, exponent] : factors) {
    text += (text.empty() ? "" : " * ") + std::to_string(prime) + (exponent == 1 ? "" : "^" + std::to_string(exponent));
  }
  return text;
}

paramgen::Options generation_options(const GenerateArguments& arguments, Console& console) {
  paramgen::Options options{.progress = console.progress()};
  if (arguments.start != "random")
    options.start = arguments.start == "a6" ? paramgen::Start::a6 : paramgen::Start::j1728;
  if (!arguments.scheme.empty()) options.scheme = runtime::find_exchange(arguments.scheme);
  if (arguments.lambda)
    options.name = (options.scheme ? arguments.scheme : "msidh") + "-lambda" + std::to_string(*arguments.lambda);
  if (arguments.name) options.name = *arguments.name;
  try {
    (void)Json(options.name).dump();  // Fail now, not when the finished set is written.
  } catch (const Json::type_error&) {
    throw UsageError("--name is not UTF-8");
  }
  if (arguments.seed) {
    options.seed = runtime::parse_hex(*arguments.seed, "--seed");
    if (options.seed.empty()) throw UsageError("--seed is empty");
  }
  options.cofactor = arguments.cofactor;
  if (arguments.prime) options.prime = runtime::parse_integer(*arguments.prime, "--prime");
  if (arguments.curve) options.curve = runtime::parse_element(*arguments.curve, "--curve");
  return options;
}

ParameterSet generate(const GenerateArguments& arguments, const paramgen::Options& options) {
  if (arguments.from) return runtime::walk_on_from(find_set(*arguments.from), options);
  if (arguments.lambda) return runtime::generate_set(*arguments.lambda, options);
  if (arguments.factors_per_side)
    return runtime::generate_set(runtime::dealt_degrees(*arguments.factors_per_side), options);
  if (!arguments.alice || !arguments.bob) {
    throw UsageError("params generate needs --lambda, --factors-per-side, --alice with --bob, or --from");
  }
  return runtime::generate_set(
      {runtime::parse_factors(*arguments.alice, "--alice"), runtime::parse_factors(*arguments.bob, "--bob")}, options);
}

}  // namespace

int run_params_list(Console& console) {
  Json rows = Json::array();
  std::ostringstream text;
  const auto line = [&](const auto& name, const auto& bits, const auto& key, const auto& strength, const auto& status) {
    text << std::left << std::setw(12) << name << std::right << std::setw(6) << bits << std::setw(11) << key
         << std::setw(15) << strength << "  " << status << '\n';
  };
  line("name", "bits", "key bytes", "mask strength", "security");
  for (const ParameterSet& set : runtime::built_in_sets()) {
    rows.push_back(overview(set));
    const bool masked = runtime::Suite(set).masks_per_secret() == 1;
    line(set.name, set.p.bit_length(), set.public_key_size(), masked ? std::to_string(set_strength(set)) : "-",
         rows.back()["security"].get<std::string>());
  }
  Json baselines = Json::array();
  for (const runtime::Suite& suite : suites_with_own_sets()) {
    (suite.scheme().is_baseline ? baselines : rows).push_back(overview(suite));
    line(suite.set_name(), suite.bits(), suite.public_key_size(), "-", suite.security());
  }
  console.result({{"sets", rows}, {"baselines", baselines}}, text.str());
  return exit_success;
}

int run_params_show(const std::string& params, Console& console) {
  const runtime::Suite suite(params);
  console.security(suite.security());
  if (!suite.has_set()) {
    console.result(overview(suite));
    return exit_success;
  }
  const ParameterSet& set = suite.set();
  std::ostringstream text;
  text << "name: " << set.name << "\ndefault scheme: " << suite.scheme().name << "\nbits: " << set.p.bit_length()
       << "\npublic key: " << set.public_key_size() << " bytes\n"
       << strength_label(set) << ": " << set_strength(set) << "\nalice's degree: " << factors_text(set.alice.factors)
       << "\nbob's degree: " << factors_text(set.bob.factors) << "\ncofactor: " << set.cofactor
       << "\np: " << set.p.hex() << "\nA: " << set.curve_a[0].hex() << " + " << set.curve_a[1].hex()
       << " i\nfingerprint: " << runtime::to_hex(runtime::set_fingerprint(set)) << '\n';
  console.result(Json::parse(runtime::format_set(set)), text.str());
  return exit_success;
}

int run_params_check(const std::string& params, const std::string& scheme, Console& console) {
  try {
    ParameterSet set = find_set(params);
    if (!scheme.empty()) set.default_scheme = runtime::find_exchange(scheme);
    const paramgen::Report report = runtime::check_set(set, console.progress());
    console.security(set_status(set));
    for (const std::string& warning : report.warnings) console.warning(warning);

    const std::string reach = describe(report.searched);
    const std::string search = report.conjugate_degree ? "found at degree " + std::to_string(*report.conjugate_degree)
                                                       : "not found among " + reach;
    console.result({{"valid", true},
                    {"name", set.name},
                    {"security", set_status(set)},
                    {"strength", report.strength},
                    {"conjugate_degree", report.conjugate_degree ? Json(*report.conjugate_degree) : Json()},
                    {"searched", reach},
                    {"warnings", report.warnings}},
                   set.name + " is valid.\n" + strength_label(set) + ": " + std::to_string(report.strength) +
                       "\nsearch for the Frobenius conjugate: " + search + "\n");
    return exit_success;
  } catch (const Refusal& refusal) {
    console.error(refusal.what(), {{"valid", false}});
    return exit_refused;
  }
}

int run_params_generate(const GenerateArguments& arguments, Console& console) {
  const paramgen::Options options = generation_options(arguments, console);
  runtime::require_writable(arguments.out, arguments.force);
  if (options.start != paramgen::Start::random) {
    console.warning("--start " + arguments.start +
                    " is a curve over Fp, from which M-SIDH is broken in polynomial time");
  } else if (arguments.seed && !arguments.curve) {
    console.warning("the file records the seed, so the walk is public");
  }

  const ParameterSet set = generate(arguments, options);
  runtime::write_files({{arguments.out, runtime::format_set(set)}}, arguments.force);
  console.security(set_status(set));
  console.result(overview(set), "Wrote " + arguments.out + ": " + set.name + ", " + std::to_string(set.p.bit_length()) +
                                    " bits, " + strength_label(set) + " " + std::to_string(set_strength(set)) + ".\n");
  return exit_success;
}

int run_params_header(const HeaderArguments& arguments, Console& console) {
  require_apart_from_set(arguments.out, arguments.params);
  runtime::require_writable(arguments.out, arguments.force);
  const ParameterSet set = find_set(arguments.params);
  const std::string type = arguments.type.value_or(runtime::set_type_name(set));
  runtime::write_files({{arguments.out, runtime::set_header(set, type, console.progress())}}, arguments.force);
  console.security(set_status(set));
  console.result({{"type", type}}, "Wrote " + arguments.out + ", which defines " + type + ".\n");
  return exit_success;
}

}  // namespace isowalk::tool
