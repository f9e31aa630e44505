#include "arguments/inputs.hpp"
#include "arguments/start.hpp"
#include "commands/rounds.hpp"
#include "io/csv.hpp"
#include "io/password.hpp"

namespace isowalk::tool {
namespace {

/// In a KEM, Alice encapsulates, and has no key of her own beforehand.
Json as_parties(const Json& seconds) {
  return {{"keygen_alice", 0.0},
          {"keygen_bob", seconds["keygen"]},
          {"derive_alice", seconds["encapsulate"]},
          {"derive_bob", seconds["decapsulate"]},
          {"total", seconds["total"]}};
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
  if (scheme.purpose == runtime::Purpose::signature)
    throw UsageError(scheme.name + " is no exchange: see `isowalk verify` and `isowalk bench`");
  require_fitting(arguments, scheme);
  runtime::DeriveOptions options{.level = arguments.level(), .counter = arguments.counter};

  Json report = timing_report(suite, arguments, arguments.rounds);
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

  Rounds rounds(exchange, options, console);
  while (rounds.count() < arguments.rounds) rounds.run(arguments.rounds);
  rounds.complete(report);
  if (scheme.purpose == runtime::Purpose::encapsulation) report["seconds"] = as_parties(report["seconds"]);
  if (arguments.csv) append_csv(*arguments.csv, {csv_record(report)});
  console.result(report, timing_summary(report));
  return rounds.agreed() ? exit_success : exit_refused;
}

}  // namespace isowalk::tool
