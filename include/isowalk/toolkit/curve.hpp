// Montgomery curves over Fp or Fp2 and their twists, as values. Their field must outlive them.
#pragma once

#include <isowalk/core/detail/shared.hpp>
#include <isowalk/curve/basis.hpp>
#include <isowalk/toolkit/detail/annihilator.hpp>
#include <isowalk/toolkit/detail/equation.hpp>
#include <isowalk/toolkit/units.hpp>

/// Curves, full points and isogenies as values. All of it takes variable time.
namespace isowalk::vartime {

template <QuadraticField F>
class Point;

namespace detail {
struct Access;
}  // namespace detail

/// y^2 = x^3 + AB x^2 + B^2 x, which is isomorphic to B y^2 = x^3 + Ax^2 + x. B is 1 unless the curve is a twist, or
/// lies over Fp and has no Montgomery model there. Immutable, cheap to copy, and safe to share among threads.
template <QuadraticField F>
class Curve {
  using Equation = detail::Equation<F>;
  using Ground = std::shared_ptr<const detail::Ground<F>>;

 public:
  /// y^2 = x^3 + Ax^2 + x. Throws a Refusal if it is singular, or not over that field.
  explicit Curve(const F& a, Over field = Over::fp2) : Curve(a, a.field().one(), field) {}
  /// With any B. Over Fp, only AB and B^2 must lie there.
  Curve(const F& a, const F& b, Over field = Over::fp2)
      : Curve(std::make_shared<const detail::Ground<F>>(a), a, b, field) {}

  /// The coefficient A.
  [[nodiscard]] const F& a() const { return equation_->a; }
  /// The coefficient B. Of (A, B) and (-A, -B), which give one equation, it is from the pair with the smaller B.
  [[nodiscard]] const F& b() const { return equation_->scale.b; }
  /// The field that its points and maps lie over.
  [[nodiscard]] Over over() const { return equation_->over; }
  /// a1, a2, a3, a4 and a6.
  [[nodiscard]] std::array<F, 5> a_invariants() const {
    const F& zero = equation_->ground->zero;
    return {zero, equation_->a2, zero, equation_->a4, zero};
  }
  [[nodiscard]] const F& j_invariant() const {
    return equation_->j_invariant([&] {
      const F& one = equation_->ground->one;
      const F base = sqr(a()) - twice(one) - one, scaled = twice(twice(base));
      return detail::value_of<F>({twice(twice(sqr(scaled) * scaled)), base - one});
    });
  }
  /// As the ladders and formulas take it.
  [[nodiscard]] detail::XCurve<F> x_only() const { return equation_->x_only(); }

  /// The same equation over that field. Throws a Refusal unless its coefficients lie there.
  [[nodiscard]] Curve change_ring(Over field) const { return field == over() ? *this : relative(a(), b(), field); }
  /// The same equation over Fp2.
  [[nodiscard]] Curve base_extend() const { return change_ring(Over::fp2); }

  /// Over Fp it has -A. Over Fp2, B is multiplied by the first non-square k + i, or becomes 1 if it is that.
  [[nodiscard]] Curve quadratic_twist() const {
    if (over() == Over::fp) return with_coefficient(-a());
    const F& d = equation_->ground->non_square();
    return relative(a(), equal_vartime(b(), d) ? equation_->ground->one : b() * d, over());
  }
  /// The twist by d, in the model that Sage gives it: B is multiplied by 4d.
  [[nodiscard]] Curve quadratic_twist(const F& d) const {
    require_in_field(d);
    return relative(a(), twice(twice(b() * d)), over());
  }

  /// The point at infinity.
  [[nodiscard]] Point<F> zero() const { return {*this, std::nullopt, detail::annihilator({})}; }

  /// Throws a Refusal unless it is on the curve.
  [[nodiscard]] Point<F> point(const F& x, const F& y) const {
    for (const F* const each : {&x, &y}) require_in_field(*each);
    if (!equal_vartime(sqr(y), equation_->y_squared(x)))
      throw Refusal(Cause::not_on_curve, "the point is not on the curve");
    return {*this, equation_->affine(x, y)};
  }

  /// Whether a point over the curve's field has it.
  [[nodiscard]] bool is_x_coordinate(const F& x) const {
    require_in_field(x);
    return detail::has_root(equation_->y_squared(x), over());
  }

  /// With the y that comes first in Sage's ordering. Throws a Refusal if x belongs only to the twist.
  [[nodiscard]] Point<F> lift_x(const F& x) const {
    const Point<F> p = lift(x);
    return equation_->ground->prime.bit_length() <= 8 && std::is_lt(compare(-p.y(), p.y())) ? -p : p;
  }

  /// P and Q from x(P), x(Q) and x(P - Q), with `square_root`'s y for P. Throws a Refusal if the curve has no
  /// such points.
  [[nodiscard]] std::array<Point<F>, 2> lift_basis(const Basis<F>& basis) const {
    require_in_field(basis.xpmq);
    const Point<F> p = lift(basis.xp), either = lift(basis.xq);
    for (const Point<F>& q : {either, -either}) {
      if (const Point<F> difference = p - q; !difference.is_zero() && equal_vartime(difference.x(), basis.xpmq))
        return {p, q};
    }
    throw Refusal(Cause::not_on_curve, "the three coordinates are not those of P, Q and P - Q on the curve");
  }

