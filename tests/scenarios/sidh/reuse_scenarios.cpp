// A secret serves one exchange, and only in the scheme and with the public key that it came with.
#include <sys/wait.h>
#include <unistd.h>

#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

const std::array<std::string, 10> ephemeral_schemes{"sidh", "msidh", "tersidh", "binsidh", "mdsidh",
                                                    "pqdh", "pake",  "pake-p",  "pake-tb", "pake-tb-p"};

/// One party with two honest peers.
struct Meeting {
  explicit Meeting(const std::string& scheme, const runtime::Options& choice = {})
      : exchange(exchange_for("msidh-l8", choice, scheme)) {}

  [[nodiscard]] runtime::Keys keys(Role role) const {
    return exchange.keygen(exchange.suite().scheme().takes_role ? std::optional(role) : std::nullopt);
  }
  Result<SharedSecret> derive(const runtime::Secret& secret, const Bytes& key,
                              validation::Level level = validation::full) const {
    return exchange.derive(secret, key, {.level = level, .password = password});
  }

  runtime::Exchange exchange;
  std::optional<Password> password =
      exchange.suite().scheme().takes_password ? std::optional(generate_password()) : std::nullopt;
  runtime::Keys own = keys(alice);
  Bytes first = keys(bob).public_key, second = keys(bob).public_key;
};

bool is_reused(const Result<SharedSecret>& result) {
  return !result && result.refusal().cause() == Cause::secret_reused;
}

TEST_CASE("A secret and its copies serve the first valid key, and no other") {
  const std::string scheme = GENERATE(from_range(ephemeral_schemes));
  CAPTURE(scheme);
  for (const auto& [name, level] : runtime::validation_levels()) {
    const Meeting m(scheme);
    const runtime::Secret copy = m.own.secret;
    Bytes half_valid = m.second;
    std::fill(half_valid.end() - 30, half_valid.end(), 0xff);
    CHECK(m.derive(m.own.secret, half_valid, level).refusal().cause() == Cause::coordinate_too_large);
    CHECK(m.derive(m.own.secret, Bytes(3), level).refusal().cause() == Cause::wrong_length);
    if (!m.exchange.suite().scheme().takes_role)
      CHECK(m.derive(m.own.secret, m.own.public_key, level).refusal().cause() == Cause::reflected_key);

    const SharedSecret shared = *m.derive(m.own.secret, m.first, level);
    CHECK(*m.derive(copy, m.first) == shared);
    CHECK(is_reused(m.derive(copy, m.second, level)));
    const std::string stored = format_secret_key_vartime(m.exchange.suite(), m.own);
    CHECK(is_reused(m.derive(*runtime::parse_secret_key_vartime(stored).secret, m.second)));
    CHECK(*m.derive(*runtime::parse_secret_key_vartime(stored).secret, m.first) == shared);
  }
}

TEST_CASE("allow_reuse neither checks a binding nor makes one") {
  const std::string scheme = GENERATE(from_range(ephemeral_schemes));
  const Meeting m(scheme, {.allow_reuse = true});
  const SharedSecret first = *m.derive(m.own.secret, m.first);
  const SharedSecret second = *m.derive(m.own.secret, m.second);
  CHECK(first != second);
  CHECK(*runtime::Exchange(m.exchange.suite()).derive(m.own.secret, m.second, {.password = m.password}) == second);
  CHECK(*m.derive(m.own.secret, m.first) == first);
}

TEST_CASE("A key that kernel validation refuses binds the secret, since that verdict depends on it") {
  const Meeting m("msidh");
  CHECK(m.derive(m.own.secret, m.own.public_key, validation::kernel).refusal().cause() == Cause::wrong_kernel_order);
  CHECK(is_reused(m.derive(m.own.secret, m.first)));
}

TEST_CASE("A precomputation shares its secret's binding, and is for its own scheme and set") {
  const Meeting m(GENERATE("pake-p", "pake-tb-p"));
  const auto state = m.exchange.precompute(m.own.secret, {.password = m.password});
  const auto later = m.exchange.precompute(m.own.secret, {.password = m.password, .counter = 1});
  ParameterSet other = test_set("msidh-l8");
  other.default_scheme = Scheme::sidh;
  CHECK(runtime::Exchange(runtime::Suite(other, "pake-p")).finish(state, m.first).refusal().cause() ==
        Cause::bad_secret);
  CHECK(static_cast<bool>(m.exchange.finish(state, m.first)));
  CHECK(is_reused(m.exchange.finish(later, m.second)));
  CHECK(is_reused(m.derive(m.own.secret, m.second)));
  CHECK_THROWS_AS(runtime::DeriveOptions{.counter = -1}, std::domain_error);
}

