// Chains, tables and rounds in bundles, over portable vectors. The scenarios of signatures run the native ones.
#include <gtest/gtest.h>

#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/protocols/sidh/proof_core.hpp>

#include "support/portable_avx512.hpp"
#include "support/reference.hpp"
#include "support/small_basis.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {
namespace {

using BundlingSidh = Sidh<params::Runtime<768>, PortableAvx512, strategy::Optimal, formula::Velu>;
using Single = BundlingSidh::FieldType::Element;
using Bundler = detail::Bundler<Single>;

static_assert(detail::CanBundle<Single>);
static_assert(!detail::CanBundle<Fp2<RuntimeModulus<768>, backend::Avx2>>);

/// The start curve's torsion of one small order, so that portable vectors get through it quickly.
struct SmallTorsion {
  SmallTorsion(const std::string& name, Role role, std::uint32_t exponent)
      : set(test_set(name)),
        order{set.side(role).factors[0].prime, exponent},
        basis(small_basis(field, set.side(role), exponent)) {}

  ParameterSet set;
  Factor order;
  Fp2Field<RuntimeModulus<768>, PortableAvx512> field{RuntimeModulus<768>(set.p)};
  Curve<Single> curve = Curve<Single>::from_coefficient(to_element(field, set.curve_a));
  Basis<Single> basis;
  Bundler bundler{field.one(), 8};
};

TEST(Bundles, ServeTheFourSidhPrimesAndEnoughUses) {
  const auto lanes = [](const std::string& name, std::size_t uses) {
    const Fp2Field<RuntimeModulus<768>, PortableAvx512> field{RuntimeModulus<768>(test_set(name).p)};
    return Bundler(field.one(), uses).lanes();
  };
  for (const char* name : {"sidh-p434", "sidh-p503", "sidh-p610", "sidh-p751"}) EXPECT_EQ(lanes(name, 8), 8U) << name;
  EXPECT_EQ(lanes("sidh-p434", 1), 1U);
  EXPECT_EQ(lanes("msidh-l16", 8), 1U);
}

/// At 434 bits, its squares have one wrong bit in lane 6.
struct MiscompiledCode : detail::avx512::portable::Code {
  struct Bundles : detail::avx512::portable::BundleCode {
    template <std::size_t Fewest, std::size_t Most>
    static detail::avx512::BundleRoutines routines(std::size_t digits) {
      auto routines = BundleCode::routines<Fewest, Most>(digits);
      routines.square = [](const detail::avx512::BundleRing& ring, mp::Limb* r, const mp::Limb* a) noexcept {
        detail::avx512::portable::square_bundle<5>(ring, r, a);
        r[6] ^= 1U;
      };
      return routines;
    }
  };
};
struct MiscompiledInstructions : PortableInstructions<backend::detail::largest_ifma_lanes> {
  using Bundles = backend::detail::IfmaBundles<MiscompiledCode>;
};

TEST(Bundles, RefuseKernelsThatGetOneLaneWrong) {
  using Miscompiled =
      backend::detail::DigitBackend<backend::AdxOrGeneric, backend::detail::GuardedAdxKernels, MiscompiledInstructions>;
  const Fp2Field<RuntimeModulus<768>, Miscompiled> field{RuntimeModulus<768>(test_set("sidh-p434").p)};
  EXPECT_THROW(detail::Bundler<decltype(field.one())>(field.one(), 8), std::runtime_error);
}

TEST(Bundles, CarryASumThatGrowsTooHeavy) {
  const SmallTorsion start("sidh-p503", alice, 4);
  auto sum = start.bundler.broadcast(start.basis.xp);
  auto difference = sum;
  for (int k = 0; k < 20; ++k) {
    difference -= sum;
    sum = twice(sum);
  }
  const Complex x = to_complex(start.basis.xp);
  EXPECT_EQ(to_complex(start.bundler.lane(sqr(sum), 7)), x * x * x.constant(1 << 20) * x.constant(1 << 20));
  EXPECT_EQ(to_complex(start.bundler.lane(difference, 0)), x * x.constant(2 - (1 << 20)));
}

TEST(Bundles, TheirTableMatchesTheLadderAtEveryDigit) {
  for (const std::uint32_t exponent : {4U, 5U, 7U, 11U}) {
    const SmallTorsion start("sidh-p434", alice, exponent);
    const detail::WindowTable table(start.basis, exponent);
    const detail::BundledTable<Single> bundled(table, start.bundler);
    for (std::uint64_t first = 0; first < 35; first += 7) {
      std::vector<Scalar> scalars;
      for (std::uint64_t k = first; k < first + 7; ++k)
        scalars.push_back(Scalar::from_natural_vartime(Natural(k * 97 % (1U << exponent)), exponent));
      for (const std::size_t doublings : {0U, 3U, exponent - 1}) {
        const auto points = bundled(scalars, doublings);
        for (std::size_t k = 0; k < scalars.size(); ++k) {
          const Point<Single> sum = three_point_ladder(start.basis, scalars[k], AffineCurve(start.curve));
          const Point<Single> point{start.bundler.lane(points.x, k), start.bundler.lane(points.z, k)};
          ASSERT_TRUE(
              equal_vartime(point.affine_x(), multiply(sum, Natural::power_of_two(doublings), start.curve).affine_x()))
              << exponent << " " << first + k << " " << doublings;
        }
      }
    }
  }
}

TEST(Bundles, EachLaneHasItsOwnCodomainImageAndVerdict) {
  for (const auto& [name, role, exponent] :
       {std::tuple("sidh-p610", alice, 9U), std::tuple("sidh-p503", alice, 8U), std::tuple("sidh-p751", bob, 6U)}) {
    const SmallTorsion start(name, role, exponent);
    const Chain<formula::Velu> chain({&start.order, 1}, strategy::Optimal(), start.field.costs());
    const Point<Single> pushed = Point<Single>::affine(to_basis(start.field, start.set.side(other(role))).xp);
    std::vector<Point<Single>> kernels(7);
    for (std::uint64_t k = 0; k < kernels.size(); ++k)
      kernels[k] =
          three_point_ladder(start.basis, Scalar::from_natural_vartime(Natural(k), 3), AffineCurve(start.curve));
    kernels[1] = multiply(kernels[1], Natural(start.order.prime), start.curve);
    kernels[4] = pushed;
    kernels[5] = {start.field.zero(), start.field.one()};

    const std::vector curves(kernels.size(), start.curve);
    std::vector images(kernels.size(), pushed);
    ASSERT_TRUE(start.bundler.repays(kernels.size()));
    const auto codomains = detail::run_on_each<Single>(chain, start.bundler, curves, kernels, images);
    for (std::size_t k = 0; k < kernels.size(); ++k) {
      SCOPED_TRACE(std::string(name) + ", lane " + std::to_string(k));
      const bool is_valid = k != 1 && k != 4 && k != 5;
      ASSERT_EQ(codomains[k].kernel_is_valid.reveal_vartime(), is_valid);
      if (!is_valid) continue;
      std::array image{pushed};
      EXPECT_TRUE(equal_vartime(codomains[k].curve.coefficient(),
                                chain.run<Single>(start.curve, kernels[k], image).coefficient()));
      EXPECT_TRUE(equal_vartime(images[k].affine_x(), image[0].affine_x()));
    }
  }
}

TEST(Bundles, RoundsCommitToTheOraclesCurvesAndNameTheOneThatIsForged) {
  const detail::ProofCore core(BundlingSidh(test_set("sidh-p434")));
  const BundlingSidh& sidh = core.exchange();
  const json c = read_vector("exchange/sidh-p434.json").at("cases").at(0);
  const auto secret = sidh.secret_from_vartime<bob>(natural_of(c["bob"]["secret"]));
  const PublicKey<bob> key{bytes_of(c["bob"]["public_key"])};
  SeededRandom random("bundles");
  std::vector<SecretKey<alice>> nonces;
  while (nonces.size() < 16) nonces.push_back(sidh.random_secret<alice>(random));
  nonces[13] = sidh.secret_from_vartime<alice>(natural_of(c["alice"]["secret"]));

  auto rounds = core.prove(secret, &key, nonces, ResponseForm::plain, {});
  const std::size_t half = sidh.field().byte_size();
  EXPECT_EQ(to_hex(std::span(rounds[13].commitment).last(half)), text_of(c["shared"]));

  std::vector<detail::Opening> openings;
  std::vector<Bytes> commitments;
  for (const detail::ProofRound& round : rounds) {
    const auto challenge = static_cast<Challenge>(openings.size() % 2);
    openings.push_back({challenge, std::span(round.commitment).first(half), round.response(challenge)});
    commitments.push_back(round.commitment);
  }
  EXPECT_EQ(*core.commitments_vartime(key, openings, ResponseForm::plain, {}), commitments);

  rounds[5].responses[1][0] ^= 1U;
  rounds[9].responses[1].back() = 0xff;
  const auto refused = core.commitments_vartime(key, openings, ResponseForm::plain, {});
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.refusal().cause(), Cause::wrong_kernel_order);
  EXPECT_NE(std::string(refused.refusal().what()).find("in round 6"), std::string::npos);
}

TEST(Bundles, GroupsLeaveNoThreadIdle) {
  EXPECT_EQ(detail::group_size(248, 8, 1), 8U);
  EXPECT_EQ(detail::group_size(248, 8, 16), 8U);
  EXPECT_EQ(detail::group_size(144, 8, 16), 5U);
  EXPECT_EQ(detail::group_size(144, 8, 200), 1U);
  EXPECT_EQ(detail::group_size(144, 1, 2), 1U);
}

}  // namespace
}  // namespace isowalk::test
