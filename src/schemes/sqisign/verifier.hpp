// One verifier for all of SQIsign's sets and all backends, over a field that is chosen at run time.
#pragma once

#include <isowalk/protocols/sqisign.hpp>

#include "../../policies/policies.hpp"
#include "../../policies/quads.hpp"

namespace isowalk::runtime::detail {

using SqisignVerifier = BasicSqisign<EngineField<SmallStorage>::Element>;

inline EngineField<SmallStorage> sqisign_field(const SqisignSet& set, const std::string& backend) {
  return field_of<SmallStorage>(find_method(backend, set.prime()));
}

inline SqisignVerifier sqisign_verifier(const SqisignSet& set, const Options& options) {
  return {sqisign_field(set, options.backend), set, strategy_of(options), options.costs};
}

}  // namespace isowalk::runtime::detail
