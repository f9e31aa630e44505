#pragma once

#include <array>
#include <concepts>

#include <isowalk/ct/choice.hpp>

namespace isowalk {

/// An element of Fp or Fp2, whose operations take constant time.
template <class F>
concept FieldElement = std::semiregular<F> && requires(const F a, F b, ct::Choice choice) {
  { a + a } -> std::same_as<F>;
  { a - a } -> std::same_as<F>;
  { a* a } -> std::same_as<F>;
  { sqr(a) } -> std::same_as<F>;
  { twice(a) } -> std::same_as<F>;
  { a.inverse() } -> std::same_as<F>;
  { a.is_zero() } -> std::same_as<ct::Choice>;
  { a.field().one() } -> std::same_as<F>;
  swap_if(choice, b, b);
};

/// An element of a field that curves are over, with batches and lazy sums.
template <class F>
concept Field = FieldElement<F> && requires(const F a, typename F::Sum sum) {
  { F::products({a, a}, {a, a}) } -> std::same_as<std::array<F, 2>>;
  { F::products({a, a}, {a, a}, {a, a}, {a, a}) } -> std::same_as<std::array<F, 4>>;
  { F::squares(a, a) } -> std::same_as<std::array<F, 2>>;
  sum.add_product(a.prepare(), a.prepare());
  { sum.reduce() } -> std::same_as<F>;
};

namespace detail {

/// All that points, curves and the formulas of degree up to 4 compute with. A field is one, and so is a `Bundle`.
template <class R>
concept Ring = std::semiregular<R> && requires(const R a) {
  { a + a } -> std::same_as<R>;
  { a - a } -> std::same_as<R>;
  { sqr(a) } -> std::same_as<R>;
  { twice(a) } -> std::same_as<R>;
  { R::products({a, a}, {a, a}) } -> std::same_as<std::array<R, 2>>;
  { R::squares(a, a) } -> std::same_as<std::array<R, 2>>;
};

}  // namespace detail
}  // namespace isowalk
