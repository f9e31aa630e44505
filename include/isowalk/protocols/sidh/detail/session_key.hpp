#pragma once

#include <isowalk/params/fingerprint.hpp>
#include <isowalk/protocols/session_key.hpp>

namespace isowalk::detail {

/// The session key over a set, where a public key holds this many two-role keys and the raw value is one element.
inline SessionKey hash_session(std::string_view label, const ParameterSet& set, const Bytes& own_key,
                               const Bytes& peer_key, const SharedSecret& raw, std::size_t parts = 1) {
  const std::size_t size = set.public_key_size();
  return hash_session(label, fingerprint(set), parts * size, size / 3, own_key, peer_key, raw);
}

}  // namespace isowalk::detail
