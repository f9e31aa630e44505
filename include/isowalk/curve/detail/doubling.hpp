// Montgomery's doubling, xDBL, on the curve (a24 : c24) = (A + 2C : 4C). For P = (X : Z),
//
//   U = (X + Z)^2,  V = (X - Z)^2,  T = U - V = 4XZ,  W = c24 V + a24 T,   [2]P = (c24 U V : T W).
//
// The products come in independent pairs, which a vector backend takes side by side.
#pragma once

#include <isowalk/curve/detail/addition_parts.hpp>

namespace isowalk::detail {

/// A product that a caller has left over: value = value * factor.
template <Ring F>
struct SpareProduct {
  F& value;
  const Reusable<F>& factor;
};

/// The doubling of one point. `Part` is F, or `Reusable<F>` where X + Z and X - Z also serve an addition.
template <Ring F, class Part = F>
class Doubling {
 public:
  /// 2S.
  [[gnu::always_inline]] explicit Doubling(const PlusMinus<F, Part>& p)
      : squares_(Part::squares(p.plus, p.minus)), t_(u() - v()) {}

  [[nodiscard]] const F& u() const { return squares_[0]; }
  [[nodiscard]] const F& v() const { return squares_[1]; }

  /// c24 V and a24 T. 2M.
  [[nodiscard, gnu::always_inline]] std::array<F, 2> terms_of_w(const Part& a24, const Part& c24) const {
    return Part::products({c24, v()}, {a24, t_});
  }

  /// r = [2]P. 4M.
  [[gnu::always_inline]] void finish(Point<F>& r, const Part& a24, const Part& c24) const {
    const auto [c24_v, a24_t] = terms_of_w(a24, c24);
    PairOf<Part>::set_products(r.x, r.z, {AsPart(u()), c24_v}, {t_, c24_v + a24_t});
  }

  /// The same for c24 = 1, where U V takes the place of c24 V in the first pair. 3M, so the last product has no partner
  /// unless it is given `spare`.
  template <std::same_as<F> G>
  [[gnu::always_inline]] void finish(Point<G>& r, const AffineCurve<G>& e,
                                     const SpareProduct<G>* spare = nullptr) const {
    F w;
    PairOf<Part>::set_products(r.x, w, {AsPart(v()), u()}, {t_, e.a24});
    w += v();
    if (spare != nullptr) return PairOf<Part>::set_products(r.z, spare->value, {t_, w}, {spare->factor, spare->value});
    r.z = t_ * w;
  }

 private:
  /// Makes no copy of an element that already is a `Part`.
  using AsPart = std::conditional_t<std::same_as<Part, F>, const F&, Part>;

  std::array<F, 2> squares_;
  Part t_;
};

/// r = [2]P. 4M + 2S.
template <Ring F>
void xdbl(Point<F>& r, const Point<F>& p, const Curve<F>& e) {
  Doubling<F>(PlusMinus(p)).finish(r, e.a24, e.c24);
}

/// The same in 3M + 2S, and `spare` beside it.
template <Ring F>
void xdbl(Point<F>& r, const ReusedPlusMinus<F>& p, const AffineCurve<F>& e, const SpareProduct<F>* spare = nullptr) {
  Doubling(p).finish(r, e, spare);
}

}  // namespace isowalk::detail
