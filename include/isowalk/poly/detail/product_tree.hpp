// Products of many linear factors, in Fp2[w] and on the hyperbola y^2 = w^2 - 1.
#pragma once

#include <isowalk/core/detail/function_ref.hpp>
#include <isowalk/poly/detail/product.hpp>

namespace isowalk::detail {

/// u(w) + y v(w), where v is one coefficient shorter than u. With w = (z + 1/z)/2 and y = (z - 1/z)/2 this is a
/// Laurent polynomial in z, split into its palindromic and anti-palindromic parts. An empty v is zero.
template <Field F>
struct SplitPolynomial {
  Polynomial<F> u;
  Polynomial<F> v;
};

/// (u1 + y v1)(u2 + y v2) = u1 u2 + (w^2 - 1) v1 v2 + y ((u1 + v1)(u2 + v2) - u1 u2 - v1 v2).
template <Field F>
class SplitByKaratsuba {
 public:
  SplitByKaratsuba() = default;
  /// For products of up to this degree, from factors of about half of it.
  SplitByKaratsuba(std::size_t degree, const CostModel& costs)
      : multiplier_((degree + 1) / 2 + 1, costs), uu_(degree + 1), vv_(degree + 1), mixed_(degree + 1) {}

  SplitPolynomial<F> multiply(SplitPolynomial<F>& a, SplitPolynomial<F>& b) {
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

 private:
  static Polynomial<F> reduce(std::span<const typename F::Sum> sums, std::size_t length) {
    return reduce_each<F>(sums.first(length));
  }

  Multiplier<F> multiplier_;
  Buffer<typename F::Sum> uu_, vv_, mixed_;
};

/// The same with u1 v2 + v1 u2 as it stands, and each coefficient one dot product. That takes more products, but
/// prepares each coefficient of a factor only once.
template <Field F>
class SplitByDots {
 public:
  SplitByDots() = default;
  explicit SplitByDots(std::size_t degree) : left_(degree + 2), right_(degree + 1) {}

  /// a is at least as long as b.
  SplitPolynomial<F> multiply(const SplitPolynomial<F>& a, const SplitPolynomial<F>& b) {
    const auto u1 = take(left_, 0, a.u);
    const auto v1 = take(left_, u1.size(), a.v);
    const auto u2 = take(right_, 0, b.u);
    const auto v2 = take(right_, u2.size(), b.v);
    const std::size_t degree = u1.size() + u2.size() - 2;
    SplitPolynomial<F> product;
    product.u.reserve(degree + 1);
    product.v.reserve(v1.empty() ? 0 : degree);
    for (std::size_t k = 0; k <= degree; ++k) {
      DotProduct<F> u;
      add_coefficient(u, u1, u2, k);
      add_coefficient(u, v1, v2, k, -1);
      if (k >= 2) add_coefficient(u, v1, v2, k - 2);
      product.u.push_back(u.reduce());
      if (v1.empty() || k == degree) continue;
      DotProduct<F> v;
      add_coefficient(v, u1, v2, k);
      add_coefficient(v, v1, u2, k);
      product.v.push_back(v.reduce());
    }
    return product;
  }

 private:
  template <class T>
  static std::span<const T> take(Buffer<T>& store, std::size_t at, const Polynomial<F>& coefficients) {
    for (std::size_t k = 0; k < coefficients.size(); ++k) store[at + k].assign(coefficients[k]);
    return std::span(store).subspan(at, coefficients.size());
  }

  static void add_coefficient(DotProduct<F>& dot, std::span<const typename F::Prepared> a, std::span<const Reused<F>> b,
                              std::size_t power, int sign = 1) {
    for (std::size_t k = 0; k < a.size() && k <= power; ++k) {
      if (power - k < b.size()) dot.add(a[k], b[power - k], sign);
    }
  }

  Buffer<typename F::Prepared> left_;
  Buffer<Reused<F>> right_;
};

/// The products in one multiplication of polynomials of these degrees.
constexpr std::uint64_t products_to_join(std::size_t left, std::size_t right, bool split, const CostModel& costs) {
  if (preparing_pays(costs)) return (left + 1) * (right + 1) + (split ? 4 * left * right + left + right : 0);
  const std::uint64_t long_product = products_to_multiply(left + 1, right + 1, costs);
  return split ? 2 * long_product + products_to_multiply(left, right, costs) : long_product;
}

/// What ProductTree::product costs for `count` factors, with or without a v.
[[gnu::cold]] constexpr Operations product_tree_cost(std::size_t count, bool split, const CostModel& costs) {
  if (count <= 1) return {};
  const std::size_t right = count / 2;
  const std::size_t left = count - right;
  Operations own{.product = products_to_join(left, right, split, costs), .reduce = (split ? 2 : 1) * count + 1};
  // Karatsuba's method pays about two additions for each product that it takes.
  own.add =
      !preparing_pays(costs) && right + 1 >= costs.karatsuba_length ? 2 * own.product : own.reduce * (split ? 1 : 0);
  const Operations left_cost = product_tree_cost(left, split, costs);
  return own + left_cost + (left == right ? left_cost : product_tree_cost(right, split, costs));
}

template <Field F>
class ProductTree {
 public:
  /// For `count` >= 1 factors.
  ProductTree(std::size_t count, const CostModel& costs) : count_(count), uses_dots_(preparing_pays(costs)) {
    if (uses_dots_) {
      by_dots_ = SplitByDots<F>(count);
    } else {
      by_karatsuba_ = {count, costs};
    }
  }

  /// The product of factor(0), factor(1), ..., each of degree 1.
  template <std::invocable<std::size_t> Factor>
  SplitPolynomial<F> product(const Factor& factor) {
    return product(FunctionRef<SplitPolynomial<F>>(factor), 0, count_);
  }

 private:
  [[gnu::noinline]] SplitPolynomial<F> product(FunctionRef<SplitPolynomial<F>> factor, std::size_t begin,
                                               std::size_t end) {
    if (end - begin == 1) return factor(begin);
    const std::size_t middle = end - (end - begin) / 2;
    SplitPolynomial<F> left = product(factor, begin, middle);
    SplitPolynomial<F> right = product(factor, middle, end);
    return uses_dots_ ? by_dots_.multiply(left, right) : by_karatsuba_.multiply(left, right);
  }

  std::size_t count_;
  bool uses_dots_;
  SplitByDots<F> by_dots_;
  SplitByKaratsuba<F> by_karatsuba_;
};

}  // namespace isowalk::detail
