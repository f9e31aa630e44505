#pragma once

#include <isowalk/protocols/sidh/key_exchange.hpp>

namespace isowalk {

/// MD-SIDH (Fouotsa, Moriya and Petit): an isogeny whose degree is a secret divisor, with its images scaled by any
/// unit.
///
/// It claims no security level. On one set it is no stronger than M-SIDH, so it is BROKEN wherever that is.
template <Params P, class Backend = backend::Default, Strategy S = strategy::Optimal,
          FormulaPolicy Formula = formula::Auto>
using Mdsidh = BasicExchange<Scheme::mdsidh, P, Backend, S, Formula>;

}  // namespace isowalk
