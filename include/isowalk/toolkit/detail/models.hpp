// The Montgomery models of y^2 = f(x) = x^3 + a2 x^2 + a4 x + a6.
//
// For a root t of f and s^2 = f'(t), the change x' = (x - t)/s gives y^2 = s^3 (x'^3 + A x'^2 + x'), with
// A = (a2 + 3t)/s. So there are up to six. One is the curve itself if s is a square, and its twist otherwise.
#pragma once

#include <isowalk/core/detail/function_ref.hpp>
#include <isowalk/toolkit/elements.hpp>

namespace isowalk::vartime::detail {

template <QuadraticField F>
struct Model {
  F t;
  F s;
  F a;
};

template <QuadraticField F>
using ModelTest = isowalk::detail::Callback<bool, const Model<F>&>;

/// The first of the two models at one root that `accept` takes. `derivative` is f' there.
template <QuadraticField F>
[[gnu::noinline]] std::optional<Model<F>> find_model_at(const F& a2, const F& root, const F& derivative,
                                                        std::type_identity_t<ModelTest<F>> accept) {
  const auto s = square_root(derivative);
  if (!s) return std::nullopt;
  const F a = (a2 + twice(root) + root) * inverse(*s);
  for (const Model<F>& model : {Model<F>{root, *s, a}, Model<F>{root, -*s, -a}}) {
    if (accept(model)) return model;
  }
  return std::nullopt;
}

/// The first model over Fp2 that `accept` takes, from the given root and then from the others.
template <QuadraticField F>
[[gnu::noinline]] std::optional<Model<F>> find_model(const F& a2, const F& a4, const F& root,
                                                     std::type_identity_t<ModelTest<F>> accept) {
  const auto derivative = [&](const F& t) { return (twice(t + a2) + t) * t + a4; };
  const auto at_root = [&](const F& t) { return find_model_at(a2, t, derivative(t), accept); };
  if (auto model = at_root(root)) return model;

  // The other roots lie on either side of their mean, and f'(root) is the product of their distances from this one.
  const F mean = -(a2 + root) * inverse(a2.field().from_integer(2));
  const auto offset = square_root(sqr(mean - root) - derivative(root));
  if (!offset) return std::nullopt;
  auto model = at_root(mean + *offset);
  return model ? model : at_root(mean - *offset);
}

/// Among those of y^2 = x^3 + ax^2 + x, which comes first itself.
template <QuadraticField F>
std::optional<Model<F>> find_model(const F& a, std::type_identity_t<ModelTest<F>> accept) {
  return find_model(a, a.field().one(), a.field().zero(), accept);
}

}  // namespace isowalk::vartime::detail
