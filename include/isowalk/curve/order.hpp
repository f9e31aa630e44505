// The exact order of a point, by multiplying it out.
#pragma once

#include <isowalk/curve/addition_chain.hpp>
#include <isowalk/curve/torsion.hpp>
#include <isowalk/mp/detail/order_tree.hpp>

namespace isowalk {
namespace detail {

enum class Order : std::uint8_t { exact, too_small, outside_torsion };

/// Compares the orders of points with a smooth N, by way of each [N/prime]P.
template <Field F>
class OrderTest {
 public:
  OrderTest(const Torsion& torsion, const Curve<F>& curve) : factors_(torsion.factors()), curve_(curve) {
    for (const Factor& factor : factors_) chains_.emplace_back(factor.prime);
  }

  [[nodiscard]] Order order_vartime(const Point<F>& point) const {
    Order order = Order::exact;
    const auto times = [this](const Point<F>& p, FactorRange range) { return multiply_out(p, range); };
    walk_order_tree(point, {0, factors_.size()}, times, [&](const Point<F>& p, FactorRange range) {
      if (range.is_leaf()) order = order_at_leaf_vartime(p, range);
      return order == Order::exact ? Next::descend : Next::stop;
    });
    return order;
  }

 private:
  /// Leaves out each prime `spare` times.
  [[nodiscard]] Point<F> multiply_out(const Point<F>& start, FactorRange range, std::uint32_t spare = 0) const {
    Point<F> p = start;
    for (std::size_t k = range.begin; k < range.end; ++k) {
      for (std::uint32_t n = spare; n < factors_[k].exponent; ++n) p = chains_[k].apply(p, curve_);
    }
    return p;
  }

  [[nodiscard]] Order order_at_leaf_vartime(const Point<F>& p, FactorRange range) const {
    const Point<F> leaf = multiply_out(p, range, 1);
    if (leaf.is_infinity().reveal_vartime()) return Order::too_small;
    // One leaf is enough to show that N kills the point.
    const bool killed = range.begin > 0 || chains_[0].apply(leaf, curve_).is_proper_infinity().reveal_vartime();
    return killed ? Order::exact : Order::outside_torsion;
  }

  std::span<const Factor> factors_;
  Curve<F> curve_;
  Buffer<AdditionChain> chains_;
};

}  // namespace detail

/// Why P and P + Q do not both have order exactly N (Soukharev and Hess, section 6.1). If they do, Q lies in E[N] too,
/// but it may have a smaller order or depend on P.
template <Field F>
std::optional<Refusal> check_orders_vartime(const Basis<F>& basis, const Torsion& torsion) {
  const auto curve = curve_of_vartime(basis);
  if (!curve) return curve.refusal();
  const detail::OrderTest test(torsion, *curve);
  const auto [p, q, difference] = basis.points();
  const detail::Order order_of_p = test.order_vartime(p);
  if (order_of_p == detail::Order::outside_torsion) return detail::outside_torsion(true);
  if (order_of_p == detail::Order::too_small) return Refusal(Cause::p_order_too_small, "P has too small an order");
  const detail::Order order_of_sum = test.order_vartime(add(p, q, difference));
  if (order_of_sum == detail::Order::outside_torsion) return detail::outside_torsion(false);
  if (order_of_sum == detail::Order::too_small) return Refusal(Cause::wrong_sum_order, "P + Q has too small an order");
  return std::nullopt;
}

}  // namespace isowalk
