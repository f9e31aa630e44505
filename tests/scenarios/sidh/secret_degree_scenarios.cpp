// terSIDH, binSIDH and MD-SIDH, through the run-time library and the command.
#include <isowalk/hash/shake256.hpp>

#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"
#include "support/same_points.hpp"

namespace isowalk::test {
namespace {

constexpr std::array hiding_schemes{"tersidh", "binsidh", "mdsidh"};

void check_hidden_case(const runtime::Exchange& exchange, const json& c) {
  const runtime::Suite& suite = exchange.suite();
  const auto party = [&](Role role) -> const json& { return c.at(std::string(name(role))); };
  const auto secret = [&](Role role) { return runtime::parse_secret_vartime(suite, role, party(role).at("secret")); };
  for (const Role role : {alice, bob}) {
    CAPTURE(suite.set_name(), suite.scheme().name, exchange.backend(), party(role).at("secret"));
    const auto masks = runtime::parse_integers(party(role).at("mask"), suite.masks_per_secret(), "mask");
    const Bytes key = exchange.public_key_vartime(secret(role), masks);
    const Bytes theirs = bytes_of(party(role).at("public_key"));
    CHECK(to_hex(*exchange.j_invariant(key)) == text_of(party(role).at("j")));
    CHECK(same_points(suite.set().p, key, theirs));
    CHECK(to_hex(exchange.derive(secret(other(role)), key)->bytes()) == text_of(c.at("shared")));
    CHECK(to_hex(exchange.derive(secret(other(role)), theirs, {validation::kernel})->bytes()) ==
          text_of(c.at("shared")));
  }
}

void check_hidden_vectors(const std::string& set, const runtime::Options& options) {
  const json cases = read_vector("secret-degrees/" + set + ".json").at("cases");
  REQUIRE(!cases.empty());
  std::map<std::string, runtime::Exchange> exchanges;
  for (const json& c : cases) {
    const std::string scheme = text_of(c.at("scheme"));
    if (!exchanges.contains(scheme)) exchanges.emplace(scheme, exchange_for(set, options, scheme));
    check_hidden_case(exchanges.at(scheme), c);
  }
}

TEST_CASE("Secret degrees match the oracle on every backend") {
  const std::string set = GENERATE("mixed-powers", "msidh-l8", "sidh-p434");
  for (const std::string& backend : runtime::backends()) check_hidden_vectors(set, {backend});
}
TEST_CASE("terSIDH at 1570 bits matches the oracle") { check_hidden_vectors("factors-93", {}); }
TEST_CASE("terSIDH at 1570 bits matches the oracle on every backend", "[slow]") {
  for (const std::string& backend : runtime::backends())
    check_hidden_vectors("factors-93", {.backend = backend, .threads = 2});
}

TEST_CASE("Secret degrees match the oracle by every strategy and formula, and on threads") {
  for (const std::string& strategy : runtime::strategies()) {
    for (const std::string& formula : runtime::formulas())
      check_hidden_vectors("mixed-powers", {.strategy = strategy, .formula = formula});
  }
  for (const std::size_t threads : {2U, 3U})
    check_hidden_vectors("mixed-powers", {.formula = "sqrt-velu", .threads = threads});
}

TEST_CASE("Every secret of a toy set reaches the oracle's curve") {
  for (const json& c : read_vector("every-secret.json").at("cases").get<std::vector<json>>()) {
    const auto exchange = exchange_for(c.at("params"), {.check_images = true}, c.at("scheme"));
    const Role role = role_of(c.at("role"));
    const auto count = c.at("secrets").get<mp::Limb>();
    Shake256 hash;
    for (mp::Limb k = 0; k < count; ++k)
      hash.absorb(*exchange.j_invariant(exchange.public_key(secret_of(role, Natural(k)))));
    CAPTURE(c);
    CHECK(to_hex(hash.squeeze(16)) == text_of(c.at("digest")));
    check_refused([&] { return exchange.public_key(secret_of(role, Natural(count))); }, "out of range");
  }
}

TEST_CASE("The parties agree under the masks 1 and -1, in any mixture") {
  const auto exchange = exchange_for("mixed-powers", {.allow_reuse = true}, "tersidh");
  const runtime::Keys a = exchange.keygen(alice, seeded("a")), b = exchange.keygen(bob, seeded("b"));
  const Natural one(1), minus_one = exchange.suite().set().degree(bob) - 1;
  for (const Natural& alpha : {one, minus_one, Natural(2)}) {
    for (const Natural& beta : {one, minus_one, Natural(2)}) {
      CHECK(*exchange.derive(b.secret, exchange.public_key_vartime(a.secret, std::array{alpha, beta})) ==
            *exchange.derive(a.secret, b.public_key));
    }
  }
}

TEST_CASE("Fresh keys have independent masks, so their pairing varies") {
  const auto exchange = exchange_for("msidh-l8", {}, GENERATE(from_range(hiding_schemes)));
  const runtime::Keys keys = exchange.keygen(alice, seeded("keys"));
  const Bytes again = exchange.public_key(keys.secret, seeded("masks"));
  CHECK(!exchange.refusal_of(again, alice));
  CHECK(exchange_for("msidh-l8").refusal_of(again, alice).value().cause() == Cause::wrong_pairing);
  CHECK(again != keys.public_key);
  CHECK(*exchange.j_invariant(again) == *exchange.j_invariant(keys.public_key));
}

TEST_CASE("A secret degree refuses each invalid key for M-SIDH's cause, but knows no pairing") {
  const auto exchange = exchange_for("msidh-l8", {}, GENERATE(from_range(hiding_schemes)));
  const auto msidh = exchange_for("msidh-l8");
  std::set<Cause> causes;
  for (const json& c : read_vector("invalid/msidh-l8.json").at("cases").get<std::vector<json>>()) {
    const Role receiver = role_of(c.at("receiver"));
    const Bytes key = bytes_of(c.at("public_key"));
    const Cause cause = msidh.refusal_of(key, other(receiver)).value().cause();
    const auto shared = exchange.derive(exchange.random_secret(receiver, seeded("receiver")), key);
    CAPTURE(c);
    CHECK((shared ? Cause::wrong_pairing : shared.refusal().cause()) == cause);
    causes.insert(cause);
  }
  CHECK(causes.size() > 8);
}

TEST_CASE("Kernel validation sees a kernel of another order than the secret's") {
  const auto exchange = exchange_for("msidh-l8", {}, "binsidh");
  const std::size_t count = exchange.suite().set().alice.factors.size();
  for (const json& c : read_vector("invalid/msidh-l8.json").at("cases").get<std::vector<json>>()) {
    const Role receiver = role_of(c.at("receiver"));
    const Bytes key = bytes_of(c.at("public_key"));
    const Cause cause = exchange_for("msidh-l8").refusal_of(key, other(receiver)).value().cause();
    if (cause != Cause::p_order_too_small && cause != Cause::p_outside_torsion && cause != Cause::q_not_above_origin)
      continue;
    const auto along_p = runtime::parse_secret_vartime(exchange.suite(), receiver, std::string(count, '1'));
    CAPTURE(c);
    CHECK(exchange.derive(along_p, key, {validation::kernel}).refusal().cause() == Cause::wrong_kernel_order);
  }
}

TEST_CASE("The command reproduces a vector of each scheme, and stores its secret as it was spelled") {
  const Sandbox sandbox;
  const json c = read_vector("secret-degrees/mixed-powers.json").at("cases").at(GENERATE(0U, 4U, 8U));
  const std::string use = " --params " + set_file("mixed-powers") + " --scheme " + text_of(c["scheme"]);
  const std::string secret = text_of(c["alice"]["secret"]);
  const Outcome made = sandbox.run("keygen --json --out a --role alice --secret " + secret + " --mask " +
                                   text_of(c["alice"]["mask"]) + use);
  CHECK(made.json()["j"] == c["alice"]["j"]);
  CHECK(json::parse(sandbox.read("a.key"))["secret"] == secret);
  CHECK(sandbox.run("derive --json --key a.key --peer-key " + text_of(c["bob"]["public_key"])).json()["shared"] ==
        c["shared"]);

  for (const char* command :
       {"compare", "plan --out plan.json", "exchange --plan plan.json --check-images --validate basis"})
    succeed(sandbox, "\"$ISOWALK\" " + std::string(command) + use);
  check_fails(sandbox.run("compress --public-key @a.pub"), 1, "compression needs the pairing");
  check_fails(sandbox.run("decompress --role alice --public-key 00" + use), 1, "compression needs the pairing");
  succeed(sandbox, "\"$ISOWALK\" keygen --role bob --out b --params " + set_file("mixed-powers"));
  check_fails(sandbox.run("derive --key a.key --peer-key @b.pub"), 1,
              "is for the scheme msidh, not " + text_of(c["scheme"]));
}

TEST_CASE("A bad secret or mask is refused by cause") {
  const auto [arguments, status, cause] = GENERATE(table<std::string, int, std::string>(
      {{"tersidh --secret 0120", 1, "has 4 digits, but this party's degree has 5 factors"},
       {"tersidh --secret 012012", 1, "has 6 digits"},
       {"tersidh --secret 01203", 1, "digits 0, 1 and 2"},
       {"binsidh --secret 12102", 1, "no 0"},
       {"tersidh --secret 01201 --mask 5,7", 1, "a unit modulo it"},
       {"tersidh --secret 01201 --mask 0,1", 1, "a unit modulo it"},
       {"tersidh --secret 01201 --mask 5", 2, "takes 2 integers"},
       {"mdsidh --secret 256,1", 1, "d does not divide"},
       {"mdsidh --secret 0,1", 1, "d does not divide"},
       {"mdsidh --secret 3,1", 1, "d does not divide"},
       {"mdsidh --secret 10,0xffffffffff", 1, "s is not below"},
       {"mdsidh --secret 10", 1, "as d,s"},
       {"mdsidh --secret 10,1 --mask 0x1000000001", 1, "below the other party's degree"}}));
  check_fails(Sandbox().run("keygen --role alice --params " + set_file("mixed-powers") + " --scheme " + arguments),
              status, cause);
}

TEST_CASE("PQDH and the PAKEs run over the exchange that the set names") {
  const Sandbox sandbox;
  const std::string scheme = GENERATE(from_range(hiding_schemes));
  json set = read_vector("params/mixed-powers.json");
  set["default_scheme"] = scheme;
  sandbox.write("set.json", set.dump());
  for (const std::string over : {"pqdh", "pake", "pake-p", "pake-tb", "pake-tb-p"})
    CHECK(sandbox.run("exchange --json --rounds 5 --params set.json --scheme " + over).json()["agreed"] == true);

  // Two cases of the oracle's, crossed.
  std::vector<json> cases = read_vector("secret-degrees/mixed-powers.json").at("cases");
  std::erase_if(cases, [&](const json& c) { return c["scheme"] != scheme; });
  Bytes expected = bytes_of(cases[0]["shared"]);
  for (std::size_t k = 0; k < expected.size(); ++k) expected[k] ^= bytes_of(cases[1]["shared"])[k];
  succeed(sandbox, "\"$ISOWALK\" keygen --params set.json --scheme pqdh --out one --secret " +
                       text_of(cases[0]["alice"]["secret"]) + "," + text_of(cases[1]["bob"]["secret"]));
  const std::string peer = text_of(cases[1]["alice"]["public_key"]) + text_of(cases[0]["bob"]["public_key"]);
  CHECK(sandbox.run("derive --json --key one.key --peer-key " + peer).json()["shared"] == to_hex(expected));

  succeed(sandbox, "\"$ISOWALK\" keygen --scheme pqdh --out two --params " + set_file("mixed-powers"));
  check_fails(sandbox.run("derive --key one.key --peer-key @two.pub"), 1, "is for the exchange msidh, not " + scheme);
}

TEST_CASE("A set's status follows the scheme that it is used with") {
  const auto [set, bits, level] =
      GENERATE(table<std::string, std::size_t, std::string>({{"tersidh-128", 1570, "128"},
                                                             {"tersidh-192", 2297, "192"},
                                                             {"tersidh-256", 3039, "256"},
                                                             {"binsidh-128", 2421, "128"},
                                                             {"binsidh-192", 3710, "192"},
                                                             {"binsidh-256", 5201, "256"}}));
  const runtime::Suite suite(set);
  CHECK(suite.scheme().name == set.substr(0, 7));
  CHECK(suite.bits() == bits);
  check_mentions(runtime::set_status(suite.set()),
                 "claimed " + level + " bits, from a random curve, has no break known to us");
  check_mentions(runtime::set_status(suite.set(), "mdsidh"), "claims no security level");
  check_mentions(runtime::set_status(suite.set(), "msidh"), "is a toy");
  if (set == "tersidh-128") check_mentions(runtime::set_status(suite.set(), "binsidh"), "is a toy");
}

TEST_CASE("params generate makes a set for terSIDH or binSIDH") {
  const Sandbox sandbox;
  const auto [scheme, factors] = GENERATE(table<std::string, std::size_t>({{"tersidh", 12}, {"binsidh", 17}}));
  succeed(sandbox, "\"$ISOWALK\" params generate --lambda 16 --out set.json --scheme " + scheme);
  CHECK(runtime::parse_set(sandbox.read("set.json")).bob.factors.size() == factors);
  CHECK(sandbox.run("exchange --json --params set.json").json()["scheme"] == scheme);
  check_mentions(sandbox.run("params check set.json").err, "factors on a side is a toy");
  check_mentions(sandbox.run("params check set.json --scheme msidh").err, "M-SIDH with a mask strength");
  check_mentions(sandbox.run("params generate --lambda 16 --start a6 --out fp.json --scheme " + scheme).err,
                 "over Fp must be taken as broken");
  check_fails(sandbox.run("params generate --lambda 16 --scheme mdsidh --out md.json"), 1, "no security level");
}

TEST_CASE("A validated exchange succeeds on each terSIDH and binSIDH set", "[slow]") {
  for (const ParameterSet& set : runtime::built_in_sets()) {
    if (set.default_scheme)
      CHECK(Sandbox().run("exchange --json --threads 1 --params " + set.name).json()["agreed"] == true);
  }
}

}  // namespace
}  // namespace isowalk::test
