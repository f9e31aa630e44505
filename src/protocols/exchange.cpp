#include "schemes.hpp"

namespace isowalk::runtime {
namespace {

void require_fitting(const SchemeInfo& scheme, const DeriveOptions& options) {
  if (options.password.has_value() != scheme.takes_password)
    throw UsageError(scheme.name + (scheme.takes_password ? " needs a password" : " takes no password"));
  if (options.counter && !scheme.precomputes) throw UsageError(scheme.name + " takes no counter");
}

}  // namespace

Exchange::Exchange(const Suite& suite, const Options& options) : protocol_(detail::make_protocol(suite, options)) {}
Exchange::Exchange(const std::string& params, const Options& options) : Exchange(Suite(params), options) {}

const Suite& Exchange::suite() const { return protocol_->suite(); }
std::string Exchange::security() const { return protocol_->security(); }
std::string Exchange::backend() const { return std::string(protocol_->backend()); }
std::size_t Exchange::threads() const { return protocol_->threads(); }
void Exchange::prepare_validation() const { protocol_->prepare_validation(); }

Keys Exchange::keygen(std::optional<Role> role, const Random& random) const {
  Secret secret = random_secret(role, random);
  Bytes key = public_key(secret, random);
  return {std::move(secret), std::move(key)};
}

Secret Exchange::random_secret(std::optional<Role> role, const Random& random) const {
  (void)suite().roles(role);
  return protocol_->random_secret(role, random);
}

Bytes Exchange::public_key(const Secret& secret, const Random& random) const {
  Bytes key = taking(secret).public_key(secret, random);
  secret.record.remember(key);
  return key;
}

Bytes Exchange::public_key_vartime(const Secret& secret, std::span<const Natural> masks) const {
  if (!suite().has_masks()) throw UsageError("a mask is for M-SIDH and its variants, and the scheme here has none");
  Bytes key = taking(secret).public_key_vartime(secret, masks);
  secret.record.remember(key);
  return key;
}

void Exchange::require_own_key(const Secret& secret, const Bytes& key) const {
  if (const auto refusal = secret.record.check_use(*suite().key_use())) throw Refusal(*refusal);
  if (const auto refusal = suite().check_key_size(key)) throw refusal->about("this party's own public key is refused");
  const auto refusal = secret.record.check_own_key(key, [&] {
    const Bytes again = protocol_->public_key(secret, {});
    if (again == key || !suite().has_set()) return again == key;
    const auto j = j_invariant(key);  // Masks change a key's points, and not its curve.
    return j && *j == *j_invariant(again);
  });
  if (refusal) throw Refusal(*refusal);
}

const detail::Protocol& Exchange::taking(const Secret& secret) const {
  if (const auto refusal = secret.record.check_use(*suite().key_use())) throw Refusal(*refusal);
  if (secret.stored_key) require_own_key(secret, *secret.stored_key);
  return *protocol_;
}

const detail::Protocol& Exchange::taking(const Secret& secret, const DeriveOptions& options) const {
  require_fitting(suite().scheme(), options);
  const detail::Protocol& protocol = taking(secret);
  if (options.own_key) require_own_key(secret, *options.own_key);
  return protocol;
}

std::optional<Refusal> Exchange::refusal_of(const Bytes& key, std::optional<Role> role) const {
  return protocol_->refusal_of(key, role);
}

Result<Bytes> Exchange::j_invariant(const Bytes& key) const { return protocol_->j_invariant(key); }

Result<Bytes> Exchange::compress(const Bytes& key, std::optional<Role> role) const {
  return protocol_->compress(key, role);
}

Result<Bytes> Exchange::decompress(const Bytes& compressed, std::optional<Role> role) const {
  return protocol_->decompress(compressed, role);
}

Result<SharedSecret> Exchange::derive(const Secret& secret, const Bytes& peer_key, const DeriveOptions& options) const {
  auto raw = taking(secret, options).derive(secret, peer_key, options);
  const auto is_own_fault = [](Cause cause) { return cause == Cause::bad_secret || cause == Cause::bad_password; };
  if (!raw && is_own_fault(raw.refusal().cause())) throw Refusal(raw.refusal());
  return raw;
}

Precomputation Exchange::precompute(const Secret& secret, const DeriveOptions& options) const {
  return taking(secret, options).precompute(secret, options);
}

Result<SharedSecret> Exchange::finish(const Precomputation& state, const Bytes& peer_key,
                                      validation::Level level) const {
  return protocol_->finish(state, peer_key, level);
}

SessionKey Exchange::session_key(const Bytes& own_key, const Bytes& peer_key, const SharedSecret& raw) const {
  return protocol_->session_key(own_key, peer_key, raw);
}

Result<Encapsulated> Exchange::encapsulate(const Bytes& key, validation::Level level, const Random& random) const {
  return protocol_->encapsulate(key, level, random);
}

Result<SessionKey> Exchange::decapsulate(const Secret& secret, const Bytes& ciphertext, validation::Level level) const {
  return taking(secret).decapsulate(secret, ciphertext, level);
}

Result<Bytes> Exchange::encrypt(const Bytes& key, std::span<const std::uint8_t> message, validation::Level level,
                                const Random& random) const {
  return protocol_->encrypt(key, message, level, random);
}

Result<ct::WipedVector<std::uint8_t>> Exchange::decrypt(const Secret& secret, const Bytes& ciphertext,
                                                        validation::Level level) const {
  return taking(secret).decrypt(secret, ciphertext, level);
}

Signature Exchange::sign(const Secret& secret, const Message& message, const SignOptions& options,
                         const Random& random) const {
  return taking(secret).sign(secret, message, options, random);
}

Result<Accepted> Exchange::verify(const Bytes& key, const Message& message, const Signature& signature,
                                  const RoundOptions& options) const {
  return protocol_->verify(key, message, signature, options);
}

Prover Exchange::commit(const Secret& secret, const Random& random) const {
  return taking(secret).commit(secret, random);
}

Result<Accepted> Exchange::verify_round(const Bytes& key, const Bytes& commitment, Challenge challenge,
                                        const Bytes& response) const {
  return protocol_->verify_round(key, commitment, challenge, response);
}

}  // namespace isowalk::runtime
