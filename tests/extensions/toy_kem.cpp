// The command, with one more scheme: hashed ElGamal modulo 2^61 - 1. It is no more than a test of the registry, and
// has neither security nor constant time.
#include <isowalk/hash/shake256.hpp>

#include "command_line.hpp"
#include "schemes/registry.hpp"

namespace isowalk::runtime::detail {
namespace {

constexpr std::uint64_t toy_prime = (std::uint64_t{1} << 61U) - 1;
constexpr std::array<std::uint8_t, 8> toy_generator{37};

std::uint64_t toy_value(ByteView bytes) { return Natural::from_bytes(bytes) % toy_prime; }

Bytes toy_power(ByteView base, ByteView exponent) {
  std::uint64_t result = 1;
  for (std::size_t bit = 8 * exponent.size(); bit-- > 0;) {
    result = Natural(result) * result % toy_prime;
    if (((exponent[bit / 8] >> (bit % 8)) & 1) != 0) result = Natural(result) * toy_value(base) % toy_prime;
  }
  return isowalk::detail::join<Bytes>(isowalk::detail::little_endian(result));
}

class ToyKem final : public Kem {
 public:
  [[nodiscard]] std::string_view backend() const override { return "generic"; }

  [[nodiscard]] WipedBytes random_secret(std::optional<Role> /*role*/, const Random& random) const override {
    WipedBytes exponent(8);
    random.fill(exponent);
    return exponent;
  }

  [[nodiscard]] Bytes public_key(const Secret& secret, const Random& /*random*/) const override {
    return toy_power(toy_generator, exponent_of(secret));
  }

  [[nodiscard]] std::optional<Refusal> refusal_of(const Bytes& key, std::optional<Role> /*role*/) const override {
    if (toy_value(key) != 0) return std::nullopt;
    return Refusal(Cause::zero_coordinate, "the key is zero");
  }

  Result<Encapsulated> encapsulate(const Bytes& key, validation::Level /*level*/, const Random& random) const override {
    if (const auto refusal = refusal_of(key, {})) return *refusal;
    const WipedBytes exponent = random_secret({}, random);
    return Encapsulated{toy_power(toy_generator, exponent), hashed(toy_power(key, exponent))};
  }

  Result<SessionKey> decapsulate(const Secret& secret, const Bytes& ciphertext,
                                 validation::Level /*level*/) const override {
    if (ciphertext.size() != 8) return isowalk::detail::wrong_length(ciphertext.size(), "a ciphertext", 8);
    return hashed(toy_power(ciphertext, exponent_of(secret)));
  }

 private:
  static ByteView exponent_of(const Secret& secret) {
    if (secret.bytes.size() != 8) throw isowalk::detail::wrong_length(secret.bytes.size(), "a secret key", 8);
    return secret.bytes;
  }
  static SessionKey hashed(const Bytes& element) { return SessionKey(Shake256().absorb(element).squeeze(16)); }
};

class ToyDefinition final : public Definition {
 public:
  ToyDefinition(const SchemeInfo& info, const SetChoice& set)
      : Definition(info, {.set_name = set.name, .prime = Natural(toy_prime), .public_key_size = 8}) {}

  [[nodiscard]] std::string status() const override { return "a toy, which anyone can break"; }
  [[nodiscard]] SharedImplementation start(const Options& /*options*/) const override {
    return std::make_shared<const ToyKem>();
  }
};

Family toy_family() {
  return {
      {{.name = "toy", .purpose = Purpose::encapsulation, .status = "a toy", .sets = {"toy-61", "toy-other"}},
       [](const SchemeInfo& info, const SetChoice& set) { return std::make_shared<const ToyDefinition>(info, set); }}};
}

}  // namespace
}  // namespace isowalk::runtime::detail

int main(int argc, char** argv) {
  isowalk::runtime::detail::add_family(isowalk::runtime::detail::toy_family());
  return isowalk::tool::run_command_line({argv, argv + argc});
}
