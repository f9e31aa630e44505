// POKE. One KEM serves every set and backend.
#include <isowalk/protocols/poke.hpp>

#include "../policies/policies.hpp"
#include "../policies/quads.hpp"
#include "over_transform.hpp"
#include "registry.hpp"

namespace isowalk::runtime::detail {
namespace {

constexpr std::array poke_sets{poke_set<params::Poke128>, poke_set<params::Poke192>, poke_set<params::Poke256>};

using AnyPoke = BasicPoke<EngineField<SmallStorage>::Element>;

class PokeKem final : public OverTransform<Kem, AnyPoke>, public Compression, public CompressedCiphertexts {
 public:
  PokeKem(const PokeSet& set, const Options& options)
      : kem_(field_of<SmallStorage>(find_method(options.backend, set.prime())), set, strategy_of(options),
             options.costs) {}

  [[nodiscard]] std::string_view backend() const override { return kem_.field().backend_name(); }

  [[nodiscard]] std::optional<Refusal> refusal_of(const Bytes& key, std::optional<Role> /*role*/) const override {
    return kem_.encryption().refusal_of(key);
  }
  Result<Bytes> compress(const Bytes& key, std::optional<Role> /*role*/) const override { return kem_.compress(key); }
  Result<Bytes> decompress(const Bytes& compressed, std::optional<Role> /*role*/) const override {
    return kem_.decompress(compressed);
  }
  Result<Encapsulated> encapsulate_compressed(const Bytes& key, const Random& random) const override {
    return kem_.encapsulate_compressed(key, random);
  }

 private:
  [[nodiscard]] const AnyPoke& kem() const override { return kem_; }

  AnyPoke kem_;
};

class PokeDefinition final : public Definition {
 public:
  PokeDefinition(const SchemeInfo& info, const PokeSet& set)
      : Definition(
            info, {.set_name = std::string(set.name), .prime = set.prime(), .public_key_size = set.sizes().public_key}),
        set_(set) {}

  [[nodiscard]] std::string status() const override { return std::string(poke_status); }
  [[nodiscard]] SharedImplementation start(const Options& options) const override {
    return std::make_shared<const PokeKem>(set_, options);
  }
  [[nodiscard]] Result<std::size_t> compressed_key_size(std::optional<Role> /*role*/) const override {
    return set_.compressed_key_size();
  }
  [[nodiscard]] std::optional<Bytes> public_key_in(ByteView secret) const override {
    return isowalk::detail::public_key_before(secret, facts().public_key_size,
                                              isowalk::detail::TaggedHashes::checksum_size);
  }

 private:
  const PokeSet& set_;
};

}  // namespace

Family poke_family() {
  SchemeInfo info{.name = "poke", .purpose = Purpose::encapsulation, .status = "no known break, but young"};
  for (const PokeSet& set : poke_sets) info.sets.emplace_back(set.name);
  return {{info, [](const SchemeInfo& scheme, const SetChoice& choice) {
             return std::make_shared<const PokeDefinition>(scheme,
                                                           *std::ranges::find(poke_sets, choice.name, &PokeSet::name));
           }}};
}

}  // namespace isowalk::runtime::detail
