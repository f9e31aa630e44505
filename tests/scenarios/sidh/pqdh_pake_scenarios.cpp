// PQDH, the PAKEs and session keys.
#include <isowalk/protocols/pake.hpp>
#include <isowalk/protocols/pqdh.hpp>

#include "catch.hpp"
#include "support/exchanges.hpp"
#include "support/openssl.hpp"
#include "support/typed_engine.hpp"

namespace isowalk::test {
namespace {

using detail::join;

/// The vectors have short passwords.
TypedEngine lenient_engine(const std::string& name) { return typed_engine_for(name, {.weak_password = true}); }

const std::array<std::string, 4> pake_names{"pake", "pake-p", "pake-tb", "pake-tb-p"};

template <PakePath Path>
Result<SharedSecret> run_path(bool precomputes, const TypedEngine& exchange, const KeyPair<alice>& own,
                              const PublicKey<alice>& peer, const Password& password, validation::Level level) {
  if (!precomputes) return Pake<TypedEngine, Path>(exchange).derive(own, peer, password, level);
  const PakeP<TypedEngine, Path> pake(exchange);
  return pake.derive(*pake.precompute(own, password, {}, level), peer, level);
}

Result<SharedSecret> run_named(const std::string& scheme, const TypedEngine& exchange, const KeyPair<alice>& own,
                               const PublicKey<alice>& peer, const std::string& password,
                               validation::Level level = validation::full) {
  const auto run = scheme.starts_with("pake-tb") ? run_path<PakePath::textbook> : run_path<PakePath::direct>;
  return run(scheme.ends_with("-p"), exchange, own, peer, Password(password), level);
}

Result<SharedSecret> run_case(const std::string& scheme, const TypedEngine& exchange, const json& c, std::size_t user,
                              validation::Level level) {
  const json& secret = c["users"][user]["secret"];
  const Bytes peer = bytes_of(c["users"][1 - user]["public_key"]);
  if (scheme == "pqdh") {
    return Pqdh(exchange).derive({secret_of<alice>(exchange, secret[0]), secret_of<bob>(exchange, secret[1])}, {peer},
                                 level);
  }
  const auto own = secret_of<alice>(exchange, secret);
  return run_named(scheme, exchange, KeyPair<alice>{own, exchange.public_key(own)}, PublicKey<alice>{peer},
                   text_of(c["password"]), level);
}

TEST_CASE("PQDH and the PAKEs match the oracle at every validation level") {
  const std::string name = GENERATE("msidh-l16", "sidh-p503", "sidh-p751", "msidh-both-odd", "msidh-bob-even",
                                    "msidh-difference-above", "sidh-bob-even", "sidh-p-above");
  const TypedEngine exchange = lenient_engine(name);
  const json cases = read_vector("protocols/" + name + ".json").at("cases");
  std::set<std::string> seen;
  for (const json& c : cases) {
    for (const std::string& scheme : c.at("schemes").get<std::vector<std::string>>()) {
      seen.insert(scheme);
      for (const auto& [level_name, level] : runtime::validation_levels()) {
        CAPTURE(name, scheme, level_name);
        for (const std::size_t user : {0U, 1U})
          CHECK(to_hex(run_case(scheme, exchange, c, user, level)->bytes()) == text_of(c["shared"]));
      }
    }
  }
  CHECK(seen.size() == 5);
}

TEST_CASE("A wrong password gives a different key") {
  const TypedEngine exchange = lenient_engine(GENERATE("msidh-l8", "sidh-p434"));
  const auto a = exchange.keygen<alice>(SeededRandom("a"));
  const auto b = exchange.keygen<alice>(SeededRandom("b"));
  for (const std::string& scheme : pake_names) {
    const SharedSecret right = *run_named(scheme, exchange, a, b.public_key, "password");
    CHECK(*run_named(scheme, exchange, b, a.public_key, "password") == right);
    CHECK(*run_named(scheme, exchange, b, a.public_key, "passworc") != right);
  }
  check_refused([] { return Password(""); }, "empty");
}

TEST_CASE("A reflected key is refused, even under a new mask and without validation") {
  const TypedEngine exchange = lenient_engine(GENERATE("msidh-l8", "sidh-p434"));
  const Pqdh pqdh(exchange);
  const PqdhKeyPair own = pqdh.keygen();
  const KeyPair<alice> pake_own{own.secret.as_alice, exchange.public_key(own.secret.as_alice)};
  const auto remasked = exchange.public_key(own.secret.as_alice);
  const PqdhPublicKey both_remasked{join<Bytes>(remasked.bytes, exchange.public_key(own.secret.as_bob).bytes)};
  for (const auto& [name, level] : runtime::validation_levels()) {
    CAPTURE(name);
    for (const auto& key : {own.public_key, both_remasked})
      CHECK(pqdh.derive(own.secret, key, level).refusal().cause() == Cause::reflected_key);
    for (const std::string& scheme : pake_names) {
      for (const auto& key : {pake_own.public_key, remasked}) {
        CHECK(run_named(scheme, exchange, pake_own, key, "password", level).refusal().cause() == Cause::reflected_key);
      }
    }
  }
}

TEST_CASE("Each half of a PQDH key, and each PAKE key, is validated") {
  const TypedEngine exchange = lenient_engine("sidh-p434");
  const Pqdh pqdh(exchange);
  const PqdhKeyPair own = pqdh.keygen();
  const auto a = exchange.keygen<alice>();
  const Bytes b = exchange.keygen<bob>().public_key.bytes;
  check_refused([&] { return *pqdh.derive(own.secret, {join<Bytes>(b, b)}); }, "Alice half: P lies outside");
  check_refused([&] { return *pqdh.derive(own.secret, {join<Bytes>(a.public_key.bytes, a.public_key.bytes)}); },
                "Bob half: P lies outside");
  check_refused([&] { return *pqdh.derive(own.secret, {b}); }, "a PQDH key has 660");
  for (const std::string& scheme : pake_names) {
    check_refused([&] { return *run_named(scheme, exchange, a, PublicKey<alice>{b}, "password"); }, "P lies outside");
    check_refused([&] { return *run_named(scheme, exchange, a, PublicKey<alice>{Bytes(3)}, "password"); },
                  "a key has 330");
  }
  const PakeP<TypedEngine> other_set(typed_engine_for("sidh-p503"));
  check_refused(
      [&] { return *other_set.derive(*PakeP<TypedEngine>(exchange).precompute(a, Password("p")), a.public_key); },
      "another set");
}

TEST_CASE("The counter is hashed after the password, as 8 little-endian bytes") {
  const PakeTbP<TypedEngine> pake(lenient_engine("sidh-p434"));
  const auto own = pake.keygen();
  const auto state = *pake.precompute(own, Password("pw"), 0x0102);
  Bytes expected = reference_shake256(Bytes{'p', 'w', 2, 1, 0, 0, 0, 0, 0, 0}, 28);
  expected.back() &= 1U;  // 217 bits.
  CHECK(to_hex(state.password_secret.scalar.bytes()) == to_hex(expected));
  CHECK(pake.precompute(own, Password("pw"), 0)->own_j != pake.precompute(own, Password("pw"))->own_j);
}

/// Notes each isogeny that is asked of it.
struct Spy : TypedEngine {
  template <Role R, RandomSource Random = SystemRandom>
  [[nodiscard]] PublicKey<R> public_key(const SecretKey<R>& secret, Random&& random = {}) const {
    *log += "key " + std::string(name(R)) + ", ";
    return TypedEngine::public_key(secret, random);
  }
  template <Role R>
  Result<SharedSecret> derive(const SecretKey<R>& secret, const PublicKey<other(R)>& peer,
                              validation::Level level = {}) const {
    *log += "derive " + std::string(name(R)) + ", ";
    return TypedEngine::derive(secret, peer, level);
  }

