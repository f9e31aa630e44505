// Any scheme over any set, chosen at run time.
#pragma once

#include <functional>
#include <memory>

#include <isowalk/core/random.hpp>
#include <isowalk/mp/scalar.hpp>
#include <isowalk/protocols/message.hpp>
#include <isowalk/protocols/password.hpp>
#include <isowalk/protocols/signature_values.hpp>
#include <isowalk/runtime/policies.hpp>
#include <isowalk/runtime/suite.hpp>

namespace isowalk::runtime {
namespace detail {
class Implementation;

using MessageReader = isowalk::detail::AnyMessageReader;
/// Verifies under one key.
using KeyVerifier = std::function<Result<Accepted>(const MessageReader&, const Signature&, const RoundOptions&)>;
}  // namespace detail

/// A source of random bytes, by default the operating system's.
struct Random {
  std::function<void(std::span<std::uint8_t>)> fill = SystemRandom::fill;
};

/// What `derive` takes beside the two keys.
struct DeriveOptions {
  validation::Level level = validation::Level::full;  ///< For a scheme that has levels.
  std::optional<Password> password = {};              ///< The PAKEs need one.
  std::optional<mp::UnsignedWord> counter = {};       ///< For those that precompute. Both parties give the same.
  std::optional<Bytes> own_key = {};                  ///< The key that was sent. It must be the secret's.
};

/// What a PAKE has done before the peer's key arrives. It is as secret as the password, and wipes itself.
struct Precomputation {
  Scalar password_secret;
  SharedSecret own_j;
  Bytes own_key;
  isowalk::detail::SecretRecord record;  ///< The party's secret's, so that both serve the same one peer key.
};

/// What a KEM's sender has: the ciphertext to send, and the key to keep.
using Encapsulated = KemEncapsulation;

/// The prover's memory of one round of identification. Both responses would give away the secret, so it cannot be
/// copied, and `respond` throws std::logic_error the second time.
class Prover {
 public:
  Prover(Bytes commitment, std::function<Bytes(Challenge)> respond)
      : commitment_(std::move(commitment)), respond_(std::move(respond)) {}
  Prover(Prover&&) = default;
  Prover& operator=(Prover&&) = default;
  ~Prover() = default;

  [[nodiscard]] const Bytes& commitment() const { return commitment_; }
  [[nodiscard]] Bytes respond(Challenge challenge) { return respond_(challenge); }

 private:
  Bytes commitment_;
  std::function<Bytes(Challenge)> respond_;
};

/// A signer's public key, with the work done that every signature under it would repeat. It keeps its scheme alive, is
/// cheap to copy, and is safe to share among threads.
class PreparedKey {
 public:
  /// The result is a refusal unless the signature is valid.
  Result<Accepted> verify(std::span<const std::uint8_t> message, const Signature& signature,
                          const RoundOptions& options = {}) const;
  /// For a message of any size. Throws std::ios_base::failure if the stream fails before its end. A signature that is
  /// refused for any message may leave the stream unread.
  Result<Accepted> verify(std::istream& message, const Signature& signature, const RoundOptions& options = {}) const;

 private:
  friend class Exchange;
  struct State;
  PreparedKey() = default;
  isowalk::detail::Shared<const State> state_;
};

/// Most schemes are BROKEN, and all are for research only: `security()` says what is known against this one.
///
/// Immutable once built, cheap to copy, and safe to share among threads. What comes from the other party is checked,
/// and a fault in it is the result's refusal. A bad secret, mask or password throws a Refusal, and a call that the
/// scheme does not have throws a UsageError.
class Exchange {
 public:
  /// A set that is not built in is checked in full first.
  explicit Exchange(const Suite& suite, const Options& options = {});
  /// The set's own scheme.
  explicit Exchange(const std::string& params, const Options& options = {});

  [[nodiscard]] const Suite& suite() const { return suite_; }
  /// What is known against it, in one line.
  [[nodiscard]] std::string security() const { return suite_.security(); }
  /// The one that runs for this prime on this CPU.
  [[nodiscard]] std::string backend() const;
  [[nodiscard]] std::size_t threads() const;

  /// Does now the work that the first validations would do.
  void prepare_validation() const;

  // Keys. A role is for the schemes that take one.

  /// A new secret, with its public key.
  [[nodiscard]] Keys keygen(std::optional<Role> role = {}, const Random& random = {}) const;
  /// The first half of `keygen`.
  [[nodiscard]] Secret random_secret(std::optional<Role> role = {}, const Random& random = {}) const;
  /// With fresh masks, if the scheme has them.
  [[nodiscard]] Bytes public_key(const Secret& secret, const Random& random = {}) const;
  /// For reproducing vectors: a mask for each of the key's roles.
  [[nodiscard]] Bytes public_key_vartime(const Secret& secret, std::span<const Natural> masks) const;

