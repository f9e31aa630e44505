#pragma once

#include <algorithm>
#include <chrono>
#include <concepts>
#include <vector>

namespace isowalk::detail {

template <std::invocable Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Of one sample or more.
inline double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return (samples[samples.size() / 2] + samples[(samples.size() - 1) / 2]) / 2;
}

}  // namespace isowalk::detail
