// The cases below any scheme.
#pragma once

#include <isowalk/curve/coordinates.hpp>
#include <isowalk/curve/tate_pairing.hpp>
#include <isowalk/mp/scalar_ring.hpp>

#include "fields.hpp"
#include "mixed_set.hpp"
#include "native_avx512.hpp"

namespace isowalk::test {

/// Portable doubles are too slow under Valgrind for an exchange. A ladder and a sum run every kernel.
inline void run_portable_fft() {
  SecretRandom random;
  choose_digits<PortableAvx512Fft>();
  run_large_field<Pooled, max_prime_bits>(random);
}

inline void require_same(const Scalar& found, const Scalar& expected, const char* what) {
  require_secret(found.bytes());
  require(ct::declare_public(found.equals(expected)), what);
}

template <Field F>
F as_secret(const F& z) {
  const auto bytes = detail::encode_element(z);
  ct::declare_secret(bytes.data(), bytes.size());
  return z.field().decode(bytes).value();
}

/// The points and their curve are secret. Alice's degree is 2^67 * 5 * 101, and Bob's is odd.
template <Modulus M, BackendFor<M> B>
void run_pairings(const Fp2Field<M, B>& field) {
  using F = Fp2<M, B>;
  SecretRandom random;
  const ParameterSet set = describe<Mixed>();
  for (const Role role : {alice, bob}) {
    const Torsion torsion(set.side(role).factors);
    const Basis<F> known = to_basis(field, set.side(role));
    const Basis<F> basis{as_secret(known.xp), as_secret(known.xq), as_secret(known.xpmq)};
    const AffineCurve e(basis.curve());
    const auto [tate, in_torsion] = tate_pairing(basis, torsion.order(), e);
    require_secret(detail::encode_element(tate));
    require(ct::declare_public(in_torsion), "P is outside the torsion");

    const auto [r, s] = coordinates_in_basis({basis.xq, basis.xp, basis.xpmq}, basis, torsion, e.projective());
    require_same(r.b, s.a, "the coordinates of Q and P do not mirror each other");
    if (role == bob) continue;
    const F base = power(weil_pairing(basis, torsion.order(), e).value, Natural(505));
    const Scalar x = detail::random_bits(random, 67);
    for (const Scalar& log : two_power_logs(base, std::vector(3, power(base, x)), 67))
      require_same(log, x, "a logarithm is wrong");
  }
}

inline void run_pairings_in_lanes() {
  choose_digits<backend::Avx2>();
  run_pairings(Fp2Field<AnySize, Pooled>(AnySize(describe<Mixed>().p)));
}

/// Units and others, modulo a power of two, an odd number and a mixed one.
inline void run_scalars() {
  SecretRandom random;
  const Natural odd = power(Factor{3, 90});
  for (const Natural& n : {Natural::power_of_two(128), odd, odd * Natural::power_of_two(70)}) {
    const ScalarRing ring(n);
    for (int trial = 0; trial < 8; ++trial) {
      const Scalar a = ring.reduce(detail::random_bits(random, 700));
      const Scalar b = detail::random_bits(random, ring.bits());
      require_same(ring.add(ring.subtract(a, b), b), a, "a difference is wrong");
      const auto [inverse, is_unit] = ring.inverse(ring.negate(a));
      const Scalar product = ring.multiply(ring.multiply(a, inverse), a);
      require_secret(product.bytes());
      require(ct::declare_public(product.equals(ring.negate(a)) ^ !is_unit), "an inverse is wrong");
    }
  }
}

inline Cases primitive_cases() {
  return {{"avx512-portable-fft", run_portable_fft},
          {"avx512-native", run_native_avx512},
          {"adx-pairings", [] { run_pairings(Fp2Field<ModulusOf<Mixed>, backend::Adx>()); }},
          {"avx2-pairings", run_pairings_in_lanes},
          {"generic-scalars", run_scalars}};
}

}  // namespace isowalk::test
