#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
#include <vector>

#include <isowalk/ct/choice.hpp>

namespace isowalk::ct {

/// Zeroes memory, even where the compiler can see that it is never read again.
inline void wipe(void* memory, std::size_t bytes) {
  std::memset(memory, 0, bytes);
  asm volatile("" : : "r"(memory) : "memory");
}

/// Overwrites the stack below the caller, where finished calls left their temporaries. That is more than any call here
/// takes, and yet within a stack of 512 kB.
[[gnu::noinline]] inline void wipe_stack() {
  std::array<unsigned char, std::size_t{384} << 10U> below;
  wipe(below.data(), below.size());
  // memcpy leaves what it last moved in vector registers, from where a signal or the dynamic linker would save it on
  // the stack again. Zeros of every size displace that.
  for (std::size_t size = 1; size < below.size() / 2; size *= 2) {
    std::memcpy(below.data(), below.data() + below.size() / 2, opaque(size));
    asm volatile("" : : "r"(below.data()) : "memory");
  }
}

/// Zeroes each block before it goes back to the heap, which also covers a vector's growth.
template <class T, class Upstream = std::allocator<T>>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class U, class Other>
  explicit WipingAllocator(const WipingAllocator<U, Other>& /*other*/) noexcept {}

  T* allocate(std::size_t count) { return Upstream().allocate(count); }
  void deallocate(T* block, std::size_t count) noexcept {
    wipe(block, count * sizeof(T));
    Upstream().deallocate(block, count);
  }

  friend bool operator==(const WipingAllocator&, const WipingAllocator&) = default;
};

/// A vector for secrets: every block that it frees is zeroed first.
template <class T>
using WipedVector = std::vector<T, WipingAllocator<T>>;

}  // namespace isowalk::ct
