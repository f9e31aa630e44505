#pragma once

#include <isowalk/hash/shake256.hpp>
#include <isowalk/params/parameter_set.hpp>

namespace isowalk {

/// Identifies a set by its numbers, whatever its name and the order of its factors. Stored keys carry this value:
/// SHAKE256 of "isowalk-set/1" and then, each as a space and lower-case 0x hex, p, A, and each side's degree and basis.
[[gnu::cold]] inline std::array<std::uint8_t, 32> fingerprint(const ParameterSet& set) {
  Shake256 hash;
  hash.absorb("isowalk-set/1");
  const auto absorb = [&](const Natural& value) { hash.absorb(" ").absorb(value.hex()); };
  absorb(set.p);
  for (const Natural& part : set.curve_a) absorb(part);
  for (const Role role : {alice, bob}) {
    absorb(set.degree(role));
    for (const Coordinates& x : set.side(role).basis) {
      for (const Natural& part : x) absorb(part);
    }
  }
  std::array<std::uint8_t, 32> digest{};
  hash.squeeze(digest);
  return digest;
}

}  // namespace isowalk
