#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <condition_variable>  // With its clocks. All of <chrono> is slow to compile.
#include <exception>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <utility>

#include <isowalk/core/detail/function_ref.hpp>
#include <isowalk/core/detail/phrase.hpp>
#include <isowalk/ct/detail/buffer.hpp>

namespace isowalk::detail {

using TaskRef = FunctionRef<void>;

inline void require_threads(std::size_t threads) {
  if (threads == 0) throw std::invalid_argument("the number of threads must be at least 1");
}

/// The library's only threads. Helpers work through a batch of tasks, in order, while their owner goes on with other
/// work. With none of those left, they take a share of the owner's work.
class Team {
 public:
  /// Calls work(k) for each k below `count`, on a team of up to `threads` that lasts for this call.
  [[gnu::noinline]] static void run(std::size_t count, std::size_t threads, TaskRef work) {
    require_threads(threads);
    Team(std::clamp<std::size_t>(count, 1, threads) - 1).share(count, work);
  }

  [[gnu::cold]] explicit Team(std::size_t helpers) : helpers_(helpers) {
    try {
      for (std::thread& helper : helpers_) helper = std::thread([this] { serve(); });
    } catch (const std::system_error& error) {
      stop();
      const std::string why =
          phrase({"cannot run ", helpers + 1, " threads, since the limit on processes or on memory ",
                  "is reached: ask for fewer"});
      throw std::system_error(error.code().value(), std::generic_category(), why.c_str());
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
  void share(std::size_t count, TaskRef work) {
    begin(shared_, count, work);
    complete(shared_, count);
  }

 private:
  struct Batch {
    [[nodiscard]] bool has_next() const { return next < done.size(); }

    std::function<void(std::size_t)> work;
    Buffer<std::size_t> done;
    std::size_t next = 0;
    std::size_t first_unfinished = 0;
    std::exception_ptr failure;
  };

  /// It is held for much less time than a sleeping thread takes to wake.
  [[gnu::noinline]] std::unique_lock<std::mutex> locked() {
    for (int tries = 0; tries < 1000; ++tries) {
      if (mutex_.try_lock()) return {mutex_, std::adopt_lock};
    }
    return std::unique_lock(mutex_);
  }

  [[gnu::noinline]] void begin(Batch& batch, std::size_t count, std::function<void(std::size_t)> work) {
    const std::unique_lock lock = locked();
    batch = {std::move(work), Buffer<std::size_t>(count), 0, 0, nullptr};
    announce();
  }

  [[gnu::noinline]] void complete(Batch& batch, std::size_t count) {
    std::unique_lock lock = locked();
    count = std::min(count, batch.done.size());
    while (batch.next < count) run_next(batch, lock);
    while (batch.first_unfinished < count) wait(lock);
    if (batch.failure) std::rethrow_exception(std::exchange(batch.failure, nullptr));
  }

  void serve() {
    std::unique_lock lock = locked();
    while (!stopping_) {
      Batch& batch = background_.has_next() ? background_ : shared_;
      if (batch.has_next()) {
        run_next(batch, lock);
      } else {
        wait(lock);
      }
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
    lock = locked();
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
    lock = locked();
    if (failure) batch.failure = failure;
    batch.done[task] = 1;
    while (batch.first_unfinished < batch.done.size() && batch.done[batch.first_unfinished] != 0)
      ++batch.first_unfinished;
    announce();
    if (batch.first_unfinished < batch.done.size()) return;
    // What the work holds may take long to wipe, so the last to use it lets it go.
    auto spent = std::exchange(batch.work, nullptr);
    lock.unlock();
    spent = nullptr;
    lock = locked();
  }

  [[gnu::cold]] void stop() {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
      announce();
    }
    for (std::thread& helper : helpers_) {
      if (helper.joinable()) helper.join();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<std::size_t> changes_ = 0;
  Batch background_, shared_;
  bool stopping_ = false;
  Buffer<std::thread> helpers_;
};

}  // namespace isowalk::detail
