// Sets that other people made: any parities of the degrees, any model of the curve, and entry from printed numbers.
#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

TEST_CASE("Keys over a foreign set compress, and pass every level of validation") {
  const std::string set = GENERATE(from_range(foreign_sets));
  const auto exchange = exchange_for(set, {.check_images = true});
  const runtime::Random random = seeded(set);
  CAPTURE(set);
  for (int turn = 0; turn < 8; ++turn) {
    const std::array keys{exchange.keygen(alice, random), exchange.keygen(bob, random)};
    for (const Role role : {alice, bob}) {
      const Bytes& key = keys[role_index(role)].public_key;
      CHECK(*exchange.decompress(*exchange.compress(key, role), role) == key);
    }
    for (const auto& [level_name, level] : runtime::validation_levels()) {
      CHECK(*exchange.derive(keys[0].secret, keys[1].public_key, {.level = level}) ==
            *exchange.derive(keys[1].secret, keys[0].public_key));
    }
  }
}

TEST_CASE("Signatures and identification run over a foreign SIDH set") {
  const std::string set = GENERATE("sidh-both-odd", "sidh-bob-even", "sidh-p-above");
  const bool check_images = GENERATE(false, true);
  const auto scheme = exchange_for(set, {.check_images = check_images}, "signature");
  const runtime::Random random = seeded(set);
  const runtime::Keys keys = scheme.keygen({}, random);
  CAPTURE(set, check_images);
  CHECK(scheme.suite().proof_rounds() == 20);
  for (const bool compress : {false, true}) {
    const Signature signature = scheme.sign(keys.secret, Message("m"), {compress}, random);
    CHECK(static_cast<bool>(scheme.verify(keys.public_key, Message("m"), signature)));
    CHECK(!scheme.verify(keys.public_key, Message("n"), signature));
  }
  for (const Challenge challenge : {Challenge::zero, Challenge::one}) {
    runtime::Prover prover = scheme.commit(keys.secret, random);
    CHECK(static_cast<bool>(
        scheme.verify_round(keys.public_key, prover.commitment(), challenge, prover.respond(challenge))));
  }
}

TEST_CASE("SIKE runs on its prime with the sides or the basis swapped") {
  ParameterSet set = test_set("sidh-p434");
  std::swap(set.alice.basis[0], set.alice.basis[1]);
  if (GENERATE(false, true)) std::swap(set.alice, set.bob);
  const runtime::Exchange sike{runtime::Suite(set, "sike")};
  const runtime::Keys keys = sike.keygen();
  const auto sent = *sike.encapsulate(keys.public_key);
  CHECK(*sike.decapsulate(keys.secret, sent.ciphertext) == sent.shared);
}

TEST_CASE("The command checks, plans, compares and walks on from a foreign set") {
  const std::string set = set_file(GENERATE(from_range(foreign_sets)));
  const Sandbox sandbox;
  for (const std::string& arguments :
       {"params check " + set, "compare --params " + set, "plan --out plan.json --params " + set,
        "exchange --plan plan.json --params " + set, "params generate --out new.json --from " + set,
        "keygen --out a --role alice --params " + set, "keygen --out b --role bob --params " + set})
    succeed(sandbox, "\"$ISOWALK\" " + arguments);
  CHECK(sandbox.run("derive --key a.key --peer-key @b.pub").out ==
        succeed(sandbox, "\"$ISOWALK\" derive --key b.key --peer-key @a.pub"));
}

TEST_CASE("A header leaves a set in another model for each exchange to check and move") {
  check_mentions(runtime::set_header(test_set("msidh-p-above"), "Set"), "verified = false");
  check_mentions(runtime::set_header(test_set("msidh-bob-even"), "Set"), "verified = true");
}

TEST_CASE("A set is entered from its printed numbers") {
  const Sandbox sandbox;
  const ParameterSet printed = test_set("sidh-both-odd");
  const std::string re = printed.curve_a[0].hex(), im = printed.curve_a[1].hex();
  const std::string generate = "params generate --force --out set.json --alice 3^19 --bob 5^13 ";
  const std::string by_prime = "--prime " + printed.p.hex(),
                    by_cofactor = "--cofactor " + std::to_string(printed.cofactor);
  const std::array commands{generate + by_prime + " --curve " + re + "," + im,
                            generate + by_cofactor + " --curve '" + re + " + " + im + " i'",
                            generate + by_prime + " " + by_cofactor + " --curve '" + im + "*i + " + re + "'"};
  for (const std::string& arguments : commands) {
    REQUIRE(sandbox.run(arguments).status == 0);
    CHECK(sandbox.run("exchange --params set.json").status == 0);
    const ParameterSet entered = runtime::parse_set(sandbox.read("set.json"));
    CHECK(entered.p == printed.p);
    CHECK(entered.curve_a == printed.curve_a);
    CHECK(entered.origin.walk == Origin::Walk::unknown);
  }

  // 15 f - 1 is a prime that is 3 mod 4 for f = 4, 12, 16, and one that is 1 mod 4 for f = 2.
  const std::string small = "params generate --out small.json --alice 3 --bob 5 ";
  check_fails(sandbox.run(small + "--cofactor 2"), 1, "p is not 3 mod 4");
  check_fails(sandbox.run(small + "--prime 29"), 1, "p is not 3 mod 4");
  check_fails(sandbox.run(small + "--cofactor 8"), 1, "is not a prime");
  check_fails(sandbox.run(small + "--cofactor 0"), 2, "--cofactor");
  check_fails(sandbox.run(small + "--prime 67"), 1, "do not divide p + 1");
  check_fails(sandbox.run(small + "--prime 59 --cofactor 12"), 1, "that prime has the cofactor 4");
  check_fails(sandbox.run(small + "--prime 0xeffffffffffffffff"), 1, "over the limit of 64 bits");
  check_fails(sandbox.run(small + "--prime 59 --curve 2"), 1, "singular");
  check_fails(sandbox.run(small + "--prime 59 --curve 60"), 1, "not below p");
  check_fails(sandbox.run(small + "--prime 59 --curve 1,1"), 1, "not a supersingular curve");
  check_fails(sandbox.run(small + "--curve 1,2,3"), 2, "one real and one imaginary part");
  check_fails(sandbox.run(small + "--curve 6 --start a6"), 2, "excludes");
  CHECK(sandbox.files() == std::set<std::string>{"set.json"});
  CHECK(sandbox.run(small + "--cofactor 16 --curve 6").status == 0);
  CHECK(runtime::parse_set(sandbox.read("small.json")).p == Natural(239));
}

}  // namespace
}  // namespace isowalk::test
