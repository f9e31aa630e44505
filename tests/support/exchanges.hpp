// Exchanges from the run-time library, which save each test from compiling its own.
#pragma once

#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/runtime.hpp>

#include "vectors.hpp"

namespace isowalk::test {

/// The vector sets in which Alice's degree is odd, or the even side's Q is not above (0, 0).
inline const std::array<std::string, 8> foreign_sets{"msidh-both-odd",         "msidh-bob-even",   "msidh-p-above",
                                                     "msidh-difference-above", "sidh-both-odd",    "sidh-bob-even",
                                                     "sidh-p-above",           "twice-odd-p-above"};

inline runtime::Exchange exchange_for(const std::string& name, const runtime::Options& options = {},
                                      const std::string& scheme = {}) {
  return runtime::Exchange(runtime::Suite(test_set(name), scheme), options);
}

inline runtime::Secret secret_of(Role role, const Natural& value) {
  return {.role = role, .bytes = Scalar::from_natural_vartime(value, value.bit_length() + 1).bytes()};
}

/// Its copies share one stream.
inline runtime::Random seeded(std::string_view seed) {
  return {[source = std::make_shared<SeededRandom>(seed)](std::span<std::uint8_t> bytes) { source->fill(bytes); }};
}

}  // namespace isowalk::test
