// exchange, keygen and derive.
#include <iostream>
#include <regex>

#include "catch.hpp"
#include "command.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {
namespace {

using nlohmann::json;

TEST_CASE("exchange reports agreement, timings and the security status") {
  const Sandbox sandbox;
  const Outcome outcome = sandbox.run("exchange --params sidh-p434 --rounds 3 --threads 1 --backend generic --json");
  REQUIRE(outcome.status == 0);
  const json report = outcome.json();
  CHECK(report["agreed"] == true);
  CHECK(report["scheme"] == "sidh");
  CHECK(report["backend"] == "generic");
  CHECK(report["threads"] == 1);
  for (const char* phase : {"keygen_alice", "keygen_bob", "derive_alice", "derive_bob", "total"}) {
    CHECK(report["seconds"].at(phase).get<double>() > 0);
  }
  CHECK(std::regex_match(outcome.err, std::regex("security: SIDH is broken.*\n")));

  check_mentions(sandbox.run("exchange --scheme sidh --params " + set_file("msidh-l4")).out, "Both parties agreed");
  check_mentions(sandbox.run("exchange --scheme msidh --params sidh-p434").out, "Both parties agreed");
}

void check_real_exchange(const std::string& name) {
  const Outcome outcome = Sandbox().run("exchange --json --params " + name);
  std::cout << outcome.out;
  CHECK(outcome.json()["agreed"] == true);
}
TEST_CASE("A validated exchange succeeds on msidh-64", "[slow]") { check_real_exchange("msidh-64"); }
TEST_CASE("A validated exchange succeeds on msidh-128", "[slow]") { check_real_exchange("msidh-128"); }
TEST_CASE("A validated exchange succeeds on msidh-192", "[slow]") { check_real_exchange("msidh-192"); }
TEST_CASE("A validated exchange succeeds on msidh-256", "[slow]") { check_real_exchange("msidh-256"); }

TEST_CASE("Progress shows on a terminal only") {
  const Sandbox sandbox;
  const std::string command = "\"$ISOWALK\" exchange --params msidh-p2017";
  check_mentions(sandbox.shell("script -qec '" + command + "' /dev/null").out, "%");
  CHECK(sandbox.shell(command).err.find('%') == std::string::npos);
}

TEST_CASE("keygen and derive reproduce a vector, however its key is written") {
  const Sandbox sandbox;
  const json c = read_vector("exchange/msidh-l8.json").at("cases").at(0);
  const auto text = [&](const char* role, const char* field) { return c[role][field].get<std::string>(); };
  const std::string own =
      " --json --params " + set_file("msidh-l8") + " --role alice --secret " + text("alice", "secret");
  CHECK(sandbox.run("keygen" + own + " --mask " + text("alice", "mask")).json()["j"] == c["alice"]["j"]);

  std::string key = text("bob", "public_key");
  CHECK(sandbox.run("derive" + own + " --peer-key " + key).json()["shared"] == c["shared"]);
  std::ranges::transform(key, key.begin(), [](unsigned char digit) { return std::toupper(digit); });
  sandbox.write("peer", "\xef\xbb\xbf" + std::regex_replace(key, std::regex(".{63}"), "$&\r\n") + "\r\n");
  CHECK(sandbox.run("derive" + own + " --peer-key @peer").json()["shared"] == c["shared"]);
}

TEST_CASE("Key files carry an exchange, and are never overwritten") {
  const Sandbox sandbox;
  const std::string params = " --params " + GENERATE(std::string("sidh-p434"), set_file("msidh-l8"));
  REQUIRE(sandbox.run("keygen --role alice --out a" + params).status == 0);
  REQUIRE(sandbox.run("keygen --role bob --out b" + params).status == 0);
  CHECK(status(sandbox.path("a.key")).permissions() == std::filesystem::perms{0600});
  const Outcome at_alice = sandbox.run("derive --key a.key --peer-key @b.pub");
  CHECK(std::regex_match(at_alice.out, std::regex("session_key: [0-9a-f]{64}\nshared: [0-9a-f]+\n")));
  CHECK(sandbox.run("derive --key b.key --role bob --peer-key @a.pub" + params).out == at_alice.out);

  const std::string secret = sandbox.read("a.key");
  check_fails(sandbox.run("keygen --role alice --out a" + params), 2, "a.key already exists");
  CHECK(sandbox.read("a.key") == secret);
  sandbox.write("c.pub", "mine");
  check_fails(sandbox.run("keygen --role alice --out c" + params), 2, "c.pub already exists");
  CHECK(sandbox.files() == std::set<std::string>{"a.key", "a.pub", "b.key", "b.pub", "c.pub"});

  check_fails(sandbox.run("derive --key a.key --peer-key @a.pub"), 1, "for the role alice, not bob");
  check_fails(sandbox.run("derive --key a.key --peer-key @b.pub --params sidh-p503"), 1, "not sidh-p503");
  check_fails(sandbox.run("derive --key a.pub --peer-key @b.pub"), 1, "not \"isowalk-secret-key/1\"");
  check_fails(sandbox.run("derive --key a.key --peer-key @b.key"), 1, "not \"isowalk-public-key/1\"");
}

TEST_CASE("Key files of format 1 still open") {
  const std::string name = GENERATE("sidh-p434", "msidh-l4");
  const Sandbox sandbox;
  succeed(sandbox, "cp \"$SOURCE\"/tests/vectors/keys/* .");
  const Outcome outcome = sandbox.run("derive --json --key " + name + "-alice.key --peer-key @" + name + "-bob.pub");
  CHECK(outcome.json()["shared"] == read_vector("exchange/" + name + ".json")["cases"][0]["shared"]);
}

TEST_CASE("A refusal exits with 1 and wrong usage with 2") {
  const Sandbox sandbox;
  const std::string derive = "derive --params sidh-p434 --role alice --secret 1 --peer-key ";
  check_fails(sandbox.run(derive + "00"), 1, "the length is 1 bytes, but a key has 330");
  check_fails(sandbox.run(derive + std::string(660, '0')), 1, "a coordinate is zero");
  check_fails(sandbox.run(derive + "@/dev/zero"), 1, "4 MB");
  check_fails(sandbox.run("keygen --params msidh-32 --role bob --secret 1 --mask 2"), 1, "square to 1");
  check_fails(sandbox.run("keygen --params sidh-p434 --role bob --secret 0x" + std::string(60, 'f')), 1,
              "out of range");

  check_fails(sandbox.run(derive + "0"), 2, "odd number of hex digits");
  check_fails(sandbox.run(derive + "peer.pub"), 2, "@FILE");
  check_fails(sandbox.run(derive + "@absent"), 2, "cannot read absent");
  check_fails(sandbox.run("derive --peer-key 00"), 2, "needs --key");
  check_fails(sandbox.run("keygen --params sidh-p434 --role bob --secret ten"), 2, "--secret is not");
  check_fails(sandbox.run("keygen --params sidh-p434 --role bob --mask 1"), 2, "has no masks");
  check_fails(sandbox.run("keygen --params sidh-p434 --role carol"), 2, "--role");
  check_fails(sandbox.run("keygen --params sidh-p434"), 2, "--role is required");
  check_fails(sandbox.run("exchange --params sidh-p435"), 2, "params list");
  check_fails(sandbox.run("exchange --params ."), 2, "cannot read .");
  check_fails(sandbox.run("exchange --params sidh-p434 --rounds 0"), 2, "--rounds");
  check_fails(sandbox.run("exchange --params sidh-p434 --backend neon"), 2, "neon backend is not available");
  check_fails(sandbox.run(""), 2, "subcommand");
  check_mentions(sandbox.run("exchange --json").json()["error"], "--params");
}

}  // namespace
}  // namespace isowalk::test
