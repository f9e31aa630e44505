// The SIKE KEM and its public-key encryption.
#include <sstream>

#include <isowalk/protocols/sidh/basic_sike.hpp>

#include "catch.hpp"
#include "support/exchanges.hpp"
#include "support/openssl.hpp"
#include "support/typed_engine.hpp"

namespace isowalk::test {
namespace {

using detail::join;

TEST_CASE("SIKE gives NIST's known answers from the seed onwards", "[sike-kat]") {
  const std::string size = GENERATE("434", "503", "610", "751");
  const BasicSike sike(typed_engine_for("sidh-p" + size));
  std::istringstream answers(read_text(std::filesystem::path(ISOWALK_SIKE_KAT_DIR) / ("sike-p" + size + ".rsp")));
  std::map<std::string, Bytes> answer;
  int checked = 0;
  for (std::string line; std::getline(answers, line);) {
    const std::string field = line.substr(0, line.find(" = "));
    if (field == line || field == "count") continue;
    answer[field] = bytes_of(line.substr(field.size() + 3));
    if (field != "ss") continue;

    CAPTURE(size, checked);
    NistRandom random(answer.at("seed"));
    const SikeKeyPair pair = sike.keygen(random);
    const Encapsulation sent = *sike.encapsulate(pair.public_key, random);
    CHECK(pair.public_key.bytes == answer.at("pk"));
    CHECK(to_hex(pair.secret.bytes()) == to_hex(answer.at("sk")));
    CHECK(sent.ciphertext.bytes == answer.at("ct"));
    CHECK(to_hex(sent.shared.bytes()) == to_hex(answer.at("ss")));
    CHECK(to_hex(sike.decapsulate(SikeSecretKey(answer.at("sk")), {answer.at("ct")})->bytes()) ==
          to_hex(answer.at("ss")));
    ++checked;
  }
  CHECK(checked >= 50);
}

TEST_CASE("A damaged SIKE ciphertext gives the implicit-rejection value") {
  const BasicSike sike(typed_engine_for("sidh-p434"));
  SeededRandom random("damage");
  const SikeKeyPair pair = sike.keygen(random);
  const Encapsulation sent = *sike.encapsulate(pair.public_key, random);
  const auto s = pair.secret.bytes().first(16);
  const auto masked_message = std::span(sent.ciphertext.bytes).last(16);

  std::vector<Bytes> damaged{Bytes(346, 0), Bytes(346, 0xff),
                             join<Bytes>(sike.pke().exchange().keygen<alice>(random).public_key.bytes, masked_message)};
  for (const std::size_t at : {0U, 54U, 110U, 329U, 330U, 345U})
    damaged.emplace_back(sent.ciphertext.bytes)[at] ^= 0x80U;
  for (const auto& [name, level] : runtime::validation_levels()) {
    CAPTURE(name);
    CHECK(*sike.decapsulate(pair.secret, sent.ciphertext, level) == sent.shared);
    for (const Bytes& ciphertext : damaged) {
      CHECK(to_hex(sike.decapsulate(pair.secret, {ciphertext}, level)->bytes()) ==
            to_hex(reference_shake256(join<Bytes>(s, ciphertext), 16)));
    }
  }
}

TEST_CASE("SIKE's encryption pads the message with the hash of the oracle's j-invariant") {
  const std::string name = GENERATE("sidh-p434", "sidh-p503", "sidh-p610", "sidh-p751");
  const json c = read_vector("exchange/" + name + ".json").at("cases").at(0);
  const BasicSikePke pke(typed_engine_for(name));
  const auto secret = secret_of<bob>(pke.exchange(), c["bob"]["secret"]);
  const Bytes pad = reference_shake256(bytes_of(c["shared"]), pke.message_size());
  CHECK(to_hex(*pke.decrypt(secret, {join<Bytes>(bytes_of(c["alice"]["public_key"]), pad)})) ==
        to_hex(Bytes(pad.size())));

  const Bytes message(pke.message_size(), 0x5a);
  const SikeCiphertext ciphertext = *pke.encrypt({bytes_of(c["bob"]["public_key"])}, message);
  CHECK(to_hex(*pke.decrypt(secret, ciphertext)) == to_hex(message));
}

TEST_CASE("SIKE refuses malformed input by name") {
  const BasicSike sike(typed_engine_for("sidh-p434"));
  const SikeKeyPair pair = sike.keygen();
  Bytes wide = join<Bytes>(pair.secret.bytes());
  wide[16 + 27] |= 2U;
  check_refused([&] { return *sike.encapsulate({Bytes(330)}); }, "a coordinate is zero");
  check_refused([&] { return *sike.decapsulate(pair.secret, {Bytes(345)}); }, "a ciphertext has 346");
  check_refused([&] { return *sike.decapsulate(SikeSecretKey(Bytes(44)), {Bytes(346)}); }, "a secret key has 374");
  check_refused([&] { return *sike.decapsulate(SikeSecretKey(wide), {Bytes(346)}); }, "more than 217 bits");
  check_refused([&] { return *sike.pke().encrypt(pair.public_key, Bytes(17)); }, "a message has 16");
  check_refused([&] { return BasicSike(typed_engine_for("msidh-l4")); }, "defined only for");
}

}  // namespace
}  // namespace isowalk::test