TEST_CASE("A forked process shares the binding") {
  const Meeting m("tersidh");
  const pid_t child = fork();
  if (child == 0) _exit(m.derive(m.own.secret, m.first) && m.derive(m.keys(alice).secret, m.first) ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
  CHECK(is_reused(m.derive(m.own.secret, m.second)));
  CHECK(static_cast<bool>(m.derive(m.keys(alice).secret, m.second)));  // The child's new secret took another slot.
}

TEST_CASE("CSIDH and SIKE keep their lasting keys") {
  const runtime::Exchange csidh("csidh-512"), sike(runtime::Suite("sidh-p434", "sike"));
  const runtime::Keys own = csidh.keygen(), receiver = sike.keygen();
  for (int turn = 0; turn < 2; ++turn) {
    CHECK(static_cast<bool>(csidh.derive(own.secret, csidh.keygen().public_key)));
    const auto sent = *sike.encapsulate(receiver.public_key);
    CHECK(*sike.decapsulate(receiver.secret, sent.ciphertext) == sent.shared);
  }
}

TEST_CASE("A secret is refused by another scheme or set, with another's public key, and once it is moved from") {
  const std::string scheme = GENERATE(from_range(ephemeral_schemes));
  CAPTURE(scheme);
  Meeting m(scheme);
  const Meeting other(scheme == "binsidh" ? "tersidh" : scheme == "tersidh" ? "binsidh" : "tersidh");
  check_refused([&] { return other.derive(m.own.secret, other.first); }, "the secret is for use in");
  check_refused([&] { return exchange_for("msidh-l16", {}, scheme).public_key(m.own.secret); }, "over msidh-l8, not");
  check_refused([&] { return format_secret_key_vartime(other.exchange.suite(), m.own); }, "the secret is for use in");

  const auto with_own_key = [&](const Bytes& key) {
    return m.exchange.derive(m.own.secret, m.first, {.password = m.password, .own_key = key});
  };
  check_refused([&] { return with_own_key(m.keys(alice).public_key); }, "does not give its public key");
  CHECK(*with_own_key(m.exchange.public_key(m.own.secret)) == *with_own_key(m.own.public_key));  // Under a new mask.

  const auto taken = std::move(m.own.secret.bytes);
  check_refused([&] { return m.derive(m.own.secret, m.first); }, "the secret is empty");
}

TEST_CASE("A session key needs both keys and the raw value, each in its place") {
  const Meeting m(GENERATE("msidh", "pqdh", "pake", "pake-p"));
  const SharedSecret raw = *m.derive(m.own.secret, m.first);
  const Bytes raw_bytes(raw.bytes().begin(), raw.bytes().end());
  const SharedSecret key_as_raw({m.first.begin(), m.first.end()});
  check_refused([&] { return m.exchange.session_key(m.own.public_key, m.first, SharedSecret({})); }, "a shared value");
  check_refused([&] { return m.exchange.session_key(m.own.public_key, raw_bytes, key_as_raw); }, "the peer's key");
  check_refused([&] { return m.exchange.session_key({}, m.first, raw); }, "own key");
  check_refused([] { return runtime::Exchange("csidh-512").session_key(Bytes(64), Bytes(64), SharedSecret({})); },
                "a shared value has 64");
}

/// a.key, with the peers b and c.
void make_three_keys(const Sandbox& sandbox, const std::string& scheme = "tersidh") {
  const bool has_roles = runtime::find_scheme(scheme).takes_role;
  const std::string keygen = "\"$ISOWALK\" keygen --scheme " + scheme + " --params " + set_file("msidh-l8");
  const std::string as_bob = has_roles ? " --role bob" : "";
  succeed(sandbox, keygen + (has_roles ? " --role alice" : "") + " --out a && " + keygen + as_bob + " --out b && " +
                       keygen + as_bob + " --out c");
}

TEST_CASE("derive records its peer in the key file") {
  const Sandbox sandbox;
  const std::string scheme = GENERATE("tersidh", "mdsidh", "pqdh", "pake-p");
  make_three_keys(sandbox, scheme);
  succeed(sandbox,
          "\"$ISOWALK\" password --out word && ln -s a.key link && sed -i '1a \"note\": \"a \\\\\"b\",' a.key");
  const std::string derive = std::string("derive") + (scheme == "pake-p" ? " --password-file word" : "") + " --key ";
  const std::string fresh = sandbox.read("a.key");
  CHECK(sandbox.run(derive + "a.key --peer-key @a.pub").status == 1);
  CHECK(sandbox.run(derive + "a.key --peer-key @c.pub --allow-reuse").status == 0);
  CHECK(sandbox.read("a.key") == fresh);

  const std::string key = succeed(sandbox, "\"$ISOWALK\" " + derive + "link --peer-key @b.pub");
  CHECK(is_symlink(sandbox.path("link")));
  CHECK(status(sandbox.path("a.key")).permissions() == std::filesystem::perms{0600});
  json bound = json::parse(sandbox.read("a.key"));
  CHECK(bound.erase("bound_to") == 1);
  CHECK(bound == json::parse(fresh));
  CHECK(sandbox.run(derive + "a.key --peer-key @b.pub").out == key);
  const Outcome second = sandbox.run(derive + "a.key --peer-key @c.pub");
  check_fails(second, 1, "secret_reused");
  CHECK(second.out.empty());
  CHECK(sandbox.run(derive + "a.key --peer-key @c.pub --allow-reuse").status == 0);
}

TEST_CASE("Of two runs at once with different peers, exactly one succeeds") {
  const Sandbox sandbox;
  make_three_keys(sandbox);
  for (int turn = 0; turn < 20; ++turn) {
    CHECK(succeed(sandbox,
                  "cp a.key k.key && for peer in b c; do \"$ISOWALK\" derive --key k.key --peer-key @$peer.pub 2>&1 & "
                  "done | grep -oE 'session_key|secret_reused' | sort") == "secret_reused\nsession_key\n");
  }
}

TEST_CASE("A key file that cannot be updated is refused by cause, with nothing printed") {
  const Sandbox sandbox;
  make_three_keys(sandbox);
  const std::string before = sandbox.read("a.key");
  const std::string derive = "\"$ISOWALK\" derive --peer-key @b.pub --key ";
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"cat a.key | " + derive + "/dev/stdin", "no regular file"},
           {"ln a.key twin && " + derive + "a.key; status=$?; rm twin; exit $status", "another hard link"},
           {"ulimit -f 1 && " + derive + "a.key", "File too large"}}) {
    const Outcome outcome = sandbox.shell(command);
    check_fails(outcome, 2, "cannot update");
    check_mentions(outcome.err, cause);
    CHECK(outcome.out.empty());
  }
  CHECK(sandbox.read("a.key") == before);
  succeed(sandbox, "cat a.key | " + derive + "/dev/stdin --allow-reuse");
}

