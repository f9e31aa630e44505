// The points of a curve, as values.
#pragma once

#include <isowalk/toolkit/curve.hpp>

namespace isowalk::vartime {

/// (x, y) or zero, with its curve. An operation on points of two curves throws a Refusal. Immutable, cheap to copy, and
/// safe to share among threads. The first reading of a computed point's coordinates takes an inversion.
template <QuadraticField F>
class Point {
  using Equation = detail::Equation<F>;

 public:
  [[nodiscard]] const Curve<F>& curve() const { return state_->curve; }
  /// Whether it is the point at infinity.
  [[nodiscard]] bool is_zero() const { return !state_->xyz; }

  /// Throws a Refusal for zero.
  [[nodiscard]] const F& x() const { return affine().x; }
  /// Throws a Refusal for zero.
  [[nodiscard]] const F& y() const { return affine().y; }

  /// Up to sign, as the ladders and formulas take it: x/B.
  [[nodiscard]] detail::XPoint<F> x_only() const { return equation().x_only(xyz()); }

  /// The same point of the same equation over that field. Throws a Refusal unless it lies there.
  [[nodiscard]] Point change_ring(Over field) const {
    const Curve<F> other = curve().change_ring(field);
    return {other, detail::Xyz<F>(field == Over::fp2 || is_zero() ? xyz() : other.point(x(), y()).xyz()),
            annihilator()};
  }

  /// [k]P. A multiplier far above any order is taken in pieces, so that the listener is heard between them.
  [[nodiscard, gnu::noinline]] Point times(const Natural& k, const Progress& progress = {}) const {
    constexpr std::size_t piece = mp::limbs_for(max_prime_bits) + 1;
    const auto limbs = k.limbs();
    if (limbs.size() <= piece) {
      detail::Xyz<F> half = k.is_even() ? equation().multiply(xyz(), k / 2) : std::nullopt;
      detail::Xyz<F> whole = k.is_even() ? equation().doubled(half) : equation().multiply(xyz(), k);
      return {curve(), std::move(whole), detail::annihilator_of_multiple(annihilator(), k), std::move(half)};
    }
    Point sum = curve().zero(), place = *this;
    for (std::size_t at = 0; at < limbs.size(); at += piece - 1) {
      progress("multiplying", static_cast<double>(at) / static_cast<double>(limbs.size()));
      sum = sum + place.times(Natural(limbs.subspan(at, std::min(piece - 1, limbs.size() - at))));
      place = place.times(Natural::power_of_two((piece - 1) * mp::limb_bits));
    }
    return sum;
  }

  [[gnu::noinline]] friend Point operator+(const Point& p, const Point& q) {
    detail::require_one_curve(p.curve(), q.curve());
    return {p.curve(), p.equation().add(p.xyz(), q.xyz()),
            detail::annihilator_of_sum(p.annihilator(), q.annihilator())};
  }
  [[gnu::noinline]] friend Point operator-(const Point& p) {
    return {p.curve(), Equation::negate(p.xyz()), p.annihilator()};
  }
  friend Point operator-(const Point& p, const Point& q) { return p + -q; }
  friend Point operator*(const Natural& k, const Point& p) { return p.times(k); }
  friend Point operator*(mp::SignedWord k, const Point& p) {
    return (k.is_negative ? -p : p).times(Natural(k.magnitude));
  }

  [[gnu::noinline]] friend bool operator==(const Point& p, const Point& q) {
    return p.state_ == q.state_ || (p.curve() == q.curve() && Equation::are_equal(p.xyz(), q.xyz()));
  }

 private:
  friend Curve<F>;
  friend detail::Access;

  struct State {
    Curve<F> curve;
    detail::Xyz<F> xyz;
    detail::Annihilator annihilator;
    detail::Xyz<F> half;  ///< Of an even multiple. It spares a square root, if this generates a kernel of order 2.
    detail::Lazy<detail::Xyz<F>> affine = {};
    detail::Lazy<detail::Factored> order = {};
    detail::Lazy<Natural> claimed_multiple = {};  ///< Of the order. It is checked before any use.
  };

  [[gnu::noinline]] Point(const Curve<F>& curve, detail::Xyz<F>&& xyz, detail::Annihilator annihilator = {},
                          detail::Xyz<F>&& half = {})
      : state_(std::make_shared<const State>(State{curve, std::move(xyz), std::move(annihilator), std::move(half)})) {}

  [[nodiscard]] const Equation& equation() const { return *curve().equation_; }

