#pragma once

#include <algorithm>
#include <optional>

#include <isowalk/ct/detail/inline_buffer.hpp>
#include <isowalk/ct/public.hpp>
#include <isowalk/field/detail/eager_sum.hpp>
#include <isowalk/field/detail/element.hpp>

namespace isowalk {
namespace detail {

/// An integer on its way into or out of a field.
using LimbBuffer = InlineBuffer<mp::Limb, mp::limbs_for(max_prime_bits)>;

}  // namespace detail

template <Modulus M, BackendFor<M> B>
class FpField;
template <Modulus M, BackendFor<M> B>
class Fp2;

/// An element of Fp. It comes from an FpField, which must outlive it; a default-constructed one can only be assigned
/// to. The operands of an operation belong to one field. Arithmetic takes constant time: `+`, `-`, `*`, `sqr`, `twice`,
/// `equal`, `select` and `swap_if`.
template <Modulus M, BackendFor<M> B = backend::Default>
class Fp : public detail::ElementBase<Fp<M, B>, typename B::template For<M>, typename B::template For<M>::Base> {
  using A = typename B::template For<M>;
  using Common = detail::ElementBase<Fp, A, typename A::Base>;

 public:
  /// A factor as `Sum` takes it.
  using Prepared = detail::PlainFactor<Fp>;
  /// A sum of products. In Fp each is reduced at once.
  using Sum = detail::EagerSum<Fp>;

  Fp() {}  // NOLINT(modernize-use-equals-default): "= default" would zero every temporary.
  /// With no value yet, as a place for a result.
  explicit Fp(detail::Handle<A> handle) : Common(handle) {}

  /// A view of the field that does not keep it alive.
  [[nodiscard]] FpField<M, B> field() const { return FpField<M, B>(this->handle_); }
  [[nodiscard]] ct::Choice is_zero() const { return this->handle_->is_zero(this->value_); }

  /// Zero gives zero.
  [[nodiscard]] Fp inverse() const {
    Fp r(this->handle_);
    this->handle_->invert(r.value_, this->value_);
    return r;
  }

  /// Writes the integer below p, little-endian, in field().byte_size() bytes.
  void encode(std::span<std::uint8_t> bytes) const {
    if (bytes.size() != field().byte_size()) throw std::invalid_argument("the buffer is not one field element long");
    detail::LimbBuffer limbs(this->handle_->prime().size());
    this->handle_->store(limbs.span(), this->value_);
    mp::detail::store_bytes(bytes, limbs.span());
  }

  // Curves over Fp use the same formulas as those over Fp2, with each product taken and reduced alone.
  /// The two operands of one product in a batch.
  using Factors = detail::Factors<Fp>;
  /// Independent products, as in Fp2, but taken one at a time.
  static std::array<Fp, 2> products(const Factors& a, const Factors& b) { return {a.left * a.right, b.left * b.right}; }
  static std::array<Fp, 4> products(const Factors& a, const Factors& b, const Factors& c, const Factors& d) {
    return {a.left * a.right, b.left * b.right, c.left * c.right, d.left * d.right};
  }
  template <std::same_as<Fp>... Each>
  static std::array<Fp, sizeof...(Each)> squares(const Each&... each) {
    return {sqr(each)...};
  }
  [[nodiscard]] Prepared prepare() const { return Prepared(*this); }

  /// The integer below p.
  [[nodiscard]] Natural to_natural_vartime() const {
    ct::WipedVector<std::uint8_t> bytes(field().byte_size());
    encode(bytes);
    return Natural::from_bytes(bytes);
  }

 private:
  friend FpField<M, B>;
  friend Fp2<M, B>;
};

/// The source of constants and of elements from outside. Copies share one immutable context, safely across threads.
template <Modulus M, BackendFor<M> B = backend::Default>
class FpField {
  using A = typename B::template For<M>;

 public:
  using Element = Fp<M, B>;

  /// Throws std::runtime_error if this CPU cannot run the backend, or its kernels fail a known product.
  explicit FpField(const M& modulus = {}) : owner_(detail::make_arithmetic<M, B>(modulus)), handle_(owner_.get()) {}
  /// A view, which does not keep the context alive.
  explicit FpField(detail::Handle<A> handle) : handle_(handle) {}
  /// Over an arithmetic that has been built already.
  template <std::same_as<A> Built>
  explicit FpField(std::shared_ptr<const Built> arithmetic) : owner_(std::move(arithmetic)), handle_(owner_.get()) {}

  [[nodiscard]] Natural prime() const { return Natural(handle_->prime()); }
  /// The length of p.
  [[nodiscard]] std::size_t bits() const { return mp::detail::bit_length_vartime(handle_->prime()); }
  /// The length of an encoded element.
  [[nodiscard]] std::size_t byte_size() const { return (bits() + 7) / 8; }
  /// The backend's context for this prime.
  [[nodiscard]] const A& arithmetic() const { return *handle_.operator->(); }

  [[nodiscard]] Element zero() const { return from_integer(0); }
  [[nodiscard]] Element one() const { return from_integer(1); }

  /// A public integer, modulo p.
  [[nodiscard, gnu::noinline]] Element from_integer(mp::SignedWord value) const {
    const auto words = handle_->prime();
    const mp::Limb residue = words.size() == 1 ? value.magnitude % words[0] : value.magnitude;
    if (!value.is_negative || residue == 0) return load({&residue, 1});
    detail::LimbBuffer limbs(words.size());
    std::copy_n(words.data(), words.size(), limbs.data());
    mp::detail::sub_word(limbs.data(), residue, words.size());
    return load(limbs.span());
  }

  /// Throws std::invalid_argument unless the value is below p.
  [[nodiscard, gnu::cold]] Element from_natural(const Natural& value) const {
    if (value >= prime()) throw std::invalid_argument("the value is not below p");
    return load(value.limbs());
  }

  /// Empty unless the bytes are the encoding of an element. Timing shows only which.
  [[nodiscard]] std::optional<Element> decode(std::span<const std::uint8_t> bytes) const {
    if (bytes.size() != byte_size()) return std::nullopt;
    const auto prime = handle_->prime();
    detail::LimbBuffer limbs(prime.size()), difference(prime.size());
    mp::detail::load_bytes(limbs.span(), bytes);
    const mp::Limb below = mp::detail::sub(difference.data(), limbs.data(), prime.data(), prime.size());
    if (!ct::declare_public(ct::Choice::from_bit(below))) return std::nullopt;
    return load(limbs.span());
  }

 private:
  [[nodiscard, gnu::noinline]] Element load(std::span<const mp::Limb> value) const {
    detail::LimbBuffer limbs(handle_->prime().size());
    std::copy_n(value.data(), value.size(), limbs.data());
    Element r(handle_);
    handle_->load(r.value_, limbs.span());
    return r;
  }

  std::shared_ptr<const A> owner_;
  [[no_unique_address]] detail::Handle<A> handle_;
};

}  // namespace isowalk
