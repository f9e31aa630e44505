// The command line.
#include <csignal>
#include <functional>

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "exit.hpp"
#include "policies.hpp"
#include "text.hpp"

namespace isowalk::tool {
namespace {

using Action = std::function<int(Console&)>;

/// Reads a count as every other integer is read, where CLI11 would take a leading zero for octal.
CLI::Validator count(std::size_t least, std::size_t most) {
  const std::string range = std::to_string(least) + " to " + std::to_string(most);
  return {[=](std::string& text) -> std::string {
            const Natural value = parse_integer(text, "'" + text + "'");
            text = value.hex();
            return value < Natural(least) || value > Natural(most) ? "must be from " + range : "";
          },
          range};
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "isowalk " ISOWALK_VERSION);
    app_.require_subcommand(1);
    app_.add_flag("--json", json_help);
    add_exchange();
    add_keygen();
    add_derive();
    CLI::App* params =
        app_.add_subcommand("params", "List, show, check and make parameter sets")->require_subcommand(1);
    params->add_flag("--json", json_help);
    add_params_readers(*params);
    add_params_generate(*params);
    add_params_header(*params);
  }

  int run(int argc, char** argv) {
    Console console(std::find(argv, argv + argc, std::string_view("--json")) != argv + argc);
    try {
      app_.parse(argc, argv);
      return action_(console);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      console.error(std::string(error.what()) + " (see --help)");
    } catch (const Refusal& refusal) {
      console.error(refusal.what());
      return exit_refused;
    } catch (const std::exception& error) {
      console.error(error.what());
    }
    return exit_usage;
  }

 private:
  static constexpr const char* json_help = "Print one JSON object";
  static constexpr const char* params_help = "A built-in set or a parameter file";

  CLI::App* add_command(CLI::App& parent, const std::string& name, const std::string& help, const Action& action) {
    CLI::App* command = parent.add_subcommand(name, help);
    command->add_flag("--json", json_help);
    command->callback([this, action] { action_ = action; });
    return command;
  }

  static void add_scheme_options(CLI::App& command, SchemeArguments& arguments, bool params_required) {
    command.add_option("--params", arguments.params, params_help)->required(params_required);
    command.add_option("--scheme", arguments.scheme, "sidh (broken) where each degree is a prime power, else msidh")
        ->check(CLI::IsMember({"sidh", "msidh"}));
    command.add_option("--backend", arguments.choice.backend, "Field arithmetic")
        ->capture_default_str()
        ->check(CLI::IsMember({"auto", "generic", "adx", "avx2", "neon"}));
    command.add_option("--strategy", arguments.choice.strategy, "Traversal of the chain")
        ->capture_default_str()
        ->check(CLI::IsMember(NamedStrategy::all()));
    command.add_option("--formula", arguments.choice.formula, "For odd degrees above 3")
        ->capture_default_str()
        ->check(CLI::IsMember(NamedFormula::all()));
  }

  static void add_validate(CLI::App& command, std::string& level) {
    command.add_option("--validate", level, "Checks on the peer's key")
        ->capture_default_str()
        ->check(CLI::IsMember({"full", "none"}));
  }

  static CLI::Option* add_role(CLI::App& command, std::string& role) {
    return command.add_option("--role", role, "Whose secret it is")->check(CLI::IsMember({"alice", "bob"}));
  }

  static void add_output(CLI::App& command, OutputArguments& arguments) {
    command.add_option("--out", arguments.out, "The file to write")->required();
    command.add_flag("--force", arguments.force, "Replace the file if it exists");
  }

  void add_exchange() {
    CLI::App* command = add_command(app_, "exchange", "Run both sides of a key exchange, with timings",
                                    [this](Console& console) { return run_exchange(exchange_, console); });
    add_scheme_options(*command, exchange_, true);
    add_validate(*command, exchange_.validate);
    command->add_option("--rounds", exchange_.rounds, "Exchanges to take the median of")
        ->transform(count(1, 1'000'000));
    command->add_option("--threads", exchange_.threads, "The most threads to use")->transform(count(1, 1024));
  }

