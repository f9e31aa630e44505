// SQIsign over one of its sets.
#pragma once

#include <isowalk/params/sqisign_128.hpp>
#include <isowalk/params/sqisign_192.hpp>
#include <isowalk/params/sqisign_256.hpp>
#include <isowalk/protocols/sqisign/params.hpp>

#include "../laboratory.hpp"

namespace isowalk::runtime::detail {

inline constexpr std::array sqisign_sets{sqisign_set<params::Sqisign128>, sqisign_set<params::Sqisign192>,
                                         sqisign_set<params::Sqisign256>};

std::shared_ptr<const Signer> sqisign_signer(const SqisignSet& set, const Options& options);

/// A valid signature of the set.
SignedMessage sqisign_example(const SqisignSet& set);

std::unique_ptr<const Laboratory> sqisign_laboratory(const SqisignSet& set);

}  // namespace isowalk::runtime::detail
