#pragma once

#include <array>
#include <span>

#include <isowalk/ct/detail/buffer.hpp>

namespace isowalk::detail {

/// A list of a fixed length, which wipes its memory. Up to `Wanted` items take no heap, as far as they fit 80 kB.
template <class T, std::size_t Wanted>
class InlineBuffer {
  static constexpr std::size_t capacity = std::min(Wanted, (std::size_t{80} << 10U) / sizeof(T));

 public:
  /// Integers start as zero. Other items are not zeroed, since most are large.
  [[gnu::noinline]] explicit InlineBuffer(std::size_t count)
      : items_(static_cast<T*>(count <= capacity ? room_.data() : allocate_items(count, sizeof(T), alignof(T)))),
        size_(count) {
    for (std::size_t k = 0; k < count; ++k) new (items_ + k) T;
    if constexpr (std::is_integral_v<T>) std::fill_n(items_, count, T{0});
  }
  InlineBuffer(const InlineBuffer&) = delete;
  InlineBuffer& operator=(const InlineBuffer&) = delete;

  [[gnu::noinline]] ~InlineBuffer() {
    for (std::size_t k = 0; k < size_; ++k) items_[k].~T();
    if (size_ <= capacity) {
      ct::wipe(room_.data(), size_ * sizeof(T));
    } else {
      release_items(items_, size_ * sizeof(T), alignof(T));
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() { return items_; }
  [[nodiscard]] std::span<T> span() { return {items_, size_}; }
  [[nodiscard]] T& operator[](std::size_t k) { return items_[k]; }
  [[nodiscard]] const T& operator[](std::size_t k) const { return items_[k]; }

 private:
  alignas(T) std::array<std::byte, capacity * sizeof(T) + 1> room_;
  T* items_;
  std::size_t size_;
};

}  // namespace isowalk::detail
