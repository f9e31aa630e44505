// The toolkit over a prime that is chosen at run time: any curve, any kernel, and the isogeny as an object.
//
// All of it takes VARIABLE TIME. Each name means what it does in <isowalk/toolkit.hpp>, and docs/toolkit.md describes
// both. Every value is immutable, cheap to copy, safe to share among threads, and keeps its field alive. Wrong input
// throws a Refusal, and a division by zero std::domain_error.
#pragma once

#include <array>
#include <optional>
#include <variant>

#include <isowalk/core/detail/shared.hpp>
#include <isowalk/mp/natural_arithmetic.hpp>
#include <isowalk/runtime/exchange.hpp>

/// The toolkit over a prime that is chosen at run time. All of it takes variable time.
namespace isowalk::runtime::vartime {
namespace detail {

struct FieldValue;
struct ElementValue;
struct CurveValue;
struct PointValue;
struct IsogenyValue;
struct ModelValue;
struct ProductIsogenyValue;
struct Access;

}  // namespace detail

class Element;
class Point;

/// Fp(i). Fields are equal, and their values mix, if they have the same prime and run the same backend.
class Field {
 public:
  /// For a prime p = 3 mod 4, which is tested.
  explicit Field(const Natural& p, const std::string& backend = "auto", const Progress& progress = {});

  [[nodiscard]] const Natural& prime() const;
  /// The one that runs for this prime on this CPU.
  [[nodiscard]] std::string backend() const;
  /// Of an encoded element.
  [[nodiscard]] std::size_t byte_size() const;

  /// Each part is taken modulo p.
  [[nodiscard]] Element from_naturals(const Natural& real, const Natural& imaginary = {}) const;
  [[nodiscard]] Element from_integer(mp::SignedWord real, mp::SignedWord imaginary = 0) const;
  /// The inverse of `Element::encode`. Throws a Refusal for any other bytes.
  [[nodiscard]] Element decode(std::span<const std::uint8_t> bytes) const;
  /// Uniform.
  [[nodiscard]] Element random_element(const Random& random = {}) const;

  bool operator==(const Field&) const = default;

 private:
  friend detail::Access;
  isowalk::detail::Shared<const detail::FieldValue> value_;
};

/// a + bi in Fp2, with its field. Arithmetic on elements of two fields throws a Refusal.
class Element {
 public:
  [[nodiscard]] const Field& field() const;
  /// The real and the imaginary part.
  [[nodiscard]] Coordinates parts() const;
  /// As in public keys and shared values.
  [[nodiscard]] Bytes encode() const;
  [[nodiscard]] bool is_zero() const;
  /// Throws std::domain_error for zero.
  [[nodiscard]] Element inverse() const;
  /// a - bi, which is also the p-th power.
  [[nodiscard]] Element conjugate() const;

  Element operator+(const Element& other) const;
  Element operator-(const Element& other) const;
  Element operator*(const Element& other) const;
  Element operator/(const Element& other) const;
  Element operator-() const;
  bool operator==(const Element& other) const;

 private:
  friend detail::Access;
  Element() = default;
  isowalk::detail::Shared<const detail::ElementValue> value_;
};

/// Of n >= 1, ascending. Throws a Refusal if it has a prime above max_degree.
std::vector<Factor> smooth_factors(const Natural& n);

/// z^exponent, where 0^0 = 1.
Element power(const Element& z, const Natural& exponent);
/// Whether z has a root in Fp2. Zero has.
bool is_square(const Element& z);
/// Of the two roots, the one with the smaller real part, or else the smaller imaginary part. Empty for a non-square.
std::optional<Element> square_root(const Element& z);
/// The least k > 0 with z^k = 1. Throws a Refusal for zero, and where `order` would for a point.
Natural multiplicative_order(const Element& z, const Progress& progress = {});
/// The least k with z = base^k, for a base of smooth order. Throws a Refusal if there is none.
Natural log(const Element& z, const Element& base, const Progress& progress = {});

/// y^2 = x^3 + Ax^2 + x.
class Curve {
 public:
  /// Throws a Refusal if A is 2 or -2.
  explicit Curve(const Element& a);

