// The backend boundary over a method that is chosen at run time. This class supplies the storage, and decides nothing.
#pragma once

#include <atomic>

#include "bundles.hpp"
#include "method.hpp"

namespace isowalk::backend::detail {

template <class C, class M>
concept MethodChooser = requires(const M& modulus) {
  { C::method(modulus) } -> std::same_as<SharedMethod>;
};

template <class S>
concept ValueStorage = requires(typename S::template Block<Kind::element> block, std::size_t words) {
  { block.in() } -> std::same_as<In>;
  { block.out(words) } -> std::same_as<Out>;
  { S::has_scaled_factors } -> std::convertible_to<bool>;
  { S::allocates } -> std::convertible_to<bool>;
};

/// A run-time prime's arithmetic owns its method.
template <Modulus M, MethodChooser<M> Chooser>
class MethodHolder {
 public:
  explicit MethodHolder(const M& modulus) : method_(Chooser::method(modulus)) {}
  explicit MethodHolder(SharedMethod method) : method_(std::move(method)) {}

 protected:
  [[nodiscard]] const Method& method() const { return *method_; }
  [[nodiscard]] const Method& first_method() const { return *method_; }

 private:
  SharedMethod method_;
};

/// A static prime has one for the whole program, so its elements need no pointer.
template <Modulus M, MethodChooser<M> Chooser>
  requires StaticModulus<M>
class MethodHolder<M, Chooser> {
 public:
  MethodHolder() = default;
  explicit MethodHolder(const M& /*modulus*/) {}

 protected:
  /// For operations on values. Each of those came from a `load`, which has made the method.
  static const Method& method() { return *made.load(std::memory_order_relaxed); }

  [[gnu::noinline]] static const Method& first_method() {
    // It outlives all statics. This pointer keeps it from counting as a leak.
    static const SharedMethod* const owner = [] {
      const auto* const shared = new SharedMethod(Chooser::method(M()));
      made = shared->get();
      return shared;
    }();
    return **owner;
  }

 private:
  static inline std::atomic<const Method*> made;
};

/// Each operation is a function of its own, which keeps the formulas that call it small and quick to compile.
/// The four that a small prime spends its time in may be inlined.
template <Modulus M, MethodChooser<M> Chooser, ValueStorage Storage>
class DispatchedArithmetic : public MethodHolder<M, Chooser> {
  using Holder = MethodHolder<M, Chooser>;
  using Holder::first_method;
  using Holder::method;
  static constexpr bool is_inline = !Storage::allocates;  // Then no operation throws, and callers need no clean-up.
  template <Kind K>
  using Block = typename Storage::template Block<K>;

 public:
  using Base = Block<Kind::base>;
  using Element = Block<Kind::element>;
  using Prepared = Block<Kind::prepared>;
  using Sum = Block<Kind::sum>;
  using Scaled = Block<Kind::scaled>;
  using Scaling = std::conditional_t<Storage::has_scaled_factors, DispatchedArithmetic, void>;
  using Term = detail::Term;
  using Checked = DispatchedArithmetic;         ///< Against a known product, when a field is made.
  using BatchesInPlace = DispatchedArithmetic;  ///< In `mul_batch`, a factor may be its own product's result.
  using Bundling = DispatchedArithmetic;

  using Holder::Holder;

  [[nodiscard]] std::span<const mp::Limb> prime() const { return first_method().base()->prime(); }
  [[nodiscard]] std::string_view name() const { return first_method().facts().name; }
  [[nodiscard]] std::size_t max_products() const { return first_method().facts().max_products; }
  [[nodiscard]] CostModel costs() const { return first_method().facts().costs; }
  [[nodiscard]] bool scales() const { return first_method().facts().words.scaled > 0; }
  [[nodiscard]] auto bundles() const
    requires requires(const Method& chosen) { Chooser::template bundles<M>(chosen); }
  {
    return Chooser::template bundles<M>(first_method());
  }

  [[gnu::noinline]] void load(Base& r, std::span<const mp::Limb> value) const {
    const BaseField& field = *first_method().base();
    field.load(out(r), value);
  }
  [[gnu::noinline]] void store(std::span<mp::Limb> value, const Base& a) const noexcept(is_inline) {
    base().store(value, a.in());
  }
  [[gnu::noinline]] void add(Base& r, const Base& a, const Base& b) const noexcept(is_inline) {
    base().add(out(r), a.in(), b.in());
  }
  [[gnu::noinline]] void sub(Base& r, const Base& a, const Base& b) const noexcept(is_inline) {
    base().sub(out(r), a.in(), b.in());
  }
  [[gnu::noinline]] void mul(Base& r, const Base& a, const Base& b) const noexcept(is_inline) {
    base().mul(out(r), a.in(), b.in());
  }
  void sqr(Base& r, const Base& a) const { mul(r, a, a); }
  [[gnu::noinline]] void invert(Base& r, const Base& a) const noexcept(is_inline) { base().invert(out(r), a.in()); }
  [[nodiscard, gnu::noinline]] ct::Choice is_zero(const Base& a) const noexcept(is_inline) {
    return base().is_zero(a.in());
  }
  [[gnu::noinline]] void swap_if(ct::Choice choice, Base& a, Base& b) const noexcept(is_inline) {
    const std::size_t size = a.in().size();
    ct::swap_if(choice, out(a).claim(size), out(b).claim(size), size);
  }

