// Which level refuses which invalid key. docs/security.md shows this table.
#include "catch.hpp"
#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

enum class Refuses : std::uint8_t { never, some_secrets, always };

struct Expected {
  Cause full;
  bool basis;
  Refuses kernel;
};

const std::map<std::string, Expected>& expectations() {
  static const std::map<std::string, Expected> table{
      {"P has too small an order", {Cause::p_order_too_small, true, Refuses::some_secrets}},
      {"Q has too small an order", {Cause::q_order_too_small, false, Refuses::never}},
      {"Q is a multiple of P", {Cause::dependent_points, true, Refuses::some_secrets}},
      {"P has a part outside the torsion", {Cause::p_outside_torsion, true, Refuses::always}},
      {"Q has a part outside the torsion", {Cause::q_outside_torsion, true, Refuses::some_secrets}},
      {"P and Q have opposite parts outside the torsion", {Cause::p_outside_torsion, true, Refuses::some_secrets}},
      {"the mask does not square to 1", {Cause::wrong_pairing, false, Refuses::never}},
      {"Q is negated, which inverts the pairing", {Cause::wrong_pairing, false, Refuses::never}},
      {"P, not Q, is above (0, 0)", {Cause::q_not_above_origin, false, Refuses::some_secrets}},
      {"the curve is singular", {Cause::singular_curve, true, Refuses::always}},
      {"random coordinates", {Cause::p_outside_torsion, true, Refuses::always}},
      {"all zero", {Cause::zero_coordinate, true, Refuses::always}},
      {"all ones", {Cause::coordinate_too_large, true, Refuses::always}},
      {"one byte short", {Cause::wrong_length, true, Refuses::always}},
      {"one byte long", {Cause::wrong_length, true, Refuses::always}},
      {"a coordinate is not below p", {Cause::coordinate_too_large, true, Refuses::always}}};
  return table;
}

TEST_CASE("Each level refuses the invalid keys that the manual says it does") {
  const std::string name = GENERATE("msidh-l8", "msidh-l16", "msidh-p992", "sidh-p434", "sidh-p751");
  const auto exchange = exchange_for(name);
  const json cases = read_vector("invalid/" + name + ".json").at("cases");
  REQUIRE(cases.size() >= 27);
  std::map<std::string, std::set<bool>> kernel_accepts;
  for (const json& c : cases) {
    CAPTURE(name, c.at("receiver"), c.at("why"));
    const Role role = role_of(c.at("receiver"));
    const Expected expected = expectations().at(c.at("why"));
    const auto derive = [&](validation::Level level, mp::Limb secret = 12345) {
      return exchange.derive(secret_of(role, Natural(secret)), bytes_of(c.at("public_key")), {level});
    };
    const auto result = derive(validation::full);
    REQUIRE(!result);
    CHECK(result.refusal().cause() == expected.full);
    // Q = [k]P passes where k + 1 is prime to the degree, as it is in this one key.
    const bool sum_has_full_order = expected.full == Cause::dependent_points && name == "msidh-p992" && role == bob;
    CHECK(!derive(validation::basis) == (expected.basis && !sum_has_full_order));
    for (const mp::Limb secret : {0U, 1U, 2U})
      kernel_accepts[c.at("why")].insert(static_cast<bool>(derive(validation::kernel, secret)));
    CHECK(!derive(validation::none) ==
          (expected.full == Cause::wrong_length || expected.full == Cause::coordinate_too_large));
  }
  for (const auto& [why, verdicts] : kernel_accepts) {
    CAPTURE(name, why);
    const Refuses found = verdicts.size() == 2      ? Refuses::some_secrets
                          : verdicts.contains(true) ? Refuses::never
                                                    : Refuses::always;
    CHECK(found == expectations().at(why).kernel);
  }
}

TEST_CASE("Every level accepts honest keys, whatever the order of the steps") {
  const std::string name = GENERATE("msidh-l4", "msidh-l8", "prime-powers", "twice-odd", "sidh-p610");
  const auto exchange = exchange_for(name, {.strategy = GENERATE("optimal", "table"), .check_images = true});
  const json cases = read_vector("exchange/" + name + ".json").at("cases");
  for (const json& c : cases) {
    for (const Role role : {alice, bob}) {
      const auto secret = [&](Role whose) {
        return secret_of(whose, natural_of(c[std::string(isowalk::name(whose))]["secret"]));
      };
      const Bytes key = exchange.public_key(secret(other(role)));
      for (const auto& [level_name, level] : runtime::validation_levels()) {
        CAPTURE(name, role, level_name);
        CHECK(to_hex(exchange.derive(secret(role), key, {level})->bytes()) == text_of(c["shared"]));
      }
    }
  }
}

}  // namespace
}  // namespace isowalk::test
