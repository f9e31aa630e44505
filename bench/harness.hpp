#pragma once

#include <concepts>
#include <string>

#include <benchmark/benchmark.h>

namespace isowalk::bench {

/// Registers the timing of what `prepare` returns. Preparation is not timed, and happens only if the filter matches.
template <std::invocable Prepare>
void add(const std::string& name, Prepare prepare, benchmark::TimeUnit unit = benchmark::kNanosecond) {
  const auto time = [prepare](benchmark::State& state) {
    auto work = prepare();
    for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(work());
  };
  benchmark::RegisterBenchmark(name.c_str(), time)->Unit(unit);
}

inline int run(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}

}  // namespace isowalk::bench
