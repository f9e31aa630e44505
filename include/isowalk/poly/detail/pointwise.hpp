// Many independent operations, taken two at a time so that a vector backend fills its lanes.
#pragma once

#include <span>

#include <isowalk/ct/detail/buffer.hpp>
#include <isowalk/field/backends.hpp>
#include <isowalk/field/detail/reused.hpp>

namespace isowalk::detail {

/// The results for each k below `count`: two(k) gives those for k and k + 1, and one(k) an odd last one.
template <Field F, std::invocable<std::size_t> Two, std::invocable<std::size_t> One>
Buffer<F> in_pairs(std::size_t count, const Two& two, const One& one) {
  Buffer<F> results;
  results.reserve(count);
  for (std::size_t k = 0; k + 1 < count; k += 2) {
    for (F& result : two(k)) results.push_back(std::move(result));
  }
  if (count % 2 == 1) results.push_back(one(count - 1));
  return results;
}

/// a[k] b[k stride], for a stride of 0 or 1.
template <Field F>
Buffer<F> multiply_each(std::span<const F> a, const F* b, std::size_t stride = 1) {
  return in_pairs<F>(
      a.size(),
      [&](std::size_t k) {
        return F::products({a[k], b[k * stride]}, {a[k + 1], b[(k + 1) * stride]});
      },
      [&](std::size_t k) { return a[k] * b[k * stride]; });
}

template <Field F>
Buffer<F> square_each(std::span<const F> a) {
  return in_pairs<F>(
      a.size(), [&](std::size_t k) { return F::squares(a[k], a[k + 1]); }, [&](std::size_t k) { return sqr(a[k]); });
}

template <Field F>
std::array<F, 2> reduce_two(const typename F::Sum& a, const typename F::Sum& b) {
  if constexpr (requires { a.reduce_with(b); }) {
    return a.reduce_with(b);
  } else {
    return {a.reduce(), b.reduce()};
  }
}

template <Field F>
Buffer<F> reduce_each(std::span<const typename F::Sum> sums) {
  return in_pairs<F>(
      sums.size(), [&](std::size_t k) { return reduce_two<F>(sums[k], sums[k + 1]); },
      [&](std::size_t k) { return sums[k].reduce(); });
}

template <Field F>
F prepared_product(const typename F::Prepared& a, const Reused<F>& b) {
  DotProduct<F> dot;
  dot.add(a, b);
  return dot.reduce();
}

/// Whether a multiplication costs clearly less once its factors are prepared, as it does by FFT.
constexpr bool preparing_pays(const CostModel& costs) { return costs.product + costs.reduce < 0.9; }

constexpr Operations fixed_product_cost(const CostModel& costs) {
  return preparing_pays(costs) ? Operations{.product = 1, .reduce = 1} : Operations{.mul = 1};
}

/// Factors that are used again and again, and so are prepared once where that pays.
template <Field F>
class FixedFactors {
 public:
  FixedFactors() = default;
  FixedFactors(std::span<const F> values, const CostModel& costs) {
    if (preparing_pays(costs)) {
      reused_ = Buffer<Reused<F>>(values.data(), values.size());
    } else {
      values_ = Buffer<F>(values.data(), values.size());
    }
  }

  /// As multiply_each.
  [[nodiscard]] Buffer<F> times(const F* others, std::size_t stride) const {
    if (reused_.empty()) return multiply_each<F>(values_, others, stride);
    Buffer<F> results;
    results.reserve(reused_.size());
    typename F::Prepared other;
    for (std::size_t k = 0; k < reused_.size(); ++k) {
      if (k == 0 || stride > 0) other.assign(others[k]);
      results.push_back(prepared_product(other, reused_[k]));
    }
    return results;
  }

 private:
  Buffer<F> values_;
  Buffer<Reused<F>> reused_;
};

}  // namespace isowalk::detail
