#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <new>
#include <utility>

#include <isowalk/ct/wipe.hpp>

namespace isowalk::detail {

[[gnu::noinline]] inline void* allocate_items(std::size_t count, std::size_t size, std::size_t alignment) {
  if (count > PTRDIFF_MAX / size) throw std::bad_array_new_length();
  return ::operator new(count* size, std::align_val_t{alignment});
}

[[gnu::noinline]] inline void release_items(void* items, std::size_t bytes, std::size_t alignment) noexcept {
  if (items == nullptr) return;
  ct::wipe(items, bytes);
  ::operator delete(items, std::align_val_t{alignment});
}

/// Moves the bytes of `count` items into a new block for `capacity` of them.
[[gnu::noinline]] inline void* move_items(void* items, std::size_t count, std::size_t old_capacity,
                                          std::size_t capacity, std::size_t size, std::size_t alignment) {
  void* const larger = allocate_items(capacity, size, alignment);
  if (count > 0) std::memcpy(larger, items, count * size);
  release_items(items, old_capacity * size, alignment);
  return larger;
}

/// The library's own list, which wipes its memory. Each element type of std::vector costs every user of the headers
/// about a hundred instantiations, and an exchange has some twenty. So internal lists are these, and std::vector is for
/// interfaces.
template <class T>
class Buffer {
 public:
  using value_type = T;

  Buffer() = default;
  explicit Buffer(std::size_t count) : Buffer() { resize(count); }
  Buffer(std::initializer_list<T> items) : Buffer(items.begin(), items.size()) {}

  /// Each element is made from one of these.
  template <class Source>
  [[gnu::noinline]] Buffer(const Source* items, std::size_t count) : Buffer() {
    reserve(count);
    for (; size_ < count; ++size_) new (items_ + size_) T(items[size_]);
  }

  Buffer(const Buffer& other)
    requires std::is_copy_constructible_v<T>
      : Buffer(other.items_, other.size_) {}
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  [[gnu::noinline]] ~Buffer() { release(); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return items_; }
  [[nodiscard]] const T* data() const { return items_; }
  [[nodiscard]] T* begin() { return items_; }
  [[nodiscard]] const T* begin() const { return items_; }
  [[nodiscard]] T* end() { return items_ + size_; }
  [[nodiscard]] const T* end() const { return items_ + size_; }
  [[nodiscard]] T& operator[](std::size_t k) { return items_[k]; }
  [[nodiscard]] const T& operator[](std::size_t k) const { return items_[k]; }
  [[nodiscard]] T& back() { return items_[size_ - 1]; }
  [[nodiscard]] const T& back() const { return items_[size_ - 1]; }

  void reserve(std::size_t capacity)
    requires std::is_trivially_copyable_v<T>
  {
    if (capacity <= capacity_) return;
    items_ = static_cast<T*>(move_items(items_, size_, capacity_, capacity, sizeof(T), alignof(T)));
    capacity_ = capacity;
  }

  [[gnu::noinline]] void reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    T* const larger = static_cast<T*>(allocate_items(capacity, sizeof(T), alignof(T)));
    for (std::size_t k = 0; k < size_; ++k) new (larger + k) T(static_cast<T&&>(items_[k]));
    release();
    items_ = larger;
    capacity_ = capacity;
  }

  [[gnu::noinline]] void resize(std::size_t count) {
    reserve(count);
    for (; size_ < count; ++size_) new (items_ + size_) T();
    while (size_ > count) pop_back();
  }

  /// No argument may refer to an element, since those can move.
  template <class... Arguments>
  [[gnu::noinline]] T& emplace_back(Arguments&&... arguments) {
    if (size_ == capacity_) reserve(2 * size_ + 1);
    new (items_ + size_) T(static_cast<Arguments&&>(arguments)...);
    return items_[size_++];
  }
  void push_back(const T& item) { emplace_back(item); }
  /// Only for an item that owns memory. Any other would be copied all the same, by a second instantiation.
  void push_back(T&& item)
    requires(!std::is_trivially_destructible_v<T>)
  {
    emplace_back(static_cast<T&&>(item));
  }
  void pop_back() { items_[--size_].~T(); }

 private:
  void release() noexcept {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (std::size_t k = 0; k < size_; ++k) items_[k].~T();
    }
    release_items(items_, capacity_ * sizeof(T), alignof(T));
  }

  void swap(Buffer& other) noexcept {
    T* const items = items_;
    items_ = other.items_;
    other.items_ = items;
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  T* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace isowalk::detail
