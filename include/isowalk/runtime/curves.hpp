// The toolkit's curves and points. <isowalk/runtime/toolkit.hpp> has the rules that all its values follow.
#pragma once

#include <array>

#include <isowalk/runtime/elements.hpp>

namespace isowalk::runtime::vartime {
namespace detail {

struct CurveValue;
struct PointValue;
struct ModelValue;

}  // namespace detail

class Point;

/// y^2 = x^3 + AB x^2 + B^2 x, which is isomorphic to B y^2 = x^3 + Ax^2 + x.
class Curve {
 public:
  /// With B = 1, over the field of A. Throws a Refusal if A is 2 or -2.
  explicit Curve(const Element& a);
  /// With any B. Over Fp, only AB and B^2 must lie there.
  Curve(const Field& field, const Element& a, const Element& b);

  [[nodiscard]] const Field& field() const;
  /// The coefficient A.
  [[nodiscard]] Element a() const;
  /// The coefficient B. Of (A, B) and (-A, -B), which give one equation, it is from the pair with the smaller B.
  [[nodiscard]] Element b() const;
  /// a1, a2, a3, a4 and a6.
  [[nodiscard]] const std::array<Element, 5>& a_invariants() const;
  [[nodiscard]] Element j_invariant() const;

  /// The same equation over Fp or Fp2. Throws a Refusal unless its coefficients lie there.
  [[nodiscard]] Curve change_ring(const Field& field) const;
  /// The same equation over Fp2.
  [[nodiscard]] Curve base_extend() const { return change_ring(field().extension()); }
  /// Over Fp it has -A. Over Fp2, B is multiplied by the first non-square k + i, or becomes 1 if it is that.
  [[nodiscard]] Curve quadratic_twist() const;
  /// The twist by d, in the model that Sage gives it.
  [[nodiscard]] Curve quadratic_twist(const Element& d) const;

  /// The point at infinity.
  [[nodiscard]] Point zero() const;
  /// Throws a Refusal unless it is on the curve.
  [[nodiscard]] Point point(const Element& x, const Element& y) const;
  /// Whether a point over the curve's field has it.
  [[nodiscard]] bool is_x_coordinate(const Element& x) const;
  /// With the y that Sage chooses. Throws a Refusal if x belongs only to the twist.
  [[nodiscard]] Point lift_x(const Element& x) const;
  /// P and Q from x(P), x(Q) and x(P - Q).
  [[nodiscard]] std::array<Point, 2> lift_basis(const std::array<Element, 3>& basis) const;
  /// Uniform among the points with x != 0.
  [[nodiscard]] Point random_point(const Random& random = {}) const;

  /// The same field and the same equation. Isomorphic curves may differ.
  bool operator==(const Curve& other) const;

 private:
  friend detail::Access;
  Curve() = default;
  isowalk::detail::Shared<const detail::CurveValue> value_;
};

/// (x, y) or zero, with its curve. Arithmetic on points of two curves throws a Refusal.
class Point {
 public:
  [[nodiscard]] Curve curve() const;
  /// Whether it is the point at infinity.
  [[nodiscard]] bool is_zero() const;
  /// Throws a Refusal for zero.
  [[nodiscard]] Element x() const;
  /// Throws a Refusal for zero.
  [[nodiscard]] Element y() const;
  /// The same point of the same equation over Fp or Fp2. Throws a Refusal unless it lies there.
  [[nodiscard]] Point change_ring(const Field& field) const;
  /// [k]P.
  [[nodiscard]] Point times(const Natural& k, const Progress& progress = {}) const;

  Point operator+(const Point& other) const;
  Point operator-(const Point& other) const;
  Point operator-() const;
  bool operator==(const Point& other) const;
  /// Sage's ordering: zero, and then the others by (x, y).
  std::strong_ordering operator<=>(const Point& other) const;

 private:
  friend detail::Access;
  Point() = default;
  isowalk::detail::Shared<const detail::PointValue> value_;
};

/// [k]P.
Point operator*(const Natural& k, const Point& p);
/// [k]P, for a built-in integer of either sign.
Point operator*(mp::SignedWord k, const Point& p);

/// Whether p + 1 kills points that are drawn from a hash of the curve. It errs with probability below 2^-64.
bool is_supersingular(const Curve& curve, const Progress& progress = {});
/// The least k > 0 with [k]P = 0. Throws a Refusal if that is out of reach, and then needs a `multiple` of it.
Natural order(const Point& point, const std::optional<Natural>& multiple = {}, const Progress& progress = {});
/// Whether its order is n. Throws a Refusal if that takes factoring n.
bool has_order(const Point& point, const Natural& n, const Progress& progress = {});
/// Tells the point a multiple of its order. That is checked when it is first needed, and a wrong one is ignored.
void suggest_order(const Point& point, const Natural& multiple);
/// The number of points over the extension of this degree of the curve's field. Throws a Refusal for an ordinary curve.
Natural cardinality(const Curve& curve, std::size_t extension_degree = 1, const Progress& progress = {});
/// One or two independent points that generate a supersingular curve's group, the same each time.
std::vector<Point> generators(const Curve& curve, const Progress& progress = {});
/// All of them, in ascending order. Throws a Refusal if the field has more than 2^20 elements.
std::vector<Point> points(const Curve& curve, const Progress& progress = {});
/// Every Q with [m]Q = P on a supersingular curve, in ascending order. Throws a Refusal for more than 2^20.
std::vector<Point> division_points(const Point& point, const Natural& m, const Progress& progress = {});
/// A basis of E[n], for a smooth n that divides p + 1, or on a twist p - 1. The curve is supersingular, and over Fp n
/// is at most 2. It depends only on the curve and n, and for even n it has [n/2]Q = (0, 0).
std::array<Point, 2> torsion_basis(const Curve& curve, const Natural& n, const Progress& progress = {});
/// e_n(P, Q), with the value that PARI and Sage give it. Throws a Refusal unless n kills both points.
Element weil_pairing(const Point& p, const Point& q, const Natural& n, const Progress& progress = {});
/// f_{n,P}(Q)^((q^k - 1)/n), with Sage's value. By default q is p, and over Fp2 k is then 2.
Element tate_pairing(const Point& p, const Point& q, const Natural& n, const Natural& k,
                     const std::optional<Natural>& size = {}, const Progress& progress = {});
/// The least k with K = [k]P, for P of smooth order. Throws a Refusal if there is none.
Natural log(const Point& point, const Point& base, const Progress& progress = {});
/// (a, b) with K = [a]P + [b]Q, each below the smooth order of its point. Throws a Refusal if there are none.
std::array<Natural, 2> log(const Point& point, const Point& p, const Point& q, const Progress& progress = {});

/// The isomorphic curve y^2 = x^3 + Ax^2 + x that Sage chooses. Throws a Refusal if there is none.
Curve montgomery_model(const Curve& curve);

/// An isomorphism to a `Curve` from the one with the coefficients a1, a2, a3, a4 and a6.
class MontgomeryModel {
 public:
  /// Over the field of a1. Throws a Refusal if the curve is singular, or has no such model there.
  explicit MontgomeryModel(const std::array<Element, 5>& invariants, const Progress& progress = {});

  /// The codomain.
  [[nodiscard]] Curve curve() const;
  /// The image of (x, y). Throws a Refusal unless that is on the given curve.
  [[nodiscard]] Point operator()(const Element& x, const Element& y) const;

 private:
  isowalk::detail::Shared<const detail::ModelValue> value_;
};

}  // namespace isowalk::runtime::vartime
