#include <algorithm>
#include <chrono>
#include <iomanip>
#include <map>
#include <sstream>

#include "catalog.hpp"
#include "commands.hpp"
#include "exit.hpp"

namespace isowalk::tool {
namespace {

/// The times of each phase, in the order in which the phases first ran.
class Timings {
 public:
  template <std::invocable Work>
  auto measure(const std::string& phase, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    if (!samples_.contains(phase)) phases_.push_back(phase);
    samples_[phase].push_back(seconds.count());
    return result;
  }

  [[nodiscard]] Json medians() {
    Json object;
    for (const std::string& phase : phases_) {
      std::vector<double>& samples = samples_[phase];
      std::ranges::sort(samples);
      object[phase] = (samples[samples.size() / 2] + samples[(samples.size() - 1) / 2]) / 2;
    }
    return object;
  }

 private:
  std::vector<std::string> phases_;
  std::map<std::string, std::vector<double>> samples_;
};

struct Party {
  Scalar secret;
  Bytes public_key;
};

bool exchange_once(const Engine& engine, const std::string& level, const std::string& round, Timings& timings,
                   Console& console) {
  const auto phase = [&](const std::string& step, Role role, const auto& work) {
    console.stage(round + step + " " + std::string(name(role)));
    return timings.measure(step + "_" + std::string(name(role)), work);
  };
  const auto keygen = [&](Role role) {
    return phase("keygen", role, [&] {
      const Scalar secret = engine.secret(role);
      return Party{secret, engine.public_key(role, secret)};
    });
  };
  const auto derive = [&](Role role, const Party& own, const Party& peer) {
    return phase("derive", role, [&] { return engine.derive(role, own.secret, peer.public_key, level).value(); });
  };
  const Party a = keygen(alice);
  const Party b = keygen(bob);
  const SharedSecret at_alice = derive(alice, a, b);
  return at_alice == derive(bob, b, a);
}

std::string summary(const Json& report) {
  std::ostringstream text;
  const auto field = [&](const char* key) { return report[key].get<std::string>(); };
  text << field("scheme") << " over " << field("params") << " (" << report["bits"] << " bits), backend "
       << field("backend") << ", strategy " << field("strategy") << ", formula " << field("formula") << ", validation "
       << field("validate") << "\n";
  for (const auto& [phase, seconds] : report["seconds"].items()) {
    text << "  " << std::left << std::setw(14) << phase << std::right << std::fixed << std::setprecision(3)
         << std::setw(12) << 1000 * seconds.get<double>() << " ms\n";
  }
  if (report["rounds"] > 1) text << "Medians of " << report["rounds"] << " rounds. ";
  text << (report["agreed"] == true ? "Both parties agreed.\n" : "The parties DISAGREED.\n");
  return text.str();
}

}  // namespace

std::unique_ptr<Engine> start_engine(const ParameterSet& set, Scheme scheme, EngineChoice choice, Console& console) {
  choice.progress = console.progress();
  auto engine = make_engine(set, scheme, choice);
  console.security(engine->security());
  return engine;
}

int run_exchange(const ExchangeArguments& arguments, Console& console) {
  const ParameterSet set = find_set(arguments.params);
  const Scheme scheme = find_scheme(arguments.scheme, set);
  const auto engine = start_engine(set, scheme, arguments.choice, console);
  if (arguments.threads > 1) console.warning("an exchange runs on one thread");
  if (arguments.validate == "full") {
    for (const Role role : {alice, bob}) {
      console.progress()("preparing", role == alice ? 0 : 0.5);
      engine->precompute(role);
    }
  }

  Timings timings;
  bool agreed = true;
  for (std::size_t round = 1; round <= arguments.rounds; ++round) {
    const std::string label = arguments.rounds == 1
                                  ? ""
                                  : "round " + std::to_string(round) + " of " + std::to_string(arguments.rounds) + ", ";
    agreed &=
        timings.measure("total", [&] { return exchange_once(*engine, arguments.validate, label, timings, console); });
  }

  const Json report{{"params", set.name},
                    {"bits", set.p.bit_length()},
                    {"scheme", name(scheme)},
                    {"backend", engine->backend()},
                    {"strategy", arguments.choice.strategy},
                    {"formula", arguments.choice.formula},
                    {"validate", arguments.validate},
                    {"rounds", arguments.rounds},
                    {"threads", 1},
                    {"agreed", agreed},
                    {"seconds", timings.medians()},
                    {"security", engine->security()}};
  console.result(report, summary(report));
  return agreed ? exit_success : exit_refused;
}

}  // namespace isowalk::tool
