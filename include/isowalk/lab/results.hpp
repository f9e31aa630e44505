// What the laboratory measures, apart from any field.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <isowalk/field/tally.hpp>

namespace isowalk::lab {

/// The papers' measure: multiplications, reduced or not, and 0.8 for each squaring.
inline constexpr CostModel operation_count{.sqr = 0.8, .product = 1, .reduce = 0, .invert = 0};

/// A cost model, with what it is for.
struct SavedCosts {
  CostModel model;
  std::size_t bits;
  std::string backend;
};

/// One strategy with one formula, in a comparison.
struct Row {
  std::string strategy;
  std::string formula;
  Tally tally;                             ///< What a counting field would report.
  double cost;                             ///< In multiplications, by the comparison's model.
  std::size_t peak_points;                 ///< The most kernel points that either party stores at once.
  std::optional<double> seconds;           ///< The median of the rounds.
  bool is_over_fp = false;                 ///< The scheme computes in Fp, and the counts below are of that field.
  std::optional<double> cpu_seconds = {};  ///< The median of the time for which the rounds had a CPU.

  /// In the field that the scheme computes in.
  [[nodiscard]] Operations operations() const {
    const Operations in_fp{.mul = tally.fp_mul, .sqr = tally.fp_sqr, .invert = tally.fp2.invert};
    return (is_over_fp ? in_fp : tally.fp2) + Operations{.add = additions()};
  }
  [[nodiscard]] std::uint64_t additions() const { return is_over_fp ? tally.fp_add : tally.fp2_add; }
  /// With those whose reduction is left to a sum.
  [[nodiscard]] std::uint64_t multiplications() const { return operations().mul + operations().product; }
  [[nodiscard]] std::uint64_t reductions() const { return operations().mul + operations().sqr + operations().reduce; }
};

/// Of one sample or more.
inline double median(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return (samples[samples.size() / 2] + samples[(samples.size() - 1) / 2]) / 2;
}

}  // namespace isowalk::lab
