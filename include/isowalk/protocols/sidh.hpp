#pragma once

#include <isowalk/protocols/sidh/key_exchange.hpp>

namespace isowalk {

/// SIDH (Jao and De Feo). BROKEN in polynomial time since 2022: for research only.
///
/// A secret has floor(log2 degree) bits, and public keys are those of SIKE, byte for byte.
template <Params P, class Backend = backend::Default, Strategy S = strategy::Optimal,
          FormulaPolicy Formula = formula::Auto>
using Sidh = BasicExchange<Scheme::sidh, P, Backend, S, Formula>;

}  // namespace isowalk
