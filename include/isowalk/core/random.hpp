#pragma once

#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <span>
#include <system_error>

namespace isowalk {

template <class R>
concept RandomSource = requires(R source, std::span<std::uint8_t> bytes) { source.fill(bytes); };

/// The operating system's generator.
struct SystemRandom {
  static void fill(std::span<std::uint8_t> bytes) {
    constexpr std::size_t largest_request = 256;
    for (std::size_t done = 0; done < bytes.size(); done += largest_request) {
      if (getentropy(bytes.data() + done, std::min(largest_request, bytes.size() - done)) != 0) {
        throw std::system_error(errno, std::generic_category(), "getentropy");
      }
    }
  }
};

}  // namespace isowalk
