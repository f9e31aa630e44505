#pragma once

#include <isowalk/hash/shake256.hpp>

namespace isowalk {

/// A random source that repeats: the SHAKE256 stream of a seed. It is as secret as the seed.
class SeededRandom {
 public:
  explicit SeededRandom(std::span<const std::uint8_t> seed) { stream_.absorb(seed); }
  explicit SeededRandom(std::string_view seed) { stream_.absorb(seed); }

  /// With the stream's next bytes.
  void fill(std::span<std::uint8_t> bytes) { stream_.squeeze(bytes); }

 private:
  Shake256 stream_;
};

}  // namespace isowalk
