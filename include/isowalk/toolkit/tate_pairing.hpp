// The reduced Tate pairing of any two points, for any embedding degree, by Miller's loop.
#pragma once

#include <isowalk/curve/tate_pairing.hpp>
#include <isowalk/toolkit/pairing.hpp>

namespace isowalk::vartime {
namespace detail {

/// f(Q), for the function with the divisor n(P) - n(0) that is monic at infinity, up to an n-th power.
///
/// If Q is a multiple of P, some of its lines vanish there. Each then counts as its leading coefficient in a local
/// parameter, which is x - x(Q), or y if Q has the order 2.
template <QuadraticField F>
class MillerLoop {
 public:
  explicit MillerLoop(const Point<F>& q) : e_(Access::equation(q.curve())), x_(q.x()), y_(q.y()) {}

  /// Empty unless n kills P.
  [[nodiscard]] std::optional<F> operator()(const Xyz<F>& p, const Natural& n, const Progress& progress) {
    value_ = {e_.ground->one, e_.ground->one};
    Xyz<F> t = p;
    for (std::size_t bit = n.bit_length() - 1; bit-- > 0;) {
      progress("pairing", 0);
      const auto [numerator, denominator] = F::squares(value_.numerator, value_.denominator);
      value_ = {numerator, denominator};
      if (t) take(t, e_.tangent(*t));
      if (n.bit(bit) && t) {
        take(t, e_.chord(*t, *p));
      } else if (n.bit(bit)) {
        t = p;
      }
    }
    if (t) return std::nullopt;
    if (!is_zero(value_.numerator * value_.denominator)) return value_of(value_);
    meets_zeros_ = true;
    return (*this)(p, n, progress);
  }

 private:
  /// The line through T, over the vertical through the sum, which becomes T.
  void take(Xyz<F>& t, const std::optional<Chord<F>>& chord) {
    if (!chord) {
      scale_by(value_, vertical(*t));
      return t.reset();
    }
    t = e_.sum_on(*chord);
    scale_by(value_, line(*chord));
    const auto [numerator, denominator] = vertical(*t);
    scale_by(value_, {denominator, numerator});
  }

  [[nodiscard]] Fraction<F> vertical(const Projective<F>& t) const {
    const F gap = t.scaled(x_) - t.x;
    if (!meets_zeros_ || !is_zero(gap)) return {gap, t.z};
    return {e_.ground->one, is_zero(y_) ? e_.slope_at(x_) : e_.ground->one};
  }

  /// Near Q, y is y(Q) + c1 t + c2 t^2 + c3 t^3 + ...
  [[nodiscard]] Fraction<F> line(const Chord<F>& c) const {
    const F& one = e_.ground->one;
    const auto [rise, run] = F::products({c.run, c.scaled(y_) - c.y1}, {c.rise, c.scaled(x_) - c.x1});
    if (!meets_zeros_ || !equal_vartime(rise, run)) return {rise - run, c.scaled(c.run)};
    if (is_zero(y_)) return {one, one};
    const F half = inverse(twice(y_)), c1 = e_.slope_at(x_) * half, c2 = (twice(x_) + x_ + e_.a2 - sqr(c1)) * half;
    if (const F first = c1 * c.run - c.rise; !is_zero(first)) return {first, c.run};
    return {is_zero(c2) ? half : c2, one};
  }

  const Equation<F>& e_;
  F x_, y_;
  Fraction<F> value_;
  bool meets_zeros_ = false;
};

}  // namespace detail

/// f_{n,P}(Q)^((q^k - 1)/n), with Sage's value. By default q is p, and over Fp2 k is then 2. Throws a Refusal unless n
/// kills P, and both n and the number of the field's units divide q^k - 1.
template <QuadraticField F>
F tate_pairing(const Point<F>& p, const Point<F>& q, const Natural& n, const Natural& k,
               const std::optional<Natural>& size = {}, const Progress& progress = {}) {
  detail::require_one_curve(p.curve(), q.curve());
  for (const Natural& each : {n, k, size.value_or(n)}) detail::require_order_in_range(each);
  const detail::Ground<F>& ground = detail::ground_of(p.curve());
  const bool is_over_fp = p.curve().over() == Over::fp;
  if (!size && !is_over_fp && k != Natural(2))
    throw Refusal(Cause::wrong_order, "over Fp2 the embedding degree must be 2, unless q is given");

  const Natural units = (is_over_fp ? ground.prime : ground.prime * ground.prime) - 1, modulus = n * units;
  const Natural whole =
      (detail::power_modulo(size.value_or(ground.prime), k, modulus, progress) + modulus - 1) % modulus;
  if (whole % n != Natural()) throw Refusal(Cause::wrong_order, detail::in_brief(n) + " does not divide q^k - 1");
  if (whole % units != Natural())
    throw Refusal(Cause::not_in_field, "the points lie over a field that is not inside that of q^k elements");

  if (p.is_zero() || q.is_zero() || whole == Natural()) {
    const detail::XMultiples<F> line{p.curve().x_only()};
    if (!line.is_neutral(line.times(p.x_only(), n))) throw detail::not_killed(true, n);
    return ground.one;
  }
  progress("pairing", 0);
  // A cubical ladder is twice as quick, where the group's structure removes its stray factors.
  if (!is_over_fp && !detail::is_twist(p.curve()) && (ground.prime + 1) % n == Natural() &&
      detail::is_known_supersingular(p.curve())) {
    if (const auto input = detail::ladder_input(p, q); input && !input->is_swapped) {
      const auto pairing = isowalk::tate_pairing(input->xs, n, detail::Access::equation(p.curve()).line);
      if (!pairing.p_in_torsion.reveal_vartime()) throw detail::not_killed(true, n);
      return power(pairing.value, whole / units);
    }
  }
  const auto value = detail::MillerLoop<F>(q)(detail::Access::xyz(p), n, progress);
  if (!value) throw detail::not_killed(true, n);
  // z^(p - 1) is conj(z)/z.
  const auto [cofactor, rest] = divide(whole / n, ground.prime - 1);
  return rest == Natural() ? power(value->conjugate() * detail::inverse(*value), cofactor) : power(*value, whole / n);
}

}  // namespace isowalk::vartime
