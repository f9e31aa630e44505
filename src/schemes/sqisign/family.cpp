#include "../registry.hpp"
#include "definition.hpp"

namespace isowalk::runtime::detail {
namespace {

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
    return sqisign_signer(set_, options);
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
