#pragma once

#include <isowalk/protocols/sidh/key_exchange.hpp>

namespace isowalk {

/// binSIDH (Basso and Fouotsa): terSIDH in which every factor is taken, so that the degree is public and must be
/// larger.
///
/// No break is known to us on its own sets, but it is young, research grade and for ephemeral keys only, and whoever
/// made the curve is trusted. On smaller sets it is a toy. `security()` says which.
template <Params P, class Backend = backend::Default, Strategy S = strategy::Optimal,
          FormulaPolicy Formula = formula::Auto>
using Binsidh = BasicExchange<Scheme::binsidh, P, Backend, S, Formula>;

}  // namespace isowalk
