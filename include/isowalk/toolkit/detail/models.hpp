// The Montgomery models of y^2 = f(x) = x^3 + a2 x^2 + a4 x + a6.
//
// For a root t of f and s^2 = f'(t), the change x' = (x - t)/s gives y^2 = s^3 (x'^3 + A x'^2 + x'), with
// A = (a2 + 3t)/s. So there are up to six. One is the curve itself if s is a square, and its twist otherwise.
#pragma once

#include <isowalk/toolkit/elements.hpp>

namespace isowalk::vartime::detail {

template <QuadraticField F>
struct Model {
  F t;
  F s;
  F a;
};

/// The first model over Fp2 that `accept` takes, from the given root and then from the others.
template <QuadraticField F, std::predicate<const Model<F>&> Accept>
std::optional<Model<F>> find_model(const F& a2, const F& a4, const F& root, const Accept& accept) {
  const auto derivative = [&](const F& t) { return (twice(t + a2) + t) * t + a4; };
  const auto at_root = [&](const F& t) -> std::optional<Model<F>> {
    const auto s = square_root(derivative(t));
    if (!s) return std::nullopt;
    const F a = (a2 + twice(t) + t) * s->inverse();
    for (const Model<F>& model : {Model<F>{t, *s, a}, Model<F>{t, -*s, -a}}) {
      if (accept(model)) return model;
    }
    return std::nullopt;
  };
  if (auto model = at_root(root)) return model;

  // The other roots lie on either side of their mean, and f'(root) is the product of their distances from this one.
  const F mean = -(a2 + root) * a2.field().from_integer(2).inverse();
  const auto offset = square_root(sqr(mean - root) - derivative(root));
  if (!offset) return std::nullopt;
  auto model = at_root(mean + *offset);
  return model ? model : at_root(mean - *offset);
}

/// Among those of y^2 = x^3 + ax^2 + x, which comes first itself.
template <QuadraticField F, std::predicate<const Model<F>&> Accept>
std::optional<Model<F>> find_model(const F& a, const Accept& accept) {
  return find_model(a, a.field().one(), a.field().zero(), accept);
}

}  // namespace isowalk::vartime::detail
