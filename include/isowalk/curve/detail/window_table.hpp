// Many points [2^k](P + [r]Q) from one basis of E[2^e], by additions alone. Shifting x by A/3 gives the model
// y^2 = x^3 + a4 x + a6, on which an addition needs no coefficient.
#pragma once

#include <isowalk/curve/detail/signed_points.hpp>
#include <isowalk/field/batch_inverse.hpp>

namespace isowalk::detail {

/// The point (X/Z^2, Y/Z^3), with both powers of Z kept.
template <Ring F>
struct Xyzz {
  static Xyzz from(const SignedPoint<F>& p, const F& one) { return {p.x, p.y, one, one}; }

  /// For q neither this point nor its negative. 8M + 2S.
  [[nodiscard]] Xyzz plus(const SignedPoint<F>& q) const {
    const auto [other_x, other_y] = F::products({q.x, zz}, {q.y, zzz});
    return third_point(other_y - y, other_x - x, true);
  }

  [[nodiscard]] Xyzz doubled(const F& a4) const {
    const auto [xx, zzzz] = F::squares(x, zz);
    return third_point(twice(xx) + xx + a4 * zzzz, twice(y), false);
  }

  friend void swap_if(ct::Choice choice, Xyzz& p, Xyzz& q) {
    for (const auto part : {&Xyzz::x, &Xyzz::y, &Xyzz::zz, &Xyzz::zzz}) swap_if(choice, p.*part, q.*part);
  }

  F x, y, zz, zzz;

 private:
  /// The sum along a line of slope rise/(run Z). On a chord, the other point's X is this one's plus the run.
  [[nodiscard]] Xyzz third_point(const F& rise, const F& run, bool is_chord) const {
    const auto [rise2, run2] = F::squares(rise, run);
    const auto [run3, scaled_x] = F::products({run, run2}, {x, run2});
    Xyzz sum{is_chord ? rise2 - twice(scaled_x) - run3 : rise2 - twice(scaled_x), {}, {}, {}};
    F scaled_y;
    PairOf<F>::set_products(sum.zz, sum.zzz, {zz, run2}, {zzz, run3});
    PairOf<F>::set_products(sum.y, scaled_y, {rise, scaled_x - sum.x}, {y, run3});
    sum.y -= scaled_y;
    return sum;
  }
};

/// The digits of 2^k r mod 2^e in base 32, from the lowest that k does not make zero. They lie between -15 and 16.
class WindowDigits {
 public:
  static constexpr std::size_t window = 5;
  static constexpr std::size_t largest = std::size_t{1} << (window - 1);

  struct Digit {
    std::uint64_t size;
    ct::Choice negative;
  };

  WindowDigits(const Scalar& r, std::size_t k, std::size_t exponent) : r_(&r), k_(k), exponent_(exponent) {}

  [[nodiscard]] std::size_t row() const { return row_; }
  [[nodiscard]] bool is_done() const { return row_ * window >= exponent_; }

  Digit next() {
    const std::size_t first = row_++ * window;
    const std::size_t width = std::min(window, exponent_ - first);
    std::uint64_t digit = carry_;
    for (std::size_t bit = std::max(first, k_); bit < first + width; ++bit)
      digit += r_->bit(bit - k_).bit() << (bit % window);
    const ct::Choice negative = ct::is_below(largest, digit);
    carry_ = negative.bit();
    return {((digit ^ negative.mask()) + carry_) & ((std::uint64_t{1} << width) - 1), negative};
  }

 private:
  const Scalar* r_;
  std::size_t k_, exponent_;
  std::size_t row_ = k_ / window;
  std::uint64_t carry_ = 0;
};

/// Each [2^k]P, and [d 32^j]Q for d up to 16. Building it costs about as much as twelve ladders, and a point then
/// costs 8M + 2S for every five bits of its order.
template <Field F>
class WindowTable {
  static constexpr std::size_t window = WindowDigits::window, row_size = WindowDigits::largest;

