#pragma once

#include <isowalk/params/parameter_set.hpp>

namespace isowalk {

enum class Scheme : std::uint8_t { sidh, msidh };

constexpr std::string_view name(Scheme scheme) { return scheme == Scheme::sidh ? "sidh" : "msidh"; }

/// SIDH where each degree is a prime power, since masks then hide nothing.
inline Scheme default_scheme(const ParameterSet& set) {
  return set.alice.factors.size() == 1 && set.bob.factors.size() == 1 ? Scheme::sidh : Scheme::msidh;
}

}  // namespace isowalk
