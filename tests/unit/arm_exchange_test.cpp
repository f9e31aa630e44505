// NEON's lanes, and the vectors of each family on the ARMv8 backends.
#include <gtest/gtest.h>

#include <isowalk/params/sidh_p434.hpp>
#include <isowalk/params/sidh_p751.hpp>
#include <isowalk/protocols/msidh.hpp>
#include <isowalk/protocols/sidh.hpp>

#include "digit_check.hpp"
#include "support/exchange_vectors.hpp"
#include "support/kem_answers.hpp"
#include "support/sqisign_vectors.hpp"

namespace isowalk::test {
namespace {

template <class Backend>
class ArmExchange : public testing::Test {};
using ArmBackends = testing::Types<backend::A64, backend::Neon>;
TYPED_TEST_SUITE(ArmExchange, ArmBackends);

TYPED_TEST(ArmExchange, MatchesTheOracleOnSetsFromFiles) {
  for (const char* name : {"msidh-l4", "msidh-l8", "msidh-l16", "prime-powers", "twice-odd"}) {
    EXPECT_TRUE(matches_vectors(Msidh<params::Runtime<768>, TypeParam>(test_set(name)))) << name;
  }
  for (const char* name : {"sidh-p434", "sidh-p751"}) {
    EXPECT_TRUE(matches_vectors(Sidh<params::Runtime<768>, TypeParam>(test_set(name)))) << name;
  }
}

TEST(ArmStaticPrime, MatchesTheOracleInTheLanes) {
  EXPECT_TRUE(matches_vectors(Sidh<params::SidhP434, backend::Neon>()));
}

/// Emulation is slow, so the larger sets get only a few.
TEST(ArmSqisign, GivesTheKnownVerdicts) {
  for (const std::string& backend : runtime::backends()) {
    for (const std::string& set : sqisign_sets()) {
      const runtime::Exchange exchange(set, {.backend = backend});
      const std::vector<Verdict> known = sqisign_verdicts(set);
      for (std::size_t k = 0; k < known.size(); k += set == "sqisign-128" ? 3U : 27U) {
        EXPECT_EQ(static_cast<bool>(exchange.verify(known[k].key, known[k].message, known[k].signature)),
                  known[k].is_valid)
            << set << ' ' << backend << ' ' << k;
      }
    }
  }
}

TEST(ArmPoke, GivesTheStoredAnswer) {
  for (const std::string& backend : runtime::backends()) {
    EXPECT_TRUE(
        gives_answer(runtime::Exchange("poke-128", {.backend = backend}), read_vector("poke/answers.json")["poke-128"]))
        << backend;
  }
}

TEST(ArmDefault, ChoosesByThePrimesSize) {
  using Choice = std::pair<std::size_t, std::string_view>;
  for (const auto& [bits, name] : {Choice{441, "neon"}, {442, "a64"}, {1584, "a64"}, {1585, "neon"}}) {
    Integer p = power_of_two(bits) - 1;
    while (gcd(p, power_of_two(backend::detail::NeonInstructions<0>::Fft::radix_bits_for(bits)) - 1) != 1) p -= 4;
    EXPECT_EQ(backend::Default::method(AnyPrime(to_natural(p)))->facts().name, name) << bits;
  }
  EXPECT_EQ(Fp2Field<PrimeOf<params::SidhP751>>().backend_name(), "a64");
  for (const auto& [backend, name] : {std::pair{"auto", "a64"}, {"neon", "neon"}, {"a64", "a64"}})
    EXPECT_EQ(runtime::Exchange("sidh-p751", {.backend = backend}).backend(), name);
}

/// The largest prime of each count of digits, with too few zeros to skip and with enough.
TEST(NeonLanes, MatchBoostOnTheWorstDigitsOfEveryShape) {
  using backend::detail::NeonSchoolbook;
  Generator generator(5);
  for (std::size_t bits = 20; bits <= backend::detail::largest_schoolbook; ++bits) {
    const DigitShape shape = NeonSchoolbook::shape_for(bits), next = NeonSchoolbook::shape_for(bits + 1);
    if (shape.used == next.used && shape.length == next.length && bits < backend::detail::largest_schoolbook) continue;
    SCOPED_TRACE(bits);
    for (const std::size_t zeros : {std::size_t{2}, bits / 2, bits - 10})
      DigitCheck(backend::Neon(), bits, zeros, shape, generator).run(generator);
  }
}

TEST(ArmFft, MatchesTheOracle) {
  EXPECT_TRUE(matches_vectors(Msidh<params::Runtime<768>, backend::NeonFft>(test_set("msidh-l8"))));
}

TEST(ArmCtidh, MatchesPari) {
  const json c = read_vector("ctidh-512.json")["cases"][0];
  const std::vector<int> exponents = c["secret"];
  const runtime::Secret secret{{}, {exponents.begin(), exponents.end()}};
  EXPECT_EQ(to_hex(runtime::Exchange("ctidh-512").derive(secret, bytes_of(c["peer_key"]))->bytes()),
            text_of(c["shared"]));
}

TEST(ArmSqisign, SignsInTheLanes) {
  const runtime::Exchange signer("sqisign-128", {.backend = "neon"});
  const runtime::Keys keys = signer.keygen();
  const Bytes message{1, 2, 3};
  EXPECT_TRUE(runtime::Exchange("sqisign-128", {.backend = "a64"})
                  .verify(keys.public_key, message, signer.sign(keys.secret, message)));
}

}  // namespace
}  // namespace isowalk::test