 public:
  WindowTable(const Basis<F>& basis, std::size_t exponent) : exponent_(exponent), one_(basis.xp.field().one()) {
    const F a = basis.curve().coefficient();
    shift_ = a * a.field().from_integer(3).inverse();
    const F a4 = one_ - a * shift_;
    const auto doublings = [&](const SignedPoint<F>& p) {
      std::vector multiples{Xyzz<F>::from({p.x + shift_, p.y}, one_)};
      while (multiples.size() < exponent) multiples.push_back(multiples.back().doubled(a4));
      return to_affine(multiples);
    };
    const auto [p, q] = SignedGroup<F>(a).lift(basis);
    starts_ = doublings(p);

    // The last row runs past the order of its point. What lies beyond is never read.
    const auto row_points = doublings(q);
    std::vector<Xyzz<F>> entries;
    for (std::size_t bit = 0; bit < exponent; bit += window) {
      const std::size_t row = entries.size();
      entries.push_back(Xyzz<F>::from(row_points[bit], one_));
      for (std::size_t d = 2; d <= row_size; ++d) {
        entries.push_back(d % 2 == 0 ? entries[row + d / 2 - 1].doubled(a4) : entries.back().plus(row_points[bit]));
      }
    }
    entries_ = to_affine(entries);
  }

  /// [2^k](P + [r]Q), for k below the exponent and r of that width. Timing does not depend on r.
  [[nodiscard]] Point<F> operator()(const Scalar& r, std::size_t k) const {
    return sum_over_digits(r, k, [this](Xyzz<F>& sum, std::size_t row, std::uint64_t size, ct::Choice negative) {
      Xyzz<F> next = sum.plus(look_up(row, size, negative));
      swap_if(!ct::Choice::is_zero(size), sum, next);
    });
  }

  /// The same for a public r, which reads one entry of each row.
  [[nodiscard]] Point<F> at_vartime(const Scalar& r, std::size_t k) const {
    return sum_over_digits(r, k, [this](Xyzz<F>& sum, std::size_t row, std::uint64_t size, ct::Choice negative) {
      if (size == 0) return;
      const SignedPoint<F>& entry = entries_[row * row_size + size - 1];
      sum = negative.reveal_vartime() ? sum.plus({entry.x, -entry.y}) : sum.plus(entry);
    });
  }

 private:
  template <class>
  friend class BundledTable;

  template <std::invocable<Xyzz<F>&, std::size_t, std::uint64_t, ct::Choice> AddEntry>
  [[nodiscard]] Point<F> sum_over_digits(const Scalar& r, std::size_t k, const AddEntry& add_entry) const {
    // Every partial sum has a part along P, so it never meets an entry or its negative.
    Xyzz<F> sum = Xyzz<F>::from(starts_.at(k), one_);
    for (WindowDigits digits(r, k, exponent_); !digits.is_done();) {
      const std::size_t row = digits.row();
      const auto [size, negative] = digits.next();
      add_entry(sum, row, size, negative);
    }
    return {sum.x - shift_ * sum.zz, sum.zz};
  }

  static std::vector<SignedPoint<F>> to_affine(const std::vector<Xyzz<F>>& points) {
    std::vector<F> denominators;
    denominators.reserve(points.size());
    for (const Xyzz<F>& p : points) denominators.push_back(p.zzz);
    const auto inverses = batch_inverse(denominators);
    std::vector<SignedPoint<F>> affine;
    affine.reserve(points.size());
    for (const Xyzz<F>& p : points) {
      const F& inverse = inverses[affine.size()];
      affine.push_back({p.x * sqr(p.zz * inverse), p.y * inverse});
    }
    return affine;
  }

  /// Reads the whole row.
  [[nodiscard]] SignedPoint<F> look_up(std::size_t row, std::uint64_t size, ct::Choice negative) const {
    SignedPoint<F> chosen = entries_[row * row_size];
    for (std::size_t d = 2; d <= row_size; ++d) {
      SignedPoint<F> entry = entries_[row * row_size + d - 1];
      swap_if(ct::Choice::is_zero(size ^ d), chosen.x, entry.x);
      swap_if(ct::Choice::is_zero(size ^ d), chosen.y, entry.y);
    }
    return {chosen.x, select(negative, -chosen.y, chosen.y)};
  }

  std::size_t exponent_;
  F one_;
  F shift_;
  std::vector<SignedPoint<F>> starts_;
  std::vector<SignedPoint<F>> entries_;
};

}  // namespace isowalk::detail
