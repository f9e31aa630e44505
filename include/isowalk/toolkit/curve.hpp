// Curves y^2 = x^3 + Ax^2 + x over Fp2 and their points, as values. Their field must outlive them.
#pragma once

#include <isowalk/core/detail/shared.hpp>
#include <isowalk/curve/detail/signed_points.hpp>
#include <isowalk/curve/points.hpp>
#include <isowalk/toolkit/detail/annihilator.hpp>
#include <isowalk/toolkit/elements.hpp>

/// Curves, full points and isogenies as values. All of it takes variable time.
namespace isowalk::vartime {

template <QuadraticField F>
class Point;

namespace detail {
struct Access;
using isowalk::detail::SignedPoint;

// The x-only forms, on which ladders and formulas work.
template <Field F>
using XPoint = isowalk::Point<F>;
template <Field F>
using XCurve = isowalk::Curve<F>;
}  // namespace detail

/// y^2 = x^3 + Ax^2 + x over Fp2. Immutable, cheap to copy, and safe to share among threads.
template <QuadraticField F>
class Curve {
  using Group = isowalk::detail::SignedGroup<F>;

 public:
  /// Throws a Refusal if it is singular.
  explicit Curve(const F& a) : group_(std::make_shared<const Group>(a)) {
    if (x_only().is_singular().reveal_vartime())
      throw Refusal(Cause::singular_curve, "the curve is singular, since A is 2 or -2");
  }

  /// The coefficient A.
  [[nodiscard]] const F& a() const { return group_->a(); }
  [[nodiscard]] F j_invariant() const { return x_only().j_invariant(); }
  /// As the ladders and formulas take it.
  [[nodiscard]] detail::XCurve<F> x_only() const { return detail::XCurve<F>::from_coefficient(a()); }

  /// The point at infinity.
  [[nodiscard]] Point<F> zero() const { return {*this, std::nullopt, detail::annihilator({})}; }

  /// Throws a Refusal unless it is on the curve.
  [[nodiscard]] Point<F> point(const F& x, const F& y) const {
    for (const F* const each : {&x, &y}) detail::require_one_field(*each, a());
    if (!equal_vartime(sqr(y), group_->y_squared(x)))
      throw Refusal(Cause::not_on_curve, "the point is not on the curve");
    return {*this, {{x, y}}};
  }

  /// Whether a point over Fp2 has it.
  [[nodiscard]] bool is_x_coordinate(const F& x) const {
    detail::require_one_field(x, a());
    return is_on_curve(x, a()).reveal_vartime();
  }

  /// With the y that Sage chooses: the smaller by (real, imaginary), or in a field of under 2^16 elements, which Sage
  /// orders differently, by (imaginary, real). Throws a Refusal if x belongs only to the twist.
  [[nodiscard]] Point<F> lift_x(const F& x) const {
    const Point<F> p = lift(x);
    const Natural prime = detail::characteristic(x);
    return prime.bit_length() <= 8 && p.y().parts()[1].to_natural_vartime() * 2 > prime ? -p : p;
  }

  /// P and Q from x(P), x(Q) and x(P - Q), with `square_root`'s y for P. Throws a Refusal if the curve has no
  /// such points.
  [[nodiscard]] std::array<Point<F>, 2> lift_basis(const Basis<F>& basis) const {
    detail::require_one_field(basis.xpmq, a());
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
    const Point<F> p = lift(isowalk::random_point(a(), random));
    std::array<std::uint8_t, 1> sign{};
    random.fill(sign);
    return sign[0] % 2 == 0 ? p : -p;
  }

  /// The same field and the same A. Isomorphic curves may differ.
  friend bool operator==(const Curve& a, const Curve& b) {
    return a.group_ == b.group_ ||
           (detail::characteristic(a.a()) == detail::characteristic(b.a()) && equal_vartime(a.a(), b.a()));
  }

 private:
  friend Point<F>;
  friend detail::Access;

  /// With the y that `square_root` chooses, on which bases, seeded points and the signs of stored isogenies rest.
  [[nodiscard]] Point<F> lift(const F& x) const {
    detail::require_one_field(x, a());
    const auto y = square_root(group_->y_squared(x));
    if (!y) throw Refusal(Cause::not_on_curve, "no point on the curve has this x-coordinate");
    return {*this, {{x, *y}}};
  }

