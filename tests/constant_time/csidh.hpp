// The cases of CTIDH and CSIDH, which share one instantiation.
#pragma once

#include <isowalk/protocols/csidh.hpp>
#include <isowalk/protocols/ctidh.hpp>

#include "../support/portable_avx512.hpp"
#include "primitives.hpp"

namespace isowalk::test {

template <const CsidhSet& Set, bool HasLanes>
void run_class_group_action() {
  using Prime = CsidhPrime<params::Csidh512>;
  const FpField<Prime, backend::Avx2> field;
  const detail::Packers<Fp<Prime, backend::Avx2>> packers(
      field, HasLanes ? backend::detail::find_base_quads<Prime, backend::Avx2>("avx2") : nullptr);
  require(packers.has_lanes() == HasLanes, "this CPU has no lanes");
  const BasicCsidh scheme(field, packers, Set, strategy::Optimal(), formula::Auto(), csidh_costs);
  SecretRandom random;
  const auto own = sent(scheme.keygen(random));
  // With public points, only the exponents can make the result secret.
  require_secret(scheme.derive(own.secret, own.public_key, SeededRandom("points"))->bytes());
}

/// These quads are too slow under Valgrind for an action. A short ladder runs every kernel.
inline void run_portable_base_quads() {
  using Prime = CsidhPrime<params::Csidh512>;
  using Quads = backend::detail::IfmaBaseQuads<detail::avx512::portable::BaseQuadCode,
                                               backend::detail::ifma_base_quad_shape(511)>;
  const FpField<Prime, backend::Avx2> field;
  const detail::LanePacker<Fp<Prime, backend::Avx2>, backend::detail::base_quad_words<Prime, backend::Avx2>()> packer(
      field, std::make_unique<const Quads>(field.prime()));
  SecretRandom random;
  std::array<std::uint8_t, 1> bits{};
  random.fill(bits);
  const auto x = as_secret(field.from_integer(5)), a24 = as_secret(field.from_integer(2));
  const auto points = packer.pack(std::array{x, field.one(), a24, field.one()}), curve = points.permuted({1, 2, 1, 2});
  const detail::LaneLadders ladders(points, curve);
  const Scalar k = Scalar::from_bytes(bits, 6);
  const auto end = ladders.lone(ladders.pair(points, k), k);
  require_secret(detail::encode_element(packer.unpack(select(end.zeros(), points, end))[0]));
}

inline Cases csidh_cases() {
  return {{"avx512-portable-ctidh", run_portable_base_quads},
          {"avx2-ctidh", run_class_group_action<ctidh_set<params::Ctidh512>, true>},
          {"avx2-csidh", run_class_group_action<csidh_set<params::Csidh512>, true>},
          {"avx2-plain-ctidh", run_class_group_action<ctidh_set<params::Ctidh512>, false>}};
}

}  // namespace isowalk::test
