// A scheme that the command has never heard of, from extensions/toy_kem.cpp.
#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

Outcome run_with_toy(const Sandbox& sandbox, const std::string& arguments) {
  return sandbox.shell("'" ISOWALK_BINARY_DIR "/tests/isowalk_with_toy_kem' " + arguments);
}

TEST_CASE("A new KEM runs through the command, on key files and on bytes") {
  const Sandbox sandbox;
  const auto toy = [&](const std::string& arguments) { return run_with_toy(sandbox, arguments); };
  check_mentions(toy("kem keygen --params toy-61 --out own").err, "anyone can break");
  const json sent = toy("kem encapsulate --json --public-key @own.pub").json();
  const std::string ciphertext = " --ciphertext " + text_of(sent.at("ciphertext"));
  CHECK(toy("kem decapsulate --json --key own.key" + ciphertext).json() == json{{"shared", sent.at("shared")}});

  const json stored = json::parse(sandbox.read("own.key"));
  CHECK(stored["scheme"] == "toy");
  CHECK(stored["params"] == "toy-61");
  CHECK(toy("kem decapsulate --json --params toy-61 --secret-key " + text_of(stored.at("secret_key")) + ciphertext)
            .json()["shared"] == sent["shared"]);
  CHECK(text_of(toy("keygen --json --params toy-61").json().at("secret_key")).size() == 16);
  CHECK(toy("exchange --json --params toy-61").json()["agreed"] == true);
  CHECK(toy("bench --json --params toy-61 --rounds 3").json()["bytes"] == json{{"public_key", 8}, {"ciphertext", 8}});
  check_mentions(toy("params list").out, "toy-other");
  CHECK(toy("params show --json toy-61").json()["bits"] == 61);
  check_mentions(toy("--help").out, "toy (a toy)");
}

TEST_CASE("A new KEM gets the checks that every scheme has") {
  const Sandbox sandbox;
  const auto toy = [&](const std::string& arguments) { return run_with_toy(sandbox, arguments); };
  REQUIRE(toy("keygen --params toy-61 --out own").status == 0);
  const std::string decapsulate = "kem decapsulate --ciphertext 0100000000000000 --key ";
  check_fails(toy(decapsulate + "own.key --params toy-other"), 1, "for the set toy-61, not toy-other");
  check_fails(toy(decapsulate + "own.key --scheme sike"), 1, "its scheme is toy");
  check_fails(toy("kem encapsulate --params toy-61 --public-key 00"), 1, "has 8");
  check_fails(toy("kem keygen --params sidh-p434 --scheme toy"), 2, "toy-61, toy-other only");
  check_fails(toy("derive --key own.key --peer-key @own.pub"), 2, "not for toy");
  check_fails(toy("sign --key own.key --out own.sig own.pub"), 1, "its scheme is toy");
  check_fails(toy("compress --public-key @own.pub"), 2, "has no compress");
  check_fails(toy("plan --params toy-61"), 2, "follows no plans");
  check_fails(sandbox.run(decapsulate + "own.key"), 1, "names no scheme of this release");

  json damaged = json::parse(sandbox.read("own.key"));
  damaged["secret_key"] = "0200000000000000";
  sandbox.write("damaged.key", damaged.dump());
  check_fails(toy(decapsulate + "damaged.key"), 1, "checksum");
  damaged.erase("checksum");
  sandbox.write("damaged.key", damaged.dump());
  check_fails(toy(decapsulate + "damaged.key"), 1, "does not give its public key");
}

}  // namespace
}  // namespace isowalk::test
