#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace isowalk::detail {

/// Helper threads that work through one batch of tasks, in order, while their owner goes on with other work.
class Team {
 public:
  explicit Team(std::size_t helpers) {
    try {
      while (helpers_.size() < helpers) helpers_.emplace_back([this] { serve(); });
    } catch (...) {
      stop();
      throw;
    }
  }
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  /// Waits for tasks that have begun, and drops the rest.
  ~Team() { stop(); }

  /// Finishes the last batch, and begins work(k) for each k below `count`.
  void start(std::size_t count, std::function<void(std::size_t)> work) {
    finish();
    const std::scoped_lock lock(mutex_);
    std::swap(work_, work);
    done_.assign(count, false);
    next_ = 0;
    announce();
  }

  /// Returns once the first `count` tasks are done, and helps with them. It passes on a task's exception.
  void finish(std::size_t count = SIZE_MAX) {
    std::unique_lock lock(mutex_);
    count = std::min(count, done_.size());
    while (next_ < count) run_next(lock);
    while (!std::all_of(done_.begin(), done_.begin() + static_cast<std::ptrdiff_t>(count), std::identity())) wait(lock);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    while (!stopping_) next_ < done_.size() ? run_next(lock) : wait(lock);
  }

  void announce() {
    ++changes_;
    changed_.notify_all();
  }

  /// Until the next change. Waking a sleeping core costs a good part of a step, so it first stays awake for a while.
  void wait(std::unique_lock<std::mutex>& lock) {
    const std::size_t seen = changes_;
    const auto patience = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
    lock.unlock();
    while (changes_ == seen && std::chrono::steady_clock::now() < patience) std::this_thread::yield();
    lock.lock();
    changed_.wait(lock, [&] { return changes_ != seen; });
  }

  void run_next(std::unique_lock<std::mutex>& lock) {
    const std::size_t task = next_++;
    std::exception_ptr failure;
    lock.unlock();
    try {
      work_(task);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) failure_ = failure;
    done_[task] = true;
    announce();
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    announce();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<std::size_t> changes_ = 0;
  std::function<void(std::size_t)> work_;
  std::vector<bool> done_;
  std::size_t next_ = 0;
  bool stopping_ = false;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;  // Last, so that they are joined first.
};

/// Calls work(k) for each k below `count`, with the team's help if there is one.
template <std::invocable<std::size_t> Work>
void for_each_task(Team* team, std::size_t count, const Work& work) {
  if (team != nullptr) {
    team->start(count, std::cref(work));
    return team->finish();
  }
  for (std::size_t k = 0; k < count; ++k) work(k);
}

}  // namespace isowalk::detail
