// Points over Fp in the four lanes of a pack, in constant time. A stage is one product of packs.
//
//   two points   (X, Z, X', Z')        a lone point stands twice
//   a curve      (c24, a24, c24, a24)
#pragma once

#include <isowalk/curve/ladder.hpp>
#include <isowalk/field/detail/plain_pack.hpp>

namespace isowalk::detail {

/// Lane k is chosen where bit k is set.
inline Choices<4> in_lanes(unsigned bits) {
  return array_of<4>([&](std::size_t k) { return ct::Choice::from_bit(bits >> k); });
}
inline Choices<4> in_all_lanes(ct::Choice choice) { return {choice, choice, choice, choice}; }

template <Quad Q>
Q broadcast(const Q& x, std::size_t lane) {
  const int k = static_cast<int>(lane);
  return x.permuted({k, k, k, k});
}

/// One of two points, as a lone point.
template <Quad Q>
Q lone_point(const Q& points, ct::Choice is_second) {
  return select(Choices<4>{is_second, is_second, !is_second, !is_second}, points.permuted({2, 3, 0, 1}), points);
}

/// (a + b, a - b, c + d, c - d).
template <Quad Q>
Q butterflies(const Q& x) {
  const typename Q::Half evens = x.evens(), odds = x.odds();
  return interleave(evens + odds, evens - odds);
}

/// xDBLADD in three stages, in the symbols of `Doubling`, for any difference but infinity and (0, 0).
template <Quad Q>
class LaneLadderStep {
 public:
  LaneLadderStep(const Q& difference, const Q& curve)
      : constants_(select(low_, curve, difference.permuted({1, 0, 1, 0}))) {}

  /// From (P, Q) to ([2]P, P + Q).
  [[nodiscard, gnu::noinline]] Q operator()(const Q& points) const {
    const Q sums = butterflies(points);
    const Q first = sums * sums.permuted({0, 1, 1, 0});  // U, V, and the two products of `cross_terms`.
    const Q terms = butterflies(first);                  // U + V, T, straight, crossed.
    const Q second = select(low_, constants_, terms) * select(lane0_, broadcast(first, 1), terms);
    return select(low_, select(lane0_, first, terms), constants_) *
           select(lane1_, second + broadcast(second, 0), second);
  }

 private:
  Choices<4> low_ = in_lanes(0b0011), lane0_ = in_lanes(0b0001), lane1_ = in_lanes(0b0010);
  Q constants_;  ///< c24, a24, and the difference's Z and X.
};

inline constexpr Operations lone_ladder_step_cost{.mul = 12, .add = 12};
inline constexpr Operations pair_ladder_step_cost = 2 * (dbl_cost + add_cost);
inline constexpr Operations affine_pair_ladder_step_cost{.mul = 12, .sqr = 8, .add = 16};

/// Montgomery's ladder, for a secret scalar. A point at infinity gives Z = 0. Addition chains would be a little
/// shorter, but fail on points of small order, and such failures would link the primes' signs.
template <Quad Q>
class LaneLadders {
  using Half = typename Q::Half;

 public:
  /// `infinity` is (1, 0, 1, 0).
  LaneLadders(const Q& infinity, const Q& curve) : infinity_(infinity), curve_(curve) {}

  [[nodiscard, gnu::noinline]] Q lone(const Q& point, const Scalar& k) const {
    const LaneLadderStep xdbladd(point, curve_);
    Q r = select(in_lanes(0b0011), infinity_, point);
    ct::Choice swapped = ct::Choice::from_bit(0);
    for (std::size_t i = k.bits(); i-- > 0; swapped = k.bit(i))
      r = xdbladd(select(in_all_lanes(swapped ^ k.bit(i)), r.permuted({2, 3, 0, 1}), r));
    return lone_point(r, swapped);
  }

  [[nodiscard, gnu::noinline]] Q pair(const Q& points, const Scalar& k) const {
    return run(points, k, ProjectiveLadderStep<Half>(in_halves(points), {curve_.odds(), curve_.evens()}));
  }

  /// For Z = Z' = c24 = 1.
  [[nodiscard, gnu::noinline]] Q affine_pair(const Q& points, const Scalar& k) const {
    const Half x = points.evens();
    const auto e = AffineCurve<Half>::from_a24(curve_.odds());
    return run(points, k, AffineLadderStep<Half>(x, e));
  }

 private:
  static Point<Half> in_halves(const Q& points) { return {points.evens(), points.odds()}; }

  template <LadderStep<Half> Step>
  [[nodiscard]] Q run(const Q& points, const Scalar& k, const Step& xdbladd) const {
    Point<Half> r0 = in_halves(infinity_), r1 = in_halves(points);
    climb_ladder(r0, r1, k, xdbladd);
    return interleave(r0.x, r0.z);
  }

  const Q& infinity_;
  const Q& curve_;
};

/// [1]K to [8]K, or as many as are asked for, in three stages for every two.
template <Quad Q>
class FirstMultiples {
 public:
  FirstMultiples(const Q& lone, const Q& curve, std::size_t count) {
    const LaneLadderStep xdbladd(lone, curve);
    rows_[0] = count > 1 ? select(in_lanes(0b0011), xdbladd(lone), lone) : lone;
    rows_[1] = count > 2 ? xdbladd(rows_[0]) : lone;
    rows_[2] = count > 4 ? xdbladd(select(in_lanes(0b0011), rows_[1].permuted({2, 3, 0, 1}), (*this)[2])) : lone;
    rows_[3] = count > 6 ? xdbladd(rows_[1]) : lone;
  }

  /// [k]K, as a lone point.
  [[nodiscard]] Q operator[](std::size_t k) const {
    return rows_[(k - 1) / 2].permuted(k % 2 == 0 ? std::array{0, 1, 0, 1} : std::array{2, 3, 2, 3});
  }
  /// The multiples 2, 4, 6 and 8, with a lane for each.
  [[nodiscard]] Point<Q> even() const { return {column(0), column(1)}; }
  /// The multiples 1, 3, 5 and 7.
  [[nodiscard]] Point<Q> odd() const { return {column(2), column(3)}; }

 private:
  [[nodiscard, gnu::noinline]] Q column(std::size_t lane) const {
    Q r = broadcast(rows_[0], lane);
    for (std::size_t k = 1; k < 4; ++k) r = select(in_lanes(1U << k), broadcast(rows_[k], lane), r);
    return r;
  }

  std::array<Q, 4> rows_;  ///< Row k has [2k + 2]K and [2k + 1]K.
};

constexpr Operations first_multiples_cost(std::size_t count) {
  return (count < 2 ? 0 : (std::min<std::size_t>(count, 8) + 1) / 2) * lone_ladder_step_cost;
}

}  // namespace isowalk::detail
