// Signatures, in the library and on the command line.
#include <sstream>

#include <isowalk/protocols/sidh/unruh.hpp>

#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"
#include "support/openssl.hpp"

namespace isowalk::test {
namespace {

struct Signer {
  explicit Signer(const std::string& set, std::string_view seed = "signer")
      : scheme(exchange_for(set, {}, "signature")), keys(scheme.keygen({}, seeded(seed))) {}

  [[nodiscard]] Signature sign(std::string_view message, const SignOptions& options,
                               std::string_view seed = "rounds") const {
    return scheme.sign(keys.secret, Message(message), options, seeded(seed));
  }
  [[nodiscard]] Result<Accepted> verify(std::string_view message, const Signature& signature) const {
    return scheme.verify(keys.public_key, Message(message), signature, {.threads = 2});
  }

  runtime::Exchange scheme;
  runtime::Keys keys;
};

Bytes with_bit_flipped(Bytes bytes, std::size_t bit) {
  bytes[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
  return bytes;
}

void check_signs(const std::string& set, bool compress, std::size_t size_at_most) {
  const Signer signer(set);
  const Signature signature = signer.sign("message", {compress, {.threads = 2}});
  CAPTURE(set, compress);
  CHECK(signature.bytes.size() <= size_at_most);
  CHECK(static_cast<bool>(signer.verify("message", signature)));
}

TEST_CASE("Signatures verify on all four primes") {
  check_signs(GENERATE("sidh-p434", "sidh-p503", "sidh-p610", "sidh-p751"), false, 70'000);
}
TEST_CASE("Compressed signatures verify on the smallest prime") { check_signs("sidh-p434", true, 20'000); }
TEST_CASE("Compressed signatures verify on the larger primes", "[slow]") {
  check_signs(GENERATE("sidh-p503", "sidh-p610", "sidh-p751"), true, 50'000);
}

TEST_CASE("Many toy signatures verify, though so small a group meets exceptional points") {
  for (int k = 0; k < 100; ++k) {
    const Signer signer("sidh-toy", std::to_string(k));
    CHECK(static_cast<bool>(signer.verify("m", signer.sign("m", {.compress = k % 4 != 0}))));
  }
}

TEST_CASE("The randomness decides a signature, and the threads do not") {
  const Signer signer("sidh-toy");
  const bool compress = GENERATE(false, true);
  const Signature signature = signer.sign("m", {compress});
  for (const std::size_t threads : {2U, 3U, 100U}) CHECK(signer.sign("m", {compress, {threads}}) == signature);
  CHECK(signer.sign("m", {compress}, "other") != signature);
  CHECK_THROWS_AS(signer.sign("m", {compress, {0}}), std::invalid_argument);
}

TEST_CASE("The checked way to E2, and any strategy, give the same signature") {
  const std::string set = GENERATE("sidh-toy", "sidh-p434");
  const SignOptions options{.rounds = {.threads = 2}};
  Signer signer(set);
  const Signature signature = signer.sign("m", options);
  signer.scheme =
      exchange_for(set, {.strategy = set == "sidh-toy" ? "isogeny" : "balanced", .check_images = true}, "signature");
  CHECK(signer.sign("m", options) == signature);
}

TEST_CASE("Rounds in bundles give the signature that they give one at a time") {
  if (runtime::backends().front() != "avx512") return skip("this CPU has no AVX-512 with IFMA");
  const std::string set = GENERATE("sidh-p434", "sidh-p503", "sidh-p610", "sidh-p751");
  Signer signer(set);
  const Signature signature = signer.sign("m", {});
  CHECK(signer.sign("m", {.rounds = {.threads = 7}}) == signature);
  signer.scheme = exchange_for(set, {.backend = "avx2"}, "signature");
  CHECK(signer.sign("m", {.rounds = {.threads = 2}}) == signature);
}

TEST_CASE("A repeating random source does not repeat a round") {
  const Signer signer("sidh-p434");
  const detail::UnruhTransform transform(signer.scheme.suite().set());
  std::set<std::string> responses;
  for (const char* message : {"one", "two"}) {
    const Signature signature = signer.sign(message, {.rounds = {.threads = 2}});
    const auto parts = *transform.parse(signature.bytes);
    for (const auto& opening : parts.openings) responses.insert(to_hex(opening.response));
  }
  CHECK(responses.size() == 288);
}

TEST_CASE("Changing the message, the key or any bit of a signature fails") {
  const Signer signer("sidh-toy");
  const Signature signature = signer.sign("message", {.compress = GENERATE(false, true)});
  const auto accepts = [&](const Bytes& key, const Bytes& bytes) {
    return static_cast<bool>(signer.scheme.verify(key, Message("message"), {bytes}));
  };
  REQUIRE(accepts(signer.keys.public_key, signature.bytes));
  for (const char* message : {"", "messagd", "message "})
    check_refused([&] { return *signer.verify(message, signature); }, "does not match");
  CHECK(!accepts(Signer("sidh-toy", "other").keys.public_key, signature.bytes));
  for (std::size_t bit = 0; bit < 8 * signer.keys.public_key.size(); ++bit)
    CHECK(!accepts(with_bit_flipped(signer.keys.public_key, bit), signature.bytes));
  for (std::size_t bit = 0; bit < 8 * signature.bytes.size(); ++bit)
    CHECK(!accepts(signer.keys.public_key, with_bit_flipped(signature.bytes, bit)));
}

TEST_CASE("A signature of the wrong length, format or set is refused by name") {
  const Signer signer("sidh-toy");
  const Bytes bytes = signer.sign("m", {}).bytes;
  for (std::size_t size = 0; size <= largest_signature_size(signer.scheme.suite().set()) + 1; ++size) {
    Bytes resized = bytes;
    resized.resize(size);
    if (size != bytes.size()) CHECK(signer.verify("m", {resized}).refusal().cause() == Cause::wrong_length);
  }
  check_refused([&] { return *signer.verify("m", {with_bit_flipped(bytes, 0)}); }, "not an isowalk signature");
  check_refused([&] { return *signer.verify("m", {with_bit_flipped(bytes, 8 * 18 + 1)}); }, "format");
  check_refused([&] { return *signer.verify("m", {with_bit_flipped(bytes, 8UL * 20)}); }, "another set");
}

TEST_CASE("A message hashes alike however it arrives") {
  const std::string text(200'001, 'x');
  const std::string labelled = "isowalk-message/1" + text;
  const std::string expected = to_hex(reference_shake256(Bytes(labelled.begin(), labelled.end()), 64));
  std::istringstream in(text);
  CHECK(to_hex(Message(in).digest()) == expected);
  Message pieces(text.substr(0, 7));
  pieces.append(text.substr(7));
  CHECK(to_hex(pieces.digest()) == expected);
}

TEST_CASE("sign and verify work on files, and name what is wrong") {
  const Sandbox sandbox;
  const std::string keygen = "keygen --scheme signature --params " + set_file("sidh-toy") + " --out ";
  check_mentions(sandbox.run(keygen + "k --secret 5").err, "counterexample");
  REQUIRE(sandbox.run(keygen + "other --secret 6").status == 0);
  sandbox.write("message", "hello\r\n");
  sandbox.write("changed", "hello\n");
  const std::string options = GENERATE("", " --compress --threads 3 --no-batch");
  REQUIRE(sandbox.run("sign --key k.key --out sig message" + options).status == 0);
  CHECK(sandbox.run("verify --key k.pub --threads 1 --json message sig").json() == json{{"valid", true}});
  CHECK(sandbox.run("verify --key k.pub --json changed sig").json()["valid"] == false);
  check_fails(sandbox.run("verify --key k.pub changed sig"), 1, "does not match");
  check_fails(sandbox.run("verify --key other.pub message sig"), 1, "refused");
  check_fails(sandbox.run("verify --key k.pub sig message"), 1, "not an isowalk signature");
  check_fails(sandbox.shell("cat sig /dev/zero | \"$ISOWALK\" verify --key k.pub message /dev/stdin"), 1,
              "over the limit");
  check_fails(sandbox.shell("head -c 40 sig | \"$ISOWALK\" verify --key k.pub message /dev/stdin"), 1, "truncated");
  check_fails(sandbox.run("verify --key k.pub absent sig"), 2, "cannot read absent");
  check_fails(sandbox.run("verify --key k.pub . sig"), 2, "cannot read .");
  check_fails(sandbox.run("verify --key k.key message sig"), 1, "isowalk-public-key/1");

  const std::string signature = sandbox.read("sig");
  check_fails(sandbox.run("sign --key k.key --out sig changed"), 2, "sig already exists");
  CHECK(sandbox.read("sig") == signature);
  check_fails(sandbox.run("sign --key \"$SOURCE/tests/vectors/keys/sidh-p434-alice.key\" --out new message"), 1,
              "not signature");
  check_fails(
      sandbox.shell("sed 's/\"0x5\"/\"0x7\"/' k.key > bad.key; \"$ISOWALK\" sign --key bad.key --out new message"), 1,
      "damaged");
  check_fails(sandbox.run("keygen --scheme signature --params msidh-128 --out new"), 1, "need an SIDH set");
  check_fails(sandbox.run("derive --key k.key --peer-key @other.pub"), 2, "isowalk sign");
}

TEST_CASE("A message larger than the memory allowed is streamed", "[host]") {
  const Sandbox sandbox;
  REQUIRE(sandbox.run("keygen --scheme signature --out k --params " + set_file("sidh-toy")).status == 0);
  const auto on_large = [&](const std::string& arguments) {
    return sandbox.shell("ulimit -v 60000; head -c 80000000 /dev/zero | \"$ISOWALK\" " + arguments + " --threads 1")
        .status;
  };
  CHECK(on_large("sign --key k.key --out sig /dev/stdin") == 0);
  CHECK(on_large("verify --key k.pub /dev/stdin sig") == 0);
}

TEST_CASE("Stored signatures and their key still open") {
  const Sandbox sandbox;
  const std::string stem = "\"$SOURCE/tests/vectors/keys/signature\"";
  sandbox.write("message", "isowalk");
  CHECK(sandbox.run("verify --key " + stem + ".pub message " + stem + "-plain.sig").status == 0);
  CHECK(sandbox.run("verify --key " + stem + ".pub message " + stem + "-compressed.sig").status == 0);
  CHECK(sandbox.run("sign --key " + stem + ".key --out new message").status == 0);
}

}  // namespace
}  // namespace isowalk::test
