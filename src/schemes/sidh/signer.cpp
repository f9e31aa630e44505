#include "over_engine.hpp"

namespace isowalk::runtime::detail {
namespace {

class UnruhSigner final : public OverEngine<Signer>, public Identifying {
 public:
  using OverEngine::OverEngine;

  [[nodiscard]] Signature sign(const Secret& secret, const Message& message, const SignOptions& options,
                               const Random& random) const override {
    return engine().sign(parts_of(secret)[0].scalar, message, options, random);
  }

  Result<Accepted> verify(const Bytes& key, const Message& message, const Signature& signature,
                          const RoundOptions& options) const override {
    return engine().verify(key, message, signature, options);
  }

  [[nodiscard]] Prover commit(const Secret& secret, const Random& random) const override {
    return engine().commit(parts_of(secret)[0].scalar, random);
  }

  Result<Accepted> verify_round(const Bytes& key, const Bytes& commitment, Challenge challenge,
                                const Bytes& response) const override {
    return engine().verify_round(key, commitment, challenge, response);
  }
};

}  // namespace

SharedImplementation start_signature(const SidhDefinition& definition, const Options& options) {
  (void)definition.proof_rounds();  // Refuses another set before the work of building its engine.
  return std::make_shared<const UnruhSigner>(definition, options);
}

}  // namespace isowalk::runtime::detail
