// Lazy reduction: prepared factors, and sums of their products that are reduced once.
#pragma once

#include <array>
#include <stdexcept>

#include <isowalk/field/detail/handle.hpp>

namespace isowalk {

template <class F, class A>
class ProductSum;

namespace detail {
template <class F, class A>
class ScaledFactor;
}

/// An element of Fp2 made ready for use in many products.
template <class F, class A>
class PreparedFactor {
 public:
  PreparedFactor() {}  // NOLINT(modernize-use-equals-default): "= default" would zero every temporary.
  explicit PreparedFactor(const F& element) { assign(element); }

  /// Prepares another element in the same storage.
  void assign(const F& element) {
    handle_ = element.handle_;
    handle_->prepare(value_, element.value_);
  }

 private:
  friend ProductSum<F, A>;
  friend detail::ScaledFactor<F, A>;

  [[no_unique_address]] detail::Handle<A> handle_;
  typename A::Prepared value_;
};

/// An unreduced sum of products. It counts them, and reduces early rather than pass the backend's limit.
template <class F, class A>
class ProductSum {
  using Prepared = PreparedFactor<F, A>;

 public:
  /// No products yet. Such a sum does not know its field, so it cannot be reduced or subtracted from.
  ProductSum() {}  // NOLINT(modernize-use-equals-default): "= default" would zero every temporary.

  /// Back to no products.
  void clear() { products_ = 0; }

  /// Adds a b, unreduced.
  void add_product(const Prepared& a, const Prepared& b) {
    if (products_ == 0) {
      handle_ = a.handle_;
      handle_->set_product(value_, a.value_, b.value_);
    } else {
      if (products_ == handle_->max_products()) fold();
      handle_->add_product(value_, a.value_, b.value_);
    }
    ++products_;
  }

  ProductSum& operator+=(const ProductSum& other) {
    if (products_ == 0) return other.products_ == 0 ? *this : *this = other;
    return merge(other, [this](const auto& term) { handle_->add(value_, value_, term); });
  }

  /// Throws std::logic_error if this sum has no products.
  ProductSum& operator-=(const ProductSum& other) {
    require_products();
    return merge(other, [this](const auto& term) { handle_->sub(value_, value_, term); });
  }

  /// The value, as an element. Throws std::logic_error if there are no products.
  [[nodiscard]] F reduce() const {
    require_products();
    F r(handle_);
    handle_->reduce(r.value_, value_);
    return r;
  }

  /// Both sums' values, side by side if the backend can.
  [[nodiscard]] std::array<F, 2> reduce_with(const ProductSum& other) const {
    if constexpr (requires(typename A::Element r) { handle_->reduce_pair(r, r, value_, value_); }) {
      require_products();
      other.require_products();
      std::array r{F(handle_), F(handle_)};
      handle_->reduce_pair(r[0].value_, r[1].value_, value_, other.value_);
      return r;
    } else {
      return {reduce(), other.reduce()};
    }
  }

 private:
  void require_products() const {
    if (products_ == 0) throw std::logic_error("the sum has no products");
  }

  /// The same value, as a single product.
  [[gnu::cold]] void fold() {
    const F value = reduce();
    handle_->set_product(value_, Prepared(value).value_, Prepared(value.field().one()).value_);
    products_ = 1;
  }

  template <class Operation>
  ProductSum& merge(const ProductSum& other, const Operation& operation) {
    if (products_ + other.products_ > handle_->max_products()) [[unlikely]] {
      ProductSum folded = other;
      folded.fold();
      fold();
      operation(folded.value_);
      ++products_;
    } else if (other.products_ > 0) {
      operation(other.value_);
      products_ += other.products_;
    }
    return *this;
  }

  [[no_unique_address]] detail::Handle<A> handle_;
  std::size_t products_ = 0;
  typename A::Sum value_;
};

}  // namespace isowalk
