// What a backend offers beside a method, where it can work on a number in each lane of a vector.
#pragma once

#include <concepts>

#include "words.hpp"

namespace isowalk::backend::detail {

/// In constant time. A result may be an operand. field/detail/bundle.hpp says what each does.
template <class K>
concept BundleKernels = requires(const K k, Word* r, const Word* a, In number, std::size_t lane) {
  typename std::integral_constant<std::size_t, K::lanes>;
  typename std::integral_constant<std::size_t, K::most_words>;
  { K::max_weight() } -> std::same_as<unsigned>;
  { k.words() } -> std::same_as<std::size_t>;
  { k.footprint() } -> std::same_as<Footprint>;  // Of the method whose numbers it takes.
  k.insert(r, lane, number);
  k.extract(r, a, lane);
  k.add(r, a, a);
  k.sub(r, a, a);
  k.mul(r, a, a);
  k.sqr(r, a);
  k.normalize(r, a);
  k.pick(r, a, a, a);
};

/// Its `bundles()` gives optional kernels. A derived class, which may count or change products, does not inherit this.
template <class A>
concept BundlingArithmetic = std::same_as<typename A::Bundling, A> && requires(const A a) {
  requires BundleKernels<typename decltype(a.bundles())::value_type>;
};

}  // namespace isowalk::backend::detail
