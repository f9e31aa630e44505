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
      : verifier_(field, set, strategy_of(options), options.costs) {}

  [[nodiscard]] std::string_view backend() const override { return verifier_.backend_name(); }

  [[nodiscard]] WipedBytes random_secret(std::optional<Role> /*role*/, const Random& /*random*/) const override {
    refuse_signing();
  }
  [[nodiscard]] Bytes public_key(const Secret& /*secret*/, const Random& /*random*/) const override {
    refuse_signing();
  }
  [[nodiscard]] Signature sign(const Secret& /*secret*/, const Message& /*message*/, const SignOptions& /*options*/,
                               const Random& /*random*/) const override {
    refuse_signing();
  }

  [[nodiscard]] std::optional<Refusal> refusal_of(const Bytes& key, std::optional<Role> /*role*/) const override {
    const auto prepared = verifier_.prepare(key);
    return prepared ? std::nullopt : std::optional(prepared.refusal());
  }

  Result<Accepted> verify(const Bytes& /*key*/, const Message& /*message*/, const Signature& /*signature*/,
                          const RoundOptions& /*options*/) const override {
    throw UsageError("sqisign hashes the message itself, so it takes bytes or a stream, and not a Message");
  }

  Result<KeyVerifier> prepare(const Bytes& key) const override {
    const auto prepared = verifier_.prepare(key);
    if (!prepared) return prepared.refusal();
    return KeyVerifier([this, prepared = *prepared](const MessageReader& read, const Signature& signature,
                                                    const RoundOptions& /*options*/) -> Result<Accepted> {
      const auto begun = verifier_.begin(prepared, signature.bytes);
      if (!begun) return begun.refusal();
      SqisignVerification verification = *begun;
      read([&](ByteView part) { verification.append(part); });
      return verification.verdict();
    });
  }

 private:
  [[noreturn]] static void refuse_signing() {
    throw UsageError("isowalk only verifies SQIsign's signatures, and makes neither keys nor signatures");
  }

  BasicSqisign<F> verifier_;
};

template <Modulus M, BackendFor<M> B>
std::shared_ptr<const Signer> signer_over(const Fp2Field<M, B>& field, const SqisignSet& set, const Options& options) {
  return std::make_shared<const SqisignSigner<Fp2<M, B>>>(field, set, options);
}

template <SqisignParams P>
std::shared_ptr<const Signer> scalar_signer(const Options& options) {
  return signer_over(Fp2Field<SqisignPrime<P>, backend::DefaultScalar>(), sqisign_set<P>, options);
}

}  // namespace

/// One verifier serves every set on the vector backends. On limbs a call for each addition would cost a fifth of the
/// time, so the fastest such backend keeps primes that are known at compile time.
std::shared_ptr<const Signer> sqisign_signer(const SqisignSet& set, const Options& options) {
  if (choose_backend(options.backend, backends()) != backend::DefaultScalar::name())
    return signer_over(field_of<SmallStorage>(find_method(options.backend, set.prime())), set, options);
  if (set.name == params::Sqisign128::name) return scalar_signer<params::Sqisign128>(options);
  if (set.name == params::Sqisign192::name) return scalar_signer<params::Sqisign192>(options);
  return scalar_signer<params::Sqisign256>(options);
}

}  // namespace isowalk::runtime::detail
