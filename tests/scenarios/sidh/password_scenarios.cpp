// Generated passwords, and the refusal of others.
#include <regex>

#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"
#include "support/openssl.hpp"

namespace isowalk::test {
namespace {

const std::string crockford = "0123456789abcdefghjkmnpqrstvwxyz";

TEST_CASE("A password is its 16 random bytes and their checksum in base 32") {
  for (const std::string seed : {"one", "two", "three"}) {
    Bytes bytes = reference_shake256(Bytes(seed.begin(), seed.end()), 16);
    const std::string tag = "isowalk-password/1";
    detail::append(bytes, reference_shake256(detail::join<Bytes>(Bytes(tag.begin(), tag.end()), bytes), 4));
    std::string expected;
    Natural rest = Natural::from_bytes(bytes);
    for (int place = 0; place < 32; ++place, rest = rest / 32)
      expected.insert(0, crockford.substr(rest % 32, 1) + (place > 0 && place % 4 == 0 ? "-" : ""));
    CHECK(generate_password(SeededRandom(seed)).text() == expected);
  }
}

TEST_CASE("A password may be typed loosely, and each slip of the finger is caught") {
  SeededRandom random("typing");
  Password password = generate_password(random);
  while (password.text().find('0') == std::string::npos || password.text().find('1') == std::string::npos)
    password = generate_password(random);
  const std::string text = password.text();
  std::string upper = text;
  std::ranges::transform(upper, upper.begin(), [](unsigned char symbol) { return std::toupper(symbol); });
  const auto with = [&](const char* from, const char* to) { return std::regex_replace(text, std::regex(from), to); };
  for (const std::string& typed : {text, upper, with("-", ""), with("-", " "), with("0", "O"), with("1", "l"),
                                   with("1", "I"), " " + text + "\r\n"})
    CHECK(*as_generated(Password(typed)) == password);

  std::set<std::string> slips{text + "0", "0" + text, text + "!", "correct horse battery staple", std::string(32, '0')};
  const std::string digits = with("-", "");
  for (std::size_t k = 0; k < digits.size(); ++k) {
    for (const char symbol : crockford + "u_") slips.insert(std::string(digits).replace(k, 1, 1, symbol));
    slips.insert(std::string(digits).erase(k, 1));
    std::string swapped = digits;
    std::swap(swapped[k], swapped[(k + 1) % digits.size()]);
    slips.insert(swapped);
  }
  slips.erase(digits);
  for (const std::string& slip : slips) CHECK(!as_generated(Password(slip)));
}

TEST_CASE("Each PAKE takes only a generated password, unless it is told otherwise") {
  const std::string scheme = GENERATE("pake", "pake-p", "pake-tb", "pake-tb-p");
  const auto strict = exchange_for("msidh-l8", {}, scheme);
  const auto lenient = exchange_for("msidh-l8", {.weak_password = true}, scheme);
  const runtime::Keys own = strict.keygen();
  const Bytes peer = strict.keygen().public_key;
  check_refused([&] { return strict.derive(own.secret, strict.keygen().public_key, {.password = Password("horse")}); },
                "weak_password");
  const Password password = generate_password();
  const SharedSecret shared = *lenient.derive(own.secret, peer, {.password = password});
  CHECK(*strict.derive(own.secret, peer, {.password = Password(password.text() + "\n")}) == shared);
  CHECK(*lenient.derive(own.secret, peer, {.password = Password("horse")}) != shared);
}

TEST_CASE("The command makes passwords, and takes others only with --weak-password") {
  const Sandbox sandbox;
  const std::string printed = succeed(sandbox, "\"$ISOWALK\" password");
  CHECK(std::regex_match(printed, std::regex("([0-9a-z]{4}-){7}[0-9a-z]{4}\n")));
  CHECK(text_of(sandbox.run("password --json").json()["password"]) + "\n" != printed);
  succeed(sandbox, "\"$ISOWALK\" password --out made && echo horse > weak");
  CHECK(status(sandbox.path("made")).permissions() == std::filesystem::perms{0600});
  check_fails(sandbox.run("password --out made"), 2, "already exists");

  const std::string exchange = "exchange --scheme pake --params sidh-p434 --password-file ";
  sandbox.write("saved", "\xef\xbb\xbf" + printed + "  \r\n");
  for (const std::string file : {"made", "saved", "weak --weak-password"})
    CHECK(sandbox.run(exchange + file).status == 0);
  check_fails(sandbox.run(exchange + "weak"), 1, "--weak-password");
}

}  // namespace
}  // namespace isowalk::test
