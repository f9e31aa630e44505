// SQIsign over one of its sets.
#pragma once

#include <isowalk/protocols/sqisign/params.hpp>

#include "../laboratory.hpp"

namespace isowalk::runtime::detail {

/// A valid signature of the set.
SignedMessage sqisign_example(const SqisignSet& set);

std::unique_ptr<const Laboratory> sqisign_laboratory(const SqisignSet& set);

}  // namespace isowalk::runtime::detail