  isowalk::detail::Shared<const Group> group_;
};

namespace detail {

template <QuadraticField F>
void require_one_curve(const Curve<F>& a, const Curve<F>& b,
                       const char* fault = "the operands are from two different curves") {
  if (a == b) return;
  require_one_field(a.a(), b.a());
  throw Refusal(Cause::different_curves, fault);
}

/// Draws that depend only on the curve and on their purpose. The listener is heard at each.
class CurveRandom {
 public:
  template <QuadraticField F>
  CurveRandom(std::string_view purpose, const Curve<F>& curve, const Progress& progress) : progress_(progress) {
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

/// (x, y) or zero, with its curve. An operation on points of two curves throws a Refusal.
template <QuadraticField F>
class Point {
  using Coordinates = std::optional<detail::SignedPoint<F>>;

 public:
  [[nodiscard]] const Curve<F>& curve() const { return curve_; }
  /// Whether it is the point at infinity.
  [[nodiscard]] bool is_zero() const { return !xy_; }

  /// Throws a Refusal for zero.
  [[nodiscard]] const F& x() const { return finite().x; }
  /// Throws a Refusal for zero.
  [[nodiscard]] const F& y() const { return finite().y; }

  /// Up to sign, as the ladders and formulas take it.
  [[nodiscard]] detail::XPoint<F> x_only() const {
    const auto field = curve_.a().field();
    return xy_ ? detail::XPoint<F>::affine(xy_->x) : detail::XPoint<F>{field.one(), field.zero()};
  }

  /// [k]P. A multiplier far above any order is taken in pieces, so that the listener is heard between them.
  [[nodiscard]] Point times(const Natural& k, const Progress& progress = {}) const {
    if (!xy_ || detail::is_zero(xy_->y)) return k.is_even() ? curve_.zero() : *this;
    constexpr std::size_t piece = mp::limbs_for(max_prime_bits) + 1;
    const auto limbs = k.limbs();
    if (limbs.size() <= piece)
      return {curve_, group().multiply_vartime(*xy_, k), detail::annihilator_of_multiple(annihilator_, k)};
    Point sum = curve_.zero(), place = *this;
    for (std::size_t at = 0; at < limbs.size(); at += piece - 1) {
      progress("multiplying", static_cast<double>(at) / static_cast<double>(limbs.size()));
      sum = sum + place.times(Natural(limbs.subspan(at, std::min(piece - 1, limbs.size() - at))));
      place = place.times(Natural::power_of_two((piece - 1) * mp::limb_bits));
    }
    return sum;
  }

  friend Point operator+(const Point& p, const Point& q) {
    detail::require_one_curve(p.curve_, q.curve_);
    return {p.curve_, p.group().add_vartime(p.xy_, q.xy_), detail::annihilator_of_sum(p.annihilator_, q.annihilator_)};
  }
  friend Point operator-(const Point& p) { return p.xy_ ? Point(p.curve_, -*p.xy_, p.annihilator_) : p; }
  friend Point operator-(const Point& p, const Point& q) { return p + -q; }
  friend Point operator*(const Natural& k, const Point& p) { return p.times(k); }
  friend Point operator*(mp::SignedWord k, const Point& p) {
    return (k.is_negative ? -p : p).times(Natural(k.magnitude));
  }

  friend bool operator==(const Point& p, const Point& q) {
    if (p.curve_ != q.curve_) return false;
    if (!p.xy_ || !q.xy_) return !p.xy_ && !q.xy_;
    return equal_vartime(p.xy_->x, q.xy_->x) && equal_vartime(p.xy_->y, q.xy_->y);
  }

 private:
  friend Curve<F>;
  friend detail::Access;

  Point(Curve<F> curve, const Coordinates& xy, detail::Annihilator annihilator = {})
      : curve_(std::move(curve)), xy_(xy), annihilator_(std::move(annihilator)) {}

  [[nodiscard]] const auto& group() const { return *curve_.group_; }
  [[nodiscard]] const detail::SignedPoint<F>& finite() const {
    if (!xy_) throw Refusal(Cause::zero_coordinate, "the point at infinity has no coordinates");
    return *xy_;
  }

  Curve<F> curve_;
  Coordinates xy_;
  detail::Annihilator annihilator_;
};

/// For the rest of the toolkit, whose points are on their curves by construction.
struct detail::Access {
  template <QuadraticField F>
  static const auto& group(const Curve<F>& curve) {
    return *curve.group_;
  }
  template <QuadraticField F>
  static Point<F> lift(const Curve<F>& curve, const F& x) {
    return curve.lift(x);
  }
  template <QuadraticField F>
  static const SignedPoint<F>& coordinates(const Point<F>& p) {
    return p.finite();
  }
  template <QuadraticField F>
  static Point<F> point(const Curve<F>& curve, const std::optional<SignedPoint<std::type_identity_t<F>>>& xy,
                        Annihilator annihilator) {
    return {curve, xy, std::move(annihilator)};
  }
  template <QuadraticField F>
  static const Annihilator& annihilator(const Point<F>& p) {
    return p.annihilator_;
  }
  /// The caller has shown that this kills it.
  template <QuadraticField F>
  static Point<F> killed_by(const Point<F>& p, Annihilator annihilator) {
    return {p.curve_, p.xy_, std::move(annihilator)};
  }
};

}  // namespace isowalk::vartime
