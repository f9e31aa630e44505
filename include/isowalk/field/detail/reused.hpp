// Factors of several products. By FFT a product takes nine transforms, but five if one factor is reused, and three if
// both are. On other backends these classes only pass their operands on.
#pragma once

#include <isowalk/field/concepts.hpp>
#include <isowalk/field/detail/element.hpp>
#include <isowalk/field/detail/scaled_factor.hpp>

namespace isowalk::detail {

template <Ring F>
class DotProduct;

template <class F>
concept CanScale = !std::same_as<typename ScaledOf<F>::type, NotScaled>;

template <Ring F>
class Reused {
  using Scaled = typename ScaledOf<F>::type;

 public:
  /// One product of a batch.
  struct Factors {
    Factors(const Reused& a, const F& b) : left(a), right(b) {}
    Factors(const Reused& a, const Reused& b) : left(a), right(b.value_), reused_right(&b) {}

    const Reused& left;
    const F& right;
    const Reused* reused_right = nullptr;
  };

  Reused() {}  // NOLINT(modernize-use-equals-default): "= default" would zero every temporary.
  explicit Reused(const F& element) : value_(element) { scale(); }
  explicit Reused(F&& element) : value_(std::move(element)) { scale(); }

  void assign(const F& element) {
    value_ = element;
    scale();
  }

  [[nodiscard]] const F& value() const { return value_; }

  static F product(const Factors& a) {
    if constexpr (CanScale<F>) {
      if (a.left.is_scaled())
        return a.reused_right ? a.left.times(a.reused_right->scaled_) : a.left.times(a.right.prepare());
    }
    return a.left.value_ * a.right;
  }

  friend F operator*(const Reused& a, const F& b) { return product({a, b}); }

  static std::array<F, 2> products(const Factors& a, const Factors& b) {
    if (a.left.is_scaled()) return {product(a), product(b)};
    return F::products({a.left.value_, a.right}, {b.left.value_, b.right});
  }

  static std::array<F, 2> squares(const Reused& a, const Reused& b) {
    if (a.is_scaled()) return {product({a, a}), product({b, b})};
    return F::squares(a.value_, b.value_);
  }

  /// ac - bd and ad - bc, up to one constant factor. 2M.
  static std::array<F, 2> cross_terms(const Reused& a, const Reused& b, const Reused& c, const Reused& d) {
    if constexpr (CanScale<F>) {
      if (a.is_scaled()) return {difference_of_products(a, c, b, d), difference_of_products(a, d, b, c)};
    }
    const auto [u, v] =
        F::products({a.value_ - b.value_, c.value_ + d.value_}, {a.value_ + b.value_, c.value_ - d.value_});
    return {u + v, u - v};
  }

  [[nodiscard]] bool is_scaled() const {
    if constexpr (CanScale<F>)
      return Scaled::serves(value_);
    else
      return false;
  }

  /// ab - cd, for scaled factors.
  static F difference_of_products(const Reused& a, const Reused& b, const Reused& c, const Reused& d) {
    typename Scaled::Dot dot;
    dot.add(a.scaled_, b.scaled_);
    dot.add(c.scaled_, d.scaled_, -1);
    return dot.reduce();
  }

 private:
  friend DotProduct<F>;
  friend PairOf<Reused>;

  void scale() {
    if constexpr (CanScale<F>) {
      if (is_scaled()) scaled_.assign(value_);
    }
  }

  template <class Other>
  [[nodiscard]] F times(const Other& other) const {
    typename Scaled::Dot dot;
    dot.add(other, scaled_);
    return dot.reduce();
  }

  F value_;
  [[no_unique_address]] Scaled scaled_;
};

template <Ring F>
struct PairOf<Reused<F>> {
  static void set_products(F& x, F& y, const typename Reused<F>::Factors& a, const typename Reused<F>::Factors& b) {
    if (!a.left.is_scaled()) return PairOf<F>::set_products(x, y, {a.left.value_, a.right}, {b.left.value_, b.right});
    x = Reused<F>::product(a);
    y = Reused<F>::product(b);
  }
};

/// For the hottest loops: the element itself where none can be scaled, which saves a copy.
template <Ring F>
using Reusable = std::conditional_t<CanScale<F>, Reused<F>, F>;

template <Ring F>
std::conditional_t<CanScale<F>, Reused<F>, const F&> reusable(const F& element) {
  if constexpr (CanScale<F>)
    return Reused<F>(element);
  else
    return element;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

/// A sum of products, reduced once. Its operands must outlive it, and its first product is added.
template <Ring F>
class DotProduct {
 public:
  DotProduct() {}  // NOLINT(modernize-use-equals-default): "= default" would zero every temporary.

  void add(const typename F::Prepared& a, const Reused<F>& b, int sign = 1) {
    if constexpr (CanScale<F>) {
      if (b.is_scaled()) return scaled_.add(a, b.scaled_, sign);
    }
    plain_.add_product(a, sign > 0 ? b.value_.prepare() : (-b.value_).prepare());
  }

  [[nodiscard]] F reduce() const {
    if constexpr (CanScale<F>) {
      if (!scaled_.empty()) return scaled_.reduce();
    }
    return plain_.reduce();
  }

 private:
  [[no_unique_address]] typename Reused<F>::Scaled::Dot scaled_;
  typename F::Sum plain_;
};

}  // namespace isowalk::detail
