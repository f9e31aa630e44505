// Exchanges against the vectors, through the run-time library.
#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"
#include "support/same_points.hpp"

namespace isowalk::test {
namespace {

Bytes own_key(const runtime::Exchange& exchange, Role role, const json& party) {
  const runtime::Secret secret = secret_of(role, natural_of(party.at("secret")));
  if (!party.contains("mask")) return exchange.public_key(secret);
  return exchange.public_key_vartime(secret, std::array{natural_of(party["mask"])});
}

std::string shared(const runtime::Exchange& exchange, Role role, const json& party, const Bytes& peer) {
  return to_hex(exchange.derive(secret_of(role, natural_of(party.at("secret"))), peer)->bytes());
}

void check_vectors(const std::string& name, const runtime::Options& options = {}) {
  const auto exchange = exchange_for(name, options);
  const json cases = read_vector("exchange/" + name + ".json").at("cases");
  REQUIRE(!cases.empty());
  for (const json& c : cases) {
    for (const Role role : {alice, bob}) {
      const json& sender = c.at(std::string(isowalk::name(role)));
      const json& receiver = c.at(std::string(isowalk::name(other(role))));
      CAPTURE(name, sender.at("secret"));
      const Bytes key = own_key(exchange, role, sender);
      CHECK(to_hex(*exchange.j_invariant(key)) == text_of(sender.at("j")));
      // A mask only scales the points, so the key's curve cannot show whether it was applied.
      CHECK(same_points(exchange.suite().set().p, key, bytes_of(sender.at("public_key"))));
      CHECK(shared(exchange, other(role), receiver, key) == text_of(c.at("shared")));
      CHECK(shared(exchange, other(role), receiver, bytes_of(sender.at("public_key"))) == text_of(c.at("shared")));
    }
  }
}

/// The default, and AVX2 too where it is not that.
void check_on_vector_backends(const std::string& name) {
  check_vectors(name);
  const std::vector<std::string> backends = runtime::backends();
  if (backends.size() > 1 && backends[1] == "avx2") check_vectors(name, {"avx2"});
}

TEST_CASE("Exchanges on small sets match the oracle") {
  check_vectors(GENERATE("msidh-l4", "msidh-l8", "msidh-l16", "seeded-l8", "prime-powers", "twice-odd"));
}
TEST_CASE("Exchanges match the oracle whichever degree is even, and whichever point is above (0, 0)") {
  check_vectors(GENERATE(from_range(foreign_sets)));
}
TEST_CASE("SIDH exchanges match the oracle") {
  check_on_vector_backends(GENERATE("sidh-p434", "sidh-p503", "sidh-p610", "sidh-p751"));
}
TEST_CASE("M-SIDH exchanges near 1000 bits match the oracle") {
  check_on_vector_backends(GENERATE("msidh-p992", "msidh-l32", "msidh-32"));
}
TEST_CASE("The M-SIDH exchange at 2017 bits matches the oracle") { check_on_vector_backends("msidh-p2017"); }
TEST_CASE("The M-SIDH exchange at 2017 bits matches the oracle on two threads") {
  check_vectors("msidh-p2017", {.threads = 2});
}
TEST_CASE("The M-SIDH exchange at 5911 bits matches the oracle", "[slow]") {
  REQUIRE(runtime::built_in_set("msidh-128").value().p == test_set("msidh-l128").p);
  check_on_vector_backends("msidh-l128");
}

TEST_CASE("All backends, strategies and formulas give the same bytes") {
  const std::string name = GENERATE("msidh-l4", "msidh-l8", "twice-odd", "sidh-p434", "sidh-p610");
  const json c = read_vector("exchange/" + name + ".json").at("cases").at(0);
  const auto standard = exchange_for(name);
  const Bytes alice_key = own_key(standard, alice, c["alice"]);
  const Bytes bob_key = own_key(standard, bob, c["bob"]);
  for (const std::string& backend : runtime::backends()) {
    for (const char* strategy : {"optimal", "balanced", "multiplication", "isogeny", "table"}) {
      for (const char* formula : {"auto", "velu", "sqrt-velu"}) {
        CAPTURE(name, backend, strategy, formula);
        const auto exchange = exchange_for(name, {backend, strategy, formula});
        CHECK(own_key(exchange, alice, c["alice"]) == alice_key);
        CHECK(own_key(exchange, bob, c["bob"]) == bob_key);
        CHECK(shared(exchange, alice, c["alice"], bob_key) == text_of(c["shared"]));
        CHECK(shared(exchange, bob, c["bob"], alice_key) == text_of(c["shared"]));
        if (name.starts_with("sidh")) break;  // No degree above 4.
      }
    }
  }
}

/// With Alice's even degree settled by (0, 0), Bob's model can differ from the oracle's only by the sign of x.
TEST_CASE("Masked points are the oracle's, up to the model") {
  const auto exchange = exchange_for("msidh-l8");
  const Natural p = exchange.suite().set().p;
  for (const json& c : read_vector("exchange/msidh-l8.json").at("cases").get<std::vector<json>>()) {
    const Bytes ours = own_key(exchange, bob, c["bob"]);
    const Bytes theirs = bytes_of(c["bob"]["public_key"]);
    const std::size_t size = ours.size() / 6;
    for (std::size_t at = 0; ours != theirs && at < ours.size(); at += size) {
      Natural sum = Natural::from_bytes(std::span(ours).subspan(at, size));
      sum += Natural::from_bytes(std::span(theirs).subspan(at, size));
      CHECK(sum == p);
    }
    CHECK(ours.size() == theirs.size());
  }
}

TEST_CASE("A key under another mask has other points") {
  const auto exchange = exchange_for("msidh-l8");
  const json party = read_vector("exchange/msidh-l8.json").at("cases").at(0).at("alice");
  const Bytes unmasked =
      exchange.public_key_vartime(secret_of(alice, natural_of(party["secret"])), std::array{Natural(1)});
  CHECK(!same_points(exchange.suite().set().p, unmasked, bytes_of(party["public_key"])));
}

TEST_CASE("The oracle still gives the vectors", "[slow]") {
  succeed(Sandbox(),
          "cd \"$SOURCE/tests/vectors\" && python3 -B oracle/make_vectors.py check pairing.json every-secret.json "
          "secret-degrees/m*.json protocols/msidh-*.json "
          "exchange/*-above.json exchange/*-odd.json exchange/*-even.json exchange/*-l8.json");
}

TEST_CASE("Built-in sets hold the values of the vectors") {
  const std::string name = GENERATE("sidh-p434", "sidh-p503", "sidh-p610", "sidh-p751", "msidh-p992", "msidh-p2017");
  CHECK(runtime::built_in_set(name) == test_set(name));
}

}  // namespace
}  // namespace isowalk::test
