// Multi-point evaluation by table: store each point's powers once, and every value is one unreduced dot product.
#pragma once

#include <isowalk/poly/product.hpp>

namespace isowalk::detail {

/// Winograd's pairing halves the dot products: for odd k,
///   c[k] w^k + c[k+1] w^(k+1) = (c[k] + w^(k+1)) (c[k+1] + w^k) - c[k] c[k+1] - w^(2k+1),
/// and the last two terms are computed once for each polynomial and once for each point.
struct TableShape {
  constexpr TableShape(std::size_t table_points, std::size_t table_degree, const CostModel& costs)
      : points(table_points), degree(table_degree), pairs(costs.paired_products && degree >= 4 ? degree / 2 : 0) {}

  [[nodiscard]] constexpr Operations setup_cost() const {
    return points * Operations{.mul = (degree - 1) / 2 + (pairs > 0 ? 1 + pairs % 2 : 0), .sqr = degree / 2};
  }

  /// For a polynomial of the table's degree, or of one less.
  [[nodiscard]] constexpr Operations evaluation_cost(std::size_t own_degree) const {
    if (own_degree == 0) return {};
    const std::size_t unpaired = own_degree - std::min(own_degree, 2 * pairs);
    const Operations once = pairs > 0 ? Operations{.product = own_degree / 2, .reduce = 1} : Operations{};
    return once + points * Operations{.product = pairs + unpaired, .reduce = 1};
  }

  std::size_t points;
  std::size_t degree;
  std::size_t pairs;
};

template <Field F>
class PowerTable {
 public:
  /// For polynomials of `degree` >= 1.
  PowerTable(std::span<const F> points, std::size_t degree, const CostModel& costs)
      : shape_(points.size(), degree, costs) {
    paired_.reserve(points.size() * 2 * shape_.pairs);
    unpaired_.reserve(points.size() * unpaired_length());
    Polynomial<F> powers(degree + 1);
    for (const F& w : points) {
      powers[1] = w;
      for (std::size_t k = 2; k <= degree; ++k) powers[k] = k % 2 == 0 ? sqr(powers[k / 2]) : powers[k - 1] * w;
      for (std::size_t k = 1; k <= 2 * shape_.pairs; ++k) paired_.push_back(powers[k]);
      for (std::size_t k = 2 * shape_.pairs + 1; k <= degree; ++k) unpaired_.emplace_back(powers[k]);
      if (shape_.pairs > 0) corrections_.push_back(point_correction(powers));
    }
  }

  /// The values at all the points, of a polynomial of the table's degree or one less.
  [[nodiscard]] Polynomial<F> evaluate(std::span<const F> c) const {
    if (c.size() == 1) return Polynomial<F>(shape_.points, c[0]);
    const std::size_t pairs = shape_.pairs;
    const F constant = pairs > 0 ? c[0] - polynomial_correction(c) : c[0];
    ct::WipedVector<typename F::Prepared> tail;
    for (std::size_t k = 2 * pairs + 1; k < c.size(); ++k) tail.emplace_back(c[k]);

    Polynomial<F> values;
    values.reserve(shape_.points);
    for (std::size_t point = 0; point < shape_.points; ++point) {
      typename F::Sum sum;
      const F* const w = paired_.data() + point * 2 * pairs;  // w[k - 1] is the k-th power.
      for (std::size_t k = 1; k < 2 * pairs; k += 2) {
        sum.add_product((c[k] + w[k]).prepare(),
                        k + 1 < c.size() ? (c[k + 1] + w[k - 1]).prepare() : w[k - 1].prepare());
      }
      for (std::size_t k = 0; k < tail.size(); ++k) sum.add_product(tail[k], unpaired_[point * unpaired_length() + k]);
      values.push_back(sum.reduce() + constant);
      if (pairs > 0) values.back() -= corrections_[point];
    }
    return values;
  }

 private:
  [[nodiscard]] std::size_t unpaired_length() const { return shape_.degree - 2 * shape_.pairs; }

  /// w^3 + w^7 + ..., a term for each pair. The first half is in the table, and the second is a multiple of it.
  [[nodiscard]] F point_correction(std::span<const F> powers) const {
    const std::size_t pairs = shape_.pairs;
    F half = powers[3];
    for (std::size_t k = 1; k < pairs / 2; ++k) half += powers[3 + 4 * k];
    F sum = half + half * powers[4 * (pairs / 2)];
    if (pairs % 2 == 1) sum += powers[2 * pairs - 1] * powers[2 * pairs];
    return sum;
  }

  static F polynomial_correction(std::span<const F> c) {
    typename F::Sum sum;
    for (std::size_t k = 1; k + 1 < c.size(); k += 2) sum.add_product(c[k].prepare(), c[k + 1].prepare());
    return sum.reduce();
  }

  TableShape shape_;
  ct::WipedVector<F> paired_;
  ct::WipedVector<typename F::Prepared> unpaired_;
  ct::WipedVector<F> corrections_;
};

}  // namespace isowalk::detail
