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

/// Helper threads that work through a batch of tasks, in order, while their owner goes on with other work. With none of
/// those left, they take a share of the owner's work.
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
    begin(background_, count, std::move(work));
  }

  /// Returns once the first `count` tasks are done, and helps with them. It passes on a task's exception.
  void finish(std::size_t count = SIZE_MAX) { complete(background_, count); }

  /// Calls work(k) for each k below `count`, and does not wait for the batch. It passes on a task's exception.
  void share(std::size_t count, std::function<void(std::size_t)> work) {
    begin(shared_, count, std::move(work));
    complete(shared_, count);
  }

 private:
  struct Batch {
    [[nodiscard]] bool has_next() const { return next < done.size(); }
    [[nodiscard]] bool is_done(std::size_t count) const {
      return std::all_of(done.begin(), done.begin() + static_cast<std::ptrdiff_t>(count), std::identity());
    }

    std::function<void(std::size_t)> work;
    std::vector<bool> done;
    std::size_t next = 0;
    std::exception_ptr failure;
  };

  void begin(Batch& batch, std::size_t count, std::function<void(std::size_t)> work) {
    const std::scoped_lock lock(mutex_);
    batch = {std::move(work), std::vector(count, false), 0, nullptr};
    announce();
  }

  void complete(Batch& batch, std::size_t count) {
    std::unique_lock lock(mutex_);
    count = std::min(count, batch.done.size());
    while (batch.next < count) run_next(batch, lock);
    while (!batch.is_done(count)) wait(lock);
    if (batch.failure) std::rethrow_exception(std::exchange(batch.failure, nullptr));
  }

  void serve() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
      Batch& batch = background_.has_next() ? background_ : shared_;
      batch.has_next() ? run_next(batch, lock) : wait(lock);
    }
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

  void run_next(Batch& batch, std::unique_lock<std::mutex>& lock) {
    const std::size_t task = batch.next++;
    std::exception_ptr failure;
    lock.unlock();
    try {
      batch.work(task);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) batch.failure = failure;
    batch.done[task] = true;
    announce();
    if (!batch.is_done(batch.done.size())) return;
    // What the work holds may take long to wipe, so the last to use it lets it go.
    auto spent = std::exchange(batch.work, nullptr);
    lock.unlock();
    spent = nullptr;
    lock.lock();
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    announce();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<std::size_t> changes_ = 0;
  Batch background_, shared_;
  bool stopping_ = false;
  std::vector<std::jthread> helpers_;  // Last, so that they are joined first.
};

/// Calls work(k) for each k below `count`, with the team's help if there is one.
template <std::invocable<std::size_t> Work>
void for_each_task(Team* team, std::size_t count, const Work& work) {
  if (team != nullptr) return team->share(count, std::cref(work));
  for (std::size_t k = 0; k < count; ++k) work(k);
}

template <std::invocable First, std::invocable Second>
void run_both(Team* team, const First& first, const Second& second) {
  for_each_task(team, 2, [&](std::size_t k) { k == 0 ? first() : second(); });
}

}  // namespace isowalk::detail
