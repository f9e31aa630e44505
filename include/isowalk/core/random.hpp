#pragma once

#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <concepts>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <system_error>

namespace isowalk {

/// `fill` overwrites its argument with uniform bytes. A source of secrets must be unpredictable.
template <class R>
concept RandomSource = requires(R source, std::span<std::uint8_t> bytes) { source.fill(bytes); };

/// The operating system's generator.
struct SystemRandom {
  /// Throws std::system_error if `getentropy` fails.
  static void fill(std::span<std::uint8_t> bytes) {
    constexpr std::size_t largest_request = 256;
    for (std::size_t done = 0; done < bytes.size(); done += largest_request) {
      if (getentropy(bytes.data() + done, std::min(largest_request, bytes.size() - done)) != 0) {
        throw std::system_error(errno, std::generic_category(), "getentropy");
      }
    }
  }
};

namespace detail {

/// The first value that `draw` returns in an optional. Draws must succeed so often, by default about half the time,
/// that running out of attempts means a broken random source.
template <std::invocable Draw>
auto draw_until_accepted(Draw draw, int attempts = 256) {
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (auto value = draw()) return *std::move(value);
  }
  throw std::runtime_error("the random source gives no value in range");
}

}  // namespace detail
}  // namespace isowalk
