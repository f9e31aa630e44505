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

namespace isowalk::runtime::vartime {
namespace detail {

struct FieldValue;
struct ElementValue;
struct CurveValue;
struct PointValue;
struct IsogenyValue;
struct ModelValue;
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
  [[nodiscard]] Element decode(std::span<const std::uint8_t> bytes) const;
  [[nodiscard]] Element random_element(const Random& random = {}) const;

  bool operator==(const Field&) const = default;

 private:
  friend detail::Access;
  isowalk::detail::Shared<const detail::FieldValue> value_;
};

class Element {
 public:
  [[nodiscard]] const Field& field() const;
  /// The real and the imaginary part.
  [[nodiscard]] Coordinates parts() const;
  /// As in public keys and shared values.
  [[nodiscard]] Bytes encode() const;
  [[nodiscard]] bool is_zero() const;
  [[nodiscard]] Element inverse() const;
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

Element power(const Element& z, const Natural& exponent);
bool is_square(const Element& z);
std::optional<Element> square_root(const Element& z);
Natural multiplicative_order(const Element& z, const Progress& progress = {});
Natural log(const Element& z, const Element& base, const Progress& progress = {});

/// y^2 = x^3 + Ax^2 + x.
class Curve {
 public:
  explicit Curve(const Element& a);

  [[nodiscard]] const Field& field() const;
  [[nodiscard]] Element a() const;
  [[nodiscard]] Element j_invariant() const;

  [[nodiscard]] Point zero() const;
  [[nodiscard]] Point point(const Element& x, const Element& y) const;
  [[nodiscard]] bool is_x_coordinate(const Element& x) const;
  [[nodiscard]] Point lift_x(const Element& x) const;
  /// P and Q from x(P), x(Q) and x(P - Q).
  [[nodiscard]] std::array<Point, 2> lift_basis(const std::array<Element, 3>& basis) const;
  [[nodiscard]] Point random_point(const Random& random = {}) const;

  bool operator==(const Curve& other) const;

 private:
  friend detail::Access;
  Curve() = default;
  isowalk::detail::Shared<const detail::CurveValue> value_;
};

class Point {
 public:
  [[nodiscard]] Curve curve() const;
  [[nodiscard]] bool is_zero() const;
  [[nodiscard]] Element x() const;
  [[nodiscard]] Element y() const;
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

Point operator*(const Natural& k, const Point& p);
Point operator*(mp::SignedWord k, const Point& p);

bool is_supersingular(const Curve& curve, const Progress& progress = {});
Natural order(const Point& point, const std::optional<Natural>& multiple = {}, const Progress& progress = {});
std::array<Point, 2> torsion_basis(const Curve& curve, const Natural& n, const Progress& progress = {});
Element weil_pairing(const Point& p, const Point& q, const Natural& n, const Progress& progress = {});
Natural log(const Point& point, const Point& base, const Progress& progress = {});
std::array<Natural, 2> log(const Point& point, const Point& p, const Point& q, const Progress& progress = {});

/// An isomorphism to a `Curve` from the one with the coefficients a1, a2, a3, a4 and a6.
class MontgomeryModel {
 public:
  explicit MontgomeryModel(const std::array<Element, 5>& invariants, const Progress& progress = {});

  [[nodiscard]] Curve curve() const;
  [[nodiscard]] Point operator()(const Element& x, const Element& y) const;

 private:
  isowalk::detail::Shared<const detail::ModelValue> value_;
};

struct IsogenyOptions {
  std::string strategy = "optimal";
  std::string formula = "auto";
  std::optional<Natural> degree = {};  ///< The kernel's order, if you know it.
  Progress progress = {};
};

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

class Isogeny {
 public:
  /// The identity.
  explicit Isogeny(const Curve& curve);
  Isogeny(const Isomorphism& isomorphism);
  explicit Isogeny(const Point& kernel, const IsogenyOptions& options = {});
  Isogeny(const Curve& domain, const std::vector<Point>& kernel, const IsogenyOptions& options = {});

  [[nodiscard]] Curve domain() const;
  [[nodiscard]] Curve codomain() const;
  [[nodiscard]] const Natural& degree() const;

  [[nodiscard]] Point operator()(const Point& p, const Progress& progress = {}) const;
  [[nodiscard]] std::vector<Point> images(const std::vector<Point>& points, const Progress& progress = {}) const;
  [[nodiscard]] Isogeny dual(const Progress& progress = {}) const;
  [[nodiscard]] std::vector<std::variant<CyclicKernel, Isomorphism>> parts() const;

  /// `first`, and then this.
  Isogeny operator*(const Isogeny& first) const;
  Isogeny operator-() const;
  [[nodiscard]] bool equals(const Isogeny& other, const Progress& progress = {}) const;
  bool operator==(const Isogeny& other) const { return equals(other); }

 private:
  friend detail::Access;
  Isogeny() = default;
  isowalk::detail::Shared<const detail::IsogenyValue> value_;
};

// As isogenies of degree 1, whose duals are their inverses.
std::vector<Isogeny> isomorphisms(const Curve& from, const Curve& to);
Isogeny isomorphism(const Curve& from, const Curve& to);

// A suite and its keys, in these terms. The curve and the bases are the set's own.

Curve start_curve(const Suite& suite, const Progress& progress = {});
/// Of the torsion of the role's own degree, in which its kernels lie.
std::array<Point, 2> start_basis(const Suite& suite, Role role, const Progress& progress = {});
/// P and Q for each two-role key in a public key, up to their common sign. They are not validated.
std::vector<Point> key_points(const Suite& suite, const Bytes& key, const Progress& progress = {});
/// The two-role key that holds these two points.
Bytes key_of(const Suite& suite, const Point& p, const Point& q);

}  // namespace isowalk::runtime::vartime
