// Independent answers from OpenSSL.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace isowalk::test {

std::vector<std::uint8_t> reference_shake256(std::span<const std::uint8_t> message, std::size_t size);

/// AES-256 CTR_DRBG without a derivation function (NIST SP 800-90A), which made the known answers.
class NistRandom {
 public:
  /// From 48 bytes.
  explicit NistRandom(std::span<const std::uint8_t> seed) { update(seed); }

  void fill(std::span<std::uint8_t> bytes);

 private:
  void keystream(std::span<std::uint8_t> bytes);
  void update(std::span<const std::uint8_t> provided);

  std::array<std::uint8_t, 32> key_{};
  std::array<std::uint8_t, 16> counter_{};
};

}  // namespace isowalk::test
