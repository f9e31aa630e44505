// What a family of schemes gives the run-time library. For each scheme over each set that is a `Definition`, which
// knows sizes, encodings and status, and starts a `KeyAgreement`, a `Kem` or a `Signer`, which computes on bytes.
#pragma once

#include <isowalk/mp/scalar_text.hpp>
#include <isowalk/runtime/exchange.hpp>

namespace isowalk::runtime::detail {

using isowalk::detail::ByteView;
using isowalk::detail::Spelling;
using isowalk::detail::WipedBytes;

/// The functions are those of `Exchange`, which has checked that each secret was made for this scheme and set. It is
/// immutable, and several threads may call it at once.
class Implementation {
 public:
  Implementation() = default;
  Implementation(const Implementation&) = delete;
  Implementation& operator=(const Implementation&) = delete;
  virtual ~Implementation() = default;

  [[nodiscard]] virtual std::string_view backend() const = 0;
  [[nodiscard]] virtual std::size_t threads() const { return 1; }
  virtual void prepare_validation() const {}

  [[nodiscard]] virtual WipedBytes random_secret(std::optional<Role> role, const Random& random) const = 0;
  /// Throws a Refusal if the secret's bytes are none of the scheme's, as does each function that takes a secret.
  [[nodiscard]] virtual Bytes public_key(const Secret& secret, const Random& random) const = 0;
  /// For a key of the right length.
  [[nodiscard]] virtual bool is_key_of(const Secret& secret, const Bytes& key) const {
    return public_key(secret, {}) == key;
  }
  [[nodiscard]] virtual std::optional<Refusal> refusal_of(const Bytes& key, std::optional<Role> role) const = 0;
};

class KeyAgreement : public Implementation {
 public:
  /// Where a secret serves one exchange, this goes through its record's `serve`.
  virtual Result<SharedSecret> derive(const Secret& secret, const Bytes& peer_key,
                                      const DeriveOptions& options) const = 0;
  [[nodiscard]] virtual SessionKey session_key(const Bytes& own_key, const Bytes& peer_key,
                                               const SharedSecret& raw) const = 0;
};

class Kem : public Implementation {
 public:
  virtual Result<Encapsulated> encapsulate(const Bytes& key, validation::Level level, const Random& random) const = 0;
  virtual Result<SessionKey> decapsulate(const Secret& secret, const Bytes& ciphertext,
                                         validation::Level level) const = 0;
};

class Signer : public Implementation {
 public:
  [[nodiscard]] virtual Signature sign(const Secret& secret, const Message& message, const SignOptions& options,
                                       const Random& random) const = 0;
  virtual Result<Accepted> verify(const Bytes& key, const Message& message, const Signature& signature,
                                  const RoundOptions& options) const = 0;

  // The defaults below suit a scheme that signs a `Message`, and prepares nothing.

  [[nodiscard]] virtual Signature sign_parts(const Secret& secret, MessageReader read, const SignOptions& options,
                                             const Random& random) const {
    return sign(secret, isowalk::detail::hashed(read), options, random);
  }
  /// Whether `sign_parts` calls its reader more than once.
  [[nodiscard]] virtual bool rereads() const { return false; }

  /// The result may refer to this signer.
  virtual Result<KeyVerifier> prepare(const Bytes& key) const {
    return KeyVerifier([this, key](const MessageReader& read, const Signature& signature, const RoundOptions& options) {
      return verify(key, isowalk::detail::hashed(read), signature, options);
    });
  }
};

using SharedImplementation = std::shared_ptr<const Implementation>;

class Laboratory;

/// A scheme over one set. Making one takes no arithmetic. The defaults suit a scheme whose secret is a string of bytes.
class Definition {
 public:
  struct Facts {
    std::string set_name;
    Natural prime;
    std::size_t public_key_size;
    Coordinates start_curve = {};  ///< Its coefficient A.
    SecretSpelling spelling = SecretSpelling::bytes;
    std::size_t masks_per_secret = 0;
    std::string exchange_name = {};
    std::string curves = {};               ///< Suites that name the same take each other's public keys.
    std::optional<ParameterSet> set = {};  ///< Where the set is of the kind that files hold. Any other is built in.
  };

  Definition(const SchemeInfo& scheme, Facts facts);
  Definition(const Definition&) = delete;
  Definition& operator=(const Definition&) = delete;
  virtual ~Definition() = default;

  [[nodiscard]] const SchemeInfo& scheme() const { return scheme_; }
  [[nodiscard]] const Facts& facts() const { return facts_; }
  [[nodiscard]] const std::shared_ptr<const isowalk::detail::KeyUse>& key_use() const { return key_use_; }

  [[nodiscard]] virtual std::string status() const = 0;
  /// Of the class that the scheme's purpose names. It may refer to this definition.
  [[nodiscard]] virtual SharedImplementation start(const Options& options) const = 0;
  /// Null for a scheme that follows no plans.
  [[nodiscard]] virtual const Laboratory* laboratory() const { return nullptr; }

  // A size is 0 where the scheme has no such thing.
  [[nodiscard]] virtual Result<std::size_t> compressed_key_size(std::optional<Role> /*role*/) const { return 0; }
  [[nodiscard]] virtual std::size_t largest_signature_size() const { return 0; }
  [[nodiscard]] virtual std::size_t proof_rounds() const { return 0; }

  // A secret as text, in constant time. It has a part for each of the scheme's roles, or else one.

  /// Parts the text that has commas between them.
  [[nodiscard]] virtual std::vector<SecretText> split_secret(std::string_view text) const { return {SecretText(text)}; }
  /// Throws a Refusal, or std::invalid_argument with words that can follow the secret's name.
  [[nodiscard]] virtual WipedBytes parse_secret(std::optional<Role> /*role*/, std::span<const SecretText> parts) const {
    return isowalk::detail::parse_bytes(parts[0]);
  }
  [[nodiscard]] virtual std::vector<SecretText> spell_secret(const Secret& secret, Spelling /*spelling*/) const {
    return {ct::hex_text(secret.bytes)};
  }
  /// Where a secret holds its public key, so that a key file need not.
  [[nodiscard]] virtual std::optional<Bytes> public_key_in(ByteView /*secret*/) const { return std::nullopt; }

 private:
  const SchemeInfo& scheme_;
  Facts facts_;
  std::shared_ptr<const isowalk::detail::KeyUse> key_use_;
};

using SharedDefinition = std::shared_ptr<const Definition>;

}  // namespace isowalk::runtime::detail
