// A window table that serves a scalar in each lane. A row fills two bundles, so a look-up is one permutation.
#pragma once

#include <isowalk/curve/detail/window_table.hpp>
#include <isowalk/field/detail/bundle.hpp>

namespace isowalk::detail {

/// For a field that `CanBundle`.
template <class F>
class BundledTable {
  using B = typename Bundler<F>::Bundled;
  static_assert(WindowDigits::largest == 2 * B::lanes);

 public:
  /// Both must outlive this.
  BundledTable(const WindowTable<F>& table, const Bundler<F>& bundler)
      : table_(table), bundler_(bundler), one_(bundler.broadcast(table.one_)), shift_(bundler.broadcast(table.shift_)) {
    half_rows_.reserve(table.entries_.size() / B::lanes);
    for (std::size_t first = 0; first < table.entries_.size(); first += B::lanes)
      half_rows_.push_back(gather(std::span(table.entries_).subspan(first, B::lanes)));
  }

  /// [2^k](P + [r]Q) for each r. The last fills any spare lanes. Timing does not depend on them.
  [[nodiscard]] Point<B> operator()(std::span<const Scalar> scalars, std::size_t k) const {
    Buffer<WindowDigits> digits;
    for (std::size_t lane = 0; lane < B::lanes; ++lane)
      digits.emplace_back(scalars[std::min(lane, scalars.size() - 1)], k, table_.exponent_);
    Xyzz<B> sum = Xyzz<B>::from(gather(std::span(table_.starts_).subspan(k, 1)), one_);
    while (!digits[0].is_done()) {
      const std::size_t row = digits[0].row();
      typename B::Choices entry, negated, kept;
      for (std::size_t lane = 0; lane < B::lanes; ++lane) {
        const auto [size, negative] = digits[lane].next();
        entry[lane] = (size - 1) % WindowDigits::largest;
        negated[lane] = lane + B::lanes * negative.bit();
        kept[lane] = lane + B::lanes * ct::Choice::is_zero(size).bit();
      }
      SignedPoint<B> chosen;
      chosen.x.pick(half_rows_[2 * row].x, half_rows_[2 * row + 1].x, entry);
      chosen.y.pick(half_rows_[2 * row].y, half_rows_[2 * row + 1].y, entry);
      chosen.y.pick(chosen.y, chosen.y - twice(chosen.y), negated);
      const Xyzz<B> next = sum.plus(chosen);
      for (const auto part : {&Xyzz<B>::x, &Xyzz<B>::y, &Xyzz<B>::zz, &Xyzz<B>::zzz})
        (sum.*part).pick(next.*part, sum.*part, kept);
    }
    return {sum.x - shift_ * sum.zz, sum.zz};
  }

 private:
  [[nodiscard]] SignedPoint<B> gather(std::span<const SignedPoint<F>> points) const {
    return {bundler_.gather(points.size(), [&](std::size_t k) -> const F& { return points[k].x; }),
            bundler_.gather(points.size(), [&](std::size_t k) -> const F& { return points[k].y; })};
  }

  const WindowTable<F>& table_;
  const Bundler<F>& bundler_;
  B one_, shift_;
  Buffer<SignedPoint<B>> half_rows_;
};

}  // namespace isowalk::detail
