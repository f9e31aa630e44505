#pragma once

#include <concepts>
#include <string>

#include <benchmark/benchmark.h>

#include <isowalk/params/parameter_set.hpp>

#include "backends.hpp"
#include "machine.hpp"

namespace isowalk::bench {

struct NamedBackend {
  /// The default backend adds nothing to a benchmark's name.
  [[nodiscard]] std::string suffix() const { return is_default ? "" : "/" + name; }

  std::string name;
  bool is_default;
};

inline std::vector<NamedBackend> all_backends() {
  std::vector<NamedBackend> all;
  tool::Backends::for_each([&]<class B>(B /*backend*/) { all.push_back({std::string(B::name()), all.empty()}); });
  return all;
}

/// The start of the name of long work on this set. What is slow runs only if a filter asks for it.
inline std::string tier_of(const ParameterSet& set) { return set.p.bit_length() > 3000 ? "slow/" : ""; }

/// Registers the timing of what `prepare` returns. Preparation is not timed, and happens only if the filter matches.
/// The record's label is a JSON object that says where it was measured.
template <std::invocable Prepare>
void add(const std::string& name, std::string_view backend, const Prepare& prepare,
         benchmark::TimeUnit unit = benchmark::kNanosecond) {
  const auto time = [prepare, backend = std::string(backend)](benchmark::State& state) {
    auto work = prepare();
    for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(work());
    static const auto machine = tool::machine_record();
    auto label = machine;
    label["backend"] = backend;
    state.SetLabel(label.dump());
  };
  benchmark::RegisterBenchmark(name.c_str(), time)->Unit(unit);
}

/// The console's table, without the long labels.
class BriefReporter : public benchmark::BenchmarkReporter {
 public:
  explicit BriefReporter(benchmark::ConsoleReporter& console) : console_(console) {}

  bool ReportContext(const Context& context) override { return console_.ReportContext(context); }
  void ReportRuns(const std::vector<Run>& runs) override {
    std::vector<Run> brief = runs;
    for (Run& run : brief) run.report_label.clear();
    console_.ReportRuns(brief);
  }

 private:
  benchmark::ConsoleReporter& console_;
};

inline int run(int argc, char** argv) {
  benchmark::SetBenchmarkFilter("-^slow/");
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  const auto machine = tool::machine_record();
  for (const auto& fact : machine.items()) benchmark::AddCustomContext(fact.key(), fact.value());
  if (auto* console = dynamic_cast<benchmark::ConsoleReporter*>(benchmark::CreateDefaultDisplayReporter())) {
    BriefReporter brief(*console);
    benchmark::RunSpecifiedBenchmarks(&brief);
  } else {
    benchmark::RunSpecifiedBenchmarks();
  }
  benchmark::Shutdown();
  return 0;
}

}  // namespace isowalk::bench
