#pragma once

#include <isowalk/params/csidh_primes.hpp>

namespace isowalk::params {

/// CTIDH on the prime of 2048 bits in ePrint 2021/633, with at least 2^220 keys. Its quantum security is disputed.
struct Ctidh2048 {
  static constexpr std::string_view name = "ctidh-2048";
  /// The name that session keys hash.
  static constexpr std::string_view curves = name;
  /// The first 231 odd primes without 5, and 3413.
  static constexpr auto primes = detail::odd_primes_then<231>(3413, 5);
  /// From 50,000 steps of `search_batches` at the seed 0. Stored keys rest on them, so no release may change them.
  static constexpr auto batches = std::to_array<PrimeBatch>(
      {{1, 0}, {1, 1}, {1, 1}, {1, 1}, {3, 2}, {3, 2}, {3, 2}, {3, 2},  {3, 2},  {3, 2},  {3, 2},  {4, 2},  {3, 2},
       {4, 2}, {4, 2}, {4, 2}, {4, 2}, {5, 2}, {5, 2}, {6, 2}, {6, 2},  {7, 2},  {7, 2},  {5, 2},  {6, 2},  {7, 2},
       {7, 2}, {8, 2}, {7, 2}, {8, 2}, {9, 2}, {9, 2}, {9, 2}, {11, 2}, {10, 2}, {13, 2}, {18, 2}, {19, 2}, {1, 0}});
};

}  // namespace isowalk::params
