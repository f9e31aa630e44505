#pragma once

#include <isowalk/core/detail/team.hpp>

namespace isowalk {

/// The threads that a formula may use while it builds one isogeny. By default there is only the caller's.
///
/// It is valid until the formula's `isogeny` returns. Call it from that thread, and not from inside a task.
class Workers {
 public:
  /// With no team, every task runs on the calling thread.
  Workers(detail::Team* team = nullptr) : team_(team) {}

  /// Whether there is only the calling thread.
  [[nodiscard]] bool is_alone() const { return team_ == nullptr; }

  /// Calls work(k) once for each k below `count`, on any of the threads, and returns when all have ended. It passes on
  /// a task's exception.
  template <std::invocable<std::size_t> Work>
  void for_each(std::size_t count, const Work& work) const {
    run(count, work);
  }

  /// The same for two tasks.
  template <std::invocable First, std::invocable Second>
  void both(const First& first, const Second& second) const {
    run(2, [&](std::size_t k) {
      if (k == 0) {
        first();
      } else {
        second();
      }
    });
  }

 private:
  [[gnu::noinline]] void run(std::size_t count, detail::TaskRef work) const {
    if (team_ != nullptr) return team_->share(count, work);
    for (std::size_t k = 0; k < count; ++k) work(k);
  }

  detail::Team* team_;
};

}  // namespace isowalk
