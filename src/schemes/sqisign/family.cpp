#include "../registry.hpp"
#include "definition.hpp"
#include "verifier.hpp"

namespace isowalk::runtime::detail {
namespace {

constexpr std::array sqisign_sets{sqisign_set<params::Sqisign128>, sqisign_set<params::Sqisign192>,
                                  sqisign_set<params::Sqisign256>};

class SqisignSigner final : public Signer {
 public:
  SqisignSigner(const SqisignSet& set, const Options& options) : verifier_(sqisign_verifier(set, options)) {}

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

  SqisignVerifier verifier_;
};

class SqisignDefinition final : public Definition {
 public:
  SqisignDefinition(const SchemeInfo& info, const SqisignSet& set)
      : Definition(info,
                   {.set_name = std::string(set.name), .prime = set.prime(), .public_key_size = set.public_key_size()}),
        set_(set),
        laboratory_(sqisign_laboratory(set)) {}

  [[nodiscard]] std::string status() const override { return std::string(sqisign_status); }
  [[nodiscard]] const Laboratory* laboratory() const override { return laboratory_.get(); }
  [[nodiscard]] std::size_t largest_signature_size() const override { return set_.signature_size(); }
  [[nodiscard]] std::optional<SignedMessage> example() const override { return sqisign_example(set_); }

  [[nodiscard]] SharedImplementation start(const Options& options) const override {
    return std::make_shared<const SqisignSigner>(set_, options);
  }

 private:
  SqisignSet set_;
  std::unique_ptr<const Laboratory> laboratory_;
};

}  // namespace

Family sqisign_family() {
  SchemeInfo info{.name = "sqisign", .purpose = Purpose::signature, .status = "unbroken; verified only, not signed"};
  for (const SqisignSet& set : sqisign_sets) info.sets.emplace_back(set.name);
  return {{info, [](const SchemeInfo& scheme, const SetChoice& choice) {
             return std::make_shared<const SqisignDefinition>(
                 scheme, *std::ranges::find(sqisign_sets, choice.name, &SqisignSet::name));
           }}};
}

}  // namespace isowalk::runtime::detail
