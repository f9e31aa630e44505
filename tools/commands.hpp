// The commands, with their arguments as typed. Each returns its exit status or throws.
#pragma once

#include <optional>
#include <string>

#include "console.hpp"
#include "engine.hpp"

namespace isowalk::tool {

struct SchemeArguments {
  std::string params;
  std::string scheme;
  EngineChoice choice;
  std::string validate = "full";
};

struct ExchangeArguments : SchemeArguments {
  std::size_t rounds = 1;
  std::size_t threads = 1;
};

struct KeygenArguments : SchemeArguments {
  std::string role;
  std::optional<std::string> secret;
  std::optional<std::string> mask;
  std::optional<std::string> out;
};

struct DeriveArguments : SchemeArguments {
  std::string role;
  std::optional<std::string> secret;
  std::optional<std::string> key;
  std::string peer_key;
};

struct OutputArguments {
  std::string out;
  bool force = false;
};

struct GenerateArguments : OutputArguments {
  std::optional<std::size_t> lambda;
  std::optional<std::size_t> factors_per_side;
  std::optional<std::string> alice;
  std::optional<std::string> bob;
  std::optional<std::string> from;
  std::string start = "random";
  std::optional<std::string> seed;
  std::optional<std::string> name;
};

struct HeaderArguments : OutputArguments {
  std::string params;
  std::optional<std::string> type;
};

int run_exchange(const ExchangeArguments& arguments, Console& console);
int run_keygen(const KeygenArguments& arguments, Console& console);
int run_derive(const DeriveArguments& arguments, Console& console);
int run_params_list(Console& console);
int run_params_show(const std::string& params, Console& console);
int run_params_check(const std::string& params, Console& console);
int run_params_generate(const GenerateArguments& arguments, Console& console);
int run_params_header(const HeaderArguments& arguments, Console& console);

/// Builds the engine with progress on the console, and shows the scheme's security status.
std::unique_ptr<Engine> start_engine(const ParameterSet& set, Scheme scheme, EngineChoice choice, Console& console);

}  // namespace isowalk::tool
