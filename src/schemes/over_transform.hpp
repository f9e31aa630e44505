// A KEM on `FujisakiOkamoto`, whose secret key holds its public key and a checksum.
#pragma once

#include <isowalk/protocols/kem/fujisaki_okamoto.hpp>

#include "extras.hpp"

namespace isowalk::runtime::detail {

template <std::derived_from<Kem> Base, class Scheme>
class OverTransform : public Base, public Encryption {
 public:
  using Base::Base;

  [[nodiscard]] WipedBytes random_secret(std::optional<Role> /*role*/, const Random& random) const override {
    return kem().keygen(random).secret.bytes();
  }
  [[nodiscard]] Bytes public_key(const Secret& secret, const Random& /*random*/) const override {
    return *kem().public_key(KemSecretKey(secret.bytes));
  }

  Result<Encapsulated> encapsulate(const Bytes& key, validation::Level level, const Random& random) const override {
    return kem().encapsulate(key, random, level);
  }
  Result<SessionKey> decapsulate(const Secret& secret, const Bytes& ciphertext,
                                 validation::Level level) const override {
    return kem().decapsulate(checked(secret), ciphertext, level);
  }

  Result<Bytes> encrypt(const Bytes& key, ByteView message, validation::Level level,
                        const Random& random) const override {
    return kem().encryption().encrypt(key, message, random, level);
  }
  Result<WipedBytes> decrypt(const Secret& secret, const Bytes& ciphertext, validation::Level level) const override {
    return kem().decrypt(checked(secret), ciphertext, level);
  }

 protected:
  [[nodiscard]] virtual const Scheme& kem() const = 0;

 private:
  /// A fault in the party's own secret is thrown.
  [[nodiscard]] KemSecretKey checked(const Secret& secret) const {
    const KemSecretKey key(secret.bytes);
    (void)*kem().public_key(key);
    return key;
  }
};

}  // namespace isowalk::runtime::detail
