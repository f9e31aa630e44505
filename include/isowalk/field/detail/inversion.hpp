#pragma once

#include <span>

#include <isowalk/ct/detail/inline_buffer.hpp>
#include <isowalk/field/detail/reused.hpp>

namespace isowalk::detail {

/// The inversion that takes constant time.
struct FieldInverse {
  template <FieldElement F>
  F operator()(const F& z) const {
    return z.inverse();
  }
};

/// Inverts all the values with one inversion and 3(n - 1) multiplications. One zero turns them all into zero.
template <Field F, std::invocable<F> Invert = FieldInverse>
void invert_all(std::span<F> values, Invert invert = {}) {
  if (values.empty()) return;
  InlineBuffer<F, 8> prefixes(values.size());
  prefixes[0] = values[0];
  for (std::size_t k = 1; k < values.size(); ++k) prefixes[k] = prefixes[k - 1] * values[k];

  Reused<F> inverse(invert(prefixes[values.size() - 1]));
  for (std::size_t k = values.size() - 1; k > 0; --k) {
    const auto [own, rest] = Reused<F>::products({inverse, prefixes[k - 1]}, {inverse, values[k]});
    values[k] = own;
    inverse.assign(rest);
  }
  values[0] = inverse.value();
}

}  // namespace isowalk::detail
