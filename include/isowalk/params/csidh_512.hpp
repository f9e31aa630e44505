#pragma once

#include <array>
#include <string_view>

#include <isowalk/mp/factor.hpp>

namespace isowalk::params {

/// The set of Castryck, Lange, Martindale, Panny and Renes. A baseline for comparison; its quantum security is
/// disputed.
struct Csidh512 {
  static constexpr std::string_view name = "csidh-512";
  static constexpr int bound = 5;
  /// The first 73 odd primes, and 587.
  static constexpr auto primes = [] {
    std::array<Factor, 74> factors{};
    std::size_t count = 0;
    for (std::uint32_t n = 3; count < 73; n += 2) {
      if (is_small_prime(n)) factors[count++] = {n, 1};
    }
    factors.back() = {587, 1};
    return factors;
  }();
};

}  // namespace isowalk::params
