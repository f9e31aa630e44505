#include <chrono>
#include <iomanip>
#include <map>
#include <sstream>

#include <isowalk/lab/timing.hpp>

#include "commands.hpp"
#include "csidh.hpp"
#include "csv.hpp"
#include "exit.hpp"
#include "machine.hpp"
#include "password.hpp"
#include "planning.hpp"
#include "start.hpp"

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
    record(phase, seconds.count());
    return result;
  }

  void record(const std::string& phase, double seconds) {
    if (!samples_.contains(phase)) phases_.push_back(phase);
    samples_[phase].push_back(seconds);
  }

  [[nodiscard]] Json medians() {
    Json object;
    for (const std::string& phase : phases_) object[phase] = detail::median(samples_[phase]);
    return object;
  }

 private:
  std::vector<std::string> phases_;
  std::map<std::string, std::vector<double>> samples_;
};

/// One run of a scheme by both parties, who are called Alice and Bob even where it has no roles. Each overload of `run`
/// returns whether they agreed.
class Round {
 public:
  Round(const ExchangeArguments& arguments, std::string label, Timings& timings, Console& console)
      : level_(arguments.level()),
        counter_(arguments.counter),
        label_(std::move(label)),
        timings_(timings),
        console_(console) {}

  bool run(const AnyExchange& exchange) {
    const auto a = phase("keygen", alice, [&] { return exchange.keygen<alice>(); });
    const auto b = phase("keygen", bob, [&] { return exchange.keygen<bob>(); });
    return agree([&] { return exchange.derive(a.secret, b.public_key, level_); },
                 [&] { return exchange.derive(b.secret, a.public_key, level_); });
  }

  bool run(const Pqdh<AnyExchange>& pqdh) {
    const auto a = phase("keygen", alice, [&] { return pqdh.keygen(); });
    const auto b = phase("keygen", bob, [&] { return pqdh.keygen(); });
    return agree([&] { return pqdh.derive(a.secret, b.public_key, level_); },
                 [&] { return pqdh.derive(b.secret, a.public_key, level_); });
  }

  bool run(const AnyCsidh& csidh) {
    const auto keygen = [&] {
      const CsidhSecretKey secret = Csidh<>::random_secret();
      return CsidhKeyPair{secret, csidh.public_key(secret)};
    };
    const auto a = phase("keygen", alice, keygen);
    const auto b = phase("keygen", bob, keygen);
    return agree([&] { return csidh.derive(a.secret, b.public_key); },
                 [&] { return csidh.derive(b.secret, a.public_key); });
  }

  template <class Variant>
  bool run(const Variant& pake, const Password& password) {
    const auto a = phase("keygen", alice, [&] { return pake.keygen(); });
    const auto b = phase("keygen", bob, [&] { return pake.keygen(); });
    if constexpr (Precomputes<Variant>) {
      const auto ready_a = phase("precompute", alice, [&] { return *pake.precompute(a, password, counter_, level_); });
      const auto ready_b = phase("precompute", bob, [&] { return *pake.precompute(b, password, counter_, level_); });
      return agree([&] { return pake.derive(ready_a, b.public_key, level_); },
                   [&] { return pake.derive(ready_b, a.public_key, level_); });
    } else {
      return agree([&] { return pake.derive(a, b.public_key, password, level_); },
                   [&] { return pake.derive(b, a.public_key, password, level_); });
    }
  }

  /// Alice encapsulates, and has no key of her own beforehand.
  bool run(const BasicSike<AnyExchange>& sike) {
    timings_.record("keygen_alice", 0);
    const auto b = phase("keygen", bob, [&] { return sike.keygen(); });
    const auto sent = phase("derive", alice, [&] { return *sike.encapsulate(b.public_key, SystemRandom(), level_); });
    return sent.shared == phase("derive", bob, [&] { return *sike.decapsulate(b.secret, sent.ciphertext, level_); });
  }

 private:
  template <std::invocable Work>
  std::invoke_result_t<Work> phase(const std::string& step, Role party, const Work& work) {
    console_.stage(label_ + step + " " + std::string(name(party)));
    return timings_.measure(step + "_" + std::string(name(party)), work);
  }

  template <std::invocable AtAlice, std::invocable AtBob>
  bool agree(const AtAlice& at_alice, const AtBob& at_bob) {
    const SharedSecret first = *phase("derive", alice, at_alice);
    return first == *phase("derive", bob, at_bob);
  }

