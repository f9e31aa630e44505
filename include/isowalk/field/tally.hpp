#pragma once

#include <isowalk/core/cost.hpp>

namespace isowalk {

/// What a counting field reports.
struct Tally {
  Operations fp2;             ///< An inversion in Fp or Fp2 counts here, once.
  std::uint64_t fp2_add = 0;  ///< Additions and subtractions of elements and of unreduced sums.
  std::uint64_t fp_mul = 0;   ///< Products asked of Fp itself, as an inversion in Fp2 does.
  std::uint64_t fp_sqr = 0;   ///< Squarings, in the same way.
  std::uint64_t fp_add = 0;   ///< Additions and subtractions, in the same way.

  friend constexpr Tally operator+(const Tally& a, const Tally& b) {
    return {a.fp2 + b.fp2, a.fp2_add + b.fp2_add, a.fp_mul + b.fp_mul, a.fp_sqr + b.fp_sqr, a.fp_add + b.fp_add};
  }
  friend constexpr Tally operator*(std::uint64_t times, const Tally& a) {
    return {times * a.fp2, times * a.fp2_add, times * a.fp_mul, times * a.fp_sqr, times * a.fp_add};
  }
  friend constexpr bool operator==(const Tally&, const Tally&) = default;
};

}  // namespace isowalk
