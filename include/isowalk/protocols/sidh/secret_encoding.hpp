// Secret keys as bytes: little-endian, and padded so that both roles have one size.
#pragma once

#include <isowalk/protocols/sidh/concepts.hpp>
#include <isowalk/protocols/sidh/detail/secret_space.hpp>

namespace isowalk {

/// The bytes that `encode_secret` gives, for either role.
template <BaseExchange E>
std::size_t secret_size(const E& exchange) {
  return (std::max(exchange.secret_bits(alice), exchange.secret_bits(bob)) + 7) / 8;
}

namespace detail {

/// Throws a Refusal if the secret is for another scheme or set.
template <BaseExchange E, Role R>
void require_secret_of(const E& exchange, const SecretKey<R>& secret) {
  if (const auto refusal = secret.record.check_use(*exchange.key_use())) throw Refusal(*refusal);
  if (secret.scalar.bits() != exchange.secret_bits(R))
    throw Refusal(Cause::bad_secret, "the secret is for another set");
}

}  // namespace detail

/// The bytes hold the value alone. Each decoding is a new secret, which is free to serve any one peer key.
template <BaseExchange E, Role R>
ct::WipedVector<std::uint8_t> encode_secret(const E& exchange, const SecretKey<R>& secret) {
  detail::require_secret_of(exchange, secret);
  auto bytes = secret.scalar.bytes();
  bytes.resize(secret_size(exchange));
  return bytes;
}

/// An M-SIDH secret of the right width that is not below the degree is refused when it is used.
template <Role R, BaseExchange E>
Result<SecretKey<R>> decode_secret(const E& exchange, std::span<const std::uint8_t> bytes) {
  const std::size_t size = secret_size(exchange);
  if (bytes.size() != size) return detail::wrong_length(bytes.size(), "a secret", size);
  const auto scalar = detail::decode_scalar(bytes, exchange.secret_bits(R));
  if (!scalar) return scalar.refusal();
  return SecretKey<R>{*scalar, detail::SecretRecord(exchange.key_use())};
}

}  // namespace isowalk
