// The toolkit over a prime that is chosen at run time: any curve, any kernel, and the isogeny as an object.
//
// All of it takes VARIABLE TIME. Each name means what it does in <isowalk/toolkit.hpp>, and docs/toolkit.md describes
// both. Every value is immutable, cheap to copy, safe to share among threads, and keeps its field alive. Wrong input
// throws a Refusal, and a division by zero std::domain_error.
#pragma once

#include <isowalk/runtime/isogenies.hpp>

namespace isowalk::runtime::vartime {
namespace detail {

struct ProductIsogenyValue;

}  // namespace detail

/// E x E'.
using CurvePair = std::array<Curve, 2>;
/// A point of E x E'.
using PointPair = std::array<Point, 2>;

/// How a `ProductIsogeny` is computed. No choice here changes the map.
struct ProductOptions {
  std::string strategy = "optimal";
  Progress progress = {};
  std::optional<lab::NamedStrategy> plan = {};  ///< In place of the named strategy: any Strategy of your own.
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
