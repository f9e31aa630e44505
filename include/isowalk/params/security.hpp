// What is known against a scheme over a set.
#pragma once

#include <isowalk/params/scheme.hpp>
#include <isowalk/params/verify.hpp>

namespace isowalk {

namespace detail {

/// How many of its largest factors it takes for their product, squared, to reach the other degree. An attacker who
/// guesses the mask's sign at that many factors can run the 2022 attacks.
[[gnu::cold]] inline std::size_t side_strength(std::span<const Factor> factors, const Natural& other_degree) {
  const auto sorted = sorted_by(factors, [](const Factor& a, const Factor& b) {
    return a.exponent == b.exponent ? a.prime < b.prime : power(a) < power(b);
  });
  Natural square(1);
  std::size_t count = 0;
  for (; count < sorted.size() && square < other_degree; ++count) {
    const auto [prime, exponent] = sorted[sorted.size() - 1 - count];
    for (std::uint32_t k = 0; k < 2 * exponent; ++k) square *= prime;
  }
  return count;
}

}  // namespace detail

/// The bits that an attacker must guess of an M-SIDH mask before the 2022 attacks apply, on the weaker side.
inline std::size_t mask_strength(std::span<const Factor> alice_factors, std::span<const Factor> bob_factors) {
  return std::min(detail::side_strength(alice_factors, product(bob_factors)),
                  detail::side_strength(bob_factors, product(alice_factors)));
}

/// The same for a set's two degrees.
inline std::size_t mask_strength(const ParameterSet& set) { return mask_strength(set.alice.factors, set.bob.factors); }

/// Whether the start curve's j-invariant lies in Fp.
template <Modulus M, BackendFor<M> B>
bool is_over_fp(const ParameterSet& set, const Fp2Field<M, B>& field) {
  const auto j = Curve<Fp2<M, B>>::from_coefficient(to_element(field, set.curve_a)).j_invariant();
  return j.parts()[1].is_zero().reveal_vartime();
}

/// One line, to show wherever the scheme is offered over the set.
template <Modulus M, BackendFor<M> B>
[[gnu::cold]] std::string security_status(const ParameterSet& set, Scheme scheme, const Fp2Field<M, B>& field) {
  return detail::status_of(detail::rules_of(scheme),
                           {is_over_fp(set, field), mask_strength(set),
                            std::min(set.alice.factors.size(), set.bob.factors.size()), set.origin.walk});
}

}  // namespace isowalk
