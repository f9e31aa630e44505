#pragma once

#include <isowalk/protocols/sidh/key_exchange.hpp>

namespace isowalk {

/// terSIDH (Basso and Fouotsa, "New SIDH countermeasures for a more efficient key exchange", 2023). At each factor of
/// its degree a party takes one of two public directions, or neither, so both the degree and the images are hidden.
///
/// No break is known to us on its own sets, but it is young, research grade and for ephemeral keys only, and whoever
/// made the curve is trusted. On smaller sets it is a toy. `security()` says which.
template <Params P, class Backend = backend::Default, Strategy S = strategy::Optimal,
          FormulaPolicy Formula = formula::Auto>
using Tersidh = BasicExchange<Scheme::tersidh, P, Backend, S, Formula>;

}  // namespace isowalk
