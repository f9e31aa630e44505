#pragma once

#include <cstddef>
#include <cstdint>

namespace isowalk {

/// Operations in Fp2.
struct Operations {
  std::uint64_t mul = 0;      ///< Multiplications, with their reduction.
  std::uint64_t sqr = 0;      ///< Squarings, with their reduction.
  std::uint64_t product = 0;  ///< Unreduced products added to a sum.
  std::uint64_t reduce = 0;   ///< Reductions of such sums.
  std::uint64_t invert = 0;   ///< Inversions.
  std::uint64_t add = 0;  ///< Additions and subtractions. A prediction only estimates them, so `==` leaves them out.

  friend constexpr Operations operator+(const Operations& a, const Operations& b) {
    return {a.mul + b.mul,       a.sqr + b.sqr,       a.product + b.product,
            a.reduce + b.reduce, a.invert + b.invert, a.add + b.add};
  }
  friend constexpr Operations operator*(std::uint64_t times, const Operations& a) {
    return {times * a.mul, times * a.sqr, times * a.product, times * a.reduce, times * a.invert, times * a.add};
  }
  constexpr Operations& operator+=(const Operations& other) { return *this = *this + other; }
  friend constexpr bool operator==(const Operations& a, const Operations& b) {
    return a.mul == b.mul && a.sqr == b.sqr && a.product == b.product && a.reduce == b.reduce && a.invert == b.invert;
  }
};

/// What each operation costs on a backend, in multiplications, and which trades of products for additions pay there.
struct CostModel {
  double sqr = 0.8;                  ///< A squaring.
  double product = 0.65;             ///< An unreduced product that is added to a sum.
  double reduce = 0.45;              ///< The reduction of such a sum.
  double invert = 30;                ///< An inversion.
  std::size_t karatsuba_length = 2;  ///< Polynomials of this many coefficients or more are split.
  bool paired_products = true;       ///< Dot products use Winograd's pairing.
  double add = 0;                    ///< An addition or a subtraction.

  /// The weighted total, in multiplications.
  [[nodiscard]] constexpr double operator()(const Operations& count) const {
    const auto weigh = [](double weight, std::uint64_t times) { return weight * static_cast<double>(times); };
    return weigh(1, count.mul) + weigh(sqr, count.sqr) + weigh(product, count.product) + weigh(reduce, count.reduce) +
           weigh(invert, count.invert) + weigh(add, count.add);
  }
};

}  // namespace isowalk
