#include <chrono>
#include <iomanip>
#include <map>
#include <sstream>

#include "arguments/inputs.hpp"
#include "arguments/start.hpp"
#include "io/csv.hpp"
#include "io/password.hpp"

namespace isowalk::tool {
namespace {

/// The times of each phase, in the order in which the phases first ran.
class Timings {
 public:
  template <std::invocable Work>
  std::invoke_result_t<Work> measure(const std::string& phase, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    record(phase, seconds.count());
    return result;
  }

  void record(const std::string& phase, double seconds) {
    if (!samples_.contains(phase)) phases_.push_back(phase);
    samples_[phase].push_back(seconds);
  }

  [[nodiscard]] Json medians() {
    Json object;
    for (const std::string& phase : phases_) object[phase] = lab::median(samples_[phase]);
    return object;
  }

 private:
  std::vector<std::string> phases_;
  std::map<std::string, std::vector<double>> samples_;
};

/// One run of a scheme by both parties, who are called Alice and Bob even where it has no roles.
class Round {
 public:
  Round(const runtime::Exchange& exchange, const runtime::DeriveOptions& options, std::string label, Timings& timings,
        Console& console)
      : exchange_(exchange), options_(options), label_(std::move(label)), timings_(timings), console_(console) {}

  /// Whether they agreed. On a tiny set two honest keys may reach one curve, which PQDH and the PAKEs must refuse. The
  /// parties then draw again.
  bool run() {
    constexpr int most_draws = 100;
    for (int draw = 1;; ++draw) {
      try {
        return timings_.measure("total", [&] { return run_once(); });
      } catch (const Refusal& refusal) {
        if (refusal.cause() != Cause::reflected_key || draw == most_draws) throw;
      }
    }
  }

 private:
  [[nodiscard]] const runtime::SchemeInfo& scheme() const { return exchange_.suite().scheme(); }

  bool run_once() { return scheme().purpose == runtime::Purpose::encapsulation ? encapsulate() : exchange_keys(); }

  bool exchange_keys() {
    const std::array keys{keygen(alice), keygen(bob)};
    std::array options{options_, options_};
    for (std::size_t k = 0; k < 2; ++k) options[k].own_key = keys[k].public_key;

    std::array<std::optional<runtime::Precomputation>, 2> ready;
    for (const Role party : {alice, bob}) {
      const std::size_t k = role_index(party);
      if (scheme().precomputes)
        ready[k] = phase("precompute", party, [&] { return exchange_.precompute(keys[k].secret, options[k]); });
    }
    const auto derive = [&](Role party) {
      const std::size_t k = role_index(party);
      const Bytes& peer = keys[1 - k].public_key;
      return *phase("derive", party, [&] {
        return ready[k] ? exchange_.finish(*ready[k], peer, options_.level)
                        : exchange_.derive(keys[k].secret, peer, options[k]);
      });
    };
    const SharedSecret at_alice = derive(alice);
    return at_alice == derive(bob);
  }

  /// Alice encapsulates, and has no key of her own beforehand.
  bool encapsulate() {
    timings_.record("keygen_alice", 0);
    const runtime::Keys keys = keygen(bob);
    const auto sent = phase("derive", alice, [&] { return *exchange_.encapsulate(keys.public_key, options_.level); });
    return sent.shared ==
           phase("derive", bob, [&] { return *exchange_.decapsulate(keys.secret, sent.ciphertext, options_.level); });
  }

  runtime::Keys keygen(Role party) {
    return phase("keygen", party,
                 [&] { return exchange_.keygen(scheme().takes_role ? std::optional(party) : std::nullopt); });
  }

  template <std::invocable Work>
  std::invoke_result_t<Work> phase(const std::string& step, Role party, const Work& work) {
    console_.stage(label_ + step + " " + std::string(name(party)));
    return timings_.measure(step + "_" + std::string(name(party)), work);
  }

