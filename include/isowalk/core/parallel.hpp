#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <exception>
#include <stdexcept>
#include <thread>
#include <vector>

namespace isowalk::detail {

/// Calls work(k) for each k below `count`, on up to `threads` threads, of which the caller's is one. An exception
/// reaches the caller once every thread has stopped.
template <std::invocable<std::size_t> Work>
void parallel_for(std::size_t count, std::size_t threads, const Work& work) {
  if (threads == 0) throw std::invalid_argument("the number of threads must be at least 1");
  std::atomic<std::size_t> next = 0;
  std::vector<std::exception_ptr> failures(std::clamp<std::size_t>(count, 1, threads));
  const auto drain = [&](std::size_t thread) {
    try {
      for (std::size_t k = next++; k < count; k = next++) work(k);
    } catch (...) {
      failures[thread] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (std::size_t thread = 1; thread < failures.size(); ++thread)
      helpers.emplace_back([&drain, thread] { drain(thread); });
    drain(0);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace isowalk::detail
