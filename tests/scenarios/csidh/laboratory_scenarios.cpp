// CSIDH in `compare`, `plan` and `costs`.
#include <isowalk/field/counting.hpp>
#include <isowalk/protocols/csidh.hpp>

#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

TEST_CASE("A comparison of CSIDH counts in Fp what a counting field does, and times each row") {
  const Outcome outcome =
      Sandbox().run("compare --json --params csidh-512 --costs backend --strategy optimal,isogeny --formula auto");
  const json rows = outcome.json().at("rows");
  REQUIRE(rows.size() == 2);
  CHECK(rows[0]["cost"] < rows[1]["cost"]);
  CHECK(rows[0]["peak_points"] < rows[1]["peak_points"]);
  CHECK(rows[1]["peak_points"] == 2 * 36);  // A pair for each step of a batch but the first.
  CHECK(rows[0]["seconds"] > 0);
  check_mentions(outcome.err, "disputed");

  // The same four actions, on the same stream of random bytes.
  const FpField<CsidhPrime<params::Csidh512>, backend::Counting<backend::DefaultScalar>> field;
  const detail::ClassGroupAction<decltype(field)::Element, strategy::Optimal, formula::Auto> act(
      csidh_set<params::Csidh512>, {}, {}, csidh_costs);
  const detail::PlainPacker<decltype(field)::Element> packer;
  SeededRandom random("compare");
  const CsidhSecretKey a = Csidh<>::random_secret(random);
  const CsidhSecretKey b = Csidh<>::random_secret(random);
  (void)field.arithmetic().take_tally();
  for (const CsidhSecretKey* const first : {&b, &a})
    (void)act(packer, act(packer, field.zero(), first->exponents, random), (first == &a ? b : a).exponents, random);
  const Tally tally = field.arithmetic().take_tally();
  CHECK(rows[0]["mul"] == tally.fp_mul);
  CHECK(rows[0]["sqr"] == tally.fp_sqr);
  CHECK(rows[0]["add"] == tally.fp_add);
}

TEST_CASE("CSIDH's plans are drawn, exported and followed") {
  const Sandbox sandbox;
  const json plan =
      sandbox.run("plan --json --params csidh-512 --strategy table --out plan.json --svg plan.svg").json();
  std::set<int> primes;
  for (const char* batch : {"batch-1", "batch-2"}) {
    CHECK(plan.at(batch).at("degrees").size() == 37);
    for (const int degree : plan[batch]["degrees"]) primes.insert(degree);
    check_mentions(sandbox.read("plan.svg"), batch);
  }
  CHECK(primes.size() == 74);
  CHECK(plan["batch-2"]["degrees"][0] == 587);
  const json again = sandbox.run("plan --json --params csidh-512 --plan plan.json").json();
  CHECK(again["batch-1"]["splits"] == plan["batch-1"]["splits"]);
  CHECK(again["batch-2"]["degrees"] == plan["batch-2"]["degrees"]);

  const json c = read_vector("csidh-512.json")["cases"][0];
  CHECK(sandbox.run("keygen --json --params csidh-512 --plan plan.json --secret='" + c["secret"].dump() + "'")
            .json()["public_key"] == c["public_key"]);
  check_fails(sandbox.run("exchange --params sidh-p434 --plan plan.json"), 1, "alice");
  check_fails(sandbox.run("exchange --params csidh-512 --plan \"$SOURCE/tests/vectors/lab/plan.json\""), 1, "batch-1");
  check_fails(sandbox.run("plan --params csidh-512 --role bob"), 2, "no roles");
}

TEST_CASE("CSIDH plans for costs that were measured in its own field") {
  const Sandbox sandbox;
  CHECK(sandbox.run("costs --json --params csidh-512 --out costs.json").json()["bits"] == 511);
  const Outcome outcome = sandbox.run("exchange --json --params csidh-512 --costs costs.json");
  CHECK(outcome.json()["agreed"] == true);
  CHECK(outcome.err.find("warning") == std::string::npos);
}

}  // namespace
}  // namespace isowalk::test