  [[gnu::noinline]] void join(Element& r, const Base& real, const Base& imaginary) const noexcept(is_inline) {
    method().join(out(r), real.in(), imaginary.in());
  }
  [[gnu::noinline]] void split(Base& real, Base& imaginary, const Element& a) const noexcept(is_inline) {
    method().split(out(real), out(imaginary), a.in());
  }
  [[nodiscard, gnu::noinline]] ct::Choice is_zero_element(const Element& a) const noexcept {
    return method().is_zero(a.in());
  }
  [[gnu::noinline]] void swap_if(ct::Choice choice, Element& a, Element& b) const noexcept(is_inline) {
    method().swap_if(choice, out(a), out(b));
  }
  void add(Element& r, const Element& a, const Element& b) const noexcept(is_inline) {
    method().add(out(r), a.in(), b.in());
  }
  void sub(Element& r, const Element& a, const Element& b) const noexcept(is_inline) {
    method().sub(out(r), a.in(), b.in());
  }
  [[gnu::noinline]] void mul(Element& r, const Element& a, const Element& b) const noexcept(is_inline) {
    method().mul(out(r), a.in(), b.in());
  }
  [[gnu::noinline]] void sqr(Element& r, const Element& a) const noexcept(is_inline) { method().sqr(out(r), a.in()); }

  template <std::size_t N>
  void mul_batch(const std::array<Element*, N>& r, const Lanes<Element, N>& a, const Lanes<Element, N>& b) const {
    for (std::size_t k = 0; k < N; k += 2) mul_pair(*r[k], *r[k + 1], *a[k], *a[k + 1], *b[k], *b[k + 1]);
  }
  template <std::size_t N>
  void sqr_batch(const std::array<Element*, N>& r, const Lanes<Element, N>& a) const {
    for (std::size_t k = 0; k < N; k += 2) sqr_pair(*r[k], *r[k + 1], *a[k], *a[k + 1]);
  }

  [[gnu::noinline]] void prepare(Prepared& r, const Element& a) const noexcept(is_inline) {
    method().prepare(out(r), a.in());
  }
  [[gnu::noinline]] void set_product(Sum& r, const Prepared& a, const Prepared& b) const noexcept(is_inline) {
    method().set_product(out(r), a.in(), b.in());
  }
  [[gnu::noinline]] void add_product(Sum& r, const Prepared& a, const Prepared& b) const noexcept(is_inline) {
    method().add_product(out(r), a.in(), b.in());
  }
  [[gnu::noinline]] void add(Sum& r, const Sum& a, const Sum& b) const noexcept(is_inline) {
    method().add_sums(out(r), a.in(), b.in());
  }
  [[gnu::noinline]] void sub(Sum& r, const Sum& a, const Sum& b) const noexcept(is_inline) {
    method().sub_sums(out(r), a.in(), b.in());
  }
  [[gnu::noinline]] void reduce(Element& r, const Sum& sum) const noexcept(is_inline) {
    method().reduce(out(r), sum.in());
  }
  [[gnu::noinline]] void reduce_pair(Element& r, Element& s, const Sum& a, const Sum& b) const noexcept(is_inline) {
    method().reduce_pair(out(r), out(s), a.in(), b.in());
  }

  [[gnu::noinline]] void scale(Scaled& r, const Element& a) const noexcept(is_inline) {
    method().scale(out(r), a.in());
  }
  [[gnu::noinline]] void dot(Element& r, std::span<const Term> terms) const noexcept(is_inline) {
    method().dot(out(r), terms);
  }

 private:
  [[nodiscard]] const BaseField& base() const { return *method().base(); }

  template <class Value>
  Out out(Value& r) const {
    return r.out(method().facts().words.of(Value::kind));
  }

  void mul_pair(Element& r0, Element& r1, const Element& a0, const Element& a1, const Element& b0,
                const Element& b1) const noexcept(is_inline) {
    method().mul_pair(out(r0), out(r1), a0.in(), a1.in(), b0.in(), b1.in());
  }
  void sqr_pair(Element& r0, Element& r1, const Element& a0, const Element& a1) const noexcept(is_inline) {
    method().sqr_pair(out(r0), out(r1), a0.in(), a1.in());
  }
};

}  // namespace isowalk::backend::detail
