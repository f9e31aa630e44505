// params list, show, check, generate and header.
#include <isowalk/runtime/sets.hpp>

#include "catch.hpp"
#include "command.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {
namespace {

using nlohmann::json;

TEST_CASE("params list gives each set's size, strength and status") {
  std::map<std::string, json> sets;
  for (const json& set : Sandbox().run("params list --json").json()["sets"].get<std::vector<json>>())
    sets[set["name"]] = set;
  CHECK(sets.size() == 26);
  CHECK(sets["msidh-128"]["bits"] == 5911);
  CHECK(sets["msidh-128"]["key_bytes"] == 4434);
  CHECK(sets["msidh-128"]["strength"] == 128);
  check_mentions(sets["msidh-128"]["security"], "whoever made the curve is trusted");
  check_mentions(sets["msidh-64"]["security"], "toy");
  check_mentions(sets["msidh-p992"]["security"], "broken in polynomial time");
  check_mentions(sets["sidh-p751"]["security"], "broken in polynomial time");
}

TEST_CASE("params show prints the parameter file") {
  CHECK(Sandbox().run("params show msidh-p992 --json").json() == read_vector("params/msidh-p992.json"));
  check_mentions(Sandbox().run("params show sidh-p434").out, "2^216");
}

/// Stored keys name these sets, and a secret walk cannot be repeated. The values are from Python's hashlib.
TEST_CASE("The shipped curves never change") {
  const std::map<std::string, std::string> fingerprints{
      {"msidh-32", "b3bd4f78c62183f2fb4aa7149222ff494c89c8a2061157ca3b72dd60e51d5266"},
      {"msidh-64", "6de069ed5da78a935f9927454b5a1676858573e32866cbb0454ea5f89e0ca7b2"},
      {"msidh-128", "e163df0b474d0213f91f3d5e3b1b1d4730d75d921f965a7330357085c21405d1"},
      {"msidh-192", "d1ff9872950b48a032dd00705ee387e24e1326d88ff9a3ef48b78644513b5c87"},
      {"msidh-256", "3cd5d109a20ad5f836ea4aadc7c562b9c292bbdb2c86cac8ce13a84b3fd54cf1"},
      {"tersidh-128", "c46fcc62b53a6283211ecedb603c9455b47d3d6a32255248e0c57be0295b32c1"},
      {"tersidh-192", "11697c9ff626a37447e16a4340435ee44d7e366e0bd0991dee43220b3d67b701"},
      {"tersidh-256", "e6c8657332b1e2d90dc7f6aa9a7423ad3c1d334553c281bced2594701a6b61da"},
      {"binsidh-128", "3608d3aed938d5b3669cf4c2d25b6528dd31f4870983776c3c1ea71f5924fa07"},
      {"binsidh-192", "9ca47dde97e4678ceda6459b1232bb4536c9b7c3b473c4b37feec4a6748b3a01"},
      {"binsidh-256", "dae089710342c69b84be9c883641cc1a2f5e65973c1d25d50f234f4b5bac98eb"}};
  for (const auto& [name, fingerprint] : fingerprints)
    check_mentions(Sandbox().run("params show " + name).out, fingerprint);
}

void check_built_in(const ParameterSet& set) {
  CAPTURE(set.name);
  const paramgen::Report report = runtime::check_set(set);
  CHECK(report.conjugate_degree ==
        (set.origin.walk == Origin::Walk::secret ? std::nullopt : std::optional<std::uint64_t>(1)));
}

TEST_CASE("The SIDH and M-SIDH sets of up to 3000 bits pass the full check") {
  for (const ParameterSet& set : runtime::built_in_sets()) {
    if (set.p.bit_length() <= 3000 && !set.default_scheme) check_built_in(set);
  }
}
TEST_CASE("The large built-in sets pass the full check", "[slow]") {
  check_built_in(test_set(GENERATE("msidh-128", "msidh-192", "msidh-256")));
}

TEST_CASE("The terSIDH and binSIDH sets pass the full check", "[slow]") {
  for (const ParameterSet& set : runtime::built_in_sets()) {
    if (set.default_scheme) check_built_in(set);
  }
}

TEST_CASE("A generated file passes the check and carries an exchange") {
  const Sandbox sandbox;
  REQUIRE(sandbox.run("params generate --lambda 8 --out set.json").status == 0);
  const json report = sandbox.run("params check set.json --json").json();
  CHECK(report["valid"] == true);
  CHECK(report["strength"] == 8);
  check_mentions(sandbox.run("params check set.json").out, "not found among isogenies of degree");
  CHECK(sandbox.run("exchange --params set.json --json").json()["agreed"] == true);

  REQUIRE(sandbox.run("params generate --from set.json --name mine --out next.json").status == 0);
  CHECK(json::parse(sandbox.read("next.json"))["origin"] == json{{"walk", "secret"}, {"start", "msidh-lambda8"}});
  REQUIRE(sandbox.run("params generate --alice 2^49 --bob '3^30 * 5' --out own.json").status == 0);
  CHECK(sandbox.run("exchange --params own.json --json").json()["agreed"] == true);
}

TEST_CASE("Weak starts and seeds are warned about") {
  const Sandbox sandbox;
  check_mentions(sandbox.run("params generate --lambda 4 --start j1728 --out weak.json").err, "warning: --start j1728");
  check_mentions(sandbox.run("params check weak.json").err, "warning: the curve is over Fp");
  const Outcome seeded = sandbox.run("params generate --lambda 8 --seed 00C0FFEE --name seeded-l8 --out seeded.json");
  check_mentions(seeded.err, "the walk is public");
  CHECK(sandbox.read("seeded.json") == read_text(vector_path("params/seeded-l8.json")));
}

TEST_CASE("Bad requests are refused before any work") {
  const Sandbox sandbox;
  const std::string generate = "params generate --out set.json ";
  check_fails(sandbox.run(generate + "--lambda 400"), 1, "16384 bits");
  check_fails(sandbox.run(generate + "--factors-per-side 900"), 1, "16384 bits");
  check_fails(sandbox.run(generate + "--alice 2^9000 --bob 3^9000"), 1, "16384 bits");
  check_fails(sandbox.run(generate + "--alice 4,5 --bob 3"), 1, "4 is not a prime");
  check_fails(sandbox.run(generate + "--alice 2^8 --bob 65537"), 2, "over the limit of 65535");
  check_fails(sandbox.run(generate + "--lambda 8 --seed xy"), 2, "--seed is not hex");
  check_fails(sandbox.run(generate + "--lambda 256 --name \"$(printf 'a\\377')\""), 2, "--name");
  check_fails(sandbox.run(generate), 2, "needs --lambda");
  check_fails(sandbox.run("params generate --lambda 256 --out absent/set.json"), 2, "cannot write absent/set.json");
  CHECK(sandbox.files().empty());
}

TEST_CASE("An output file appears whole or not at all") {
  const Sandbox sandbox;
  const std::string generate = "\"$ISOWALK\" params generate --out set.json ";
  CHECK(sandbox.shell("timeout -s INT 0.5 " + generate + "--lambda 256").status == 124);
  check_fails(sandbox.shell("ulimit -f 1; " + generate + "--lambda 8"), 2, "cannot write set.json");
  CHECK(sandbox.files().empty());

  sandbox.write("set.json", "mine");
  check_fails(sandbox.shell(generate + "--lambda 256"), 2, "already exists");
  check_fails(sandbox.shell("ulimit -f 1; " + generate + "--lambda 8 --force"), 2, "cannot write set.json");
  CHECK(sandbox.read("set.json") == "mine");
  CHECK(sandbox.shell(generate + "--lambda 4 --force").status == 0);
  CHECK(json::parse(sandbox.read("set.json"))["cofactor"] == 14);
  CHECK(sandbox.files() == std::set<std::string>{"set.json"});
}

TEST_CASE("A header compiles into the same set, and its name stays text") {
  const Sandbox sandbox;
  json file = read_vector("params/seeded-l8.json");
  const std::string name = "9 \"; }; */ #error ?\?/ caf\xc3\xa9 \\";
  file["name"] = name;
  sandbox.write("set.json", file.dump());
  REQUIRE(sandbox.run("params header set.json --out set.hpp --json").json()["type"] == "custom::Set9ErrorCaf");
  sandbox.write("main.cpp", R"(
    #include "set.hpp"
    #include <cstdio>
    int main() {
      const auto set = isowalk::describe<custom::Set9ErrorCaf>();
      std::printf("%s %s %s", set.name.c_str(), set.p.hex().c_str(), set.bob.basis[2][1].hex().c_str());
    })");
  const Outcome outcome = sandbox.shell("'" ISOWALK_COMPILER "' -std=c++20 -I\"$SOURCE/include\" main.cpp && ./a.out");
  CAPTURE(outcome.err);
  CHECK(outcome.out ==
        name + " " + file["p"].get<std::string>() + " " + file["bob"]["basis"]["xPmQ"][1].get<std::string>());

  check_fails(sandbox.run("params header set.json --out bad.hpp --type 'A{};struct B'"), 2, "C++ name");
  file["bob"]["basis"] = file["alice"]["basis"];
  sandbox.write("set.json", file.dump());
  check_fails(sandbox.run("params header set.json --out bad.hpp"), 1, "bob.basis");
  CHECK(!sandbox.files().contains("bad.hpp"));
}

TEST_CASE("Built-in headers are what params header writes") {
  const Sandbox sandbox;
  REQUIRE(sandbox.run("params header msidh-32 --type isowalk::params::Msidh32 --out set.hpp").status == 0);
  CHECK(sandbox.shell("cmp set.hpp \"$SOURCE/include/isowalk/params/msidh_32.hpp\"").status == 0);
}

}  // namespace
}  // namespace isowalk::test
