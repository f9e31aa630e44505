#include <iomanip>
#include <sstream>

#include <isowalk/paramgen/check.hpp>
#include <isowalk/paramgen/generate.hpp>
#include <isowalk/paramgen/header.hpp>
#include <isowalk/paramgen/json.hpp>
#include <isowalk/params/fingerprint.hpp>

#include "catalog.hpp"
#include "commands.hpp"
#include "csidh.hpp"
#include "exit.hpp"
#include "output.hpp"
#include "start.hpp"
#include "text.hpp"

namespace isowalk::tool {
namespace {

std::string status_of(const ParameterSet& set) { return tool::status_of(set, default_scheme(set)); }

Json overview(const ParameterSet& set) {
  return {{"name", set.name},
          {"scheme", name(default_scheme(set))},
          {"bits", set.p.bit_length()},
          {"key_bytes", set.public_key_size()},
          {"strength", mask_strength(set)},
          {"security", status_of(set)}};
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
  if (arguments.lambda) options.name = "msidh-lambda" + std::to_string(*arguments.lambda);
  if (arguments.name) options.name = *arguments.name;
  try {
    (void)Json(options.name).dump();  // Fail now, not when the finished set is written.
  } catch (const Json::type_error&) {
    throw UsageError("--name is not UTF-8");
  }
  if (arguments.seed) {
    options.seed = parse_hex(*arguments.seed, "--seed");
    if (options.seed.empty()) throw UsageError("--seed is empty");
  }
  return options;
}

ParameterSet generate(const GenerateArguments& arguments, const paramgen::Options& options) {
  if (arguments.from) return paramgen::walk_on(find_set(*arguments.from), options);
  if (arguments.lambda) return paramgen::generate(*arguments.lambda, options);
  if (arguments.factors_per_side)
    return paramgen::generate(paramgen::deal_primes(*arguments.factors_per_side), options);
  if (!arguments.alice || !arguments.bob) {
    throw UsageError("params generate needs --lambda, --factors-per-side, --alice with --bob, or --from");
  }
  return paramgen::generate({parse_factors(*arguments.alice, "--alice"), parse_factors(*arguments.bob, "--bob")},
                            options);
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
  for (const ParameterSet& set : built_in_sets()) {
    rows.push_back(overview(set));
    const bool masked = default_scheme(set) == Scheme::msidh;
    line(set.name, set.p.bit_length(), set.public_key_size(), masked ? std::to_string(mask_strength(set)) : "-",
         rows.back()["security"].get<std::string>());
  }
  const Json csidh = csidh_overview();
  line(params::Csidh512::name, csidh["bits"].dump(), csidh["key_bytes"].dump(), "-",
       csidh["security"].get<std::string>());
  console.result({{"sets", rows}, {"baselines", Json::array({csidh})}}, text.str());
  return exit_success;
}

int run_params_show(const std::string& params, Console& console) {
  const ParameterSet set = find_set(params);
  console.security(status_of(set));
  std::ostringstream text;
  text << "name: " << set.name << "\ndefault scheme: " << name(default_scheme(set)) << "\nbits: " << set.p.bit_length()
       << "\npublic key: " << set.public_key_size() << " bytes\nmask strength: " << mask_strength(set)
       << "\nalice's degree: " << factors_text(set.alice.factors) << "\nbob's degree: " << factors_text(set.bob.factors)
       << "\ncofactor: " << set.cofactor << "\np: " << set.p.hex() << "\nA: " << set.curve_a[0].hex() << " + "
       << set.curve_a[1].hex() << " i\nfingerprint: " << to_hex(fingerprint(set)) << '\n';
  console.result(to_json(set), text.str());
  return exit_success;
}

int run_params_check(const std::string& params, Console& console) {
  try {
    const ParameterSet set = find_set(params);
    const paramgen::Report report = paramgen::check(set, console.progress());
    console.security(status_of(set));
    for (const std::string& warning : report.warnings) console.warning(warning);

    const std::string reach = describe(report.searched);
    const std::string search = report.conjugate_degree ? "found at degree " + std::to_string(*report.conjugate_degree)
                                                       : "not found among " + reach;
    console.result({{"valid", true},
                    {"name", set.name},
                    {"strength", report.strength},
                    {"conjugate_degree", report.conjugate_degree ? Json(*report.conjugate_degree) : Json()},
                    {"searched", reach},
                    {"warnings", report.warnings}},
                   set.name + " is valid.\nmask strength: " + std::to_string(report.strength) +
                       "\nsearch for the Frobenius conjugate: " + search + "\n");
    return exit_success;
  } catch (const Refusal& refusal) {
    console.error(refusal.what(), {{"valid", false}});
    return exit_refused;
  }
}

int run_params_generate(const GenerateArguments& arguments, Console& console) {
  const paramgen::Options options = generation_options(arguments, console);
  require_writable(arguments.out, arguments.force);
  if (options.start != paramgen::Start::random) {
    console.warning("--start " + arguments.start +
                    " is a curve over Fp, from which M-SIDH is broken in polynomial time");
  } else if (arguments.seed) {
    console.warning("the file records the seed, so the walk is public");
  }

  const ParameterSet set = generate(arguments, options);
  write_files({{arguments.out, format_parameters(set)}}, arguments.force);
  console.security(status_of(set));
  console.result(overview(set), "Wrote " + arguments.out + ": " + set.name + ", " + std::to_string(set.p.bit_length()) +
                                    " bits, mask strength " + std::to_string(mask_strength(set)) + ".\n");
  return exit_success;
}

int run_params_header(const HeaderArguments& arguments, Console& console) {
  require_writable(arguments.out, arguments.force);
  const ParameterSet set = find_set(arguments.params);
  const std::string type = arguments.type.value_or(paramgen::default_type_name(set.name));
  write_files({{arguments.out, paramgen::header(set, type, console.progress())}}, arguments.force);
  console.security(status_of(set));
  console.result({{"type", type}}, "Wrote " + arguments.out + ", which defines " + type + ".\n");
  return exit_success;
}

}  // namespace isowalk::tool
