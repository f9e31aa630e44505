#pragma once

#include <isowalk/protocols/secret_bytes.hpp>

namespace isowalk {

/// An exponent for each prime, in ascending order of the primes. It wipes itself.
struct CsidhSecretKey {
  ct::WipedVector<std::int8_t> exponents;
};

/// The coefficient A, little-endian. Any bytes will do: `derive` checks them.
struct CsidhPublicKey {
  Bytes bytes;

  friend bool operator==(const CsidhPublicKey&, const CsidhPublicKey&) = default;
};

/// A key pair of CSIDH, which lasts for any number of exchanges.
struct CsidhKeyPair {
  CsidhSecretKey secret;
  CsidhPublicKey public_key;
};

}  // namespace isowalk
