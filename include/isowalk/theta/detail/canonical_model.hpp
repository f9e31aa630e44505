// From theta coordinates on a curve to its canonical Montgomery model, as in round 3 of SQIsign.
//
// The null point (a : b) belongs to A = 2 (a^4 + b^4)/(b^4 - a^4), on which (t0 : t1) has x = (a t1 + b t0)/(a t1 - b
// t0). Substituting (t0 + t1 : t0 - t1) or (t0 + i t1 : t0 - i t1) first gives two more coefficients, and x -> -x their
// negatives. The canonical one of the six is the largest.
#pragma once

#include <isowalk/ct/detail/inline_buffer.hpp>
#include <isowalk/curve/projective.hpp>
#include <isowalk/field/detail/inversion.hpp>
#include <isowalk/field/detail/plain_pack.hpp>

namespace isowalk::detail {

/// As integers, with the imaginary part first. Constant time.
template <Field F>
ct::Choice is_less(const F& a, const F& b) {
  const std::size_t size = a.field().byte_size();
  InlineBuffer<std::uint8_t, 512> bytes(2 * size);
  a.encode(bytes.span().first(size));
  b.encode(bytes.span().last(size));
  unsigned borrow = 0;
  for (std::size_t k = 0; k < size; ++k) borrow = (unsigned{bytes[k]} - bytes[size + k] - borrow) >> 31U;
  return ct::Choice::from_bit(borrow);
}

/// In constant time. A point of order 4 on any model serves as a null point, unless its double is (0, 0).
template <Field F>
class CanonicalModel {
 public:
  /// Of several curves, with one inversion.
  template <std::size_t N>
  static std::array<CanonicalModel, N> of(const std::array<Point<F>, N>& nulls) {
    const F i = nulls[0].x.field().i();
    std::array<F, 3 * N> numerators, inverses;
    for (std::size_t k = 0; k < 3 * N; ++k) {
      const Point<F> null = substituted(nulls[k / 3], k % 3, i);
      const auto [aa, bb] = F::squares(null.x, null.z);
      const auto [a4, b4] = F::squares(aa, bb);
      numerators[k] = twice(a4 + b4);
      inverses[k] = b4 - a4;
    }
    invert_all<F>(inverses);
    return array_of<N>([&](std::size_t k) {
      const auto coefficient = [&](std::size_t j) { return numerators[3 * k + j] * inverses[3 * k + j]; };
      return CanonicalModel(nulls[k], i, array_of<3>(coefficient), !inverses[0].is_zero());
    });
  }

  [[nodiscard]] const F& coefficient() const { return coefficient_; }
  /// Whether none of the curves that were taken together is singular.
  [[nodiscard]] ct::Choice is_smooth() const { return is_smooth_; }

  /// The point with these theta coordinates.
  [[nodiscard]] Point<F> operator()(const Point<F>& theta) const {
    const Point<F> null = chosen(null_), t = chosen(theta);
    const auto [left, right] = F::products({null.x, t.z}, {null.z, t.x});
    const F x = left + right;
    return {select(ct::Choice::from_bit(index_), -x, x), left - right};
  }

 private:
  /// The first of equal coefficients wins.
  CanonicalModel(const Point<F>& null, const F& i, const std::array<F, 3>& coefficients, ct::Choice is_smooth)
      : null_(null), i_(i), coefficient_(coefficients[0]), is_smooth_(is_smooth) {
    for (std::uint64_t k = 1; k < 6; ++k) {
      F candidate = k % 2 == 0 ? coefficients[k / 2] : -coefficients[k / 2];
      const ct::Choice is_larger = is_less(coefficient_, candidate);
      swap_if(is_larger, coefficient_, candidate);
      index_ ^= (index_ ^ k) & is_larger.mask();
    }
  }

  static Point<F> substituted(const Point<F>& t, std::size_t which, const F& i) {
    if (which == 0) return t;
    const F second = which == 1 ? t.z : i * t.z;
    return {t.x + second, t.x - second};
  }

  [[nodiscard]] Point<F> chosen(const Point<F>& t) const {
    Point<F> r = t;
    for (const std::size_t which : {1U, 2U}) {
      Point<F> other = substituted(t, which, i_);
      swap_if(ct::Choice::from_bit(index_ >> which), r, other);
    }
    return r;
  }

  Point<F> null_;
  F i_;
  F coefficient_;
  ct::Choice is_smooth_;
  std::uint64_t index_ = 0;  ///< Twice the substitution's number, plus 1 for the negative.
};

}  // namespace isowalk::detail
