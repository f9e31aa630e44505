// Multi-point evaluation by table: store each point's powers once, and every value is one unreduced dot product.
#pragma once

#include <isowalk/poly/detail/block_table.hpp>

namespace isowalk::detail {

/// Winograd's pairing halves the dot products: for odd k,
///   c[k] w^k + c[k+1] w^(k+1) = (c[k] + w^(k+1)) (c[k+1] + w^k) - c[k] c[k+1] - w^(2k+1),
/// and the last two terms are computed once for each polynomial and once for each point.
struct TableShape {
  constexpr TableShape(std::size_t table_points, std::size_t table_degree, const CostModel& costs)
      : points(table_points),
        degree(table_degree),
        pairs(costs.paired_products && degree >= 4 ? degree / 2 : 0),
        in_blocks(pairs == 0 && preparing_pays(costs)) {}

  [[nodiscard]] constexpr Operations setup_cost() const {
    if (in_blocks) return points * BlockShape(degree).setup_cost();
    return points * Operations{.mul = (degree - 1) / 2 + (pairs > 0 ? 1 + pairs % 2 : 0), .sqr = degree / 2};
  }

  /// For a polynomial of the table's degree, or of one less.
  [[nodiscard]] constexpr Operations evaluation_cost(std::size_t own_degree) const {
    if (own_degree == 0) return {};
    if (in_blocks) return points * BlockShape(degree).evaluation_cost(own_degree);
    const std::size_t unpaired = own_degree - std::min(own_degree, 2 * pairs);
    const Operations once = pairs > 0 ? Operations{.product = own_degree / 2, .reduce = 1} : Operations{};
    return once + points * Operations{.product = pairs + unpaired, .reduce = 1, .add = 2 * pairs + 2};
  }

  std::size_t points;
  std::size_t degree;
  std::size_t pairs;
  bool in_blocks;  ///< A `BlockTable` does the work.
};

template <Field F>
class PowerTable {
 public:
  /// For polynomials of `degree` >= 1.
  PowerTable(std::span<const F> points, std::size_t degree, const CostModel& costs, Workers workers = {})
      : shape_(points.size(), degree, costs) {
    if (shape_.in_blocks) {
      blocks_ = {points, degree, workers};
    } else {
      fill(points);
    }
  }

  /// The values at all the points, of two polynomials of the table's degree or one less. Each point's powers serve
  /// both while they are in the cache.
  [[nodiscard]] std::array<Polynomial<F>, 2> evaluate(std::span<const F> first, std::span<const F> second) const {
    if (shape_.in_blocks) return blocks_.evaluate(first, second);
    const std::array ready{make_ready(first), make_ready(second)};
    std::array<Polynomial<F>, 2> values;
    for (auto& list : values) list.reserve(shape_.points);
    const auto finish = [&](std::size_t which, std::size_t point, const F& sum) {
      values[which].push_back(sum + ready[which].constant);
      if (shape_.pairs > 0) values[which].back() -= corrections_[point];
    };
    for (std::size_t point = 0; point < shape_.points; ++point) {
      if (second.size() == 1) {
        finish(0, point, dot(ready[0], point).reduce());
        values[1].push_back(second[0]);
      } else {
        const auto sums = reduce_two<F>(dot(ready[0], point), dot(ready[1], point));
        for (const std::size_t which : {0U, 1U}) finish(which, point, sums[which]);
      }
    }
    return values;
  }

 private:
  struct Ready {
    std::span<const F> c;
    F constant;
    Buffer<typename F::Prepared> unpaired;
  };

  [[nodiscard]] std::size_t unpaired_length() const { return shape_.degree - 2 * shape_.pairs; }

  void fill(std::span<const F> points) {
    const std::size_t degree = shape_.degree;
    paired_.reserve(points.size() * 2 * shape_.pairs);
    unpaired_.reserve(points.size() * unpaired_length());
    Buffer<Polynomial<F>> columns(degree + 1);
    columns[1] = Polynomial<F>(points.data(), points.size());
    for (std::size_t k = 2; k <= degree; ++k)
      columns[k] = k % 2 == 0 ? square_each<F>(columns[k / 2]) : multiply_each<F>(columns[k - 1], points.data());
    for (std::size_t point = 0; point < points.size(); ++point) {
      for (std::size_t k = 1; k <= 2 * shape_.pairs; ++k) paired_.push_back(std::move(columns[k][point]));
      for (std::size_t k = 2 * shape_.pairs + 1; k <= degree; ++k) unpaired_.emplace_back(columns[k][point]);
      if (shape_.pairs > 0) corrections_.push_back(point_correction(&paired_[point * 2 * shape_.pairs]));
    }
  }

  [[nodiscard]] Ready make_ready(std::span<const F> c) const {
    const auto tail = c.subspan(std::min(c.size(), 2 * shape_.pairs + 1));
    return {c, shape_.pairs > 0 ? c[0] - polynomial_correction(c) : c[0],
            Buffer<typename F::Prepared>(tail.data(), tail.size())};
  }

  [[nodiscard]] typename F::Sum dot(const Ready& polynomial, std::size_t point) const {
    const std::span<const F> c = polynomial.c;
    typename F::Sum sum;
    const F* const w = paired_.data() + point * 2 * shape_.pairs;  // w[k - 1] is the k-th power.
    for (std::size_t k = 1; k < 2 * shape_.pairs; k += 2)
      sum.add_product((c[k] + w[k]).prepare(), k + 1 < c.size() ? (c[k + 1] + w[k - 1]).prepare() : w[k - 1].prepare());
    for (std::size_t k = 0; k < polynomial.unpaired.size(); ++k)
      sum.add_product(polynomial.unpaired[k], unpaired_[point * unpaired_length() + k]);
    return sum;
  }

  /// w^3 + w^7 + ..., a term for each pair. The first half is in the table, and the second is a multiple of it.
  [[nodiscard]] F point_correction(const F* row) const {
    const std::size_t pairs = shape_.pairs;
    const auto power = [&](std::size_t k) -> const F& { return row[k - 1]; };
    F half = power(3);
    for (std::size_t k = 1; k < pairs / 2; ++k) half += power(3 + 4 * k);
    F sum = half + half * power(4 * (pairs / 2));
    if (pairs % 2 == 1) sum += power(2 * pairs - 1) * power(2 * pairs);
    return sum;
  }

  static F polynomial_correction(std::span<const F> c) {
    typename F::Sum sum;
    for (std::size_t k = 1; k + 1 < c.size(); k += 2) sum.add_product(c[k].prepare(), c[k + 1].prepare());
    return sum.reduce();
  }

  TableShape shape_;
  Buffer<F> paired_;
  Buffer<typename F::Prepared> unpaired_;
  Buffer<F> corrections_;
  BlockTable<F> blocks_;
};

}  // namespace isowalk::detail
