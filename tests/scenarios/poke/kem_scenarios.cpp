// The KEMs on the shared transform, through the run-time library and the command.
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/params/scheme.hpp>

#include "catch.hpp"
#include "command.hpp"
#include "support/kem_answers.hpp"
#include "support/openssl.hpp"

namespace isowalk::test::poke {
namespace {

using runtime::Exchange;

json poke_answer(const std::string& set = "poke-128") { return read_vector("poke/answers.json").at(set); }

/// What docs/formats.md gives for a ciphertext that is not honest.
std::string rejection_key(const std::string& tag, const json& answer, const Bytes& ciphertext) {
  const auto hash = [&](const std::string& name, const Bytes& data) {
    const std::string prefix = "isowalk-kem/1 " + tag + " " + name + " ";
    return reference_shake256(detail::join<Bytes>(Bytes(prefix.begin(), prefix.end()), data),
                              bytes_of(answer["shared"]).size());
  };
  Bytes s = bytes_of(answer["secret_key"]);
  s.resize(bytes_of(answer["shared"]).size());
  return to_hex(hash("shared", detail::join<Bytes>(s, hash("ciphertext", ciphertext))));
}

void check_rejected(const Exchange& kem, const json& answer, const Bytes& ciphertext) {
  CHECK(to_hex(kem.decapsulate(secret_in(answer), ciphertext)->bytes()) ==
        rejection_key(text_of(answer["tag"]), answer, ciphertext));
}

void flip_bytes(const Exchange& kem, const json& answer, const char* name, std::size_t stride) {
  const Bytes honest = bytes_of(answer[name]);
  for (std::size_t k = 0; k < honest.size(); k += stride) {
    CAPTURE(k);
    Bytes flipped = honest;
    flipped[k] ^= static_cast<std::uint8_t>(1U << k % 8);
    check_rejected(kem, answer, flipped);
  }
}

TEST_CASE("POKE gives its stored bytes on every backend") {
  const std::string set = GENERATE("poke-128", "poke-192", "poke-256");
  const json answer = poke_answer(set);
  for (const std::string& backend : runtime::backends()) {
    CAPTURE(set, backend);
    const Exchange named(set, {.backend = backend});
    CHECK(named.backend() == backend);
    CHECK(gives_answer(named, answer));
  }
  const Exchange kem(set);
  const Bytes key = bytes_of(answer["public_key"]), short_key = bytes_of(answer["compressed_key"]);
  CHECK(*kem.compress(key) == short_key);
  const auto sent = *kem.encapsulate_compressed(short_key, giving(answer["message"]));
  CHECK(sent.ciphertext == bytes_of(answer["compressed_ciphertext"]));
  CHECK(to_hex(sent.shared.bytes()) == text_of(answer["compressed_shared"]));
  CHECK(answer["compressed_shared"] != answer["shared"]);
  CHECK(*kem.decapsulate(secret_in(answer), sent.ciphertext) == sent.shared);
  CHECK(100 * short_key.size() <= 85 * key.size());
  CHECK(100 * sent.ciphertext.size() <= 85 * bytes_of(answer["ciphertext"]).size());
}

TEST_CASE("Fresh keys of POKE compress, and each ciphertext has a curve of its own") {
  const Exchange kem("poke-128");
  std::set<Bytes> curves;
  std::set<std::uint8_t> kinds;
  SeededRandom stream("fresh");
  const runtime::Random random{[&](std::span<std::uint8_t> bytes) { stream.fill(bytes); }};
  for (int k = 0; k < 12; ++k) {
    const runtime::Keys keys = kem.keygen({}, random);
    const Bytes short_key = *kem.compress(keys.public_key);
    kinds.insert(short_key.back());
    CHECK(*kem.decompress(short_key) == keys.public_key);
    for (const auto& sent : {*kem.encapsulate(short_key, validation::full, random),
                             *kem.encapsulate_compressed(keys.public_key, random)}) {
      CHECK(*kem.decapsulate(keys.secret, sent.ciphertext) == sent.shared);
      curves.emplace(sent.ciphertext.begin(), sent.ciphertext.begin() + 108);
    }
  }
  CHECK(curves.size() == 24);
  CHECK(kinds.size() == 2);
}

TEST_CASE("A flipped bit in any byte of POKE's ciphertext gives the rejection key") {
  flip_bytes(Exchange("poke-128"), poke_answer(), GENERATE("ciphertext", "compressed_ciphertext"), 1);
}

TEST_CASE("Unreduced numbers, bad curves and wrong orders in POKE's ciphertext give the rejection key") {
  const Exchange kem("poke-128");
  const json answer = poke_answer();
  const Natural p = natural_of(read_vector("poke/poke-128.json")["p"]);
  constexpr std::size_t width = 54;
  const Bytes honest = bytes_of(answer["ciphertext"]);
  const auto number = [&](std::size_t k) { return Natural::from_bytes(std::span(honest).subspan(k * width, width)); };
  const auto check_with = [&](std::size_t first, std::initializer_list<Natural> values) {
    Bytes changed = honest;
    for (const Natural& value : values)
      std::ranges::copy(Scalar::from_natural_vartime(value, 8 * width).bytes(), changed.data() + width * first++);
    check_rejected(kem, answer, changed);
  };
  for (std::size_t k = 0; k < 12; ++k) check_with(k, {number(k) + p});  // The same element.
  for (const std::size_t curve : {0U, 6U}) {
    // Singular twice, ordinary, and supersingular twice.
    for (const Natural& a : {Natural(2), p - 2, Natural(5), Natural(0), Natural(6)}) check_with(curve, {a, Natural(0)});
    for (const std::size_t point : {curve + 2, curve + 4}) {
      for (const unsigned x : {0U, 1U}) check_with(point, {Natural(x), Natural(0)});  // The orders 2 and 4.
    }
    check_with(curve + 2, {number(curve + 4), number(curve + 5)});
    check_with(curve + 2, {number(curve + 4), number(curve + 5), number(curve + 2), number(curve + 3)});
  }
  // Points of the order TC on the far curve, and of the order T on the near one.
  check_with(6, {number(0), number(1), number(2), number(3), number(4), number(5)});
  check_with(0, {number(6), number(7), number(8), number(9), number(10), number(11)});
  for (const std::size_t size : {honest.size(), bytes_of(answer["compressed_ciphertext"]).size()}) {
    for (const int fill : {0, 0xff}) check_rejected(kem, answer, Bytes(size, static_cast<std::uint8_t>(fill)));
  }
  check_refused([&] { return *kem.decapsulate(secret_in(answer), Bytes(679)); }, "a ciphertext has 680");
}

TEST_CASE("A damaged key of POKE is refused") {
  const Exchange kem("poke-128");
  const json answer = poke_answer();
  for (std::size_t k = 0; k < secret_in(answer).bytes.size(); ++k) {
    runtime::Secret secret = secret_in(answer);
    secret.bytes[k] ^= 1U;
    check_refused([&] { return kem.decapsulate(secret, bytes_of(answer["ciphertext"])); }, "checksum");
  }
  check_refused([&] { return kem.decapsulate(secret_in(poke_answer("poke-192")), Bytes(680)); }, "a secret key has");
  for (std::size_t k = 0; k < 324; k += 5) {
    Bytes key = bytes_of(answer["public_key"]);
    key[k] ^= 1U;
    CHECK(!kem.encapsulate(key));
  }
  CHECK(kem.encapsulate(Bytes(324, 0xff)).refusal().cause() == Cause::coordinate_too_large);
  CHECK(kem.encapsulate(Bytes(323)).refusal().cause() == Cause::wrong_length);
  CHECK(!kem.encapsulate(Bytes(271, 1)));
}

TEST_CASE("The transform makes a KEM with lasting keys of each exchange") {
  const json answers = read_vector("protocols/fo.json");
  REQUIRE(answers.size() == 5);
  for (const auto& item : answers.items()) {
    CAPTURE(item.key());
    const json& answer = item.value();
    ParameterSet set = test_set(text_of(answer["params"]));
    set.default_scheme = scheme_named(item.key());
    const Exchange kem(runtime::Suite(set, "fo"));
    CHECK(gives_answer(kem, answer));
    flip_bytes(kem, answer, "ciphertext", 31);
    const runtime::Keys keys = kem.keygen();
    for (int k = 0; k < 3; ++k) {
      const auto sent = *kem.encapsulate(keys.public_key);
      CHECK(*kem.decapsulate(keys.secret, sent.ciphertext) == sent.shared);
    }
  }
}

TEST_CASE("The kem commands choose their scheme by the set") {
  const auto [set, scheme, status] =
      GENERATE(table<std::string, std::string, std::string>({{"poke-128", "poke", "young"},
                                                             {"tersidh-128", "fo", "as weak as its exchange"},
                                                             {"sidh-p434", "sike", "falls with SIDH"}}));
  const Sandbox sandbox;
  check_mentions(sandbox.run("kem keygen --out one --params " + set).err, status);
  CHECK(json::parse(sandbox.read("one.pub"))["scheme"] == scheme);
  for (int k = 0; k < 2; ++k) {
    const json sent = sandbox.run("kem encapsulate --json --public-key @one.pub").json();
    CHECK(sandbox.run("kem decapsulate --json --key one.key --ciphertext " + text_of(sent["ciphertext"]))
              .json()["shared"] == sent["shared"]);
  }
  if (scheme != "poke")
    check_fails(sandbox.run("kem encapsulate --compress --public-key @one.pub"), 2, "has no compressed ciphertexts");
}

TEST_CASE("The command takes POKE's bytes in either form, and its stored key files") {
  const Sandbox sandbox;
  const json answer = poke_answer();
  const std::string stored = "\"$SOURCE/tests/vectors/keys/poke-128\"";
  const auto run = [&](const std::string& command) {
    return sandbox.run(command + " --json --params poke-128").json();
  };
  CHECK(run("compress --public-key @" + stored + ".pub")["public_key"] == answer["compressed_key"]);
  CHECK(run("decompress --public-key " + text_of(answer["compressed_key"]))["public_key"] == answer["public_key"]);
  CHECK(run("kem decapsulate --key " + stored + ".key --ciphertext " + text_of(answer["ciphertext"]))["shared"] ==
        answer["shared"]);

  const json keys = run("kem keygen");
  const json sent = run("kem encapsulate --compress --public-key " +
                        text_of(run("compress --public-key " + text_of(keys["public_key"]))["public_key"]));
  CHECK(bytes_of(sent["ciphertext"]).size() == 404);
  CHECK(run("kem decapsulate --secret-key " + text_of(keys["secret_key"]) + " --ciphertext " +
            text_of(sent["ciphertext"]))["shared"] == sent["shared"]);
  CHECK(run("bench --rounds 2")["bytes"] == json{{"public_key", 324}, {"ciphertext", 680}});
  check_mentions(sandbox.run("params list").out, "poke-256");
  check_fails(sandbox.run("kem encapsulate --params poke-192 --public-key @" + stored + ".pub"), 1,
              "is for the set poke-128");
  check_fails(sandbox.run("sign --out s --key " + stored + ".key /dev/null"), 1, "poke, which has another purpose");
  sandbox.write("blank", "\xef\xbb\xbf \r\n");
  for (const std::string command : {"kem encapsulate --public-key @", "kem decapsulate --ciphertext 00 --key "}) {
    for (const std::string file : {"/dev/null", "blank"})
      check_fails(sandbox.run(command + file), 1, file + ": the file is empty");
  }
  check_fails(sandbox.run("kem encapsulate --validate none --public-key @" + stored + ".pub"), 2,
              "no --validate but full");
}

}  // namespace
}  // namespace isowalk::test::poke
