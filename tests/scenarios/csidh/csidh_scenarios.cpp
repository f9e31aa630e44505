// CSIDH, in the library and on the command line.
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/protocols/csidh.hpp>
#include <isowalk/protocols/csidh/detail/exponent_text.hpp>

#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

/// p = 419.
struct ToyCsidh {
  static constexpr std::string_view name = "csidh-toy";
  static constexpr int bound = 2;
  static constexpr std::array<Factor, 3> primes{{{3, 1}, {5, 1}, {7, 1}}};
};

void check_csidh_cases(const json& cases) {
  const Csidh csidh;
  REQUIRE(!cases.empty());
  for (const json& c : cases) {
    const CsidhSecretKey secret{detail::parse_exponents(c["secret"].dump())};
    CHECK(to_hex(csidh.public_key(secret).bytes) == text_of(c["public_key"]));
    CHECK(to_hex(csidh.derive(secret, {bytes_of(c["peer_key"])})->bytes()) == text_of(c["shared"]));
  }
}

TEST_CASE("CSIDH-512 matches PARI") { check_csidh_cases(read_vector("csidh-512.json").at("cases")); }

TEST_CASE("CSIDH-512 gives CIRCL's known answers, and refuses its invalid keys", "[csidh-kat]") {
  const json answers = json::parse(read_text(std::filesystem::path(ISOWALK_CSIDH_KAT_DIR) / "csidh-512.json"));
  check_csidh_cases(answers.at("cases"));
  const Csidh csidh;
  REQUIRE(!answers.at("invalid_public_keys").empty());
  for (const json& key : answers.at("invalid_public_keys"))
    CHECK(!csidh.derive(csidh.random_secret(), {bytes_of(key)}));
}

TEST_CASE("Over a toy prime, CSIDH accepts exactly the curves that have p + 1 points") {
  constexpr int p = 419;
  std::array<int, p> roots{};
  for (std::size_t y = 0; y < p; ++y) ++roots[y * y % p];
  const Csidh<ToyCsidh> csidh;
  int accepted = 0;
  for (std::size_t a = 0; a < p; ++a) {
    int points = 1;
    for (std::size_t x = 0; x < p; ++x) points += roots[x * (x * (x + a) + 1) % p];
    const bool passes = !csidh.refusal_of({{static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(a >> 8U)}});
    CAPTURE(a, points);
    CHECK(passes == (points == p + 1 && a != 2 && a != p - 2));
    accepted += passes ? 1 : 0;
  }
  CHECK(accepted == 27);  // The class number of Z[sqrt(-419)].
}

TEST_CASE("Over a toy prime, where points often lack a factor, the action commutes and has inverses") {
  const Csidh<ToyCsidh> csidh;
  SeededRandom random("toy");
  for (int trial = 0; trial < 300; ++trial) {
    const CsidhKeyPair a = csidh.keygen(random);
    const CsidhKeyPair b = csidh.keygen(random);
    CHECK(*csidh.derive(a.secret, b.public_key, random) == *csidh.derive(b.secret, a.public_key, random));
    CsidhSecretKey inverse = a.secret;
    for (std::int8_t& exponent : inverse.exponents) exponent = static_cast<std::int8_t>(-exponent);
    CHECK(to_hex(csidh.derive(inverse, a.public_key, random)->bytes()) == "0000");
  }
}

TEST_CASE("CSIDH draws every exponent, and stops on a stuck random source") {
  std::set<int> seen;
  for (const std::int8_t exponent : Csidh<>::random_secret(SeededRandom("all")).exponents) seen.insert(exponent);
  CHECK(seen == std::set{-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5});
  const runtime::Random zeros{[](std::span<std::uint8_t> bytes) { std::ranges::fill(bytes, 0); }};
  CHECK_THROWS_AS(Csidh<ToyCsidh>().keygen(zeros), std::runtime_error);
}