  /// The affine ones, once they are known.
  [[nodiscard]] const detail::Xyz<F>& xyz() const {
    const detail::Xyz<F>* const known = state_->affine.peek();
    return known != nullptr ? *known : state_->xyz;
  }

  [[nodiscard, gnu::noinline]] const detail::Projective<F>& affine() const {
    if (is_zero()) throw Refusal(Cause::zero_coordinate, "the point at infinity has no coordinates");
    if (state_->xyz->is_affine) return *state_->xyz;
    return *state_->affine([&] { return equation().normalised(*state_->xyz); });
  }

  [[nodiscard, gnu::noinline]] detail::Annihilator annihilator() const {
    const detail::Factored* const order = state_->order.peek();
    return order != nullptr && order->rough == Natural(1) ? detail::annihilator(order->smooth) : state_->annihilator;
  }

  isowalk::detail::Shared<const State> state_;
};

/// Sage's ordering: zero, and then the others by (x, y). Throws a Refusal for points of two curves.
template <QuadraticField F>
std::strong_ordering compare(const Point<F>& p, const Point<F>& q) {
  detail::require_one_curve(p.curve(), q.curve());
  if (p.is_zero() || q.is_zero()) return q.is_zero() <=> p.is_zero();
  const std::strong_ordering by_x = compare(p.x(), q.x());
  return std::is_neq(by_x) ? by_x : compare(p.y(), q.y());
}

/// For the rest of the toolkit, whose points are on their curves by construction.
struct detail::Access {
  template <QuadraticField F>
  static const Equation<F>& equation(const Curve<F>& curve) {
    return *curve.equation_;
  }
  template <QuadraticField F>
  static Curve<F> curve(const std::shared_ptr<const Ground<F>>& ground, const F& a, const F& b, Over field) {
    return {ground, a, b, field};
  }
  template <QuadraticField F>
  static Curve<F> relative(const Curve<F>& curve, const F& a, const F& b, Over field) {
    return curve.relative(a, b, field);
  }
  template <QuadraticField F>
  static Curve<F> with_coefficient(const Curve<F>& curve, const F& a) {
    return curve.with_coefficient(a);
  }
  template <QuadraticField F>
  static Point<F> lift(const Curve<F>& curve, const F& x) {
    return curve.lift(x);
  }
  template <QuadraticField F, RandomSource Random>
  static F random_x(const Curve<F>& curve, Random& random) {
    return curve.random_x(random);
  }
  template <QuadraticField F>
  static const Xyz<F>& xyz(const Point<F>& p) {
    return p.xyz();
  }
  template <QuadraticField F>
  static Point<F> point(const Curve<F>& curve, const Xyz<std::type_identity_t<F>>& xyz, Annihilator annihilator = {}) {
    return {curve, Xyz<F>(xyz), std::move(annihilator)};
  }
  /// Its image under an endomorphism.
  template <QuadraticField F>
  static Point<F> moved_to(const Point<F>& p, const F& x, const F& y) {
    return {p.curve(), p.equation().affine(x, y), p.annihilator()};
  }
  template <QuadraticField F>
  static Annihilator annihilator(const Point<F>& p) {
    return p.annihilator();
  }
  template <QuadraticField F>
  static const auto& state(const Point<F>& p) {
    return *p.state_;
  }
  /// The caller has shown that this kills it.
  template <QuadraticField F>
  static Point<F> killed_by(const Point<F>& p, Annihilator annihilator) {
    return {p.curve(), detail::Xyz<F>(p.xyz()), std::move(annihilator)};
  }
};

namespace detail {

template <QuadraticField F>
const Ground<F>& ground_of(const Curve<F>& curve) {
  return *Access::equation(curve).ground;
}

/// The curve with this A over Fp2 whose B is 1, or else its twist. They have the same line.
template <QuadraticField F>
Curve<F> side_of(const Curve<F>& curve, bool is_twist) {
  const Scale<F>& scale = Access::equation(curve).scale;
  const Ground<F>& ground = ground_of(curve);
  if (curve.over() == Over::fp2 && scale.is_twist == is_twist) return curve;
  return Access::relative(curve, curve.a(), is_twist ? ground.non_square() : ground.one, Over::fp2);
}

/// What theta chains and quaternions need.
template <QuadraticField F>
void require_plain(const Curve<F>& curve) {
  if (curve.over() == Over::fp) throw Refusal(Cause::different_fields, "this needs curves over Fp2: see base_extend");
  if (!Access::equation(curve).scale.is_one)
    throw Refusal(Cause::no_montgomery_model, "this needs curves y^2 = x^3 + Ax^2 + x, and takes no twist");
}

}  // namespace detail
}  // namespace isowalk::vartime