  /// Uniform among the points with x != 0.
  template <RandomSource Random = SystemRandom>
  [[nodiscard]] Point<F> random_point(Random&& random = {}) const {
    const Point<F> p = lift(random_x(random));
    std::array<std::uint8_t, 1> sign{};
    random.fill(sign);
    return sign[0] % 2 == 0 ? p : -p;
  }

  /// The same field and the same equation. Isomorphic curves may differ.
  friend bool operator==(const Curve& e, const Curve& f) {
    if (e.equation_ == f.equation_) return true;
    const bool is_plain = e.equation_->scale.is_one;
    return e.over() == f.over() && detail::have_one_prime(e.a(), f.a()) && is_plain == f.equation_->scale.is_one &&
           equal_vartime(e.a(), f.a()) && (is_plain || equal_vartime(e.b(), f.b()));
  }

 private:
  friend Point<F>;
  friend detail::Access;

  [[gnu::noinline]] Curve(const Ground& ground, const F& a, const F& b, Over field,
                          const typename Equation::Verdict& verdict = std::make_shared<const detail::Lazy<bool>>()) {
    detail::require_one_field(a, b);
    detail::Scale<F> scale{b, equal_vartime(b, ground->one)};
    if (equal_vartime(sqr(a), twice(twice(ground->one))))
      throw Refusal(Cause::singular_curve, "the curve is singular, since A is 2 or -2");
    if (!scale.is_one) {
      if (detail::is_zero(b)) throw Refusal(Cause::singular_curve, "the curve is singular, since B is 0");
      if (!detail::is_positive(b)) {
        *this = Curve(ground, -a, -b, field, verdict);
        return;
      }
      scale.is_twist = !detail::has_root(b);
      scale.is_imaginary = !detail::lies_in(field, b);
    }
    equation_ = std::make_shared<const Equation>(ground, verdict, a, scale, field);
    if (!detail::lies_in(field, equation_->a2) || !(scale.is_one || detail::lies_in(field, equation_->a4)))
      throw Refusal(Cause::not_in_field, "the curve's coefficients are not in the prime field, but only in Fp2");
  }

  /// A curve that is supersingular just if this one is.
  [[nodiscard]] Curve relative(const F& a, const F& b, Over field) const {
    return {equation_->ground, a, b, field, equation_->supersingular};
  }
  /// The same with this B, for an A that needs no check.
  [[nodiscard, gnu::noinline]] Curve with_coefficient(const F& a) const {
    Curve other = *this;
    other.equation_ =
        std::make_shared<const Equation>(equation_->ground, equation_->supersingular, a, equation_->scale, over());
    return other;
  }

  void require_in_field(const F& z) const {
    detail::require_one_field(z, a());
    if (!detail::lies_in(over(), z)) throw detail::outside_prime_field();
  }

  /// With the y that `square_root` chooses, on which bases, seeded points and the signs of stored isogenies rest.
  [[nodiscard, gnu::noinline]] Point<F> lift(const F& x) const {
    require_in_field(x);
    const auto y = square_root(equation_->y_squared(x), over());
    if (!y) throw Refusal(Cause::not_on_curve, "no point on the curve has this x-coordinate");
    return {*this, equation_->affine(x, *y)};
  }

  template <RandomSource Random>
  [[nodiscard, gnu::noinline]] F random_x(Random& random) const {
    return isowalk::detail::draw_until_accepted([&] {
      const F x = detail::random_element_in(over(), a(), random);
      return detail::has_root(equation_->y_squared(x), over()) && !detail::is_zero(x) ? std::optional(x) : std::nullopt;
    });
  }

  isowalk::detail::Shared<const Equation> equation_;
};

namespace detail {

template <QuadraticField F>
void require_one_field(const Curve<F>& a, const Curve<F>& b) {
  require_one_field(a.a(), b.a());
  if (a.over() != b.over())
    throw Refusal(Cause::different_fields, "the operands are over different fields, Fp and Fp2: see base_extend");
}

template <QuadraticField F>
[[gnu::noinline]] void require_one_curve(const Curve<F>& a, const Curve<F>& b,
                                         const char* fault = "the operands are from two different curves") {
  if (a == b) return;
  require_one_field(a, b);
  throw Refusal(Cause::different_curves, fault);
}

/// Draws that depend only on the curve's A and on their purpose. The listener is heard at each.
class CurveRandom {
 public:
  template <QuadraticField F>
  [[gnu::noinline]] CurveRandom(std::string_view purpose, const Curve<F>& curve, const Progress& progress)
      : progress_(progress) {
    stream_.absorb("isowalk-toolkit/1 ").absorb(purpose).absorb(bytes_of(curve.a()));
  }

  void fill(std::span<std::uint8_t> bytes) {
    progress_("drawing points", 0);
    stream_.squeeze(bytes);
  }

 private:
  Shake256 stream_;
  const Progress& progress_;
};

}  // namespace detail
}  // namespace isowalk::vartime
