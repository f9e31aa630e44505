// The SIKE key encapsulation mechanism, byte for byte as submitted to NIST.
#pragma once

#include <isowalk/protocols/sidh/basic_sike.hpp>
#include <isowalk/protocols/sike_pke.hpp>

namespace isowalk {

/// BROKEN. SIKE over one of its four primes.
template <Params P, class Backend = backend::Default, Strategy S = strategy::Optimal,
          FormulaPolicy Formula = formula::Auto>
using Sike = BasicSike<Sidh<P, Backend, S, Formula>>;

}  // namespace isowalk