TEST_CASE("The tool reproduces a CSIDH vector by every backend, strategy and formula") {
  const json c = read_vector("csidh-512.json")["cases"][0];
  const std::string secret = "'" + c["secret"].dump() + "'";
  const std::string choice =
      GENERATE("", "--backend generic", "--strategy table", "--strategy isogeny --formula velu", "--formula sqrt-velu");
  const Outcome outcome = Sandbox().run("derive --json --scheme csidh --params csidh-512 --secret=" + secret +
                                        " --peer-key " + text_of(c["peer_key"]) + " " + choice);
  CHECK(outcome.json() == json{{"shared", c["shared"]}});
  check_mentions(outcome.err, "disputed");
}

TEST_CASE("Two people exchange CSIDH keys through files") {
  const Sandbox sandbox;
  REQUIRE(sandbox.run("keygen --params csidh-512 --out one").status == 0);
  REQUIRE(sandbox.run("keygen --params csidh-512 --scheme csidh --out two").status == 0);
  const json one = sandbox.run("derive --json --key one.key --peer-key @two.pub").json();
  CHECK(one == sandbox.run("derive --json --key two.key --peer-key @one.pub").json());
  CHECK(text_of(one.at("session_key")).size() == 64);
  CHECK(sandbox.run("exchange --json --params csidh-512").json()["agreed"] == true);

  const std::string keys = "\"$SOURCE/tests/vectors/keys/";
  CHECK(sandbox.run("derive --json --key " + keys + "csidh-one.key\" --peer-key @" + keys + "csidh-two.pub\"")
            .json()["shared"] == read_vector("csidh-512.json")["cases"][0]["shared"]);
  check_fails(sandbox.run("derive --key one.key --peer-key @" + keys + "sike.pub\""), 1, "not \"csidh\"");
  check_fails(sandbox.run("derive --key " + keys + "pqdh-one.key\" --peer-key @one.pub"), 1, "is csidh");
  check_fails(sandbox.run("keygen --params csidh-512 --out one"), 2, "already exists");
}

TEST_CASE("The tool names what is wrong with a CSIDH key, secret or option") {
  const Sandbox sandbox;
  const std::string derive = "derive --key \"$SOURCE/tests/vectors/keys/csidh-one.key\" --peer-key ";
  check_fails(sandbox.run(derive + "00"), 1, "has 64");
  check_fails(sandbox.run(derive + std::string(128, 'f')), 1, "not below p");
  check_fails(sandbox.run(derive + "02" + std::string(126, '0')), 1, "singular");
  check_fails(sandbox.run(derive + "01" + std::string(126, '0')), 1, "not supersingular");

  std::string zeros;
  for (int k = 0; k < 73; ++k) zeros += ",0";
  for (const char* first : {"6", "-6", "256", "1,1"})
    check_fails(sandbox.run(("keygen --params csidh-512 --secret=" + std::string(first)).append(zeros)), 1,
                "74 exponents from -5 to 5");
  check_fails(sandbox.run("keygen --params csidh-512 --secret=x" + zeros), 2, "--secret");
  check_fails(sandbox.run("keygen --params csidh-512 --role bob"), 2, "takes no --role");
  check_fails(sandbox.run("exchange --params sidh-p434 --scheme csidh"), 2, "csidh-512 only");
  check_fails(sandbox.run("exchange --params csidh-512 --scheme pqdh"), 2, "not pqdh");
  check_fails(sandbox.run("exchange --params csidh-512 --validate none"), 2, "no --validate but full");
  check_fails(sandbox.run("keygen --params csidh-512 --check-images"), 2, "--check-images");
  check_fails(sandbox.run("kem keygen --params csidh-512"), 2, "no KEM runs over csidh-512");
  check_fails(sandbox.run("params check csidh-512"), 2, "has no parameter file");
  check_fails(sandbox.run("decompress --params csidh-512 --public-key 00"), 2, "no compressed keys");
}

}  // namespace
}  // namespace isowalk::test
