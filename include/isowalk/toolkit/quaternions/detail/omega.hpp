// The endomorphism omega = (i + j)/2 of y^2 = x^3 + x. It sends P to iR + jR for any half R of P, which lies over Fp4.
#pragma once

#include <isowalk/toolkit/point.hpp>

namespace isowalk::vartime::detail {

/// (x, y) -> (-x, i y).
template <QuadraticField F>
Point<F> times_i(const Point<F>& p) {
  if (p.is_zero()) return p;
  return Access::moved_to(p, -p.x(), p.x().field().i() * p.y());
}

template <QuadraticField F>
class Omega {
 public:
  /// Fp4 is Fp2(s), where s^2 is a non-square.
  explicit Omega(const Curve<F>& curve)
      : square_(ground_of(curve).non_square()), twist_(power(square_, characteristic(square_) / 2)) {}

  /// With r_k^2 = x - e_k for the roots e_k, and r_1 r_2 r_3 = -y, a half is (x + s_2, -y - s_1 s_2) in their symmetric
  /// functions (Bekker and Zarhin, "Division by 2 of rational points on elliptic curves", 2017).
  [[nodiscard, gnu::noinline]] Point<F> operator()(const Point<F>& p) const {
    if (p.is_zero()) return p;
    const F i = square_.field().i(), zero = square_.field().zero();
    const Quartic first = root(p.x()), second = root(p.x() - i), both = times(first, second);
    Quartic third = root(p.x() + i);
    if (equal_vartime(times(both, third).a, p.y())) third = -third;
    const Quartic s2 = both + times(first + second, third);
    const Quartic x = s2 + Quartic{p.x(), zero}, y = -(times(first + second + third, s2) + Quartic{p.y(), zero});

    const Quartic other_x = frobenius(x), own_y = times({i, zero}, y);
    const Quartic run = other_x + x, rise = frobenius(y) + -own_y;
    if (run.is_zero()) return rise.is_zero() ? times_i(p) : p.curve().zero();
    const Quartic opposite{run.a, -run.b};
    const Quartic slope = times(times(rise, opposite), {inverse(times(run, opposite).a), zero});
    const Quartic sum_x = times(slope, slope) + x + -other_x;
    return Access::moved_to(p, sum_x.a, -(times(slope, x + sum_x).a + own_y.a));
  }

 private:
  /// a + b s.
  struct Quartic {
    F a, b;

    [[nodiscard]] bool is_zero() const { return detail::is_zero(a) && detail::is_zero(b); }
    [[gnu::noinline]] Quartic operator+(const Quartic& other) const { return {a + other.a, b + other.b}; }
    [[gnu::noinline]] Quartic operator-() const { return {-a, -b}; }
  };

  [[nodiscard, gnu::noinline]] Quartic times(const Quartic& x, const Quartic& y) const {
    return {x.a * y.a + square_ * x.b * y.b, x.a * y.b + x.b * y.a};
  }
  [[nodiscard]] Quartic frobenius(const Quartic& x) const { return {x.a.conjugate(), x.b.conjugate() * twist_}; }
  [[nodiscard, gnu::noinline]] Quartic root(const F& z) const {
    const F zero = z.field().zero();
    const auto own = square_root(z);
    return own ? Quartic{*own, zero} : Quartic{zero, square_root(z * inverse(square_)).value()};
  }

  F square_;
  F twist_;  // s^(p - 1).
};

}  // namespace isowalk::vartime::detail
