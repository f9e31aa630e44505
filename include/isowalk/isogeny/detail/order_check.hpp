// Whether a traversal's kernel point had exactly the chain's degree as its order, from a few of its steps' kernels.
#pragma once

#include <isowalk/isogeny/detail/itinerary.hpp>

namespace isowalk::detail {

/// Three facts make the order exact. The first step's degree kills its kernel, so the whole degree kills the whole
/// kernel point. No prime's first kernel is infinity, so no odd prime is short. And the first even step's kernel has
/// a multiple of order 2, other than (0, 0), which settles the power of 2.
class OrderCheck {
 public:
  /// A repeated step of degree up to 4 needs no test: its kernel could only be (0 : 0), which it passes on to the last
  /// step's.
  static bool tests(const Itinerary& itinerary, std::size_t position) {
    const bool is_inner = position > 0 && position + 1 < itinerary.plan().order().size();
    const StepKind& kind = itinerary.kind(position);
    return !is_inner || !kind.is_small() || itinerary.kind(position - 1).degree != kind.degree;
  }

  /// For each step that it `tests`, in turn.
  template <Field F>
  void test(const Itinerary& itinerary, std::size_t position, const Point<F>& kernel, const Curve<F>& curve) {
    const StepKind& kind = itinerary.kind(position);
    require(!kernel.is_infinity());
    if (position == 0) require(kind.multiplier.apply(kernel, curve).is_proper_infinity());
    if (kind.degree % 2 == 1 || std::exchange(has_met_even_step_, true)) return;
    const Point<F> order_two = kind.degree == 4 ? dbl(kernel, curve) : kernel;
    require((!order_two.is_infinity()) & !order_two.x.is_zero());
  }

  void require(ct::Choice holds) { is_valid_ = is_valid_ & holds; }
  [[nodiscard]] ct::Choice is_valid() const { return is_valid_; }

 private:
  ct::Choice is_valid_ = ct::Choice::from_bit(1);
  bool has_met_even_step_ = false;
};

}  // namespace isowalk::detail