  validation::Level level_;
  std::optional<std::uint64_t> counter_;
  std::string label_;
  Timings& timings_;
  Console& console_;
};

bool run_scheme(Round round, const SchemeInfo& info, const AnyExchange& exchange, const Password& password) {
  switch (info.family) {
    case Family::pqdh:
      return round.run(Pqdh(exchange));
    case Family::pake:
      return with_pake(info, exchange, [&](const auto& pake) { return round.run(pake, password); });
    case Family::sike:
      return round.run(BasicSike(exchange));
    default:
      return round.run(exchange);
  }
}

/// Both parties are here, so unless the user has a password to try, any will do.
Password password_for(const ExchangeArguments& arguments, Console& console) {
  if (arguments.password_file) return read_password(arguments.password_file, console);
  std::array<std::uint8_t, 16> bytes{};
  SystemRandom::fill(bytes);
  return Password(bytes);
}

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

/// What runs, once it is built.
struct Subject {
  std::string backend;
  std::size_t threads;
  std::string security;
  std::function<bool(Round)> run;
};

/// `build` comes after every check that could still refuse the command.
template <std::invocable Build>
int run_rounds(const ExchangeArguments& arguments, const std::string& set, std::size_t bits, std::string_view scheme,
               Console& console, const Build& build) {
  Json report{{"params", set},
              {"bits", bits},
              {"scheme", scheme},
              {"backend", nullptr},
              {"strategy", arguments.plan ? imported_name : arguments.choice.strategy},
              {"formula", arguments.choice.formula},
              {"costs", arguments.costs.value_or("backend")},
              {"validate", arguments.validate},
              {"check_images", arguments.choice.check_images},
              {"rounds", arguments.rounds},
              {"threads", nullptr},
              {"agreed", nullptr}};
  report.update(machine_record());
  if (arguments.csv) require_appendable(*arguments.csv, csv_record(report));
  const Subject subject = build();
  if (arguments.chain_threads > subject.threads) console.warning("this exchange runs on one thread");

  Timings timings;
  bool agreed = true;
  for (std::size_t round = 1; round <= arguments.rounds; ++round) {
    const std::string label = arguments.rounds == 1
                                  ? ""
                                  : "round " + std::to_string(round) + " of " + std::to_string(arguments.rounds) + ", ";
    agreed &= timings.measure("total", [&] { return subject.run({arguments, label, timings, console}); });
  }

  report.update({{"backend", subject.backend},
                 {"threads", subject.threads},
                 {"agreed", agreed},
                 {"seconds", timings.medians()},
                 {"security", subject.security}});
  if (arguments.csv) append_csv(*arguments.csv, {csv_record(report)});
  console.result(report, summary(report));
  return agreed ? exit_success : exit_refused;
}

int run_csidh_exchange(const ExchangeArguments& arguments, Console& console) {
  require_unused(
      {{"--password-file", arguments.password_file.has_value()}, {"--counter", arguments.counter.has_value()}});
  return run_rounds(
      arguments, std::string(params::Csidh512::name), csidh_overview()["bits"], csidh_scheme, console, [&] {
        const AnyCsidh csidh = start_csidh(arguments, console);
        return Subject{csidh.backend, 1, Csidh<>::security(), [csidh](Round round) { return round.run(csidh); }};
      });
}

}  // namespace

int run_exchange(const ExchangeArguments& arguments, Console& console) {
  if (asks_for_csidh(arguments)) return run_csidh_exchange(arguments, console);
  const SchemeContext context = find_context(arguments.params, arguments.scheme);
  if (context.info().family == Family::signature) throw UsageError("signature is no exchange: see `isowalk sign`");
  require_fitting(arguments, context);
  const Password password = password_for(arguments, console);
  return run_rounds(arguments, context.set.name, context.set.p.bit_length(), context.scheme, console, [&] {
    const AnyExchange exchange = start_exchange(context, arguments, console);
    if (arguments.level() == validation::full || arguments.choice.check_images) {
      for (const Role role : {alice, bob}) {
        console.progress()("preparing", role == alice ? 0 : 0.5);
        exchange.engine().precompute(role);
      }
    }
    return Subject{
        std::string(exchange.engine().backend()), exchange.engine().threads(), security_of(context, exchange),
        [&, exchange](Round round) { return run_scheme(std::move(round), context.info(), exchange, password); }};
  });
}

}  // namespace isowalk::tool
