#include "arguments/start.hpp"
#include "commands/rounds.hpp"

namespace isowalk::tool {

int run_bench(const BenchArguments& arguments, Console& console) {
  const runtime::Suite suite(arguments.params, arguments.scheme);
  if (suite.scheme().purpose == runtime::Purpose::signature && arguments.level() != validation::full)
    throw UsageError(suite.scheme().name + " takes no --validate but full");
  runtime::DeriveOptions options{.level = arguments.level()};
  if (suite.scheme().takes_password) options.password = generate_password();
  const runtime::Exchange exchange = start_exchange(suite, arguments, console);
  if (options.level == validation::full) exchange.prepare_validation();

  Rounds rounds(exchange, options, console, arguments.chain_threads.value_or(1));
  while (arguments.rounds ? rounds.count() < *arguments.rounds : rounds.seconds() < 1)
    rounds.run(arguments.rounds.value_or(1));

  Json report = timing_report(suite, arguments, rounds.count());
  rounds.complete(report);
  report["bytes"] = rounds.sizes();
  console.result(report, timing_summary(report));
  return rounds.agreed() ? exit_success : exit_refused;
}

}  // namespace isowalk::tool
