#include <isowalk/protocols/sqisign.hpp>

#include "../../policies/policies.hpp"
#include "../../policies/quads.hpp"
#include "definition.hpp"

namespace isowalk::runtime::detail {
namespace {

template <Field F>
class SqisignSigner final : public Signer {
 public:
  SqisignSigner(const isowalk::detail::FieldOf<F>& field, const SqisignSet& set, const Options& options)
      : scheme_(field, set, strategy_of(options), options.costs) {}

  [[nodiscard]] std::string_view backend() const override { return scheme_.backend_name(); }

  [[nodiscard]] WipedBytes random_secret(std::optional<Role> /*role*/, const Random& random) const override {
    return scheme_.keygen(random).secret.bytes();
  }

  /// A key that was made here, or that its file's checksum vouches for, need not be built again.
  [[nodiscard]] Bytes public_key(const Secret& secret, const Random& /*random*/) const override {
    if (secret.bytes.size() == scheme_.set().secret_key_size()) {
      Bytes key = isowalk::detail::public_key_in_sqisign_secret(scheme_.set(), secret.bytes);
      if (secret.record.knows(key)) return key;
    }
    return *scheme_.public_key(SqisignSecretKey(secret.bytes));
  }

  [[nodiscard]] Signature sign(const Secret& /*secret*/, const Message& /*message*/, const SignOptions& /*options*/,
                               const Random& /*random*/) const override {
    refuse_hashed_message();
  }
  [[nodiscard]] Signature sign_parts(const Secret& secret, MessageReader read, const SignOptions& options,
                                     const Random& random) const override {
    if (options.compress) throw UsageError("sqisign has no compressed signatures");
    return scheme_.sign(SqisignSecretKey(secret.bytes), read, random);
  }
  [[nodiscard]] bool rereads() const override { return true; }

  [[nodiscard]] std::optional<Refusal> refusal_of(const Bytes& key, std::optional<Role> /*role*/) const override {
    const auto prepared = scheme_.prepare(key);
    return prepared ? std::nullopt : std::optional(prepared.refusal());
  }

  Result<Accepted> verify(const Bytes& /*key*/, const Message& /*message*/, const Signature& /*signature*/,
                          const RoundOptions& /*options*/) const override {
    refuse_hashed_message();
  }

  Result<KeyVerifier> prepare(const Bytes& key) const override {
    const auto prepared = scheme_.prepare(key);
    if (!prepared) return prepared.refusal();
    return KeyVerifier([this, prepared = *prepared](const MessageReader& read, const Signature& signature,
                                                    const RoundOptions& /*options*/) {
      return scheme_.verify(prepared, read, signature.bytes);
    });
  }

 private:
  [[noreturn]] static void refuse_hashed_message() {
    throw UsageError("sqisign hashes the message itself, so it takes bytes or a stream, and not a Message");
  }

  BasicSqisign<F> scheme_;
};

template <Modulus M, BackendFor<M> B>
std::shared_ptr<const Signer> signer_over(const Fp2Field<M, B>& field, const SqisignSet& set, const Options& options) {
  return std::make_shared<const SqisignSigner<Fp2<M, B>>>(field, set, options);
}

/// One signer serves every set on the vector backends. On limbs a call for each addition would cost a fifth of the
/// time, so the fastest such backend keeps primes that are known at compile time.
template <SqisignParams P>
std::shared_ptr<const Signer> start_sqisign(const Options& options) {
  constexpr const SqisignSet& set = sqisign_set<P>;
  SharedMethod method = find_method(options.backend, set.prime());
  if (method->facts().name == backend::DefaultScalar::name())
    return signer_over(Fp2Field<SqisignPrime<P>, backend::DefaultScalar>(), set, options);
  return signer_over(field_of<SmallStorage>(std::move(method)), set, options);
}

template <SqisignParams... Sets>
constexpr std::array rows_of{SqisignRow{sqisign_set<Sets>, start_sqisign<Sets>}...};

}  // namespace

std::span<const SqisignRow> sqisign_rows() {
  return rows_of<params::Sqisign128, params::Sqisign192, params::Sqisign256>;
}

}  // namespace isowalk::runtime::detail
