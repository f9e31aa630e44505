#pragma once

#include <isowalk/params/csidh_primes.hpp>

namespace isowalk::params {

/// CTIDH on the prime of 1024 bits in ePrint 2021/633, with at least 2^256 keys. Its quantum security is disputed.
struct Ctidh1024 {
  static constexpr std::string_view name = "ctidh-1024";
  /// The name that session keys hash.
  static constexpr std::string_view curves = name;
  /// The first 129 odd primes, and 983.
  static constexpr auto primes = detail::odd_primes_then<130>(983);
  /// From 50,000 steps of `search_batches` at the seed 1. Stored keys rest on them, so no release may change them.
  static constexpr auto batches = std::to_array<PrimeBatch>(
      {{1, 2}, {1, 3}, {1, 3}, {2, 4}, {3, 5}, {2, 5}, {3, 5},  {4, 5},  {3, 5},  {6, 6},  {7, 6}, {6, 6},
       {6, 6}, {8, 6}, {6, 6}, {8, 6}, {8, 6}, {9, 6}, {10, 6}, {10, 6}, {10, 6}, {12, 6}, {4, 2}});
};

}  // namespace isowalk::params
