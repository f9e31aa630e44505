#pragma once

#include <isowalk/protocols/sidh/key_exchange.hpp>

namespace isowalk {

/// M-SIDH (Fouotsa, Moriya and Petit): SIDH with each public key's points scaled by a secret square root of 1.
///
/// BROKEN in polynomial time when the start curve is over Fp or a short isogeny from its Frobenius conjugate. From a
/// random curve no break is known, but it is research grade and for ephemeral keys only. `security()` says which.
template <Params P, class Backend = backend::Default, Strategy S = strategy::Optimal,
          FormulaPolicy Formula = formula::Auto>
using Msidh = BasicExchange<Scheme::msidh, P, Backend, S, Formula>;

}  // namespace isowalk
