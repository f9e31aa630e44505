#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <future>
#include <stdexcept>
#include <vector>

namespace isowalk::detail {

/// Calls work(k) for each k below `count`, on up to `threads` threads, of which the caller's is one. An exception
/// reaches the caller once every thread has stopped.
template <std::invocable<std::size_t> Work>
void parallel_for(std::size_t count, std::size_t threads, const Work& work) {
  if (threads == 0) throw std::invalid_argument("the number of threads must be at least 1");
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    for (std::size_t k = next++; k < count; k = next++) work(k);
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min(threads, count)) helpers.push_back(std::async(std::launch::async, drain));
  drain();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace isowalk::detail
