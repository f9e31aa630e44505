// What the fuzzers share. They run from the top of the checkout, on the generic backend, which sanitizers can see into.
#pragma once

#include <cstdlib>

#include <isowalk/paramgen/json.hpp>
#include <isowalk/protocols/sidh/key_exchange.hpp>

namespace isowalk::fuzz {

template <Scheme Kind>
using Exchange = BasicExchange<Kind, params::Runtime<256>, backend::Generic, strategy::Optimal, formula::Auto>;

inline ParameterSet small_set(const std::string& name) {
  return load_parameters("tests/vectors/params/" + name + ".json");
}

inline void require(bool holds) {
  if (!holds) std::abort();
}

}  // namespace isowalk::fuzz
