// The options that several commands share.
#pragma once

#include <CLI/CLI.hpp>

#include "commands/commands.hpp"

namespace isowalk::tool {

inline constexpr const char* params_help = "A built-in set or a parameter file";

/// Reads a count as every other integer is read, where CLI11 would take a leading zero for octal.
inline CLI::Validator count(std::size_t least, std::size_t most) {
  const std::string range = std::to_string(least) + " to " + std::to_string(most);
  return {[=](std::string& text) -> std::string {
            const Natural value = runtime::parse_integer(text, "'" + text + "'");
            text = value.hex();
            return value < Natural(least) || value > Natural(most) ? "must be from " + range : "";
          },
          range};
}

/// For a command's help: each scheme with this purpose, and what is known against it.
inline std::string schemes_with_status(runtime::Purpose purpose) {
  std::string text;
  for (const runtime::SchemeInfo& scheme : runtime::schemes()) {
    if (scheme.purpose == purpose) text += (text.empty() ? "" : ", ") + scheme.name + " (" + scheme.status + ")";
  }
  return text;
}

template <std::predicate<const runtime::SchemeInfo&> Fits>
void add_scheme_if(CLI::App& command, std::string& chosen, const Fits& fits) {
  std::vector<std::string> schemes;
  for (const runtime::SchemeInfo& scheme : runtime::schemes()) {
    if (fits(scheme)) schemes.push_back(scheme.name);
  }
  command.add_option("--scheme", chosen, "Most are broken. Default: the set's own")->check(CLI::IsMember(schemes));
}

inline void add_scheme(CLI::App& command, std::string& chosen, std::optional<runtime::Purpose> purpose = {}) {
  add_scheme_if(command, chosen, [&](const runtime::SchemeInfo& each) { return !purpose || each.purpose == purpose; });
}

inline void add_two_role_scheme(CLI::App& command, std::string& chosen) {
  add_scheme_if(command, chosen, std::mem_fn(&runtime::SchemeInfo::takes_role));
}

inline void add_field_options(CLI::App& command, SchemeArguments& arguments, bool params_required) {
  command.add_option("--params", arguments.params, params_help)->required(params_required);
  command.add_option("--backend", arguments.choice.backend, "Field arithmetic")
      ->capture_default_str()
      ->check(CLI::IsMember(runtime::known_backends()));
}

inline CLI::Option* add_planning_options(CLI::App& command, SchemeArguments& arguments,
                                         const std::string& default_costs) {
  command
      .add_option("--costs", arguments.costs,
                  "What to plan for: count, backend, measure, or a file from `isowalk costs`")
      ->default_str(default_costs);
  return command.add_option("--plan", arguments.plan, "Use a plan that `isowalk plan` exported")->type_name("FILE");
}

inline void add_engine_options(CLI::App& command, SchemeArguments& arguments, bool params_required) {
  add_field_options(command, arguments, params_required);
  CLI::Option* plan = add_planning_options(command, arguments, "backend");
  command.add_option("--strategy", arguments.choice.strategy, "Traversal of the chain")
      ->capture_default_str()
      ->check(CLI::IsMember(runtime::strategies()))
      ->excludes(plan);
  command.add_option("--formula", arguments.choice.formula, "For odd degrees above 3")
      ->capture_default_str()
      ->check(CLI::IsMember(runtime::formulas()));
}

inline void add_chain_threads(CLI::App& command, SchemeArguments& arguments) {
  arguments.chain_threads.reset();
  command
      .add_option("--threads", arguments.chain_threads,
                  "The most threads to use; default: up to 4 from 2000 bits, else 1")
      ->transform(count(1, 1024));
}

inline void add_validate(CLI::App& command, std::string& level) {
  command.add_option("--validate", level, "Checks on the peer's key; kernel leaks about the secret")
      ->capture_default_str()
      ->check(CLI::IsMember(runtime::validation_levels()));
}

inline void add_check_images(CLI::App& command, SchemeArguments& arguments) {
  command.add_flag("--check-images", arguments.choice.check_images,
                   "Check points before they are released, against fault attacks");
}

inline void add_pake_options(CLI::App& command, PakeArguments& arguments) {
  command.add_flag("--weak-password", arguments.choice.weak_password,
                   "Take any password, which an eavesdropper can guess offline");
  command.add_option("--password-file", arguments.password_file, "For the PAKEs: what `isowalk password` made")
      ->type_name("FILE");
  command.add_option("--counter", arguments.counter, "For the PAKEs that precompute: hashed with the password")
      ->transform(count(0, UINT64_MAX));
}

inline void add_allow_reuse(CLI::App& command, SchemeArguments& arguments) {
  command.add_flag("--allow-reuse", arguments.choice.allow_reuse,
                   "Let a secret serve any number of peer keys, from which it can be recovered");
}

inline void add_key_output(CLI::App& command, std::optional<std::string>& out) {
  command.add_option("--out", out, "Write NAME.key and NAME.pub, never replacing either")->type_name("NAME");
}

inline void add_role(CLI::App& command, std::optional<Role>& role,
                     const std::string& help = "For the two-role exchanges: whose key it is") {
  command
      .add_option_function<std::string>(
          "--role", [&role](const std::string& text) { role = role_named(text); }, help)
      ->check(CLI::IsMember(std::vector{std::string(name(alice)), std::string(name(bob))}));
}

inline void add_output(CLI::App& command, OutputArguments& arguments) {
  command.add_option("--out", arguments.out, "The file to write")->required();
  command.add_flag("--force", arguments.force, "Replace the file if it exists");
}

inline void add_csv(CLI::App& command, std::optional<std::string>& csv) {
  command.add_option("--csv", csv, "Append rows to this file, which other runs may share")->type_name("FILE");
}

}  // namespace isowalk::tool
