// PQDH, the PAKEs and SIKE on the command line.
#include "catch.hpp"
#include "command.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {
namespace {

using nlohmann::json;

std::string text(const json& value) { return value.get<std::string>(); }

TEST_CASE("exchange runs each scheme") {
  const Sandbox sandbox;
  const std::string scheme = GENERATE("pqdh", "pake", "pake-p", "pake-tb", "pake-tb-p", "sike");
  const std::string command = "exchange --json --validate kernel --check-images --scheme " + scheme + " --params ";
  for (const std::string& params : {std::string("sidh-p434"), set_file("msidh-l8")}) {
    const Outcome outcome = sandbox.run(command + params);
    if (scheme == "sike" && params != "sidh-p434") {
      check_fails(outcome, 1, "SIKE is defined only for");
      continue;
    }
    const json report = outcome.json();
    CHECK(report["agreed"] == true);
    CHECK(text(report["scheme"]) == scheme);
    for (const char* phase : {"keygen_bob", "derive_alice", "derive_bob", "total"})
      CHECK(report["seconds"].at(phase) > 0);
    CHECK(report["seconds"].contains("precompute_alice") == scheme.ends_with("-p"));
    check_mentions(outcome.err, params == "sidh-p434" ? "SIDH is broken" : "is a toy");
    if (scheme.starts_with("pake")) check_mentions(outcome.err, "no forward secrecy");
  }
}

TEST_CASE("derive reproduces the vectors of PQDH and the PAKEs") {
  const Sandbox sandbox;
  const json cases = read_vector("protocols/msidh-l16.json").at("cases");
  for (const json& c : cases) {
    const json& secret = c["users"][0]["secret"];
    std::string arguments =
        " --json --params " + set_file("msidh-l16") + " --peer-key " + text(c["users"][1]["public_key"]) + " --secret ";
    arguments += secret.is_array() ? text(secret[0]) + "," + text(secret[1])
                                   : text(secret) + " --weak-password --password-file password";
    if (c.contains("password")) sandbox.write("password", text(c["password"]));
    for (const json& scheme : c["schemes"])
      CHECK(sandbox.run("derive --scheme " + text(scheme) + arguments).json() == json{{"shared", c["shared"]}});
  }
}

TEST_CASE("Key files give both parties one session key") {
  const Sandbox sandbox;
  const std::string scheme = GENERATE("msidh", "pqdh", "pake", "pake-tb-p");
  const std::string keygen = "keygen --scheme " + scheme + " --params " + set_file("msidh-l8");
  REQUIRE(sandbox.run(keygen + " --out a" + (scheme == "msidh" ? " --role alice" : "")).status == 0);
  REQUIRE(sandbox.run(keygen + " --out b" + (scheme == "msidh" ? " --role bob" : "")).status == 0);
  succeed(sandbox, "\"$ISOWALK\" password --out password");
  const std::string derive =
      std::string("derive --json") + (scheme.starts_with("pake") ? " --password-file password" : "");
  const json first = sandbox.run(derive + " --key a.key --peer-key @b.pub").json();
  CHECK(text(first.at("session_key")).size() == 64);
  CHECK(sandbox.run(derive + " --key b.key --peer-key @a.pub --own-key @b.pub").json() == first);

  check_fails(sandbox.run(derive + " --key a.key --peer-key @a.pub"), 1, scheme == "msidh" ? "role" : "reflected");
  check_fails(sandbox.run(derive + " --key a.key --peer-key @b.pub --params sidh-p434"), 1,
              "for the set msidh-l8, not sidh-p434");
  check_fails(sandbox.run(derive + " --key a.key --peer-key @b.pub --scheme sidh"), 1,
              "for the scheme " + scheme + ", not sidh");
  check_fails(sandbox.run(derive + " --key a.key --peer-key @b.pub --own-key @b.pub"), 1, "--own-key is");
}

TEST_CASE("The PAKEs share keys, but variants that cannot agree are not mixed by accident") {
  const Sandbox sandbox;
  for (const char* scheme : {"pake", "pake-tb", "pake-p"}) {
    REQUIRE(sandbox.run(std::string("keygen --params sidh-p434 --scheme ") + scheme + " --out " + scheme).status == 0);
  }
  sandbox.write("password", "horse");
  const auto derive = [&](const std::string& own, const std::string& peer, const std::string& more = "") {
    return sandbox.run("derive --allow-reuse --weak-password --password-file password --key " + own +
                       ".key --peer-key @" + peer + ".pub " + more);
  };
  check_mentions(derive("pake", "pake-tb").out, "session_key: ");
  CHECK(derive("pake", "pake-tb").out == derive("pake-tb", "pake").out);
  check_fails(derive("pake", "pake-p"), 1, "does not agree with pake");
  const std::string counted = derive("pake", "pake-p", "--scheme pake-p --counter 18446744073709551615").out;
  check_mentions(counted, "shared: ");
  CHECK(derive("pake-p", "pake", "--scheme pake-tb-p --counter 0xffffffffffffffff").out == counted);
  CHECK(derive("pake-p", "pake", "--scheme pake-p --counter 0x7fffffffffffffff").out != counted);
  check_fails(derive("pake", "pake-tb", "--counter 1"), 2, "--counter is for pake-p");
}

TEST_CASE("A password is read as people save or type it") {
  const Sandbox sandbox;
  for (const std::string name : {"a", "b"})
    REQUIRE(sandbox.run("keygen --params sidh-p434 --scheme pake --out " + name).status == 0);
  const std::string derive = "derive --weak-password --key a.key --peer-key @b.pub";
  const auto with_file = [&](const std::string& content) {
    sandbox.write("password", content);
    return sandbox.run(derive + " --password-file password");
  };
  const std::string clean = with_file("caf\xc3\xa9 au lait").out;
  check_mentions(clean, "shared: ");
  CHECK(with_file("caf\xc3\xa9 au lait\n").out == clean);
  CHECK(with_file("\xef\xbb\xbf"
                  "caf\xc3\xa9 au lait\r\n\r\n")
            .out == clean);
  const Outcome spaced = with_file("caf\xc3\xa9 au lait ");
  CHECK(spaced.out != clean);
  check_mentions(spaced.err, "ends with white space");
  check_fails(with_file("caf\xe9 au lait"), 2, "not UTF-8");
  check_fails(with_file(std::string("c\0a\0", 4)), 2, "zero byte");
  check_fails(with_file("one\ntwo\n"), 2, "more than one line");
  check_fails(with_file("\n"), 2, "empty");
  check_fails(with_file(std::string(1025, 'x')), 2, "1024 bytes");
  check_fails(sandbox.run(derive + " < /dev/null"), 2, "--password-file");
  check_fails(sandbox.run(derive + " --password horse"), 2, "--password");

  // The password is typed only once the prompt has appeared, as a person would.
  const Outcome typed = sandbox.shell(
      "(until grep -qs Password screen; do sleep 0.05; done; echo 'caf\xc3\xa9 au lait') | timeout 60 script -qfec "
      "'\"$ISOWALK\" " +
      derive + "' screen");
  check_mentions(typed.out, clean.substr(0, clean.find('\n')));
  CHECK(typed.out.find("lait") == std::string::npos);
}

TEST_CASE("Options that a scheme has no use for are named") {
  const Sandbox sandbox;
  check_fails(sandbox.run("keygen --params sidh-p434 --scheme pqdh --role bob"), 2, "takes no --role");
  check_fails(sandbox.run("keygen --params sidh-p434 --scheme pqdh --secret 1"), 2, "N,N");
  check_fails(sandbox.run("exchange --params sidh-p434 --password-file x"), 2, "--password-file is for the PAKEs");
  check_fails(sandbox.run("derive --params sidh-p434 --scheme sike --secret 1 --peer-key 00"), 2, "isowalk kem");
}

TEST_CASE("kem works on hex and on key files") {
  const Sandbox sandbox;
  const json pair = sandbox.run("kem keygen --params sidh-p503 --json").json();
  const json sent =
      sandbox.run("kem encapsulate --params sidh-p503 --json --public-key " + text(pair["public_key"])).json();
  const std::string decapsulate =
      "kem decapsulate --params sidh-p503 --json --secret-key " + text(pair["secret_key"]) + " --ciphertext ";
  CHECK(text(sent.at("shared")).size() == 48);
  CHECK(sandbox.run(decapsulate + text(sent["ciphertext"])).json()["shared"] == sent["shared"]);
  const Outcome damaged = sandbox.run(decapsulate + std::string(804, 'f'));
  CHECK(damaged.status == 0);
  CHECK(damaged.json().at("shared") != sent["shared"]);
  check_fails(sandbox.run(decapsulate + "00"), 1, "a ciphertext has 402");

  const Outcome stored = sandbox.run("kem keygen --params sidh-p434 --out k --json");
  check_mentions(stored.err, "broken");
  CHECK(!stored.json().contains("secret_key"));
  CHECK(status(sandbox.path("k.key")).permissions() == std::filesystem::perms{0600});
  const json second = sandbox.run("kem encapsulate --public-key @k.pub --json").json();
  sandbox.write("ciphertext", text(second["ciphertext"]) + "\r\n");
  CHECK(sandbox.run("kem decapsulate --key k.key --ciphertext @ciphertext --json").json()["shared"] ==
        second["shared"]);
  check_fails(sandbox.run("kem keygen --params sidh-p434 --out k"), 2, "k.key already exists");
  check_fails(sandbox.run("kem encapsulate --public-key @k.pub --params sidh-p503"), 1,
              "for the set sidh-p434, not sidh-p503");
  check_fails(sandbox.run("kem encapsulate --public-key 00"), 2, "--params is required");
  check_fails(sandbox.run("kem decapsulate --ciphertext 00 --key \"$SOURCE/tests/vectors/keys/sidh-p434-alice.key\""),
              1, "for the scheme sidh, not sike");
}

TEST_CASE("Stored keys of PQDH, the PAKEs and SIKE still open") {
  const Sandbox sandbox;
  succeed(sandbox, "cp -r \"$SOURCE/tests/vectors/keys\" .");
  const std::string keys = "keys/";
  const json cases = read_vector("protocols/sidh-p503.json").at("cases");
  const auto derive = [&](const std::string& scheme, const std::string& more) {
    return sandbox
        .run("derive --json --key " + keys + scheme + "-one.key --peer-key @" + keys + scheme + "-two.pub" + more)
        .json();
  };
  sandbox.write("password", text(cases[1]["password"]));
  CHECK(derive("pqdh", "")["shared"] == cases[0]["shared"]);
  CHECK(derive("pake", " --weak-password --password-file password")["shared"] == cases[1]["shared"]);
  const json sent = sandbox.run("kem encapsulate --json --public-key @" + keys + "sike.pub").json();
  CHECK(sandbox.run("kem decapsulate --json --key " + keys + "sike.key --ciphertext " + text(sent["ciphertext"]))
            .json()["shared"] == sent["shared"]);
}

TEST_CASE("On a tiny set, exchange draws again when honest keys meet by chance") {
  const Sandbox sandbox;
  succeed(sandbox, "\"$ISOWALK\" params generate --alice 2^4 --bob 3^3 --seed 00 --out tiny.json");
  for (const std::string scheme : {"pqdh", "pake", "pake-tb-p"})
    CHECK(sandbox.run("exchange --json --params tiny.json --rounds 1000 --scheme " + scheme).json()["agreed"] == true);
}

}  // namespace
}  // namespace isowalk::test
