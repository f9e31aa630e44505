// Multi-point evaluation where prepared factors pay, as they do by FFT.
//
// A power then costs as much as several terms of a dot product, and takes four times an element's room, so that a table
// of them all would outgrow the caches. Only w, ..., w^h are stored. Each block of h coefficients is one dot product,
// and Horner's rule in w^h joins the blocks (Paterson and Stockmeyer, "On the number of nonscalar multiplications
// necessary to evaluate polynomials", 1973).
#pragma once

#include <isowalk/core/workers.hpp>
#include <isowalk/poly/detail/product.hpp>

namespace isowalk::detail {

struct BlockShape {
  BlockShape() = default;

  /// With s blocks, a point takes degree / s reductions to set up, and s for each polynomial. This takes the best s for
  /// three polynomials. A step has about twice as many, but a stored power also costs time in memory.
  constexpr explicit BlockShape(std::size_t degree) {
    constexpr std::size_t polynomials = 3;
    std::size_t blocks = 1;
    while (degree > polynomials * blocks * (blocks + 1)) ++blocks;
    length = degree / blocks + 1;
    has_stride = blocks > 1;
  }

  // Both costs are for one point.
  [[nodiscard]] constexpr Operations setup_cost() const {
    return (length - (has_stride ? 1 : 2)) * Operations{.product = 1, .reduce = 1};
  }
  [[nodiscard]] constexpr Operations evaluation_cost(std::size_t degree) const {
    return {.product = degree, .reduce = (degree + length - 1) / length};
  }

  std::size_t length = 0;   ///< h.
  bool has_stride = false;  ///< There is a second block, so w^h is needed.
};

template <Field F>
class BlockTable {
 public:
  BlockTable() = default;

  /// For polynomials of up to `degree` >= 1.
  BlockTable(std::span<const F> points, std::size_t degree, Workers workers)
      : shape_(degree),
        points_(points.size()),
        powers_(points_ * row_length()),
        strides_(shape_.has_stride ? points_ : 0) {
    workers.for_each(points_, [&](std::size_t point) {
      auto* const row = &powers_[point * row_length()];
      const Reused<F> w(points[point]);
      row[0].assign(w.value());
      for (std::size_t k = 1; k < row_length(); ++k) row[k].assign(prepared_product(row[k - 1], w));
      if (shape_.has_stride) strides_[point].assign(prepared_product(row[row_length() - 1], w));
    });
  }

  /// The values at all the points. Each point's powers serve both polynomials while they are in the cache.
  [[nodiscard]] std::array<Polynomial<F>, 2> evaluate(std::span<const F> first, std::span<const F> second) const {
    const std::array polynomials{in_blocks(first), in_blocks(second)};
    std::array<Polynomial<F>, 2> values;
    for (auto& list : values) list.reserve(points_);
    for (std::size_t point = 0; point < points_; ++point) {
      for (const std::size_t which : {0U, 1U}) values[which].push_back(value_at(polynomials[which], point));
    }
    return values;
  }

 private:
  struct Blocks {
    std::span<const F> coefficients;
    Buffer<Reused<F>> factors;  ///< The same, but for each block's constant, which is left unset.
    std::size_t last_block;     ///< Where it starts.
  };

  [[nodiscard]] std::size_t row_length() const { return shape_.length - 1; }

  [[nodiscard]] Blocks in_blocks(std::span<const F> coefficients) const {
    Blocks blocks{coefficients, Buffer<Reused<F>>(coefficients.size()), 0};
    for (std::size_t k = 1; k < coefficients.size(); ++k) {
      if (k == blocks.last_block + shape_.length) {
        blocks.last_block = k;
      } else {
        blocks.factors[k].assign(coefficients[k]);
      }
    }
    return blocks;
  }

  [[nodiscard]] F value_at(const Blocks& polynomial, std::size_t point) const {
    const auto* const row = &powers_[point * row_length()];
    typename F::Prepared above;  // The value of the blocks so far.
    for (std::size_t begin = polynomial.last_block;; begin -= shape_.length) {
      const std::size_t length = std::min(shape_.length, polynomial.coefficients.size() - begin);
      const bool is_last = begin == polynomial.last_block;
      DotProduct<F> dot;
      if (!is_last) dot.add(above, strides_[point]);
      for (std::size_t k = 1; k < length; ++k) dot.add(row[k - 1], polynomial.factors[begin + k]);
      const F& constant = polynomial.coefficients[begin];
      F value = length == 1 ? F(constant) : constant + dot.reduce();
      if (begin == 0) return value;
      above.assign(value);
    }
  }

  BlockShape shape_;
  std::size_t points_ = 0;
  Buffer<typename F::Prepared> powers_;  ///< For each point, w to w^(h-1).
  Buffer<Reused<F>> strides_;            ///< For each point, w^h.
};

}  // namespace isowalk::detail
