#pragma once

#include <isowalk/hash/shake256.hpp>
#include <isowalk/protocols/detail/bytes.hpp>
#include <isowalk/protocols/secret_bytes.hpp>

namespace isowalk {

/// In bytes.
inline constexpr std::size_t session_key_size = 32;

namespace detail {

/// SHAKE256 of "isowalk-session/1" and then, each after its length in 8 little-endian bytes: the label, the set's
/// fingerprint, both public keys in sorted order, and the raw value. Throws a Refusal if one has the wrong size, since
/// without the whole raw value anyone could compute it.
[[gnu::cold]] inline SessionKey hash_session(std::string_view label, ByteView set_fingerprint, std::size_t key_size,
                                             std::size_t raw_size, const Bytes& own_key, const Bytes& peer_key,
                                             const SharedSecret& raw) {
  if (own_key.size() != key_size) throw wrong_length(own_key.size(), "a key", key_size).about("this party's own key");
  if (peer_key.size() != key_size) throw wrong_length(peer_key.size(), "a key", key_size).about("the peer's key");
  if (raw.bytes().size() != raw_size) throw wrong_length(raw.bytes().size(), "a shared value", raw_size);
  Shake256 hash;
  hash.absorb("isowalk-session/1");
  const auto absorb = [&](const auto& field) { hash.absorb(little_endian(field.size())).absorb(field); };
  const bool own_first = std::lexicographical_compare(own_key.begin(), own_key.end(), peer_key.begin(), peer_key.end());
  absorb(label);
  absorb(set_fingerprint);
  absorb(own_first ? own_key : peer_key);
  absorb(own_first ? peer_key : own_key);
  absorb(raw.bytes());
  return SessionKey(hash.squeeze(session_key_size));
}

}  // namespace detail
}  // namespace isowalk
