// The typed interface, as a program uses it.
#include <isowalk/isowalk.hpp>

#include "catch.hpp"
#include "support/exchange_vectors.hpp"

namespace isowalk::test {
namespace {

using P434 = Sidh<params::SidhP434>;
using FromFile = Msidh<params::Runtime<test_capacity>>;

template <class E, Role Own, Role Peer>
concept Derives =
    requires(const E exchange, SecretKey<Own> secret, PublicKey<Peer> key) { exchange.derive(secret, key); };

static_assert(KeyExchange<P434> && KeyExchange<FromFile>);
static_assert(Derives<P434, alice, bob> && !Derives<P434, alice, alice> && !Derives<P434, bob, bob>);

/// Splits off a third of each range, over the steps in reverse.
struct ReversedThirds {
  static Plan plan(std::span<const Step> steps) {
    auto order = Plan::given_order(steps.size());
    std::ranges::reverse(order);
    return {order, [](std::size_t begin, std::size_t end) { return begin + (end - begin + 2) / 3; }};
  }
};

TEST_CASE("A user's own strategy is one template argument") {
  CHECK(matches_vectors(Msidh<params::Runtime<test_capacity>, backend::Default, ReversedThirds>(test_set("msidh-l8"))));
}

TEST_CASE("Threads are one option of an exchange") {
  const FromFile msidh(test_set("msidh-l8"), {.threads = 2});
  CHECK(msidh.chain(bob).threads() == 2);
  CHECK(matches_vectors(msidh));
  CHECK_THROWS_AS(FromFile(test_set("msidh-l4"), {.threads = 0}), std::invalid_argument);
}

TEST_CASE("Secret degrees take their spellings through the typed interface") {
  using Set = params::Runtime<test_capacity>;
  const json cases = read_vector("secret-degrees/mixed-powers.json").at("cases");
  const auto check = [](const auto& exchange, const json& c, const Mask<alice>& mask) {
    const auto secret = exchange.template secret_from_vartime<alice>(text_of(c["alice"]["secret"]));
    const auto stored = *decode_secret<alice>(exchange, encode_secret(exchange, secret));
    const auto key = exchange.public_key(stored, mask);
    const auto shared = exchange.derive(exchange.template secret_from_vartime<bob>(text_of(c["bob"]["secret"])), key);
    CHECK(to_hex(shared->bytes()) == text_of(c["shared"]));
    CHECK(exchange.compress(key).refusal().cause() == Cause::bad_compression);
    check_refused([&] { return exchange.public_key(secret, Mask<alice>{Scalar(mask.scalar.bits())}); }, "a unit");
  };
  const Tersidh<Set> tersidh(test_set("mixed-powers"));
  const Binsidh<Set> binsidh(test_set("mixed-powers"));
  const Mdsidh<Set> mdsidh(test_set("mixed-powers"));
  check(tersidh, cases[0], tersidh.mask_from_vartime<alice>(Natural(2), Natural(5)));
  check(binsidh, cases[4], binsidh.mask_from_vartime<alice>(Natural(4), Natural(1)));
  check(mdsidh, cases[8], mdsidh.mask_from_vartime<alice>(Natural(10)));
}

TEST_CASE("A chain of a secret degree says which divisor it took") {
  const ParameterSet set = test_set("mixed-powers");
  const Fp2Field<RuntimeModulus<test_capacity>> field{RuntimeModulus<test_capacity>(set.p)};
  const auto basis = to_basis(field, set.alice);
  const Chain chain(set.alice.factors, strategy::Optimal(), field.costs(), formula::Auto(), 1, Degree::secret);
  for (const mp::Limb cofactor : {1U, 2U, 8U * 25 * 17, 128U * 11}) {
    const auto end = chain.run_secret(basis.curve(), multiply(basis.points()[0], Natural(cofactor), basis.curve()));
    CHECK(end.degree.reveal_vartime() * cofactor == set.degree(alice));
  }
  CHECK_THROWS_AS(
      Chain(set.alice.factors, strategy::Optimal(), field.costs()).run_secret(basis.curve(), basis.points()[0]),
      std::logic_error);
}

TEST_CASE("The random source decides the keys") {
  const FromFile msidh(test_set("msidh-l16"));
  const auto pair = msidh.keygen<alice>(SeededRandom("one"));
  CHECK(msidh.keygen<alice>(SeededRandom("one")).public_key == pair.public_key);
  CHECK(msidh.keygen<alice>(SeededRandom("two")).public_key != pair.public_key);
  CHECK(msidh.keygen<alice>().public_key != msidh.keygen<alice>().public_key);

  const auto remasked = msidh.public_key(pair.secret, SeededRandom("another mask"));
  CHECK(remasked != pair.public_key);
  CHECK(*msidh.j_invariant(remasked) == *msidh.j_invariant(pair.public_key));
  CHECK(!msidh.refusal_of(remasked));
}

TEST_CASE("Secrets and masks out of range are refused") {
  const FromFile msidh(test_set("msidh-l4"));
  const P434 sidh;
  check_refused([&] { return msidh.secret_from_vartime<bob>(msidh.parameters().degree(bob)); }, "out of range");
  check_refused([&] { return sidh.secret_from_vartime<bob>(Natural::power_of_two(217)); }, "out of range");
  check_refused([&] { return msidh.mask_from_vartime<alice>(Natural(2)); }, "square to 1");
  check_refused([&] { return msidh.public_key(msidh.random_secret<bob>(), Mask<bob>{}); }, "square to 1");
  check_refused([&] { return msidh.public_key(sidh.random_secret<bob>()); }, "for use in sidh over sidh-p434");
  CHECK(msidh.derive(sidh.random_secret<alice>(), msidh.keygen<bob>().public_key).refusal().cause() ==
        Cause::bad_secret);
}

TEST_CASE("A typed secret serves one key, in its own scheme, until it is moved from") {
  const ParameterSet set = test_set("msidh-l8");
  const Tersidh<params::Runtime<test_capacity>> tersidh(set), lenient(set, {.allow_reuse = true});
  auto own = tersidh.keygen<alice>();
  const auto copy = own.secret;
  const auto first = tersidh.keygen<bob>().public_key, second = tersidh.keygen<bob>().public_key;
  CHECK(*tersidh.derive(own.secret, first) == *tersidh.derive(copy, first));
  CHECK(tersidh.derive(copy, second).refusal().cause() == Cause::secret_reused);
  CHECK(static_cast<bool>(lenient.derive(copy, second)));
  check_refused([&] { return *Binsidh<params::Runtime<test_capacity>>(set).derive(copy, first); },
                "for use in tersidh");
  check_refused([&] { return tersidh.session_key(own.public_key, first, SharedSecret({})); }, "a shared value");

  const auto kept = std::move(own.secret);
  // NOLINTBEGIN(bugprone-use-after-move)
  CHECK(tersidh.derive(own.secret, first).refusal().cause() == Cause::bad_secret);
  check_refused([&] { return tersidh.public_key(own.secret); }, "out of range");
  check_refused([&] { return encode_secret(tersidh, own.secret); }, "the secret is");
  auto moved = lenient;
  const auto taker = std::move(moved);
  CHECK(*moved.derive(kept, first) == *taker.derive(kept, first));
  // NOLINTEND(bugprone-use-after-move)
}

TEST_CASE("Typed PQDH and PAKEs bind their secrets, and check their passwords and their own keys") {
  const FromFile msidh(test_set("msidh-l8"));
  const Pqdh pqdh(msidh);
  const PqdhKeyPair both = pqdh.keygen();
  CHECK(pqdh.derive(both.secret, both.public_key).refusal().cause() == Cause::reflected_key);
  CHECK(static_cast<bool>(pqdh.derive(both.secret, pqdh.keygen().public_key)));
  CHECK(pqdh.derive(both.secret, pqdh.keygen().public_key).refusal().cause() == Cause::secret_reused);

  const PakeTb<FromFile> pake(msidh);
  const Password password = generate_password();
  const auto own = pake.keygen(), peer = pake.keygen(), third = pake.keygen();
  CHECK(pake.derive(own, peer.public_key, Password("horse")).refusal().cause() == Cause::bad_password);
  CHECK(pake.derive({own.secret, third.public_key}, peer.public_key, password).refusal().cause() == Cause::bad_secret);
  const auto stored = *decode_secret<alice>(msidh, encode_secret(msidh, peer.secret));
  CHECK(*pake.derive(own, peer.public_key, password) ==
        *pake.derive({stored, peer.public_key}, own.public_key, password));
  CHECK(pake.derive(own, third.public_key, password).refusal().cause() == Cause::secret_reused);
  const PakeTb<FromFile> lenient(FromFile(test_set("msidh-l8"), {.weak_password = true}));
  CHECK(static_cast<bool>(lenient.derive(own, peer.public_key, Password("horse"))));
}

TEST_CASE("A refused result cannot be read") {
  const P434 sidh;
  const auto result = sidh.derive(sidh.random_secret<alice>(), PublicKey<bob>{Bytes(330)});
  check_refused([&] { return *result; }, "a coordinate is zero");
}

TEST_CASE("Progress through an isogeny rises to 1") {
  std::vector<double> fractions;
  const Progress listener([&](std::string_view task, double fraction) {
    if (task == "isogeny") fractions.push_back(fraction);
  });
  (void)FromFile(test_set("msidh-l4"), {.progress = listener}).keygen<bob>();
  REQUIRE(fractions.size() == 9);
  CHECK(std::ranges::is_sorted(fractions));
  CHECK(fractions.back() == 1);
}

}  // namespace
}  // namespace isowalk::test
