#pragma once

#include <vector>

#include <isowalk/mp/scalar.hpp>
#include <isowalk/params/parameter_set.hpp>
#include <isowalk/protocols/detail/secret_record.hpp>

namespace isowalk {

/// The kernel is P + [scalar]Q, except that a scheme with a secret degree packs its digits here. It wipes itself.
/// It and its copies serve one peer key, in the scheme and over the set that made it.
template <Role R>
struct SecretKey {
  Scalar scalar;
  detail::SecretRecord record = {};
};

namespace detail {

/// The secret, for a scheme that keeps its own binding or needs none.
template <Role R>
SecretKey<R> unbound(const SecretKey<R>& secret) {
  return {secret.scalar, secret.record.unbound()};
}

}  // namespace detail

/// x(P), x(Q), x(P - Q), as made by the party R. Any bytes will do: `derive` checks them.
template <Role R>
struct PublicKey {
  Bytes bytes;

  friend bool operator==(const PublicKey&, const PublicKey&) = default;
};

/// What `keygen` gives the party R.
template <Role R>
struct KeyPair {
  SecretKey<R> secret;
  PublicKey<R> public_key;
};

/// What R scales its public key by, modulo the other party's degree: in M-SIDH a square root of 1, and else a unit. It
/// wipes itself.
template <Role R>
struct Mask {
  Scalar scalar;
  Scalar second = {};  ///< In terSIDH and binSIDH, for P - Q.
};

}  // namespace isowalk