  void add_keygen() {
    CLI::App* command = add_command(app_, "keygen", "Make a key pair",
                                    [this](Console& console) { return run_keygen(keygen_, console); });
    add_scheme_options(*command, keygen_, true);
    add_role(*command, keygen_.role)->required();
    command->add_option("--out", keygen_.out, "Write NAME.key and NAME.pub, never replacing either")->type_name("NAME");
    command->add_option("--secret", keygen_.secret, "Use this secret, to reproduce a vector")->type_name("N");
    command->add_option("--mask", keygen_.mask, "Use this M-SIDH mask, to reproduce a vector")->type_name("N");
  }

  void add_derive() {
    CLI::App* command = add_command(app_, "derive", "Compute the shared value from a secret and the peer's key",
                                    [this](Console& console) { return run_derive(derive_, console); });
    add_scheme_options(*command, derive_, false);
    add_role(*command, derive_.role);
    add_validate(*command, derive_.validate);
    auto* key = command->add_option("--key", derive_.key, "The NAME.key that keygen wrote")->type_name("FILE");
    command->add_option("--secret", derive_.secret, "Use this secret, to reproduce a vector")
        ->type_name("N")
        ->excludes(key);
    command->add_option("--peer-key", derive_.peer_key, "Hex, or @FILE with hex or the peer's NAME.pub")->required();
  }

  void add_params_readers(CLI::App& params) {
    add_command(params, "list", "List the built-in sets", run_params_list);
    add_command(params, "show", "Describe a set; with --json, print its file",
                [this](Console& console) { return run_params_show(set_, console); })
        ->add_option("params", set_, params_help)
        ->required();
    add_command(params, "check", "Check a set thoroughly",
                [this](Console& console) { return run_params_check(set_, console); })
        ->add_option("params", set_, params_help)
        ->required();
  }

  void add_params_generate(CLI::App& params) {
    CLI::App* command = add_command(params, "generate", "Make a parameter set",
                                    [this](Console& console) { return run_params_generate(generate_, console); });
    auto* lambda = command->add_option("--lambda", generate_.lambda, "M-SIDH with this mask strength, in bits")
                       ->transform(count(0, 1'000'000));
    auto* per_side = command->add_option("--factors-per-side", generate_.factors_per_side, "M-SIDH with this t")
                         ->transform(count(0, 1'000'000))
                         ->excludes(lambda);
    auto* alice = command->add_option("--alice", generate_.alice, "Alice's even degree, such as 2^216 or 2^2,5,11")
                      ->excludes(lambda, per_side);
    command->add_option("--bob", generate_.bob, "Bob's odd degree, such as 3^137 or 3,7,13")->needs(alice);
    command->add_option("--from", generate_.from, "Walk on from this set's curve")->excludes(lambda, per_side, alice);
    command->add_option("--start", generate_.start, "The curve: M-SIDH is broken from j1728 and a6")
        ->capture_default_str()
        ->check(CLI::IsMember({"random", "j1728", "a6"}));
    command->add_option("--seed", generate_.seed, "Make the result repeat, and the walk public")->type_name("HEX");
    command->add_option("--name", generate_.name, "The set's name");
    add_output(*command, generate_);
  }

  void add_params_header(CLI::App& params) {
    CLI::App* command = add_command(params, "header", "Write a header that makes a set a compile-time type",
                                    [this](Console& console) { return run_params_header(header_, console); });
    command->add_option("params", header_.params, params_help)->required();
    command->add_option("--type", header_.type, "The type's name, such as app::MySet");
    add_output(*command, header_);
  }

  CLI::App app_{"Supersingular-isogeny cryptography for research. Most of its schemes are broken.", "isowalk"};
  Action action_;
  ExchangeArguments exchange_;
  KeygenArguments keygen_;
  DeriveArguments derive_;
  GenerateArguments generate_;
  HeaderArguments header_;
  std::string set_;
};

}  // namespace
}  // namespace isowalk::tool

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file-size limit then fails a write, as a full disk does.
  return isowalk::tool::CommandLine().run(argc, argv);
}