  std::string* log;
};

TEST_CASE("Each PAKE takes its own path, and precomputation leaves one isogeny") {
  std::string log;
  const Spy spy{lenient_engine("msidh-l4"), &log};
  const auto own = spy.keygen<alice>(SeededRandom("a"));
  const auto peer = spy.keygen<alice>(SeededRandom("b")).public_key;
  const auto steps_of = [&](const auto& result) {
    CHECK(static_cast<bool>(result));
    return std::exchange(log, "");
  };
  CHECK(steps_of(Pake<Spy>(spy).derive(own, peer, Password("p"))) == "derive bob, derive bob, ");
  CHECK(steps_of(PakeTb<Spy>(spy).derive(own, peer, Password("p"))) == "key bob, derive alice, derive bob, ");
  CHECK(steps_of(PakeP<Spy>(spy).precompute(own, Password("p"))) == "derive bob, ");
  const auto state = PakeTbP<Spy>(spy).precompute(own, Password("p"));
  CHECK(steps_of(state) == "key bob, derive alice, ");
  CHECK(steps_of(PakeTbP<Spy>(spy).derive(*state, peer)) == "derive bob, ");
}

/// Every isogeny from a key reaches one curve, as when a crafted key guesses a step of the password's.
struct Colliding : TypedEngine {
  template <Role R>
  Result<SharedSecret> derive(const SecretKey<R>& /*secret*/, const PublicKey<other(R)>& /*peer*/,
                              validation::Level /*level*/ = {}) const {
    return SharedSecret(detail::WipedBytes(parameters().public_key_size() / 3, 5));
  }
};

TEST_CASE("A precomputing PAKE does not show that a key reached the curve of its own side") {
  const auto outcome = [](const std::string& set) {
    const PakeP<Colliding> pake(Colliding{typed_engine_for(set)});
    return pake.derive(*pake.precompute(pake.keygen(), generate_password()), pake.keygen().public_key);
  };
  const SharedSecret raw = *outcome("sidh-p434");
  CHECK(std::ranges::count(raw.bytes(), 0) < std::ssize(raw.bytes()) - 16);
  CHECK(outcome("msidh-l4").refusal().cause() == Cause::reflected_key);  // Its secrets can be searched anyway.
}

TEST_CASE("Sizes are those of Soukharev and Hess's Table 3") {
  const auto [name, secret, key, shared] = GENERATE(table<std::string, std::size_t, std::size_t, std::size_t>(
      {{"sidh-p503", 32, 378, 126}, {"sidh-p751", 48, 564, 188}}));
  const TypedEngine exchange = lenient_engine(name);
  const Pqdh pqdh(exchange);
  const auto a = Pake<TypedEngine>(exchange).keygen();
  const auto b = exchange.keygen<bob>();
  const auto both = pqdh.keygen();
  CHECK(encode_secret(exchange, a.secret).size() == secret);
  CHECK(encode_secret(exchange, b.secret).size() == secret);
  CHECK(encode_secret(pqdh, both.secret).size() == 2 * secret);
  CHECK(a.public_key.bytes.size() == key);
  CHECK(b.public_key.bytes.size() == key);
  CHECK(both.public_key.bytes.size() == 2 * key);
  CHECK(exchange.derive(a.secret, b.public_key)->bytes().size() == shared);
  CHECK(pqdh.derive(both.secret, pqdh.keygen().public_key)->bytes().size() == shared);
  CHECK(run_named("pake", exchange, exchange.keygen<alice>(), a.public_key, "p")->bytes().size() == shared);
}

TEST_CASE("Encoded secrets decode to themselves, and padding must be zero") {
  const Pqdh pqdh(typed_engine_for("sidh-p751"));
  const PqdhSecretKey secret = pqdh.keygen().secret;
  auto bytes = encode_secret(pqdh, secret);
  CHECK(Natural::from_bytes(std::span(bytes).first(48)) == secret.as_alice.scalar.reveal_vartime());
  CHECK(decode_secret(pqdh, bytes)->as_alice.scalar.equals(secret.as_alice.scalar).reveal_vartime());
  CHECK(decode_secret(pqdh, bytes)->as_bob.scalar.equals(secret.as_bob.scalar).reveal_vartime());
  bytes[47] = 1;
  check_refused([&] { return *decode_secret(pqdh, bytes); }, "more than 372 bits");
  check_refused([&] { return *decode_secret(pqdh, Bytes(95)); }, "a PQDH secret has 96");
  check_refused([&] { return *decode_secret<bob>(pqdh.exchange(), Bytes(47)); }, "a secret has 48");
}

TEST_CASE("A session key is the documented hash, whichever party computes it") {
  const TypedEngine exchange = lenient_engine("msidh-l4");
  const std::size_t size = exchange.parameters().public_key_size();
  const Bytes low(size, 1), high(size, 2), value(size / 3, 7);
  const Bytes both_low(2 * size, 1), both_high(2 * size, 2);
  const SharedSecret raw({value.begin(), value.end()});
  const auto expected = [&](const std::string& label) {
    const bool is_double = label == "pqdh";
    const std::string prefix = "isowalk-session/1";
    Bytes input(prefix.begin(), prefix.end());
    for (const Bytes& field : {Bytes(label.begin(), label.end()), join<Bytes>(fingerprint(exchange.parameters())),
                               is_double ? both_low : low, is_double ? both_high : high, value}) {
      input = join<Bytes>(input, Bytes{static_cast<std::uint8_t>(field.size()), 0, 0, 0, 0, 0, 0, 0}, field);
    }
    return to_hex(reference_shake256(input, 32));
  };
  CHECK(to_hex(Pqdh(exchange).session_key({both_low}, {both_high}, raw).bytes()) == expected("pqdh"));
  CHECK(to_hex(Pqdh(exchange).session_key({both_high}, {both_low}, raw).bytes()) == expected("pqdh"));
  CHECK(to_hex(PakeTb<TypedEngine>(exchange).session_key({high}, {low}, raw).bytes()) == expected("pake"));
  CHECK(to_hex(PakeTbP<TypedEngine>(exchange).session_key({high}, {low}, raw).bytes()) == expected("pake-p"));
}

}  // namespace
}  // namespace isowalk::test
