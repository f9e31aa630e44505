// Degrees 2, 3 and 4, in the models of the SIKE specification. Below, x is the kernel generator's coordinate. An even
// kernel must not contain (0, 0).
#pragma once

#include <isowalk/isogeny/formula.hpp>

namespace isowalk {

/// What `Isogeny2` takes.
inline constexpr FormulaCost isogeny2_cost{{.add = 2}, {.sqr = 2, .add = 1}, {.mul = 4, .add = 4}};
/// What `Isogeny3` takes.
inline constexpr FormulaCost isogeny3_cost{{.add = 2}, {.mul = 2, .sqr = 3, .add = 10}, {.mul = 4, .sqr = 2, .add = 4}};
/// What `Isogeny4` takes.
inline constexpr FormulaCost isogeny4_cost{{.sqr = 2, .add = 4}, {.sqr = 2}, {.mul = 6, .sqr = 2, .add = 8}};

/// The quotient by a point of order 2 other than (0, 0), in constant time.
template <detail::Ring F>
class Isogeny2 {
 public:
  explicit Isogeny2(const Point<F>& kernel) : kernel_(kernel) {}

  /// A' = 2 - 4x^2.
  [[nodiscard]] Curve<F> codomain() const {
    const auto [xx, zz] = F::squares(kernel_.x, kernel_.z);
    return {zz - xx, zz};
  }

  /// A point x' goes to x' (x x' - 1)/(x' - x).
  void evaluate(std::span<Point<F>> points) const {
    const detail::PlusMinus kernel(kernel_);
    for (Point<F>& p : points) {
      const auto [straight, crossed] = detail::cross_terms(detail::PlusMinus(p), kernel);
      detail::set_products(p, {p.x, straight}, {p.z, crossed});
    }
  }

 private:
  Point<F> kernel_;
};

/// The quotient by a point of order 3, in constant time.
template <detail::Ring F>
class Isogeny3 {
 public:
  explicit Isogeny3(const Point<F>& kernel) : kernel_(kernel) {}

  /// A' = (Ax - 6x^2 + 6)x. As x is 3-torsion, (A' + 2 : A' - 2) = ((1 - x)(1 + 3x)^3 : (1 + x)(1 - 3x)^3).
  [[nodiscard]] Curve<F> codomain() const {
    const auto [plus, minus] = F::squares(kernel_.plus, kernel_.minus);
    const F four_xx = sqr(kernel_.plus + kernel_.minus);
    const auto [a24, a24_minus] =
        F::products({plus - four_xx, twice(four_xx + plus) - minus}, {minus - four_xx, twice(four_xx + minus) - plus});
    return {a24, a24 - a24_minus};
  }

  /// A point x' goes to x' ((x x' - 1)/(x' - x))^2.
  void evaluate(std::span<Point<F>> points) const {
    for (Point<F>& p : points) {
      const auto [straight, crossed] = detail::cross_terms(detail::PlusMinus(p), kernel_);
      detail::scale_by_squares(p, p, straight, crossed);
    }
  }

 private:
  detail::PlusMinus<F> kernel_;
};

/// The quotient by a point of order 4 whose double is not (0, 0), in constant time.
template <detail::Ring F>
class Isogeny4 {
 public:
  explicit Isogeny4(const Point<F>& kernel) : kernel_(kernel), squared_(detail::point_of_squares(kernel.x, kernel.z)) {}

  /// A' = 4x^4 - 2.
  [[nodiscard]] Curve<F> codomain() const {
    const auto [a24, c24] = F::squares(squared_.x, squared_.z);
    return {a24, c24};
  }

  /// With r = ((x x' - 1)/(x' - x))^2, a point x' goes to r (x^2 r - 1)/(x^2 - r).
  void evaluate(std::span<Point<F>> points) const {
    const detail::PlusMinus squared(squared_);
    for (Point<F>& p : points) {
      const Point<F> r = detail::begin_add(kernel_, p);
      const auto [straight, crossed] = detail::cross_terms(squared, detail::PlusMinus(r));
      detail::set_products(p, {r.x, straight}, {r.z, crossed});
    }
  }

 private:
  detail::PlusMinus<F> kernel_;
  Point<F> squared_;
};

namespace detail {

/// Calls `use` with the isogeny of degree 2, 3 or 4.
template <Ring F, std::invocable<Isogeny2<F>> Use>
void with_small_isogeny(std::uint32_t degree, const Point<F>& kernel, const Use& use) {
  if (degree == 4) return use(Isogeny4<F>(kernel));
  if (degree == 3) return use(Isogeny3<F>(kernel));
  use(Isogeny2<F>(kernel));
}

}  // namespace detail
}  // namespace isowalk