TEST_CASE("The run-time library records the binding of a key that it saved or loaded") {
  const Sandbox sandbox;
  const Meeting m("binsidh");
  const std::string path = sandbox.path("a.key");
  runtime::save_keys(sandbox.path("a"), m.exchange.suite(), m.own);
  const runtime::Secret early = *runtime::load_secret_key_vartime(path).secret;
  const runtime::Secret stale = *runtime::load_secret_key_vartime(path).secret;
  CHECK(static_cast<bool>(m.derive(m.own.secret, m.first)));
  CHECK(is_reused(m.derive(early, m.second)));
  CHECK(is_reused(m.derive(*runtime::load_secret_key_vartime(path).secret, m.second)));

  sandbox.write("a.key", format_secret_key_vartime(m.exchange.suite(), m.keys(alice)));
  CHECK_THROWS_WITH(m.derive(stale, m.second), Catch::Matchers::EndsWith("it now holds another key"));
}

TEST_CASE("A key file with one digit changed is refused as damaged, with a checksum or without") {
  const Sandbox sandbox;
  const auto [params, scheme, use] = GENERATE(table<std::string, std::string, std::string>(
      {{"sidh-p434", "sidh --role bob", "derive --peer-key " + std::string(660, '0')},
       {"msidh-32", "tersidh --role bob", "derive --peer-key " + std::string(1764, '0')},
       {"csidh-512", "csidh", "derive --peer-key " + std::string(128, '0')},
       {"sidh-p434", "sike", "kem decapsulate --ciphertext " + std::string(692, '0')},
       {"sidh-p434", "signature", "sign --out sig /dev/null"}}));
  succeed(sandbox, "\"$ISOWALK\" keygen --out k --params " + params + " --scheme " + scheme);
  for (const std::string field : {"secret", "secret_key", "public_key"}) {
    json key = json::parse(sandbox.read("k.key"));
    if (!key.contains(field)) continue;
    char& digit = key[field].get_ref<std::string&>()[40];
    digit = digit == '1' ? '2' : '1';
    CAPTURE(scheme, field);
    sandbox.write("new.key", key.dump());
    check_fails(sandbox.run(use + " --key new.key"), 1, "damaged");
    REQUIRE(key.erase("checksum") == 1);
    sandbox.write("old.key", key.dump());
    check_fails(sandbox.run(use + " --key old.key"), 1, "damaged");
  }
}

TEST_CASE("The size of a key file says nothing about its secret") {
  for (const auto& exchange :
       {exchange_for("msidh-l4"), exchange_for("msidh-l4", {}, "mdsidh"), runtime::Exchange("csidh-512")}) {
    const runtime::Suite& suite = exchange.suite();
    std::set<std::size_t> sizes;
    for (int draw = 0; draw < 100; ++draw) {
      const runtime::Secret secret = exchange.random_secret(suite.has_set() ? std::optional(bob) : std::nullopt);
      sizes.insert(format_secret_key_vartime(suite, {secret, Bytes(suite.public_key_size())}).size());
    }
    CHECK(sizes.size() == 1);
  }
}

TEST_CASE("Stored keys of the schemes with a secret degree give their session keys, before and after they are bound") {
  const Sandbox sandbox;
  succeed(sandbox, "cp \"$SOURCE\"/tests/vectors/keys/* .");
  const json cases = read_vector("keys/session-keys.json").at("cases");
  REQUIRE(cases.size() == 4);
  for (const json& c : cases) {
    const std::string name = text_of(c["name"]);
    const std::string derive =
        detail::phrase({"derive --json --key ", name, "-one.key --peer-key @", name, "-two.pub"});
    for (int turn = 0; turn < 2; ++turn) {
      CHECK(sandbox.run(derive).json()["session_key"] == c["session_key"]);
    }
  }
}

}  // namespace
}  // namespace isowalk::test
