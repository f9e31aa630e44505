// A smooth multiple of a point's order, where one is known. It follows a point from its basis through sums, multiples
// and images, and is usually the order itself. It changes no result, and spares the search for a kernel's order.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <isowalk/toolkit/detail/smooth.hpp>

namespace isowalk::vartime::detail {

/// By ascending prime. Null if none is known.
using Annihilator = std::shared_ptr<const std::vector<Factor>>;

inline Annihilator annihilator(std::vector<Factor> factors) {
  std::erase_if(factors, [](const Factor& factor) { return factor.exponent == 0; });
  return std::make_shared<const std::vector<Factor>>(std::move(factors));
}

/// The least common multiple.
[[gnu::noinline]] inline Annihilator annihilator_of_sum(const Annihilator& a, const Annihilator& b) {
  if (!a || !b || a == b) return a ? b : a;
  std::vector<Factor> both = *a;
  for (const Factor& factor : *b) {
    const auto place = std::ranges::lower_bound(both, factor.prime, {}, &Factor::prime);
    if (place == both.end() || place->prime != factor.prime) {
      both.insert(place, factor);
    } else {
      place->exponent = std::max(place->exponent, factor.exponent);
    }
  }
  return annihilator(std::move(both));
}

/// What is left of it after its common factor with k.
[[gnu::noinline]] inline Annihilator annihilator_of_multiple(const Annihilator& a, Natural k) {
  if (!a) return a;
  if (k == Natural()) return annihilator({});
  std::vector<Factor> rest = *a;
  for (Factor& factor : rest) factor.exponent -= divide_out(k, factor.prime, factor.exponent);
  return annihilator(std::move(rest));
}

}  // namespace isowalk::vartime::detail