  /// Throws a Refusal unless the key is the secret's. For a key that was not made from it here, that takes a `keygen`.
  void require_own_key(const Secret& secret, const Bytes& key) const;

  /// Why `full` validation refuses a key of this role. Empty if it passes.
  [[nodiscard]] std::optional<Refusal> refusal_of(const Bytes& key, std::optional<Role> role = {}) const;
  /// The encoded j-invariant of each of the key's curves.
  Result<Bytes> j_invariant(const Bytes& key) const;
  // Their time depends on the key, which is public.
  Result<Bytes> compress(const Bytes& key, std::optional<Role> role = {}) const;
  Result<Bytes> decompress(const Bytes& compressed, std::optional<Role> role = {}) const;

  // Key exchange.

  /// The raw value. Where a secret serves one exchange, the first peer key that passes validation binds it, and any
  /// other is then refused as `secret_reused`.
  Result<SharedSecret> derive(const Secret& secret, const Bytes& peer_key, const DeriveOptions& options = {}) const;
  /// The two halves of `derive`, for a PAKE that precomputes.
  [[nodiscard]] Precomputation precompute(const Secret& secret, const DeriveOptions& options) const;
  Result<SharedSecret> finish(const Precomputation& state, const Bytes& peer_key,
                              validation::Level level = validation::full) const;
  /// The key to use in place of the raw value. Throws a Refusal if an argument has the wrong length.
  [[nodiscard]] SessionKey session_key(const Bytes& own_key, const Bytes& peer_key, const SharedSecret& raw) const;

  // Key encapsulation, and the encryption inside it.

  /// A fresh key with its ciphertext, or why the public key is refused. That may be compressed.
  Result<Encapsulated> encapsulate(const Bytes& key, validation::Level level = validation::full,
                                   const Random& random = {}) const;
  /// The same with a smaller ciphertext, which `decapsulate` takes too. Both parties take longer.
  Result<Encapsulated> encapsulate_compressed(const Bytes& key, const Random& random = {}) const;
  /// A damaged ciphertext of the right length gives an unrelated key, and no refusal.
  Result<SessionKey> decapsulate(const Secret& secret, const Bytes& ciphertext,
                                 validation::Level level = validation::full) const;
  Result<Bytes> encrypt(const Bytes& key, std::span<const std::uint8_t> message,
                        validation::Level level = validation::full, const Random& random = {}) const;
  Result<ct::WipedVector<std::uint8_t>> decrypt(const Secret& secret, const Bytes& ciphertext,
                                                validation::Level level = validation::full) const;

  // Signatures, and the identification that they come from.

  /// Throws a Refusal for a damaged secret.
  [[nodiscard]] Signature sign(const Secret& secret, std::span<const std::uint8_t> message,
                               const SignOptions& options = {}, const Random& random = {}) const;
  /// For the rest of a stream of any size. Where a scheme reads it twice, one that cannot seek is kept in a temporary
  /// file. Throws std::ios_base::failure if the stream fails before its end.
  [[nodiscard]] Signature sign(const Secret& secret, std::istream& message, const SignOptions& options = {},
                               const Random& random = {}) const;
  /// For a message that is hashed already. Throws a UsageError for a scheme that hashes it in its own way.
  [[nodiscard]] Signature sign(const Secret& secret, const Message& message, const SignOptions& options = {},
                               const Random& random = {}) const;
  /// The result is a refusal unless the signature is valid.
  Result<Accepted> verify(const Bytes& key, std::span<const std::uint8_t> message, const Signature& signature,
                          const RoundOptions& options = {}) const;
  /// The same for a message that is hashed already. Throws a UsageError for a scheme that hashes it in its own way.
  Result<Accepted> verify(const Bytes& key, const Message& message, const Signature& signature,
                          const RoundOptions& options = {}) const;
  /// For many signatures under one key, and for streams.
  Result<PreparedKey> prepare(const Bytes& key) const;
  /// Starts one round of identification.
  [[nodiscard]] Prover commit(const Secret& secret, const Random& random = {}) const;
  Result<Accepted> verify_round(const Bytes& key, const Bytes& commitment, Challenge challenge,
                                const Bytes& response) const;

 private:
  /// Throws a Refusal unless the secret is this suite's and is undamaged.
  void require_own(const Secret& secret) const;
  void require_own(const Secret& secret, const DeriveOptions& options) const;

  Suite suite_;
  isowalk::detail::Shared<const detail::Implementation> implementation_;
};

}  // namespace isowalk::runtime
