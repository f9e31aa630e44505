// A curve's equation and its group law.
//
// y^2 = x^3 + AB x^2 + B^2 x is the Weierstrass form of B y^2 = x^3 + Ax^2 + x. Points are on the first, and
// projective, so that no operation inverts. Ladders and formulas work on the second's x, the "line", which is x/B and
// ignores B.
#pragma once

#include <isowalk/curve/ladder.hpp>
#include <isowalk/toolkit/detail/lazy.hpp>
#include <isowalk/toolkit/elements.hpp>

namespace isowalk::vartime::detail {

template <Field F>
using XPoint = isowalk::Point<F>;
template <Field F>
using XCurve = isowalk::Curve<F>;

template <QuadraticField F>
[[gnu::noinline]] void scale_by(Fraction<F>& product, const Fraction<F>& factor) {
  const auto [numerator, denominator] =
      F::products({product.numerator, factor.numerator}, {product.denominator, factor.denominator});
  product = {numerator, denominator};
}

template <QuadraticField F>
[[gnu::noinline]] F value_of(const Fraction<F>& fraction) {
  return fraction.numerator * inverse(fraction.denominator);
}

/// What all the curves over one prime share.
template <QuadraticField F>
class Ground {
 public:
  [[gnu::cold]] explicit Ground(const F& any)
      : prime(characteristic(any)),
        zero(any.field().zero()),
        one(any.field().one()),
        quarter(any.field().from_naturals((prime + 1) / 4, {})) {}

  /// Of p + 1, or for a twist of p - 1.
  [[nodiscard]] const Factored& exponent_factors(bool is_twist) const {
    return factors_[is_twist ? 1 : 0]([&] { return factor_smooth_part(exponent(is_twist)); });
  }
  [[nodiscard]] Natural exponent(bool is_twist) const { return is_twist ? prime - 1 : prime + 1; }

  /// The first k + i that is no square.
  [[nodiscard]] const F& non_square() const {
    return non_square_([&] {
      F z = one.field().from_integer(1, 1);
      while (has_root(z)) z += one;
      return z;
    });
  }

  Natural prime;
  F zero, one, quarter;

 private:
  std::array<Lazy<Factored>, 2> factors_;
  Lazy<F> non_square_;
};

template <QuadraticField F>
struct Projective {
  /// value Z.
  [[nodiscard]] F scaled(const F& value) const { return is_affine ? value : value * z; }

  F x, y, z;
  bool is_affine = false;  ///< Z is known to be 1.
};

/// Empty at infinity.
template <QuadraticField F>
using Xyz = std::optional<Projective<F>>;

/// The line of slope rise/run through (x1, y1) and a point with x2. The three coordinates are over one denominator.
template <QuadraticField F>
struct Chord {
  F rise, run, x1, y1, x2;
  std::optional<F> denominator;  ///< Empty for 1.

  [[nodiscard]] F scaled(const F& value) const { return denominator ? value * *denominator : value; }
};

/// B, with what follows from it. Its sign is fixed, since (-A, -B) gives the same equation.
template <QuadraticField F>
struct Scale {
  F b;
  bool is_one = true;
  bool is_twist = false;      ///< B is no square in Fp2.
  bool is_imaginary = false;  ///< The curve is over Fp, and only B^2 and AB are there.
};

template <QuadraticField F>
class Equation {
 public:
  /// Whether the curve is supersingular. All its twists and quotients share the answer.
  using Verdict = std::shared_ptr<const Lazy<bool>>;

  [[gnu::noinline]] Equation(std::shared_ptr<const Ground<F>> of_prime, Verdict verdict, const F& coefficient,
                             const Scale<F>& its_scale, Over field)
      : ground(std::move(of_prime)),
        supersingular(std::move(verdict)),
        a(coefficient),
        scale(its_scale),
        over(field),
        a2(times_b(a)),
        a4(times_b(scale.b)),
        line(AffineCurve<F>::from_a24((a + twice(ground->one)) * ground->quarter)) {}

  [[nodiscard]] F times_b(const F& value) const { return scale.is_one ? value : value * scale.b; }
  [[nodiscard, gnu::noinline]] F y_squared(const F& x) const { return ((x + a2) * x + a4) * x; }
  /// Its derivative.
  [[nodiscard, gnu::noinline]] F slope_at(const F& x) const { return (twice(x + a2) + x) * x + a4; }
  [[nodiscard]] XCurve<F> x_only() const { return {line.a24, ground->one}; }

  [[nodiscard, gnu::noinline]] XPoint<F> x_only(const Xyz<F>& p) const {
    return p ? XPoint<F>{p->x, times_b(p->z)} : XPoint<F>{ground->one, ground->zero};
  }
  /// The x of a point of the line.
  [[nodiscard]] F abscissa(const XPoint<F>& p) const { return times_b(p.x * inverse(p.z)); }

  [[nodiscard]] Projective<F> affine(const F& x, const F& y) const { return {x, y, ground->one, true}; }
  [[nodiscard, gnu::noinline]] Projective<F> normalised(const Projective<F>& p) const {
    if (p.is_affine) return p;
    const F factor = inverse(p.z);
    const auto [x, y] = F::products({p.x, factor}, {p.y, factor});
    return affine(x, y);
  }

  [[nodiscard, gnu::noinline]] static Xyz<F> negate(const Xyz<F>& p) {
    Xyz<F> r = p;
    if (r) r->y = -r->y;
    return r;
  }

  [[nodiscard, gnu::noinline]] static bool are_equal(const Xyz<F>& p, const Xyz<F>& q) {
    if (!p || !q) return !p && !q;
    return is_zero(q->scaled(p->x) - p->scaled(q->x)) && is_zero(q->scaled(p->y) - p->scaled(q->y));
  }