  [[nodiscard]] const Field& field() const;
  /// The coefficient A.
  [[nodiscard]] Element a() const;
  [[nodiscard]] Element j_invariant() const;

  /// The point at infinity.
  [[nodiscard]] Point zero() const;
  /// Throws a Refusal unless it is on the curve.
  [[nodiscard]] Point point(const Element& x, const Element& y) const;
  /// Whether a point over Fp2 has it.
  [[nodiscard]] bool is_x_coordinate(const Element& x) const;
  /// With the y that Sage chooses. Throws a Refusal if x belongs only to the twist.
  [[nodiscard]] Point lift_x(const Element& x) const;
  /// P and Q from x(P), x(Q) and x(P - Q).
  [[nodiscard]] std::array<Point, 2> lift_basis(const std::array<Element, 3>& basis) const;
  /// Uniform among the points with x != 0.
  [[nodiscard]] Point random_point(const Random& random = {}) const;

  /// The same field and the same A. Isomorphic curves may differ.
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
  /// [k]P.
  [[nodiscard]] Point times(const Natural& k, const Progress& progress = {}) const;

  Point operator+(const Point& other) const;
  Point operator-(const Point& other) const;
  Point operator-() const;
  bool operator==(const Point& other) const;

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
/// A basis of E[n] on a supersingular curve, for a smooth n that divides p + 1. It depends only on A and n, and for
/// even n it has [n/2]Q = (0, 0).
std::array<Point, 2> torsion_basis(const Curve& curve, const Natural& n, const Progress& progress = {});
/// e_n(P, Q), with the value that PARI and Sage give it. Throws a Refusal unless n kills both points.
Element weil_pairing(const Point& p, const Point& q, const Natural& n, const Progress& progress = {});
/// The least k with K = [k]P, for P of smooth order. Throws a Refusal if there is none.
Natural log(const Point& point, const Point& base, const Progress& progress = {});
/// (a, b) with K = [a]P + [b]Q, each below the smooth order of its point. Throws a Refusal if there are none.
std::array<Natural, 2> log(const Point& point, const Point& p, const Point& q, const Progress& progress = {});

/// An isomorphism to a `Curve` from the one with the coefficients a1, a2, a3, a4 and a6.
class MontgomeryModel {
 public:
  /// Throws a Refusal if the curve is singular, or has no such model over Fp2.
  explicit MontgomeryModel(const std::array<Element, 5>& invariants, const Progress& progress = {});

  /// The codomain.
  [[nodiscard]] Curve curve() const;
  /// The image of (x, y). Throws a Refusal unless that is on the given curve.
  [[nodiscard]] Point operator()(const Element& x, const Element& y) const;

 private:
  isowalk::detail::Shared<const detail::ModelValue> value_;
};

/// How a quotient is computed, with the policies by their names. No choice here changes the map.
struct IsogenyOptions {
  std::string strategy = "optimal";
  std::string formula = "auto";
  std::optional<Natural> degree = {};  ///< The kernel's order, if you know it.
  Progress progress = {};
};

/// The subgroup that one point generates.
struct CyclicKernel {
  Point generator;
  Natural order;
};

/// (x, y) -> ((x - r)/u^2, y/u^3).
struct Isomorphism {
  Curve domain;
  Element u;
  Element r;
};

/// A separable isogeny between curves y^2 = x^3 + Ax^2 + x. It keeps its steps, so an image costs no second traversal.
class Isogeny {
 public:
  /// The identity.
  explicit Isogeny(const Curve& curve);
  /// Of degree 1.
  Isogeny(const Isomorphism& isomorphism);
  /// The quotient by the subgroup of one point, whose order has no prime above max_degree.
  explicit Isogeny(const Point& kernel, const IsogenyOptions& options = {});
  /// The same for the subgroup that several points generate.
  Isogeny(const Curve& domain, const std::vector<Point>& kernel, const IsogenyOptions& options = {});

