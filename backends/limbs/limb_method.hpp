// Arithmetic on limbs as a method: the whole of it on a CPU without vectors, and Fp beside any other.
#pragma once

#include "../dispatch/method.hpp"
#include "outlined_kernels.hpp"

namespace isowalk::backend::detail {

constexpr Footprint limb_footprint(std::size_t prime_bits) {
  const std::size_t n = mp::detail::montgomery_limbs(prime_bits);
  return {.base = n, .element = 2 * n, .prepared = 3 * n, .sum = 6 * n};
}

/// The same kernels, with blocks that only point at the limbs. A static prime's are unrolled, and so too long to
/// inline.
template <LimbKernels Kernels,
          class Called = std::conditional_t<std::is_empty_v<Kernels>, OutlinedKernels<Kernels>, Kernels>>
struct ViewKernels : Called {
  using Called::Called;

  template <std::size_t Count>
  struct Block {
    Block(In a) : limbs(const_cast<mp::Limb*>(a.data())) {}  // Operands are passed as const, and so never written.
    [[nodiscard]] const mp::Limb* data() const { return limbs; }
    mp::Limb* limbs;
  };

  template <std::size_t Count>
  static mp::Limb* writable(Block<Count>& block) {
    return block.limbs;
  }
};

/// A result's view, which lasts for one expression.
template <class View>
class Claimed {
 public:
  Claimed(Out r, std::size_t words) : view_(In(r.claim(words))) {}
  View& operator*() { return view_; }

 private:
  View view_;
};

/// A is a `Montgomery` over `ViewKernels`, or derives from one.
template <class A>
class LimbBaseField final : public BaseField {
  using Base = typename A::Base;

 public:
  template <Modulus M>
  explicit LimbBaseField(const M& modulus)
      : arithmetic_(modulus), words_(limb_footprint(mp::detail::bit_length_vartime(prime()))) {}

  [[nodiscard]] const A& arithmetic() const { return arithmetic_; }
  [[nodiscard]] const Footprint& words() const { return words_; }

  [[nodiscard]] std::span<const mp::Limb> prime() const noexcept override { return arithmetic_.prime(); }
  void load(Out r, std::span<const mp::Limb> value) const noexcept override { arithmetic_.load(*claimed(r), value); }
  void store(std::span<mp::Limb> value, In a) const noexcept override { arithmetic_.store(value, a); }
  void add(Out r, In a, In b) const noexcept override { arithmetic_.add(*claimed(r), a, b); }
  void sub(Out r, In a, In b) const noexcept override { arithmetic_.sub(*claimed(r), a, b); }
  void mul(Out r, In a, In b) const noexcept override { arithmetic_.mul(*claimed(r), a, b); }
  void invert(Out r, In a) const noexcept override { arithmetic_.invert(*claimed(r), a); }
  [[nodiscard]] ct::Choice is_zero(In a) const noexcept override { return arithmetic_.is_zero(a); }

 private:
  [[nodiscard]] Claimed<Base> claimed(Out r) const { return {r, words_.base}; }

  A arithmetic_;
  Footprint words_;
};

template <class A>
class LimbMethod final : public Method {
  using Element = typename A::Element;

 public:
  LimbMethod(std::string_view name, std::shared_ptr<const BaseField> owner, const LimbBaseField<A>& base)
      : Method(std::move(owner), {name, base.words(), base.arithmetic().max_products(), base.arithmetic().costs()}),
        limbs_(base.arithmetic()) {}

  void join(Out r, In real, In imaginary) const noexcept override { limbs_.join(*element(r), real, imaginary); }
  void split(Out real, Out imaginary, In a) const noexcept override { limbs_.split(*part(real), *part(imaginary), a); }
  [[nodiscard]] ct::Choice is_zero(In a) const noexcept override {
    return limbs_.is_zero(a) & limbs_.is_zero(In(a.data() + facts().words.base));
  }
  void swap_if(ct::Choice choice, Out a, Out b) const noexcept override {
    limbs_.swap_if(choice, *element(a), *element(b));
  }
  void add(Out r, In a, In b) const noexcept override { limbs_.add(*element(r), a, b); }
  void sub(Out r, In a, In b) const noexcept override { limbs_.sub(*element(r), a, b); }
  void mul(Out r, In a, In b) const noexcept override { limbs_.mul(*element(r), a, b); }
  void sqr(Out r, In a) const noexcept override { limbs_.sqr(*element(r), a); }

  void mul_pair(Out r0, Out r1, In a0, In a1, In b0, In b1) const noexcept override {
    const std::array<Element, 4> in{a0, a1, b0, b1};
    limbs_.template mul_batch<2>({&*element(r0), &*element(r1)}, {in.data(), &in[1]}, {&in[2], &in[3]});
  }
  void sqr_pair(Out r0, Out r1, In a0, In a1) const noexcept override {
    const std::array<Element, 2> in{a0, a1};
    limbs_.template sqr_batch<2>({&*element(r0), &*element(r1)}, {in.data(), &in[1]});
  }

  void prepare(Out r, In a) const noexcept override { limbs_.prepare(*prepared(r), a); }
  void set_product(Out r, In a, In b) const noexcept override { limbs_.set_product(*sum(r), a, b); }
  void add_product(Out r, In a, In b) const noexcept override { limbs_.add_product(*sum(r), a, b); }
  void add_sums(Out r, In a, In b) const noexcept override { limbs_.add(*sum(r), a, b); }
  void sub_sums(Out r, In a, In b) const noexcept override { limbs_.sub(*sum(r), a, b); }
  void reduce(Out r, In a) const noexcept override { limbs_.reduce(*element(r), a); }

 private:
  [[nodiscard]] Claimed<typename A::Base> part(Out r) const { return {r, facts().words.base}; }
  [[nodiscard]] Claimed<Element> element(Out r) const { return {r, facts().words.element}; }
  [[nodiscard]] Claimed<typename A::Prepared> prepared(Out r) const { return {r, facts().words.prepared}; }
  [[nodiscard]] Claimed<typename A::Sum> sum(Out r) const { return {r, facts().words.sum}; }

  const A& limbs_;
};

template <class A, Modulus M>
[[gnu::cold]] SharedMethod limb_method(std::string_view name, const M& modulus) {
  const auto* const field = new LimbBaseField<A>(modulus);
  std::shared_ptr<const BaseField> owner(static_cast<const BaseField*>(field));
  return share(new LimbMethod<A>(name, std::move(owner), *field));
}

}  // namespace isowalk::backend::detail