  const runtime::Exchange& exchange_;
  const runtime::DeriveOptions& options_;
  std::string label_;
  Timings& timings_;
  Console& console_;
};

std::string summary(const Json& report) {
  std::ostringstream text;
  const auto field = [&](const char* key) { return report[key].get<std::string>(); };
  text << field("scheme") << " over " << field("params") << " (" << report["bits"] << " bits), backend "
       << field("backend") << ", strategy " << field("strategy") << ", formula " << field("formula") << ", validation "
       << field("validate");
  text << (report["threads"] > 1 ? ", " + report["threads"].dump() + " threads\n" : "\n");
  for (const auto& [phase, seconds] : report["seconds"].items()) {
    text << "  " << std::left << std::setw(16) << phase << std::right << std::fixed << std::setprecision(3)
         << std::setw(10) << 1000 * seconds.get<double>() << " ms\n";
  }
  if (report["rounds"] > 1) text << "Medians of " << report["rounds"] << " rounds. ";
  text << (report["agreed"] == true ? "Both parties agreed.\n" : "The parties DISAGREED.\n");
  return text.str();
}

/// The columns are the same for every scheme, so that any runs can share a file.
Json csv_record(const Json& report) {
  Json record = report;
  for (const char* key : {"seconds", "security"}) record.erase(key);
  for (const char* phase :
       {"keygen_alice", "keygen_bob", "precompute_alice", "precompute_bob", "derive_alice", "derive_bob", "total"})
    record[phase] = report.contains("seconds") ? report["seconds"].value(phase, Json()) : Json();
  return record;
}

}  // namespace

int run_exchange(const ExchangeArguments& arguments, Console& console) {
  const runtime::Suite suite(arguments.params, arguments.scheme);
  const runtime::SchemeInfo& scheme = suite.scheme();
  if (scheme.purpose == runtime::Purpose::signature) throw UsageError("signature is no exchange: see `isowalk sign`");
  require_fitting(arguments, scheme);
  runtime::DeriveOptions options{.level = arguments.level(), .counter = arguments.counter};

  Json report{{"params", suite.set_name()},
              {"bits", suite.bits()},
              {"scheme", scheme.name},
              {"backend", nullptr},
              {"strategy", arguments.plan ? "imported" : arguments.choice.strategy},
              {"formula", arguments.choice.formula},
              {"costs", arguments.costs.value_or("backend")},
              {"validate", arguments.validate},
              {"check_images", arguments.choice.check_images},
              {"rounds", arguments.rounds},
              {"threads", nullptr},
              {"agreed", nullptr}};
  report.update(machine_record());
  if (arguments.csv) {
    require_apart(*arguments.csv, arguments);
    require_apart(*arguments.csv, "--password-file", arguments.password_file);
    require_appendable(*arguments.csv, csv_record(report));
  }
  if (scheme.takes_password)
    options.password = arguments.password_file ? read_password(arguments, console) : generate_password();
  const runtime::Exchange exchange = start_exchange(suite, arguments, console);
  if (options.level == validation::full || arguments.choice.check_images) exchange.prepare_validation();
  if (arguments.chain_threads > exchange.threads()) console.warning("this exchange runs on one thread");

  Timings timings;
  bool agreed = true;
  for (std::size_t round = 1; round <= arguments.rounds; ++round) {
    const std::string label = arguments.rounds == 1
                                  ? ""
                                  : "round " + std::to_string(round) + " of " + std::to_string(arguments.rounds) + ", ";
    agreed &= Round(exchange, options, label, timings, console).run();
  }

  report.update({{"backend", exchange.backend()},
                 {"threads", exchange.threads()},
                 {"agreed", agreed},
                 {"seconds", timings.medians()},
                 {"security", exchange.security()}});
  if (arguments.csv) append_csv(*arguments.csv, {csv_record(report)});
  console.result(report, summary(report));
  return agreed ? exit_success : exit_refused;
}

}  // namespace isowalk::tool
