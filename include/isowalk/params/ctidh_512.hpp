#pragma once

#include <isowalk/params/csidh_512.hpp>

namespace isowalk::params {

/// CTIDH on the prime of 512 bits in ePrint 2021/633, with at least 2^256 keys. Its quantum security is disputed.
struct Ctidh512 {
  static constexpr std::string_view name = "ctidh-512";
  /// Its public keys and session keys are those of `Csidh512`.
  static constexpr std::string_view curves = Csidh512::name;
  /// Those of `Csidh512`.
  static constexpr auto primes = Csidh512::primes;
  /// From 50,000 steps of `search_batches` at the seed 0. Stored keys rest on them, so no release may change them.
  static constexpr auto batches = std::to_array<PrimeBatch>({{1, 7},
                                                             {2, 10},
                                                             {2, 12},
                                                             {3, 13},
                                                             {4, 15},
                                                             {5, 15},
                                                             {4, 14},
                                                             {5, 15},
                                                             {7, 16},
                                                             {6, 15},
                                                             {6, 16},
                                                             {6, 15},
                                                             {7, 16},
                                                             {7, 16},
                                                             {8, 16},
                                                             {1, 2}});
};

}  // namespace isowalk::params
