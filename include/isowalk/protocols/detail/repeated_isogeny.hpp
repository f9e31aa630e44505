#pragma once

#include <isowalk/curve/detail/window_table.hpp>
#include <isowalk/strategy/chain.hpp>

namespace isowalk::detail {

/// The quotients of one curve by P + [r]Q, for a basis of prime-power order and many r. For a power of 2, a table then
/// replaces the ladder, and also the doublings with which each traversal begins.
template <Field F, FormulaFor<F> Formula>
class RepeatedIsogeny {
 public:
  /// The chain must outlive this.
  RepeatedIsogeny(const Chain<Formula>& chain, const Basis<F>& basis, Factor order, std::size_t uses)
      : chain_(chain), basis_(basis), curve_(basis.curve()) {
    constexpr std::size_t uses_that_repay_a_table = 8;
    if (order.prime != 2 || uses < uses_that_repay_a_table) return;
    table_.emplace(basis, order.exponent);
    for (const Natural& multiplier : chain.first_multipliers()) doublings_.push_back(multiplier.bit_length() - 1);
  }

  /// Replaces `points` by their images.
  CheckedCodomain<F> operator()(const Scalar& r, std::span<Point<F>> points = {}) const {
    if (!table_) return chain_.run_checked(curve_, three_point_ladder(basis_, r, AffineCurve(curve_)), points);
    ct::WipedVector<Point<F>> multiples;
    for (const std::size_t k : doublings_) multiples.push_back((*table_)(r, k));
    return chain_.template run_from_multiples<F>(curve_, multiples, points);
  }

  /// The same for a public r.
  [[nodiscard]] CheckedCodomain<F> at_vartime(const Scalar& r) const {
    if (!table_) return (*this)(r);
    std::vector<Point<F>> multiples;
    multiples.reserve(doublings_.size());
    for (const std::size_t k : doublings_) multiples.push_back(table_->at_vartime(r, k));
    return chain_.template run_from_multiples<F>(curve_, multiples);
  }

 private:
  const Chain<Formula>& chain_;
  Basis<F> basis_;
  Curve<F> curve_;
  std::optional<WindowTable<F>> table_;
  std::vector<std::size_t> doublings_;
};

}  // namespace isowalk::detail
