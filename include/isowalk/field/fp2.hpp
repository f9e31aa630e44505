#pragma once

#include <array>
#include <utility>
#include <vector>

#include <isowalk/field/detail/scaled_factor.hpp>
#include <isowalk/field/fp.hpp>
#include <isowalk/field/product_sum.hpp>

namespace isowalk {

template <Modulus M, BackendFor<M> B>
class Fp2Field;

/// An element of Fp2 = Fp(i), with i^2 = -1. The rules of Fp on lifetime and operands apply.
template <Modulus M, BackendFor<M> B = backend::Default>
class Fp2 : public detail::ElementBase<Fp2<M, B>, typename B::template For<M>, typename B::template For<M>::Element> {
  using A = typename B::template For<M>;
  using Representation = typename A::Element;
  using Common = detail::ElementBase<Fp2, A, Representation>;

 public:
  /// An element of the subfield Fp.
  using Base = Fp<M, B>;
  /// A factor as `Sum` takes it.
  using Prepared = PreparedFactor<Fp2, A>;
  /// A sum of products that is reduced once.
  using Sum = ProductSum<Fp2, A>;
  /// The two operands of one product in a batch.
  using Factors = detail::Factors<Fp2>;

  Fp2() {}  // NOLINT(modernize-use-equals-default): "= default" would zero every temporary.
  /// With no value yet, as a place for a result.
  explicit Fp2(detail::Handle<A> handle) : Common(handle) {}
  Fp2(const Base& real, const Base& imaginary) : Common(real.handle_) {
    this->handle_->join(this->value_, real.value_, imaginary.value_);
  }

  /// A view of the field that does not keep it alive.
  [[nodiscard]] Fp2Field<M, B> field() const { return Fp2Field<M, B>(FpField<M, B>(this->handle_)); }

  /// The real and the imaginary part.
  [[nodiscard]] std::array<Base, 2> parts() const {
    std::array<Base, 2> r{Base(this->handle_), Base(this->handle_)};
    this->handle_->split(r[0].value_, r[1].value_, this->value_);
    return r;
  }

  [[nodiscard]] ct::Choice is_zero() const {
    if constexpr (requires { this->handle_->is_zero_element(this->value_); }) {
      return this->handle_->is_zero_element(this->value_);
    } else {
      const auto [real, imaginary] = parts();
      return real.is_zero() & imaginary.is_zero();
    }
  }

  /// a - bi, which is also the p-th power.
  [[nodiscard]] Fp2 conjugate() const {
    const auto [real, imaginary] = parts();
    return {real, -imaginary};
  }

  /// a^2 + b^2.
  [[nodiscard]] Base norm() const {
    const auto [real, imaginary] = parts();
    return sqr(real) + sqr(imaginary);
  }

  /// Zero gives zero.
  [[nodiscard]] Fp2 inverse() const {
    const auto [real, imaginary] = parts();
    const Base scale = (sqr(real) + sqr(imaginary)).inverse();
    return {real * scale, -(imaginary * scale)};
  }

  /// Does once the work that all lazy products with this factor share.
  [[nodiscard]] Prepared prepare() const { return Prepared(*this); }

  /// Writes the real part, then the imaginary part, in field().byte_size() bytes.
  void encode(std::span<std::uint8_t> bytes) const {
    const auto [real, imaginary] = parts();
    real.encode(bytes.first(bytes.size() / 2));
    imaginary.encode(bytes.subspan(bytes.size() / 2));
  }

  /// Independent products, which a vector backend runs side by side: auto [ab, cd] = F::products({a, b}, {c, d}).
  static std::array<Fp2, 2> products(const Factors& a, const Factors& b) { return mul_batch(a, b); }
  static std::array<Fp2, 4> products(const Factors& a, const Factors& b, const Factors& c, const Factors& d) {
    return mul_batch(a, b, c, d);
  }
  /// Independent squares, side by side in the same way.
  static std::array<Fp2, 2> squares(const Fp2& a, const Fp2& b) { return sqr_batch(a, b); }
  static std::array<Fp2, 4> squares(const Fp2& a, const Fp2& b, const Fp2& c, const Fp2& d) {
    return sqr_batch(a, b, c, d);
  }

 private:
  friend detail::PairOf<Fp2>;
  friend Prepared;
  friend Sum;
  friend detail::ScaledFactor<Fp2, A>;

  template <std::size_t N>
  static std::array<Representation*, N> outputs(std::array<Fp2, N>& results) {
    return std::apply([](auto&... result) { return std::array{&result.value_...}; }, results);
  }

