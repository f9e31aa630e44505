// The backend boundary as virtual functions on words. A method is one way to hold and multiply numbers modulo one
// prime. It is chosen at run time, and compiled once for all the primes and capacities that use it.
#pragma once

#include <memory>
#include <utility>

#include "../../asm/product_term.hpp"
#include "../backend.hpp"
#include "words.hpp"

namespace isowalk::backend::detail {

/// Fp, which is always held in limbs. Each function is that of `Arithmetic`.
class BaseField {
 public:
  BaseField() = default;
  BaseField(const BaseField&) = delete;
  BaseField& operator=(const BaseField&) = delete;
  virtual ~BaseField() = default;

  [[nodiscard]] virtual std::span<const mp::Limb> prime() const noexcept = 0;
  virtual void load(Out r, std::span<const mp::Limb> value) const noexcept = 0;
  virtual void store(std::span<mp::Limb> value, In a) const noexcept = 0;
  virtual void add(Out r, In a, In b) const noexcept = 0;
  virtual void sub(Out r, In a, In b) const noexcept = 0;
  virtual void mul(Out r, In a, In b) const noexcept = 0;
  virtual void invert(Out r, In a) const noexcept = 0;
  [[nodiscard]] virtual ct::Choice is_zero(In a) const noexcept = 0;
};

using Term = isowalk::detail::ProductTerm;

/// Fp2. Each function is that of `Arithmetic` or `ScalingArithmetic`. Immutable once built.
class Method {
 public:
  struct Facts {
    std::string_view name;  ///< Of the backend.
    Footprint words;
    std::size_t max_products;
    CostModel costs;
  };

  Method(std::shared_ptr<const BaseField> base, const Facts& facts) : base_(std::move(base)), facts_(facts) {}
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;
  virtual ~Method() = default;

  [[nodiscard]] const std::shared_ptr<const BaseField>& base() const { return base_; }
  [[nodiscard]] const Facts& facts() const { return facts_; }

  virtual void join(Out r, In real, In imaginary) const noexcept = 0;
  virtual void split(Out real, Out imaginary, In a) const noexcept = 0;
  [[nodiscard]] virtual ct::Choice is_zero(In a) const noexcept = 0;
  virtual void swap_if(ct::Choice choice, Out a, Out b) const noexcept = 0;
  virtual void add(Out r, In a, In b) const noexcept = 0;
  virtual void sub(Out r, In a, In b) const noexcept = 0;
  virtual void mul(Out r, In a, In b) const noexcept = 0;
  virtual void sqr(Out r, In a) const noexcept = 0;

  virtual void prepare(Out r, In a) const noexcept = 0;
  virtual void set_product(Out r, In a, In b) const noexcept = 0;
  virtual void add_product(Out r, In a, In b) const noexcept = 0;
  virtual void add_sums(Out r, In a, In b) const noexcept = 0;
  virtual void sub_sums(Out r, In a, In b) const noexcept = 0;
  virtual void reduce(Out r, In sum) const noexcept = 0;

  // A method with lanes does these side by side. A result may be one of its own operands.
  virtual void mul_pair(Out r0, Out r1, In a0, In a1, In b0, In b1) const noexcept {
    mul(r0, a0, b0);
    mul(r1, a1, b1);
  }
  virtual void sqr_pair(Out r0, Out r1, In a0, In a1) const noexcept {
    sqr(r0, a0);
    sqr(r1, a1);
  }
  virtual void reduce_pair(Out r0, Out r1, In sum0, In sum1) const noexcept {
    reduce(r0, sum0);
    reduce(r1, sum1);
  }

  // Called only on a method whose footprint has scaled factors.
  virtual void scale(Out /*r*/, In /*a*/) const noexcept { __builtin_trap(); }
  virtual void dot(Out /*r*/, std::span<const Term> /*terms*/) const noexcept { __builtin_trap(); }

 private:
  std::shared_ptr<const BaseField> base_;
  Facts facts_;
};

using SharedMethod = std::shared_ptr<const Method>;

/// Takes over a new method. All share one kind of owner, which is so compiled once.
[[gnu::cold]] inline SharedMethod share(const Method* method) { return SharedMethod(method); }

}  // namespace isowalk::backend::detail
