// Reading parameter files: whole, as people save them, and damaged.
#include <regex>

#include <isowalk/paramgen/json.hpp>

#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"
#include "support/reference.hpp"

namespace isowalk::test {
namespace {

using nlohmann::json;

json clean_file() { return read_vector("params/msidh-l8.json"); }
Integer integer_of(const json& text) { return Integer(text.get<std::string>()); }

TEST_CASE("A file reads back as it was written") {
  const std::string name = GENERATE("msidh-l4", "sidh-p751", "msidh-l128", "seeded-l8");
  CHECK(json::parse(format_parameters(test_set(name))) == read_vector("params/" + name + ".json"));
}

TEST_CASE("A file as people save it gives the same set") {
  const ParameterSet expected = test_set("msidh-l8");
  const std::string text = clean_file().dump(2);
  CHECK(parse_parameters("\xef\xbb\xbf" + std::regex_replace(text, std::regex("\n"), "\r\n") + "\r\n\r\n") == expected);

  json file = clean_file();
  const std::string p = file["p"];
  std::string upper = p;
  std::ranges::transform(p, upper.begin(), [](unsigned char c) { return std::toupper(c); });
  for (const std::string& spelling : {upper, p.substr(0, 20) + "\r\n  " + p.substr(20), Integer(p).str()}) {
    file["p"] = spelling;
    file["cofactor"] = "7";
    file["comment"] = {{"any", "optional field"}};
    CHECK(parse_parameters(file.dump()) == expected);
  }
}

struct Damage {
  std::string pointer;
  json value;
  std::string named;
};

json negated(const json& coordinates, const Integer& p) {
  return {reduce(-integer_of(coordinates[0]), p).str(), reduce(-integer_of(coordinates[1]), p).str()};
}

std::vector<Damage> damages() {
  const json file = clean_file();
  const json& basis = file["alice"]["basis"];
  const Integer p = integer_of(file["p"]);
  return {{"/format", "isowalk-params/2", "format is \"isowalk-params/2\""},
          {"/name", "two\nlines", "name has a control character"},
          {"/name", 5, "name must be a string"},
          {"/p", "0xzz", "p is not a non-negative integer"},
          {"/p", 1.5e60, "in quotes"},
          {"/p", "0x1" + std::string(4096, '0'), "p has more than 16384 bits"},
          {"/p", Integer(p + 4).str(), "p + 1 is not the product"},
          {"/cofactor", 8, "p + 1 is not the product"},
          {"/cofactor", -7, "cofactor must be a non-negative integer"},
          {"/curve", json::object(), "curve.A is missing"},
          {"/curve/A", {"0x1"}, "curve.A must have two items"},
          {"/curve/A", {2, 0}, "the curve is singular"},
          {"/curve/A/0", p.str(), "curve.A has a coordinate that is not below p"},
          {"/curve/A", {6, 0}, "alice.basis: the points lie on another curve"},
          {"/curve/A", {5, 1}, "curve.A"},
          {"/origin", {{"walk", "long"}}, "origin.walk must be"},
          {"/alice/factors", json::array(), "alice.factors is empty"},
          {"/alice/factors/0", {157, 1}, "p + 1 is not the product"},
          {"/alice/factors", json::array({{2, 1}}), "alice.factors: the degree must be more than 2"},
          {"/alice/factors/1", {15, 1}, "15 is not a prime"},
          {"/alice/factors/1", {3, 1}, "3 appears twice"},
          {"/alice/factors/1", {5, 0}, "exponent 0"},
          {"/alice/factors/1", {65537, 1}, "over the limit of 65535"},
          {"/alice/factors/1", {5, 16000}, "over the limit of 16384 bits"},
          {"/alice/factors/1", {5, 4'000'000'000'000}, "over the limit of 16384"},
          {"/alice/basis/xP", {0, 0}, "alice.basis: a coordinate is zero"},
          {"/bob/basis/xQ", negated(file["bob"]["basis"]["xQ"], p), "bob.basis: the points lie on another curve"},
          {"/bob/basis", basis, "bob.basis: P lies outside the torsion"},
          {"/alice/basis", file["bob"]["basis"], "alice.basis: P lies outside the torsion"}};
}

/// Loading the set for an exchange, and `params check`, both refuse it by name.
void check_damaged(const std::string& text, const std::string& named) {
  check_refused([&] { return runtime::Exchange(runtime::Suite(parse_parameters(text), "msidh")); }, named);
  const Sandbox sandbox;
  sandbox.write("set.json", text);
  const Outcome outcome = sandbox.run("params check set.json --json");
  CHECK(outcome.status == 1);
  CHECK(outcome.json()["valid"] == false);
  check_mentions(outcome.err, named);
}

TEST_CASE("Each damaged field is refused by name") {
  for (const auto& [pointer, value, named] : damages()) {
    CAPTURE(pointer);
    json file = clean_file();
    file[json::json_pointer(pointer)] = value;
    check_damaged(file.dump(), named);
  }
}

TEST_CASE("A composite p is refused, though its factors fit") {
  json file = clean_file();
  const Integer p = (integer_of(file["p"]) + 1) / 7 * 8 - 1;
  REQUIRE(!is_prime(p));
  file["p"] = p.str();
  file["cofactor"] = 8;
  check_damaged(file.dump(), "p is not a prime");
}

TEST_CASE("Text that is no parameter file is refused with its cause") {
  const std::string text = clean_file().dump();
  check_damaged("", "the file is empty");
  check_damaged("\xef\xbb\xbf \r\n", "the file is empty");
  check_damaged(text.substr(0, text.size() / 2), "not valid JSON");
  check_damaged(std::string("\xff\xfe{\0}\0", 6), "UTF-8");
  check_damaged("[]", "must be an object");
  check_damaged("{\"cofactor\":1," + text.substr(1), "\"cofactor\" appears twice");
  check_damaged(std::string(100'000, '['), "nested too deeply");
  check_damaged(json(std::vector<int>(100'000)).dump(), "too many items");
  check_damaged(text + std::string(max_file_bytes, ' '), "4 MB");
}

}  // namespace
}  // namespace isowalk::test
