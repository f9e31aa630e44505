#pragma once

#include <atomic>
#include <concepts>
#include <memory>

namespace isowalk::vartime::detail {

/// A value that is computed when it is first wanted. It takes no lock, so a listener that waits for another thread
/// cannot deadlock on it. Threads that race each compute it, and all keep the first result.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  /// Only before it is shared.
  Lazy(Lazy&& other) noexcept : value_(other.peek()) { other.value_.store(nullptr, std::memory_order_relaxed); }
  Lazy& operator=(Lazy&&) = delete;
  ~Lazy() { delete peek(); }

  /// Null until it has been computed.
  [[nodiscard]] const T* peek() const { return value_.load(std::memory_order_acquire); }

  template <std::invocable Make>
  const T& operator()(const Make& make) const {
    const T* const known = peek();
    return known != nullptr ? *known : offer(make());
  }

  /// Returns the one that is kept.
  const T& offer(const T& value) const { return offer(T(value)); }  // NOLINT(modernize-use-nodiscard)
  [[gnu::noinline]] const T& offer(T&& value) const {               // NOLINT(modernize-use-nodiscard)
    auto made = std::make_unique<const T>(std::move(value));
    const T* first = nullptr;
    return value_.compare_exchange_strong(first, made.get()) ? *made.release() : *first;
  }

 private:
  mutable std::atomic<const T*> value_{nullptr};
};

}  // namespace isowalk::vartime::detail
