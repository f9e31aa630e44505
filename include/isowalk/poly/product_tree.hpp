// Products of many linear factors, in Fp2[w] and on the hyperbola y^2 = w^2 - 1.
#pragma once

#include <isowalk/poly/product.hpp>

namespace isowalk::detail {

/// u(w) + y v(w), where v is one coefficient shorter than u. With w = (z + 1/z)/2 and y = (z - 1/z)/2 this is a
/// Laurent polynomial in z, split into its palindromic and anti-palindromic parts. An empty v is zero.
template <Field F>
struct SplitPolynomial {
  Polynomial<F> u;
  Polynomial<F> v;
};

/// What ProductTree::product costs for `count` factors, with or without a v.
constexpr Operations product_tree_cost(std::size_t count, bool split, const CostModel& costs) {
  if (count <= 1) return {};
  const std::size_t right = count / 2;
  const std::size_t left = count - right;
  const std::uint64_t long_product = products_to_multiply(left + 1, right + 1, costs);
  const Operations own = split ? Operations{.product = 2 * long_product + products_to_multiply(left, right, costs),
                                            .reduce = 2 * count + 1}
                               : Operations{.product = long_product, .reduce = count + 1};
  const Operations left_cost = product_tree_cost(left, split, costs);
  return own + left_cost + (left == right ? left_cost : product_tree_cost(right, split, costs));
}

template <Field F>
class ProductTree {
 public:
  /// For `count` >= 1 factors.
  ProductTree(std::size_t count, const CostModel& costs)
      : count_(count), multiplier_((count + 1) / 2 + 1, costs), uu_(count + 1), vv_(count + 1), mixed_(count + 1) {}

  /// The product of factor(0), factor(1), ..., each of degree 1.
  template <std::invocable<std::size_t> Factor>
  SplitPolynomial<F> product(const Factor& factor) {
    return product(factor, 0, count_);
  }

 private:
  template <class Factor>
  SplitPolynomial<F> product(const Factor& factor, std::size_t begin, std::size_t end) {
    if (end - begin == 1) return factor(begin);
    const std::size_t middle = end - (end - begin) / 2;
    return multiply(product(factor, begin, middle), product(factor, middle, end));
  }

  /// (u1 + y v1)(u2 + y v2) = u1 u2 + (w^2 - 1) v1 v2 + y ((u1 + v1)(u2 + v2) - u1 u2 - v1 v2).
  SplitPolynomial<F> multiply(SplitPolynomial<F> a, SplitPolynomial<F> b) {
    const std::size_t degree = a.u.size() + b.u.size() - 2;
    multiplier_.multiply(uu_, a.u, b.u);
    if (a.v.empty()) return {reduce(uu_, degree + 1), {}};

    multiplier_.multiply(vv_, a.v, b.v);
    for (std::size_t k = 0; k < a.v.size(); ++k) a.u[k] += a.v[k];
    for (std::size_t k = 0; k < b.v.size(); ++k) b.u[k] += b.v[k];
    multiplier_.multiply(mixed_, a.u, b.u);
    for (std::size_t k = 0; k < degree; ++k) mixed_[k] -= uu_[k];
    for (std::size_t k = 0; k + 1 < degree; ++k) {
      mixed_[k] -= vv_[k];
      uu_[k] -= vv_[k];
      uu_[k + 2] += vv_[k];
    }
    return {reduce(uu_, degree + 1), reduce(mixed_, degree)};
  }

  static Polynomial<F> reduce(std::span<const typename F::Sum> sums, std::size_t length) {
    return reduce_each<F>(sums.first(length));
  }

  std::size_t count_;
  Multiplier<F> multiplier_;
  ct::WipedVector<typename F::Sum> uu_, vv_, mixed_;
};

}  // namespace isowalk::detail
