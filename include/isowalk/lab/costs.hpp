// Cost models to plan with, beside each backend's own estimates.
#pragma once

#include <functional>

#include <isowalk/field/concepts.hpp>
#include <isowalk/field/random_element.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/lab/detail/timing.hpp>
#include <isowalk/lab/results.hpp>

namespace isowalk {
namespace detail {

/// Makes the compiler compute the value, and forget all that it knew of memory.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

/// The median time of each work. They run in turn in slices of a millisecond, so that a drifting clock meets all alike.
template <std::size_t N>
std::array<double, N> seconds_in_turn(const std::array<std::function<void()>, N>& works) {
  constexpr int slices = 41;
  const auto time = [&](std::size_t work, std::size_t calls) {
    return seconds_of([&] {
      for (std::size_t k = 0; k < calls; ++k) works[work]();
    });
  };
  std::array<std::size_t, N> calls{};
  for (std::size_t k = 0; k < N; ++k) {
    for (calls[k] = 1; time(k, calls[k]) < 1e-3;) calls[k] *= 2;
  }
  std::array<std::vector<double>, N> samples;
  for (int slice = 0; slice < slices; ++slice) {
    for (std::size_t k = 0; k < N; ++k) samples[k].push_back(time(k, calls[k]) / static_cast<double>(calls[k]));
  }
  std::array<double, N> medians{};
  std::ranges::transform(samples, medians.begin(), lab::median);
  return medians;
}

}  // namespace detail

namespace lab {

/// The weights on this machine, for the field's prime and backend. It takes under a second. Multiplications and
/// squarings are timed in pairs, as the formulas make them. `model` gives what is not measured.
template <class AnyField, Field F = typename AnyField::Element>
CostModel measure_costs(const AnyField& field, CostModel model) {
  SeededRandom random("costs");
  const F a = random_element(field, random);
  const F b = random_element(field, random);
  const typename F::Prepared ready = b.prepare();
  constexpr int terms = 4;
  typename F::Sum sum;
  const auto fill_sum = [&] {
    sum.clear();
    const auto factor = a.prepare();
    for (int k = 0; k < terms; ++k) sum.add_product(factor, ready);
    detail::keep(sum);
  };
  fill_sum();

  const auto [two_muls, two_sqrs, products, reduce, invert, add] = detail::seconds_in_turn<6>(
      {[&] {
         detail::keep(F::products({a, b}, {b, a}));
       },
       [&] { detail::keep(F::squares(a, b)); }, fill_sum, [&] { detail::keep(sum.reduce()); },
       [&] { detail::keep(a.inverse()); }, [&] { detail::keep(a + b); }});
  const double mul = two_muls / 2;
  model.sqr = two_sqrs / two_muls;
  model.product = products / terms / mul;
  model.reduce = reduce / mul;
  model.invert = invert / mul;
  model.add = add / mul;
  return model;
}

/// The same in Fp2, from the backend's own estimates.
template <Modulus M, BackendFor<M> B>
CostModel measure_costs(const Fp2Field<M, B>& field) {
  return measure_costs(field, field.costs());
}

}  // namespace lab
}  // namespace isowalk
