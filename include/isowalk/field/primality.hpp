// Whether a field's modulus really is a prime.
#pragma once

#include <isowalk/field/power.hpp>
#include <isowalk/field/random_element.hpp>
#include <isowalk/mp/detail/miller_rabin.hpp>

namespace isowalk {

/// Trial division, then Euler's criterion to base 2 and a Frobenius test: for a prime p = 3 mod 4, z^p is the
/// conjugate of z. It catches accidents, and is no proof.
template <Modulus M, BackendFor<M> B>
bool is_probable_prime_vartime(const Fp2Field<M, B>& field) {
  const Natural p = field.base().prime();
  for (mp::Limb divisor = 3; divisor < 1000; divisor += 2) {
    if (p % divisor == 0) return p == Natural(divisor);
  }
  const auto one = field.base().one();
  const auto z = field.from_integer(3, 2);
  return equal_vartime(power(twice(one), p / 2), p % 8 == 7 ? one : -one) && equal_vartime(power(z, p), z.conjugate());
}

/// Whether the modulus passes so many rounds, to random bases. A composite passes each with probability at most 1/4,
/// even one made to deceive.
template <Modulus M, BackendFor<M> B, RandomSource Random>
bool passes_miller_rabin_vartime(const FpField<M, B>& field, std::size_t rounds, Random& random) {
  const auto power_mod_p = [&](const Natural& a, const Natural& k) {
    return power(field.from_natural(a), k).to_natural_vartime();
  };
  for (std::size_t done = 0; done < rounds;) {
    const Natural base = random_element(field, random).to_natural_vartime();
    if (base == Natural()) continue;
    if (!detail::is_strong_probable_prime_vartime(field.prime(), base, power_mod_p)) return false;
    ++done;
  }
  return true;
}

}  // namespace isowalk
