// The one mechanism behind compression: a basis that anyone can derive from the curve, and coordinates in it.
#pragma once

#include <isowalk/curve/detail/signed_points.hpp>
#include <isowalk/curve/discrete_log.hpp>
#include <isowalk/curve/find_basis.hpp>
#include <isowalk/hash/seeded_random.hpp>

namespace isowalk {

/// A basis of E[N] that depends only on A and N: the one that find_basis_vartime gets from SHAKE256("isowalk-basis/1"
/// || A). Stored keys and signatures rely on it, so no release may change the result.
template <Field F>
Result<Basis<F>> canonical_basis_vartime(const F& a, const Torsion& torsion) {
  if (Curve<F>::from_coefficient(a).is_singular().reveal_vartime()) {
    return Refusal(Cause::singular_curve, "the curve is singular");
  }
  constexpr std::string_view label = "isowalk-basis/1";
  std::vector<std::uint8_t> seed(label.size() + a.field().byte_size());
  std::ranges::copy(label, seed.begin());
  a.encode(std::span(seed).subspan(label.size()));
  SeededRandom random(seed);
  try {
    return find_basis_vartime(a, torsion, random);
  } catch (const detail::NoBasis&) {
    return Refusal(Cause::not_supersingular, "the curve is not supersingular");
  }
}

namespace detail {

/// A basis (P, Q) of E[N] with its y-coordinates. It moves between points of E[N] and their coefficients.
template <Field F>
class TorsionBasis {
 public:
  TorsionBasis(const F& a, const Basis<F>& basis, const Torsion& torsion)
      : group_(a), points_(group_.lift(basis)), order_(torsion.order()) {}

  [[nodiscard]] const SignedGroup<F>& group() const { return group_; }

  /// g = e_N(P, Q).
  [[nodiscard]] F generator() const { return group_.pairing(points_[0], points_[1], order_); }

  /// g^a and g^b, for the point [a]P + [b]Q of an order above 2.
  [[nodiscard]] std::array<F, 2> powers_of(const SignedPoint<F>& point) const {
    return {group_.pairing(point, points_[1], order_), group_.pairing(points_[0], point, order_)};
  }

  /// a, b, c and d, for the points [a]P + [b]Q and [c]P + [d]Q. `torsion` is this basis's.
  [[nodiscard]] std::vector<Scalar> coordinates(const std::array<SignedPoint<F>, 2>& points,
                                                const Torsion& torsion) const {
    const auto [ga, gb] = powers_of(points[0]);
    const auto [gc, gd] = powers_of(points[1]);
    return discrete_logs(generator(), std::array{ga, gb, gc, gd}, torsion);
  }

  /// [a]P + [b]Q.
  [[nodiscard]] typename SignedGroup<F>::Element point_vartime(const Natural& a, const Natural& b) const {
    return group_.add_vartime(group_.multiply_vartime(points_[0], a), group_.multiply_vartime(points_[1], b));
  }

 private:
  SignedGroup<F> group_;
  std::array<SignedPoint<F>, 2> points_;
  Natural order_;
};

}  // namespace detail
}  // namespace isowalk
