#pragma once

#include <isowalk/params/csidh_primes.hpp>

namespace isowalk::params {

/// The set of Castryck, Lange, Martindale, Panny and Renes. A baseline for comparison; its quantum security is
/// disputed.
struct Csidh512 {
  static constexpr std::string_view name = "csidh-512";
  static constexpr int bound = 5;
  /// The first 73 odd primes, and 587.
  static constexpr auto primes = detail::odd_primes_then<74>(587);
};

}  // namespace isowalk::params
