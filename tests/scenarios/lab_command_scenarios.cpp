// compare, plan, costs and --csv.
#include <isowalk/lab/files.hpp>
#include <isowalk/paramgen/json.hpp>

#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

/// The rows as another reader sees them.
json read_csv(const Sandbox& sandbox, const std::string& name) {
  return sandbox
      .shell(
          "python3 -c 'import csv, json, sys; print(json.dumps(list(csv.DictReader(open(sys.argv[1], "
          "encoding=\"utf-8-sig\")))))' " +
          name)
      .json();
}

void write_set_named(const Sandbox& sandbox, const std::string& name) {
  ParameterSet set = test_set("msidh-l4");
  set.name = name;
  sandbox.write("named.json", format_parameters(set));
}

TEST_CASE("compare times every strategy with every formula, and the optimal one costs least") {
  const Sandbox sandbox;
  const Outcome outcome = sandbox.run("compare --json --csv rows.csv --params " + set_file("msidh-l8"));
  check_mentions(outcome.err, "security:");
  const json rows = outcome.json().at("rows");
  REQUIRE(rows.size() == 15);
  const json csv = read_csv(sandbox, "rows.csv");
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const json& row = rows[k];
    CHECK(row["seconds"] > 0);
    CHECK(row["cpu_seconds"] > 0);
    CHECK(std::abs(row["mul"].get<double>() + 0.8 * row["sqr"].get<double>() - row["cost"].get<double>()) < 0.01);
    CHECK(rows[k % 3]["cost"] <= row["cost"]);
    CHECK(text_of(csv.at(k)["mul"]) == row["mul"].dump());
  }
}

TEST_CASE("compare filters its rows, and counts at 13000 bits") {
  const Sandbox sandbox;
  const json rows =
      sandbox.run("compare --json --counts-only --params msidh-256 --strategy table,optimal --formula velu")
          .json()["rows"];
  REQUIRE(rows.size() == 2);
  CHECK(rows[0]["seconds"].is_null());
  CHECK(rows[0]["mul"] < rows[1]["mul"]);
  CHECK(rows[1]["peak_points"] == 1);
  check_fails(sandbox.run("compare --params sidh-p434 --strategy best"), 2, "best");
}

TEST_CASE("A measured cost model is saved, and planned for") {
  const Sandbox sandbox;
  json costs = sandbox.run("costs --json --params sidh-p434 --out costs.json").json();
  CHECK(costs == json::parse(sandbox.read("costs.json")));
  CHECK(costs["sqr"] > 0);
  check_fails(sandbox.run("costs --params sidh-p434 --out costs.json"), 2, "already exists");
  CHECK(sandbox.run("exchange --params sidh-p434 --costs measure").status == 0);
  check_fails(sandbox.run("exchange --params sidh-p503 --costs costs.json"), 0, "measured at 434 bits");

  const auto splits = [&](const json& sqr) {
    costs["sqr"] = sqr;
    sandbox.write("edited.json", "\xef\xbb\xbf" + costs.dump(1) + "\r\n");
    return sandbox.run("plan --json --params sidh-p434 --costs edited.json");
  };
  CHECK(splits(0).json()["alice"]["splits"] != splits(50).json()["alice"]["splits"]);
  check_fails(splits(-1), 1, "sqr must be a number from 0");
  check_fails(splits("0.8"), 1, "sqr must be a number");
  costs["addition"] = 0.1;
  check_fails(splits(0.8), 1, "has the unknown field \"addition\"");
  check_fails(sandbox.run("plan --params sidh-p434 --costs fast"), 2, "count, backend, measure or a file");
}

TEST_CASE("A stored plan and cost model of format 1 open") {
  const Sandbox sandbox;
  const std::string arguments =
      " --params " + set_file("msidh-l4") +
      " --plan \"$SOURCE/tests/vectors/lab/plan.json\" --costs \"$SOURCE/tests/vectors/lab/costs.json\"";
  const json plan = sandbox.run("plan --json" + arguments).json();
  // A plan's cost is not read, but worked out for this release's formulas.
  for (const auto& [role, cost] : {std::pair{"alice", 2583.9255875670697}, {"bob", 2725.575066848467}}) {
    json stored = read_vector("lab/plan.json")[role];
    stored["cost"] = cost;
    CHECK(plan[role] == stored);
  }
  json costs = read_vector("lab/costs.json");
  const json reread(lab::to_json(lab::parse_costs(costs.dump())));
  for (const char* provenance : {"cpu", "compiler", "flags", "version"}) costs.erase(provenance);
  costs["add"] = 0;
  CHECK(reread == costs);
  CHECK(text_of(sandbox.run("exchange --json" + arguments).json()["strategy"]) == "imported");

  const json rows = sandbox.run("compare --json --strategy table --formula auto" + arguments).json()["rows"];
  CHECK(text_of(rows.at(1)["strategy"]) == "imported");
  CHECK(rows[0]["add"] == rows[1]["add"]);
}

