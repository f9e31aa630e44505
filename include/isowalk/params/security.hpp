// What is known against a scheme over a set.
#pragma once

#include <isowalk/params/verify.hpp>

namespace isowalk {

enum class Scheme : std::uint8_t { sidh, msidh };

constexpr std::string_view name(Scheme scheme) { return scheme == Scheme::sidh ? "sidh" : "msidh"; }

/// SIDH where each degree is a prime power, since masks then hide nothing.
inline Scheme default_scheme(const ParameterSet& set) {
  return set.alice.factors.size() == 1 && set.bob.factors.size() == 1 ? Scheme::sidh : Scheme::msidh;
}

/// How many of its largest factors it takes for their product, squared, to reach the other degree. An attacker who
/// guesses the mask's sign at that many factors can run the 2022 attacks.
inline std::size_t mask_strength(std::span<const Factor> factors, const Natural& other_degree) {
  std::vector<Factor> sorted(factors.begin(), factors.end());
  std::ranges::sort(sorted, std::greater(), [](const Factor& factor) { return power(factor); });
  Natural square(1);
  std::size_t count = 0;
  for (; count < sorted.size() && square < other_degree; ++count) {
    for (std::uint32_t k = 0; k < 2 * sorted[count].exponent; ++k) square *= sorted[count].prime;
  }
  return count;
}

/// In bits: the weaker side's.
inline std::size_t mask_strength(const ParameterSet& set) {
  return std::min(mask_strength(set.alice.factors, set.degree(bob)), mask_strength(set.bob.factors, set.degree(alice)));
}

/// One line, to show wherever the scheme is offered over the set.
template <Modulus M, BackendFor<M> B>
std::string security_status(const ParameterSet& set, Scheme scheme, const Fp2Field<M, B>& field) {
  if (scheme == Scheme::sidh) {
    return "SIDH is broken in polynomial time (Castryck-Decru, Maino-Martindale, Robert, 2022); for research only";
  }
  const auto j = Curve<Fp2<M, B>>::from_coefficient(to_element(field, set.curve_a)).j_invariant();
  if (j.parts()[1].is_zero().reveal_vartime()) {
    return "M-SIDH from a curve over Fp is broken in polynomial time (Castryck-Vercauteren, 2023); for research only";
  }
  const std::string strength = std::to_string(mask_strength(set));
  if (mask_strength(set) < 128) {
    return "M-SIDH with a mask strength of " + strength + " bits is a toy, broken by guessing masks; for research only";
  }
  return "M-SIDH with a mask strength of " + strength +
         " bits has no known break if its start curve is random, and is broken otherwise; whoever made the curve is "
         "trusted; research grade, ephemeral keys only";
}

}  // namespace isowalk
