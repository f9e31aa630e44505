// The toolkit's isogenies of curves. <isowalk/runtime/toolkit.hpp> has the rules that all its values follow.
#pragma once

#include <variant>

#include <isowalk/runtime/curves.hpp>

namespace isowalk::runtime::vartime {
namespace detail {

struct IsogenyValue;
struct SumValue;

}  // namespace detail

/// How a quotient is computed, with the policies by their names. No choice here changes the map.
struct IsogenyOptions {
  std::string strategy = "optimal";
  std::string formula = "auto";
  std::optional<Natural> degree = {};  ///< The kernel's order, if you know it.
  Progress progress = {};
  std::optional<lab::NamedStrategy> plan = {};  ///< In place of the named strategy: any Strategy of your own.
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
  std::optional<Curve> codomain = {};  ///< Needed unless its B is 1.
};

/// A cyclic subgroup from a generator's x, which may belong to the twist.
struct KernelAbscissa {
  Element x;
  Natural order;
};

/// (x, y) -> (x^p, y^p).
struct Frobenius {};

/// What an isogeny is stored as.
using IsogenyPart = std::variant<CyclicKernel, Isomorphism, KernelAbscissa, Frobenius>;

/// An isogeny over the field of its curves. It keeps its steps, so an image costs no second traversal.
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
  /// The composition of what `parts` lists, in this or any earlier release. Throws a Refusal unless they fit.
  static Isogeny from_parts(const Curve& domain, const std::vector<IsogenyPart>& parts, const Progress& progress = {});

  [[nodiscard]] Curve domain() const;
  [[nodiscard]] Curve codomain() const;
  [[nodiscard]] const Natural& degree() const;

  /// The image of a point. Throws a Refusal for one of another curve.
  [[nodiscard]] Point operator()(const Point& p, const Progress& progress = {}) const;
  /// Several at once, which is quicker where the steps are too large to keep their tables.
  [[nodiscard]] std::vector<Point> images(const std::vector<Point>& points, const Progress& progress = {}) const;
  /// The isogeny whose composition with this one is [degree]. Beyond degree 1 it needs a supersingular curve.
  [[nodiscard]] Isogeny dual(const Progress& progress = {}) const;
  /// What it is composed of, from the domain on.
  [[nodiscard]] std::vector<IsogenyPart> parts(const Progress& progress = {}) const;
  /// From the constant up: the monic polynomial with each x of the kernel as a root, for a degree of up to 2^14.
  [[nodiscard]] std::vector<Element> kernel_polynomial(const Progress& progress = {}) const;

  /// `first`, and then this, in constant time.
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

/// Isogenies of prime degree whose composition is this one, from the domain on. An isomorphism is its own only factor.
std::vector<Isogeny> factors(const Isogeny& phi, const Progress& progress = {});
/// One for each kernel of this prime order that is defined over the curve's field. An odd prime needs a supersingular
/// curve, and throws a Refusal if such kernels have their x only in a larger field.
std::vector<Isogeny> isogenies_prime_degree(const Curve& curve, std::uint32_t prime,
                                            const IsogenyOptions& options = {});
/// (x, y) -> (x^(p^n), y^(p^n)), for n up to max_degree.
Isogeny frobenius_isogeny(const Curve& curve, std::size_t n = 1);

/// Whether there is an isomorphism over their field.
bool is_isomorphic(const Curve& from, const Curve& to);
/// All of them, as isogenies of degree 1, whose duals are their inverses: none, or two, or more where j is 0 or
/// 1728.
std::vector<Isogeny> isomorphisms(const Curve& from, const Curve& to);
/// The first of them. Throws a Refusal if there is none.
Isogeny isomorphism(const Curve& from, const Curve& to);

/// P -> [k1]phi1(P) + [k2]phi2(P) + ..., for up to 2^16 isogenies between the same two curves.
class IsogenySum {
 public:
  /// [k]phi. With the identity for phi, it is a scalar multiplication.
  IsogenySum(const Isogeny& phi, const Natural& k = Natural(1));

  [[nodiscard]] Curve domain() const;
  [[nodiscard]] Curve codomain() const;
  /// Each multiplier with its isogeny. There is at least one.
  [[nodiscard]] std::vector<std::pair<Natural, Isogeny>> terms() const;

  /// The image of a point. Throws a Refusal for one of another curve.
  [[nodiscard]] Point operator()(const Point& p, const Progress& progress = {}) const;
  /// The sum of the duals.
  [[nodiscard]] IsogenySum dual(const Progress& progress = {}) const;
  /// Whether they are one map. Throws a Refusal if their degrees are too high for the points over Fp2 to tell.
  [[nodiscard]] bool equals(const IsogenySum& other, const Progress& progress = {}) const;

 private:
  friend detail::Access;
  IsogenySum() = default;
  isowalk::detail::Shared<const detail::SumValue> value_;
};

/// Throws a Refusal unless they have one domain and one codomain.
IsogenySum operator+(const IsogenySum& a, const IsogenySum& b);
/// Throws a Refusal unless they have one domain and one codomain.
IsogenySum operator-(const IsogenySum& a, const IsogenySum& b);
/// P -> -a(P).
IsogenySum operator-(const IsogenySum& a);
/// `first`, and then `second`. Throws a Refusal unless they meet at one curve.
IsogenySum operator*(const IsogenySum& second, const IsogenySum& first);
/// [k]phi.
IsogenySum operator*(mp::SignedWord k, const Isogeny& phi);

}  // namespace isowalk::runtime::vartime
