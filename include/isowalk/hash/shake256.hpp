// SHAKE256, from FIPS 202.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

#include <isowalk/ct/wipe.hpp>

namespace isowalk {

/// The extendable-output function of FIPS 202. Absorb any number of times, then squeeze any number of times. Timing
/// depends only on lengths, and the state is wiped at the end.
class Shake256 {
 public:
  Shake256() = default;
  Shake256(const Shake256&) = default;
  Shake256& operator=(const Shake256&) = default;
  [[gnu::noinline]] ~Shake256() { ct::wipe(lanes_.data(), sizeof lanes_); }

  /// Appends to the input. Throws std::logic_error after a squeeze.
  [[gnu::noinline]] Shake256& absorb(std::span<const std::uint8_t> bytes) {
    if (squeezing_) throw std::logic_error("SHAKE256 cannot absorb after it has been squeezed");
    while (!bytes.empty()) {
      const std::size_t count = position_ % 8 == 0 && bytes.size() >= 8 ? 8 : 1;
      mix(position_, count == 8 ? load_lane(bytes.first<8>()) : bytes[0]);
      bytes = bytes.subspan(count);
      position_ += count;
      if (position_ == rate) permute();
    }
    return *this;
  }
  Shake256& absorb(std::string_view text) {
    return absorb(std::span(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
  }

  /// Ends the input if it is still open, and writes the next bytes of the output.
  [[gnu::noinline]] void squeeze(std::span<std::uint8_t> out) {
    if (!squeezing_) {
      mix(position_, 0x1f);
      mix(rate - 1, 0x80);
      permute();
      squeezing_ = true;
    }
    for (std::uint8_t& byte : out) {
      byte = static_cast<std::uint8_t>(lanes_[position_ / 8] >> (8 * (position_ % 8)));
      if (++position_ == rate) permute();
    }
  }

  /// The next `count` bytes.
  [[nodiscard]] ct::WipedVector<std::uint8_t> squeeze(std::size_t count) {
    ct::WipedVector<std::uint8_t> out(count);
    squeeze(out);
    return out;
  }

 private:
  static constexpr std::size_t rate = 136;

  static std::uint64_t load_lane(std::span<const std::uint8_t, 8> bytes) {
    std::uint64_t lane = 0;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < 8; ++k) lane |= std::uint64_t{bytes[k]} << (8 * k);
    return lane;
  }

  void mix(std::size_t position, std::uint64_t bits) { lanes_[position / 8] ^= bits << (8 * (position % 8)); }

  /// Keccak-f[1600]. Lane (x, y) is lanes_[x + 5y].
  void permute() {
    unsigned round_constant_bits = 1;
    for (int round = 0; round < 24; ++round) {
      theta();
      rho_pi();
      chi();
      for (unsigned j = 0; j < 7; ++j) {  // Iota, with its constants from the standard's shift register.
        lanes_[0] ^= std::uint64_t{round_constant_bits & 1U} << ((1U << j) - 1);
        round_constant_bits = (round_constant_bits << 1U) ^ ((round_constant_bits >> 7U) * 0x171U);
      }
    }
    position_ = 0;
  }

  void theta() {
    std::array<std::uint64_t, 5> parity{};
#pragma GCC unroll 25
    for (std::size_t k = 0; k < 25; ++k) parity[k % 5] ^= lanes_[k];
#pragma GCC unroll 25
    for (std::size_t k = 0; k < 25; ++k) lanes_[k] ^= parity[(k + 4) % 5] ^ std::rotl(parity[(k + 1) % 5], 1);
  }

  /// Follows the one cycle of (x, y) -> (y, 2x + 3y), rotating by the triangular numbers.
  void rho_pi() {
    std::size_t x = 1;
    std::size_t y = 0;
    std::uint64_t moving = lanes_[1];
#pragma GCC unroll 24
    for (int t = 1; t <= 24; ++t) {
      x = std::exchange(y, (2 * x + 3 * y) % 5);
      moving = std::exchange(lanes_[x + 5 * y], std::rotl(moving, static_cast<std::uint8_t>(t * (t + 1) / 2 % 64)));
    }
  }

  void chi() {
    const std::array<std::uint64_t, 25> old = lanes_;
#pragma GCC unroll 25
    for (std::size_t k = 0; k < 25; ++k) {
      const std::size_t row = k - k % 5;
      lanes_[k] ^= ~old[row + (k + 1) % 5] & old[row + (k + 2) % 5];
    }
  }

  std::array<std::uint64_t, 25> lanes_{};
  std::size_t position_ = 0;
  bool squeezing_ = false;
};

}  // namespace isowalk