  [[nodiscard]] Curve domain() const;
  [[nodiscard]] Curve codomain() const;
  [[nodiscard]] const Natural& degree() const;

  /// The image of a point. Throws a Refusal for one of another curve.
  [[nodiscard]] Point operator()(const Point& p, const Progress& progress = {}) const;
  /// Several at once, which is quicker where the steps are too large to keep their tables.
  [[nodiscard]] std::vector<Point> images(const std::vector<Point>& points, const Progress& progress = {}) const;
  /// The isogeny whose composition with this one is [degree]. Beyond degree 1 it needs a supersingular curve.
  [[nodiscard]] Isogeny dual(const Progress& progress = {}) const;
  /// What it is composed of, from the domain on: isomorphisms, and the quotients by single points.
  [[nodiscard]] std::vector<std::variant<CyclicKernel, Isomorphism>> parts() const;

  /// `first`, and then this.
  Isogeny operator*(const Isogeny& first) const;
  /// P -> -phi(P).
  Isogeny operator-() const;
  /// Whether they are one map, and not only alike on the points over Fp2.
  [[nodiscard]] bool equals(const Isogeny& other, const Progress& progress = {}) const;
  bool operator==(const Isogeny& other) const { return equals(other); }

 private:
  friend detail::Access;
  Isogeny() = default;
  isowalk::detail::Shared<const detail::IsogenyValue> value_;
};

/// All those over Fp2, as isogenies of degree 1, whose duals are their inverses: none, or two, or more where j is 0 or
/// 1728.
std::vector<Isogeny> isomorphisms(const Curve& from, const Curve& to);
/// The first of them. Throws a Refusal if there is none.
Isogeny isomorphism(const Curve& from, const Curve& to);

/// E x E'.
using CurvePair = std::array<Curve, 2>;
/// A point of E x E'.
using PointPair = std::array<Point, 2>;

/// How a `ProductIsogeny` is computed. No choice here changes the map.
struct ProductOptions {
  std::string strategy = "optimal";
  Progress progress = {};
};

/// A (2^n, 2^n)-isogeny from a product of supersingular curves, as a homomorphism on full points.
class ProductIsogeny {
 public:
  /// The quotient by the 2^n-torsion of the subgroup that P and Q generate. Each has the order 2^n or 2^(n + 2). Throws
  /// a Refusal for any other order, for dependent generators, and for a kernel that is not isotropic.
  ProductIsogeny(const PointPair& p, const PointPair& q, std::size_t n, const ProductOptions& options = {});

  [[nodiscard]] CurvePair domain() const;
  [[nodiscard]] CurvePair codomain() const;
  /// n.
  [[nodiscard]] std::size_t steps() const;
  /// Whether the codomain is a product of curves. Otherwise `codomain`, images and `dual` throw a Refusal.
  [[nodiscard]] bool splits() const;

  /// The image of a point. Throws a Refusal for one of other curves.
  [[nodiscard]] PointPair operator()(const Point& first, const Point& second, const Progress& progress = {}) const;
  /// Several at once, which is much quicker.
  [[nodiscard]] std::vector<PointPair> images(const std::vector<PointPair>& points,
                                              const Progress& progress = {}) const;
  /// The isogeny back to the domain whose composition with this one is [2^n].
  [[nodiscard]] ProductIsogeny dual(const Progress& progress = {}) const;

 private:
  isowalk::detail::Shared<const detail::ProductIsogenyValue> value_;
};

// A suite and its keys, in these terms. The curve and the bases are the set's own.

/// The curve of the suite's set, as the set gives it.
Curve start_curve(const Suite& suite, const Progress& progress = {});
/// Of the torsion of the role's own degree, in which its kernels lie.
std::array<Point, 2> start_basis(const Suite& suite, Role role, const Progress& progress = {});
/// P and Q for each two-role key in a public key, up to their common sign. They are not validated.
std::vector<Point> key_points(const Suite& suite, const Bytes& key, const Progress& progress = {});
/// The two-role key that holds these two points.
Bytes key_of(const Suite& suite, const Point& p, const Point& q);

}  // namespace isowalk::runtime::vartime