  template <std::same_as<Factors>... Each>
  static std::array<Fp2, sizeof...(Each)> mul_batch(const Each&... each) {
    std::array<Fp2, sizeof...(Each)> r{Fp2(each.left.handle_)...};
    r[0].handle_->mul_batch(outputs(r), std::array{&each.left.value_...}, std::array{&each.right.value_...});
    return r;
  }

  template <std::same_as<Fp2>... Each>
  static std::array<Fp2, sizeof...(Each)> sqr_batch(const Each&... each) {
    std::array<Fp2, sizeof...(Each)> r{Fp2(each.handle_)...};
    r[0].handle_->sqr_batch(outputs(r), std::array{&each.value_...});
    return r;
  }
};

/// With no copy, which would have to wait for the product's narrower stores to reach the cache.
template <Modulus M, BackendFor<M> B>
struct detail::PairOf<Fp2<M, B>> {
  using F = Fp2<M, B>;
  using A = typename B::template For<M>;

  static void set_products(F& x, F& y, const Factors<F>& a, const Factors<F>& b) {
    if constexpr (!requires { requires std::same_as<typename A::BatchesInPlace, A>; }) {
      if (&x == &a.left || &x == &a.right || &y == &b.left || &y == &b.right) {
        const auto results = F::products(a, b);
        x = results[0];
        y = results[1];
        return;
      }
    }
    x.handle_ = y.handle_ = a.left.handle_;
    x.handle_->mul_batch(std::array{&x.value_, &y.value_}, std::array{&a.left.value_, &b.left.value_},
                         std::array{&a.right.value_, &b.right.value_});
  }

  static void set_squares(F& x, F& y, const F& a, const F& b) {
    x.handle_ = y.handle_ = a.handle_;
    x.handle_->sqr_batch(std::array{&x.value_, &y.value_}, std::array{&a.value_, &b.value_});
  }
};

template <Modulus M, BackendFor<M> B>
  requires ScalingArithmetic<typename B::template For<M>>
struct detail::ScaledOf<Fp2<M, B>> : std::type_identity<ScaledFactor<Fp2<M, B>, typename B::template For<M>>> {};

/// The source of constants and of elements from outside. Copies share one immutable context, safely across threads.
template <Modulus M, BackendFor<M> B = backend::Default>
class Fp2Field {
 public:
  using Element = Fp2<M, B>;

  /// Throws std::runtime_error if this CPU cannot run the backend, or its kernels fail a known product.
  explicit Fp2Field(const M& modulus = {}) : base_(modulus) {}
  /// The extension of that field, whose context it shares.
  explicit Fp2Field(FpField<M, B> base) : base_(std::move(base)) {}

  /// The subfield Fp.
  [[nodiscard]] const FpField<M, B>& base() const { return base_; }
  /// The length of an encoded element.
  [[nodiscard]] std::size_t byte_size() const { return 2 * base_.byte_size(); }
  /// What operations cost at this prime, for strategies and formulas to choose by.
  [[nodiscard]] CostModel costs() const { return base_.arithmetic().costs(); }

  /// The backend that runs for this prime on this CPU.
  [[nodiscard]] std::string_view backend_name() const {
    if constexpr (requires { base_.arithmetic().name(); }) {
      return base_.arithmetic().name();
    } else {
      return B::name();
    }
  }

  [[nodiscard]] Element zero() const { return from_integer(0); }
  [[nodiscard]] Element one() const { return from_integer(1); }
  /// The square root of -1.
  [[nodiscard]] Element i() const { return from_integer(0, 1); }

  /// Public integers, each modulo p.
  [[nodiscard]] Element from_integer(mp::SignedWord real, mp::SignedWord imaginary = 0) const {
    return {base_.from_integer(real), base_.from_integer(imaginary)};
  }

  /// Throws std::invalid_argument unless both parts are below p.
  [[nodiscard]] Element from_naturals(const Natural& real, const Natural& imaginary) const {
    return {base_.from_natural(real), base_.from_natural(imaginary)};
  }

  /// Empty unless the bytes are the encoding of an element.
  [[nodiscard]] std::optional<Element> decode(std::span<const std::uint8_t> bytes) const {
    const auto real = base_.decode(bytes.first(bytes.size() / 2));
    const auto imaginary = base_.decode(bytes.subspan(bytes.size() / 2));
    if (!real || !imaginary) return std::nullopt;
    return Element(*real, *imaginary);
  }

 private:
  FpField<M, B> base_;
};

}  // namespace isowalk