  /// Empty if it is vertical.
  [[nodiscard, gnu::noinline]] std::optional<Chord<F>> tangent(const Projective<F>& p) const {
    if (is_zero(p.y)) return std::nullopt;
    const F rise = (twice(p.x + p.scaled(a2)) + p.x) * p.x + (p.is_affine ? a4 : times_b(times_b(sqr(p.z))));
    return Chord<F>{rise, twice(p.scaled(p.y)), p.x, p.y, p.x, p.is_affine ? std::nullopt : std::optional(p.z)};
  }

  /// The tangent for equal points. Empty for opposite ones.
  [[nodiscard, gnu::noinline]] std::optional<Chord<F>> chord(const Projective<F>& p, const Projective<F>& q) const {
    Chord<F> c{p.scaled(q.y), {}, q.scaled(p.x), q.scaled(p.y), p.scaled(q.x), {}};
    c.rise -= c.y1;
    c.run = c.x2 - c.x1;
    if (is_zero(c.run)) return is_zero(c.rise) ? tangent(p) : std::nullopt;
    if (!p.is_affine || !q.is_affine) c.denominator = p.is_affine ? q.z : q.scaled(p.z);
    return c;
  }

  /// The sum of the chord's two points.
  [[nodiscard, gnu::noinline]] Projective<F> sum_on(const Chord<F>& c) const {
    const auto [rise_squared, run_squared] = F::squares(c.rise, c.run);
    const auto [run_cubed, others] = F::products({run_squared, c.run}, {run_squared, c.scaled(a2) + c.x1 + c.x2});
    const F x = c.scaled(rise_squared) - others;
    const auto [first_x, first_y] = F::products({run_squared, c.x1}, {run_cubed, c.y1});
    const auto [sum_x, climb] = F::products({c.run, x}, {c.rise, first_x - x});
    return {sum_x, climb - first_y, c.scaled(run_cubed)};
  }

  [[nodiscard, gnu::noinline]] Xyz<F> add(const Xyz<F>& p, const Xyz<F>& q) const {
    if (!p || !q) return p ? p : q;
    const auto through = chord(*p, *q);
    return through ? Xyz<F>(sum_on(*through)) : std::nullopt;
  }

  [[nodiscard]] Xyz<F> doubled(const Xyz<F>& p) const {
    const auto along = p ? tangent(*p) : std::nullopt;
    return along ? Xyz<F>(sum_on(*along)) : std::nullopt;
  }

  /// [k]P by Montgomery's ladder. A long one pays for an inversion, which saves two products in each step.
  [[nodiscard, gnu::noinline]] Xyz<F> multiply(const Xyz<F>& p, const Natural& k) const {
    constexpr std::size_t longest_projective = 24;
    const std::size_t bits = k.bit_length();
    if (!p || bits <= 1) return bits == 1 ? p : std::nullopt;
    if (is_zero(p->y)) return k.is_even() ? std::nullopt : p;
    const auto climb = [&]<Field R>(const XPoint<R>& start, const XCurve<R>& curve, const auto& xdbladd) {
      std::array r{start, dbl(start, curve)};
      for (std::size_t at = bits - 1; at-- > 0;) xdbladd(r[k.bit(at) ? 1 : 0], r[k.bit(at) ? 0 : 1]);
      return std::array{r[0].x, r[0].z, r[1].x, r[1].z};
    };
    const auto from_affine = [&]<Field R>(const std::array<R, 3>& values) {
      const auto& [x, a24, one] = values;
      const auto curve = AffineCurve<R>::from_a24(a24);
      return climb(XPoint<R>{x, one}, XCurve<R>{a24, one}, isowalk::detail::AffineLadderStep<R>(x, curve));
    };
    const XPoint<F> start = x_only(p);
    const bool is_ready = p->is_affine && scale.is_one;
    const auto [x, z, next_x, next_z] =
        is_ready || bits > longest_projective
            ? in_least_field<4>(std::array{is_ready ? p->x : value_of<F>({start.x, start.z}), line.a24, ground->one}, k,
                                from_affine)
            : climb(start, x_only(), isowalk::detail::ProjectiveLadderStep<F>(start, x_only()));
    return recover(*p, {x, z}, {next_x, next_z});
  }

  /// Q from Q and P + Q on the line, for P of an order above 2. By Okeya and Sakurai (2001),
  /// 2 y(P) y(Q) = (x(P) x(Q) + a4)(x(P) + x(Q)) + 2 a2 x(P) x(Q) - x(P + Q) (x(P) - x(Q))^2.
  [[nodiscard, gnu::noinline]] Xyz<F> recover(const Projective<F>& p, const XPoint<F>& q, const XPoint<F>& sum) const {
    const F x = times_b(q.x), own = p.scaled(x), denominator = p.scaled(q.z);
    const auto [common, other] = F::products({denominator, sum.z}, {p.x, q.z});
    if (is_zero(common)) return is_zero(q.z) ? std::nullopt : negate(p);
    const auto [both, middle] = F::products({p.x, x}, {twice(a2), denominator});
    const auto [outer, inner] = F::products({both + times_b(times_b(denominator)), own + other}, {middle, both});
    const auto [kept, lost] = F::products({outer + inner, sum.z}, {times_b(sum.x), sqr(own - other)});
    const F factor = twice(p.y) * common;
    const auto [new_x, new_z] = F::products({x, factor}, {q.z, factor});
    return Projective<F>{new_x, kept - lost, new_z};
  }

  std::shared_ptr<const Ground<F>> ground;
  Verdict supersingular;
  F a;
  Scale<F> scale;
  Over over;
  F a2, a4;
  AffineCurve<F> line;
  Lazy<F> j_invariant;
};

}  // namespace isowalk::vartime::detail
