#pragma once

#include <isowalk/core/random.hpp>
#include <isowalk/protocols/sidh/keys.hpp>
#include <isowalk/protocols/validation.hpp>

namespace isowalk {

/// An exchange between the roles `alice` and `bob`.
template <class E>
concept KeyExchange = requires(const E exchange, SystemRandom random, KeyPair<alice> a, KeyPair<bob> b) {
  { exchange.template keygen<alice>(random) } -> std::same_as<KeyPair<alice>>;
  { exchange.template keygen<bob>(random) } -> std::same_as<KeyPair<bob>>;
  { exchange.derive(a.secret, b.public_key) } -> std::same_as<Result<SharedSecret>>;
  { exchange.derive(b.secret, a.public_key, validation::none) } -> std::same_as<Result<SharedSecret>>;
  { exchange.parameters() } -> std::same_as<const ParameterSet&>;
  { exchange.security() } -> std::same_as<std::string>;
};

/// An exchange on which PQDH, the PAKEs and SIKE can be built, such as Sidh and Msidh.
template <class E>
concept BaseExchange =
    KeyExchange<E> && requires(const E exchange, SystemRandom random, KeyPair<alice> a, KeyPair<bob> b) {
      { exchange.public_key(a.secret, random) } -> std::same_as<PublicKey<alice>>;
      { exchange.public_key(b.secret, random) } -> std::same_as<PublicKey<bob>>;
      { exchange.derive(b.secret, a.public_key, validation::Level()) } -> std::same_as<Result<SharedSecret>>;
      { exchange.j_invariant(a.public_key) } -> std::same_as<Result<Bytes>>;
      { exchange.has_masks() } -> std::same_as<bool>;
      { exchange.waivers() } -> std::same_as<detail::Waivers>;
      { exchange.key_use() } -> std::same_as<const std::shared_ptr<const detail::KeyUse>&>;
      { exchange.secret_bits(alice) } -> std::same_as<std::size_t>;
    };

}  // namespace isowalk
