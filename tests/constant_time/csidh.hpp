// The case of CSIDH.
#pragma once

#include <isowalk/protocols/csidh.hpp>

#include "harness.hpp"

namespace isowalk::test {

inline void run_csidh() {
  SecretRandom random;
  const Csidh csidh;
  const auto own = sent(csidh.keygen(random));
  // With public points, only the exponents can make the result secret.
  require_secret(csidh.derive(own.secret, own.public_key, SeededRandom("points"))->bytes());
}

inline Cases csidh_cases() { return {{"adx-csidh", run_csidh}}; }

}  // namespace isowalk::test
