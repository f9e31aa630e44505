// What the thorough check of a parameter set finds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace isowalk::paramgen {

/// The search covers each degree d d', where d and d' are each 1, a power of 2 up to 2^two_depth, or an odd prime of
/// the set up to largest_prime.
struct SearchReach {
  std::size_t two_depth;        ///< The most 2-isogenies in each half.
  std::uint32_t largest_prime;  ///< The bound on an odd degree in each half.

  /// A few seconds' work: each 2-isogeny takes a square root, which costs the cube of the size.
  static SearchReach for_bits(std::size_t bits) {
    if (bits <= 1024) return {10, 100};
    if (bits <= 3072) return {7, 100};
    return bits <= 6144 ? SearchReach{5, 50} : SearchReach{3, 30};
  }
};

/// What is known of a valid set. Valid does not mean secure.
struct Report {
  std::size_t strength;  ///< Of the masks, in bits.
  SearchReach searched;  ///< For an isogeny to the conjugate.
  /// The least degree found of an isogeny to the curve's Frobenius conjugate: 1 for a curve over Fp.
  std::optional<std::uint64_t> conjugate_degree;
  std::vector<std::string> warnings;  ///< Each is a sentence on a weakness.
};

/// How far the search went, in words.
inline std::string describe(const SearchReach& reach) {
  return "isogenies of degree d * d', where each is 1, a power of 2 up to 2^" + std::to_string(reach.two_depth) +
         ", or an odd prime of the set up to " + std::to_string(reach.largest_prime);
}

}  // namespace isowalk::paramgen
