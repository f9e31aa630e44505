// The public-key encryption inside SIKE: hashed ElGamal over SIDH.
#pragma once

#include <isowalk/protocols/sidh.hpp>
#include <isowalk/protocols/sidh/basic_sike_pke.hpp>

namespace isowalk {

/// BROKEN. SIKE's encryption over one of its four primes.
template <Params P, class Backend = backend::Default, Strategy S = strategy::Optimal,
          FormulaPolicy Formula = formula::Auto>
using SikePke = BasicSikePke<Sidh<P, Backend, S, Formula>>;

}  // namespace isowalk
