// Compressed public keys, in the library and on the command line.
#include <isowalk/protocols/sidh/key_compression.hpp>

#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

void check_round_trips(const std::string& name) {
  const auto exchange = exchange_for(name);
  const json cases = read_vector("exchange/" + name + ".json").at("cases");
  REQUIRE(!cases.empty());
  for (const json& c : cases) {
    for (const Role role : {alice, bob}) {
      CAPTURE(name, role);
      const Bytes key = bytes_of(c[std::string(isowalk::name(role))]["public_key"]);
      const Bytes compressed = *exchange.compress(key, role);
      CHECK(compressed.size() == compressed_key_size(exchange.suite().set(), role));
      CHECK(*exchange.decompress(compressed, role) == key);
    }
  }
}

TEST_CASE("The oracle's keys decompress to their own bytes") {
  check_round_trips(GENERATE("msidh-l4", "msidh-l8", "msidh-l16", "prime-powers", "twice-odd", "sidh-p434", "sidh-p503",
                             "sidh-p610", "sidh-p751", "msidh-p992", "msidh-32", "msidh-p2017"));
}
TEST_CASE("The oracle's keys of 5911 bits decompress to their own bytes", "[slow]") { check_round_trips("msidh-l128"); }

TEST_CASE("Random keys decompress to their own bytes") {
  const auto exchange = exchange_for(GENERATE("sidh-toy", "msidh-l4", "prime-powers"));
  const auto random = seeded("keys");
  for (int trial = 0; trial < 100; ++trial) {
    const Role role = trial % 2 == 0 ? alice : bob;
    const Bytes key = exchange.keygen(role, random).public_key;
    CHECK(*exchange.decompress(*exchange.compress(key, role), role) == key);
  }
}

TEST_CASE("A compressed key is at most 0.61 of the original on every built-in set") {
  for (const ParameterSet& set : runtime::built_in_sets()) {
    for (const Role role : {alice, bob}) {
      CAPTURE(set.name, role);
      CHECK(100 * compressed_key_size(set, role) <= 61 * set.public_key_size());
    }
  }
  for (const Role role : {alice, bob}) CHECK(compressed_key_size(test_set("msidh-128"), role) < 2700);
}

TEST_CASE("No invalid key is compressed") {
  const std::string name = GENERATE("msidh-l8", "sidh-p434");
  const auto exchange = exchange_for(name);
  const json cases = read_vector("invalid/" + name + ".json").at("cases");
  for (const json& c : cases) {
    CAPTURE(name, c.at("why"));
    CHECK(!exchange.compress(bytes_of(c.at("public_key")), other(role_of(c.at("receiver")))));
  }
}

TEST_CASE("A changed compressed key is refused, or is another valid key") {
  const auto exchange = exchange_for(GENERATE("msidh-l4", "sidh-toy"));
  const Role role = GENERATE(alice, bob);
  const Bytes key = exchange.keygen(role, seeded("changes")).public_key;
  const Bytes compressed = *exchange.compress(key, role);
  std::set<bool> verdicts;
  for (std::size_t bit = 0; bit < 8 * compressed.size(); ++bit) {
    Bytes changed = compressed;
    changed[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
    const auto result = exchange.decompress(changed, role);
    verdicts.insert(static_cast<bool>(result));
    if (!result) continue;
    CHECK(static_cast<bool>(exchange.derive(exchange.random_secret(other(role)), *result)));
    CHECK(*exchange.compress(*result, role) == changed);
  }
  CHECK(verdicts.size() == 2);
  check_refused([&] { return *exchange.decompress(key, role); }, "a compressed key from");
}

TEST_CASE("Stored compressed keys still open") {
  const json stored = read_vector("keys/compressed.json");
  REQUIRE(stored.size() >= 4);
  for (const auto& [name, keys] : stored.items()) {
    const json c = read_vector("exchange/" + name + ".json").at("cases").at(0);
    for (const auto& [role, compressed] : keys.items()) {
      CHECK(*exchange_for(name).decompress(bytes_of(compressed), role_of(role)) == bytes_of(c[role]["public_key"]));
    }
  }
}

TEST_CASE("compress and decompress take hex or key files") {
  const Sandbox sandbox;
  const std::string options = GENERATE(" --params sidh-p434 --role bob", " --params sidh-p434 --scheme pqdh");
  const json key = sandbox.run("keygen --json --out k" + options).json().at("public_key");
  const json compressed = sandbox.run("compress --json --public-key @k.pub").json().at("public_key");
  CHECK(text_of(compressed).size() < text_of(key).size() * 6 / 10);
  CHECK(sandbox.run("compress --json --public-key " + text_of(key) + options).json()["public_key"] == compressed);
  CHECK(sandbox.run("decompress --json --public-key " + text_of(compressed) + options).json()["public_key"] == key);
  check_fails(sandbox.run("decompress --public-key " + text_of(key) + options), 1, "but a compressed key has");
  check_fails(sandbox.run("decompress --public-key @k.pub" + options), 2, "takes hex");
  check_fails(sandbox.run("compress --public-key " + std::string(text_of(key).size(), '0') + options), 1,
              "a coordinate is zero");
  check_fails(sandbox.run("compress --params sidh-p434 --public-key 00"), 2, "--role is required");
}

}  // namespace
}  // namespace isowalk::test