TEST_CASE("plan prints the tree, and checks an imported one before anything runs") {
  const Sandbox sandbox;
  const std::string set = " --params " + set_file("msidh-l4");
  check_mentions(sandbox.run("plan --role bob --strategy balanced --out plan.json" + set).out,
                 "(((3 7) (13 19)) ((29 37) (43 (53 61))))");
  const auto [pointer, value, phrase] = GENERATE(
      table<std::string, std::string, std::string>({{"/format", "\"isowalk-plan/2\"", "isowalk-plan/1"},
                                                    {"/bob/degrees/0", "7", "bob.degrees[1] is 7"},
                                                    {"/bob/degrees", "[3]", "lacks a step of degree 7"},
                                                    {"/bob/splits/1", "4", "bob.splits[1] must be from 1 to 3"},
                                                    {"/bob/splits", "[4]", "one item fewer"},
                                                    {"/alice/multiplication", "\"magic\"", "chains or table"}}));
  json plan = json::parse(sandbox.read("plan.json"));
  plan[json::json_pointer(pointer)] = json::parse(value);
  sandbox.write("bad.json", plan.dump());
  check_fails(sandbox.run("keygen --role bob --out key --plan bad.json" + set), 1, phrase);
  CHECK(!sandbox.files().contains("key.key"));
}

TEST_CASE("plan draws both trees, keeps a set's name as text, and replaces no file") {
  const Sandbox sandbox;
  const std::string name = "</text><script>&'\"";
  write_set_named(sandbox, name);
  REQUIRE(sandbox.run("plan --params named.json --svg plan.svg").status == 0);
  const json drawing = sandbox
                           .shell(
                               "python3 -c 'import json, xml.etree.ElementTree as t; r = t.parse(\"plan.svg\"); "
                               "print(json.dumps([r.find(\"{*}text\").text, [p.get(\"d\").count(\"L\") for p in "
                               "r.findall(\".//{*}path\")]]))'")
                           .json();
  CHECK(text_of(drawing[0]).starts_with(name));
  CHECK(drawing[1] == json{8, 8, 8, 8});
  check_fails(sandbox.run("plan --params named.json --out new.json --svg plan.svg"), 2, "already exists");
  CHECK(!sandbox.files().contains("new.json"));
}

TEST_CASE("An exchange reports the threads that it used") {
  const Sandbox sandbox;
  const auto threads = [&](const std::string& arguments) {
    return sandbox.run("exchange --json --params " + arguments).json()["threads"];
  };
  CHECK(threads(set_file("msidh-l8")) == 1);
  CHECK(threads(set_file("msidh-l8") + " --threads 3") == 3);
  CHECK(threads("sidh-p434 --threads 3") == 1);
  CHECK(threads("msidh-p2017") == std::min(std::thread::hardware_concurrency(), 4U));
}

TEST_CASE("Runs in parallel append whole rows under one heading") {
  const Sandbox sandbox;
  REQUIRE(sandbox
              .shell("for k in 1 2 3 4; do for scheme in sidh pake-p sike; do \"$ISOWALK\" exchange --params sidh-p434 "
                     "--scheme $scheme --csv runs.csv & done; done; wait")
              .status == 0);
  const json rows = read_csv(sandbox, "runs.csv");
  REQUIRE(rows.size() == 12);
  for (const json& row : rows) {
    CHECK(std::stod(text_of(row["total"])) > 0);
    CHECK(text_of(row["precompute_bob"]).empty() == (text_of(row["scheme"]) != "pake-p"));
    for (const char* column : {"cpu", "compiler", "flags", "backend", "version"})
      CHECK(!text_of(row.at(column)).empty());
  }
}

TEST_CASE("A CSV file keeps names as text, follows a spreadsheet's file, and spares any other") {
  const Sandbox sandbox;
  write_set_named(sandbox, "=SUM(1,\"2\")");
  const std::string exchange = "exchange --params named.json --csv ";
  REQUIRE(sandbox.run(exchange + "runs.csv").status == 0);
  std::string saved = "\xef\xbb\xbf" + sandbox.read("runs.csv");
  saved.insert(saved.find('\n'), "\r").pop_back();
  sandbox.write("runs.csv", saved);
  REQUIRE(sandbox.run(exchange + "runs.csv").status == 0);
  CHECK(text_of(read_csv(sandbox, "runs.csv").at(1)["params"]) == "'=SUM(1,\"2\")");

  const std::string before = sandbox.read("runs.csv");
  check_fails(sandbox.run("compare --params msidh-256 --csv runs.csv"), 2, "is left as it is");
  check_fails(sandbox.run("exchange --params msidh-256 --csv absent/runs.csv"), 2, "cannot write");
  check_fails(
      sandbox.shell("prlimit --fsize=" + std::to_string(before.size() + 9) + " \"$ISOWALK\" " + exchange + "runs.csv"),
      2, "cannot append");
  CHECK(sandbox.read("runs.csv") == before);
}

}  // namespace
}  // namespace isowalk::test
