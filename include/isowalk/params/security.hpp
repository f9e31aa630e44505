// What is known against a scheme over a set.
#pragma once

#include <isowalk/params/scheme.hpp>
#include <isowalk/params/verify.hpp>

namespace isowalk {

namespace detail {

/// How many of its largest factors it takes for their product, squared, to reach the other degree. An attacker who
/// guesses the mask's sign at that many factors can run the 2022 attacks.
inline std::size_t side_strength(std::span<const Factor> factors, const Natural& other_degree) {
  std::vector<Factor> sorted(factors.begin(), factors.end());
  std::ranges::sort(sorted, std::greater(), [](const Factor& factor) { return power(factor); });
  Natural square(1);
  std::size_t count = 0;
  for (; count < sorted.size() && square < other_degree; ++count) {
    for (std::uint32_t k = 0; k < 2 * sorted[count].exponent; ++k) square *= sorted[count].prime;
  }
  return count;
}

}  // namespace detail

/// In bits: the weaker side's.
inline std::size_t mask_strength(std::span<const Factor> alice_factors, std::span<const Factor> bob_factors) {
  return std::min(detail::side_strength(alice_factors, product(bob_factors)),
                  detail::side_strength(bob_factors, product(alice_factors)));
}

inline std::size_t mask_strength(const ParameterSet& set) { return mask_strength(set.alice.factors, set.bob.factors); }

inline constexpr std::size_t toy_strength_below = 128;

/// Whether the start curve's j-invariant lies in Fp.
template <Modulus M, BackendFor<M> B>
bool is_over_fp(const ParameterSet& set, const Fp2Field<M, B>& field) {
  const auto j = Curve<Fp2<M, B>>::from_coefficient(to_element(field, set.curve_a)).j_invariant();
  return j.parts()[1].is_zero().reveal_vartime();
}

/// One line, to show wherever the scheme is offered over the set.
template <Modulus M, BackendFor<M> B>
std::string security_status(const ParameterSet& set, Scheme scheme, const Fp2Field<M, B>& field) {
  if (scheme == Scheme::sidh) {
    return "SIDH is broken in polynomial time (Castryck-Decru, Maino-Martindale, Robert, 2022); for research only";
  }
  if (is_over_fp(set, field)) {
    return "M-SIDH from a curve over Fp is broken in polynomial time (Castryck-Vercauteren, 2023); for research only";
  }
  const std::size_t strength = mask_strength(set);
  const std::string subject = "M-SIDH with a mask strength of " + std::to_string(strength) + " bits";
  if (strength < toy_strength_below) return subject + " is a toy, open to guessing the mask; for research only";
  if (set.origin.walk == Origin::Walk::seeded) {
    return subject + " starts from a public walk, so anyone can compute the curve's endomorphisms; for tests only";
  }
  const std::string caveat = "; research grade, ephemeral keys only, and whoever made the curve is trusted";
  if (set.origin.walk == Origin::Walk::secret)
    return subject + ", from a random curve, has no break known to us" + caveat;
  return subject + ", from a curve of unknown origin, is broken if that curve is near its Frobenius conjugate" + caveat;
}

}  // namespace isowalk
