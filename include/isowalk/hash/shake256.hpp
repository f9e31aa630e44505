// SHAKE256, from FIPS 202.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

#include <isowalk/ct/wipe.hpp>

namespace isowalk {
namespace detail {

struct KeccakTables {
  /// Rho follows the one cycle of (x, y) -> (y, 2x + 3y), rotating by the triangular numbers. Iota's constants come
  /// from the standard's shift register.
  constexpr KeccakTables() {
    for (std::size_t t = 1, x = 1, y = 0, bits = 1; t <= 24; ++t) {
      rotations[x + 5 * y] = static_cast<std::uint8_t>(t * (t + 1) / 2 % 64);
      x = std::exchange(y, (2 * x + 3 * y) % 5);
      for (unsigned j = 0; j < 7; ++j) {
        round_constants[t - 1] ^= std::uint64_t{bits & 1U} << ((1U << j) - 1);
        bits = (bits << 1U) ^ ((bits >> 7U) * 0x171U);
      }
    }
  }

  std::array<std::uint8_t, 25> rotations{};
  std::array<std::uint64_t, 24> round_constants{};
};

}  // namespace detail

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
      const std::size_t whole = position_ % 8 == 0 ? std::min(bytes.size(), rate - position_) / 8 : 0;
      for (std::size_t k = 0; k < whole; ++k) lanes_[position_ / 8 + k] ^= load_lane(bytes.data() + 8 * k);
      if (whole == 0) mix(position_, bytes[0]);
      const std::size_t count = std::max<std::size_t>(8 * whole, 1);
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
  using Lanes = std::array<std::uint64_t, 25>;  // Lane (x, y) is at x + 5y.

  static constexpr std::size_t rate = 136;
  static constexpr detail::KeccakTables tables{};

  static std::uint64_t load_lane(const std::uint8_t* bytes) {
    std::uint64_t lane = 0;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < 8; ++k) lane |= std::uint64_t{bytes[k]} << (8 * k);
    return lane;
  }

  void mix(std::size_t position, std::uint64_t bits) { lanes_[position / 8] ^= bits << (8 * (position % 8)); }

  /// Keccak-f[1600]. Each round writes the other of two states.
  [[gnu::noinline]] void permute() {
    Lanes other;
    for (std::size_t k = 0; k < 24; k += 2) {
      round(other, lanes_, tables.round_constants[k]);
      round(lanes_, other, tables.round_constants[k + 1]);
    }
    ct::wipe(other.data(), sizeof other);
    position_ = 0;
  }

  /// Theta, then rho, pi and chi for one row at a time, and iota.
  [[gnu::always_inline]] static void round(Lanes& to, const Lanes& from, std::uint64_t constant) {
    std::array<std::uint64_t, 5> parity, effect, row;
#pragma GCC unroll 5
    for (std::size_t x = 0; x < 5; ++x) parity[x] = from[x] ^ from[x + 5] ^ from[x + 10] ^ from[x + 15] ^ from[x + 20];
#pragma GCC unroll 5
    for (std::size_t x = 0; x < 5; ++x) effect[x] = parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
#pragma GCC unroll 5
    for (std::size_t y = 0; y < 5; ++y) {
#pragma GCC unroll 5
      for (std::size_t x = 0; x < 5; ++x) {
        const std::size_t source = (x + 3 * y) % 5 + 5 * x;
        row[x] = std::rotl(from[source] ^ effect[source % 5], tables.rotations[source]);
      }
#pragma GCC unroll 5
      for (std::size_t x = 0; x < 5; ++x) to[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
    }
    to[0] ^= constant;
    asm("" ::: "memory");  // The state does not fit the registers, and spills cost more than its own loads.
  }

  Lanes lanes_{};
  std::size_t position_ = 0;
  bool squeezing_ = false;
};

}  // namespace isowalk
