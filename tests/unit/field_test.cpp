// Fp and Fp2 against Boost.Multiprecision, over primes and backends.
#include <gtest/gtest.h>

#include <isowalk/field/batch_inverse.hpp>
#include <isowalk/field/square_root.hpp>
#include <isowalk/params/built_in.hpp>

#include "model_lanes.hpp"
#include "support/reference.hpp"

#ifdef __x86_64__
#include "support/portable_avx512.hpp"
#endif

namespace isowalk::test {
namespace {

/// 2^Bits - Gap.
template <std::size_t Bits, mp::Limb Gap>
struct BelowPowerOfTwo {
  static constexpr auto value = [] {
    std::array<mp::Limb, Bits / 64 + 1> limbs{};
    limbs.back() = mp::Limb{1} << (Bits % 64);
    mp::detail::sub_word(limbs.data(), Gap, limbs.size());
    return limbs;
  }();
};

using Full64 = BelowPowerOfTwo<64, 189>;
using LeastHeadroom = BelowPowerOfTwo<120, 765>;
using Full512 = BelowPowerOfTwo<512, 569>;
using Full2048 = BelowPowerOfTwo<2048, 1557>;
using Mersenne1279 = BelowPowerOfTwo<1279, 1>;
using P434 = SmoothPrime<Factor{2, 216}, Factor{3, 137}>;
using P751 = PrimeOf<params::SidhP751>;
using SkippedZeroLimbs = SmoothPrime<Factor{2, 400}, Factor{3, 153}, Factor{5, 150}>;
using P5911 = PrimeOf<params::Msidh128>;

template <StaticModulus M, class B>
struct Static {
  using Backend = B;
  static auto field() { return Fp2Field<M, B>(); }
};

template <StaticModulus M, class B, std::size_t Capacity = max_prime_bits>
struct Runtime {
  using Backend = B;
  static auto field() { return Fp2Field<RuntimeModulus<Capacity>, B>(RuntimeModulus<Capacity>(Natural(M::value))); }
};

/// The elements of the run-time library's larger engine, which hold any backend's digits.
template <StaticModulus M, class B = backend::Default>
struct Pooled {
  using Backend = B;
  static auto field() {
    using backend::detail::AnySize;
    using Any = backend::detail::AnyBackend<backend::detail::PooledStorage>;
    const auto method = backend::detail::method_of(B(), AnySize(Natural(M::value)));
    return Fp2Field<AnySize, Any>(FpField<AnySize, Any>(std::make_shared<const Any::For<AnySize>>(method)));
  }
};

template <class Case>
class FieldTest : public testing::Test {
  void SetUp() override {
    if (!Case::Backend::available()) GTEST_SKIP() << "this CPU cannot run the backend";
  }
};

using backend::Generic;
using Cases = testing::Types<
#ifdef __x86_64__
    Static<Full64, backend::Adx>, Static<LeastHeadroom, backend::Adx>, Static<P434, backend::Adx>,
    Static<Full512, backend::Adx>, Static<SkippedZeroLimbs, backend::Adx>, Static<Mersenne1279, backend::Adx>,
    Static<Full2048, backend::Adx>, Runtime<LeastHeadroom, backend::Adx>, Runtime<P434, backend::Adx>,
    Runtime<Full2048, backend::Adx>, Runtime<P751, backend::AdxWithoutJit>, Static<P434, backend::Avx2>,
    Static<Full512, backend::Avx2>, Pooled<Full64, backend::Avx2>, Runtime<LeastHeadroom, backend::Avx2, 1280>,
    Runtime<SkippedZeroLimbs, backend::Avx2, 1280>, Runtime<Mersenne1279, backend::Avx2, 1280>,
    Pooled<Full2048, backend::Avx2>, Pooled<P434, backend::Avx2Fft>, Pooled<P434, backend::Avx512>,
    Pooled<Full512, backend::Avx512>, Pooled<Mersenne1279, backend::Avx512>, Pooled<P434, backend::Avx512Fft>,
    Pooled<Full64, PortableAvx512>, Pooled<P434, PortableAvx512>, Pooled<P751, PortableAvx512>,
    Pooled<Full512, PortableAvx512>, Pooled<LeastHeadroom, PortableAvx512Fft>,
#elif defined(__aarch64__)
    Static<Full64, backend::Neon>, Static<LeastHeadroom, backend::Neon>, Static<P434, backend::Neon>,
    Static<SkippedZeroLimbs, backend::Neon>, Static<Full2048, backend::Neon>, Runtime<P434, backend::Neon>,
    Runtime<Mersenne1279, backend::Neon>, Runtime<P5911, backend::Neon>,
#endif
    Static<P751, backend::Default>, Static<P5911, backend::Default>, Static<Full64, Generic>, Static<P434, Generic>,
    Static<Full2048, Generic>, Runtime<Full64, Generic>, Runtime<LeastHeadroom, Generic>, Runtime<Full512, Generic>,
    Runtime<LeastHeadroom, ModelBackend>, Pooled<LeastHeadroom>, Pooled<P434>, Pooled<Full2048>>;
TYPED_TEST_SUITE(FieldTest, Cases);

template <class Field>
std::vector<Complex> values_of(const Field& field, std::size_t random_count) {
  return edge_values(to_integer(field.base().prime()), random_count);
}

// Each check is a function of the field, so that cases which share a field type share its code.

template <class Field>
void check_ring_operations(const Field& field) {
  using F = typename Field::Element;
  const auto values = values_of(field, 4);
  for (const Complex& a : values) {
    for (const Complex& b : values) {
      const F x = from_complex(field, a);
      const F y = from_complex(field, b);
      const auto [xy, mixed, yy, shifted] = F::products({x, y}, {x + y, x - y}, {y, y}, {-x, field.i()});
      const auto [xx, sum_squared] = F::squares(x, x + y);
      const auto [re, im] = x.parts();
      std::vector<Complex> found;
      for (const F& z : {x + y, x - y, x * y, xy, mixed, yy, shifted, xx, sum_squared, F(re * im, sqr(re) - im)}) {
        found.push_back(to_complex(z));
      }
      const Complex in_base{a.re * a.im % a.p, reduce(a.re * a.re - a.im, a.p), a.p};
      ASSERT_EQ(found, (std::vector{a + b, a - b, a * b, a * b, a * a - b * b, b * b, a * Complex{0, a.p - 1, a.p},
                                    a * a, (a + b) * (a + b), in_base}));
      ASSERT_EQ(equal_vartime(x + y - y, y), a == b);

      F left = x + y;
      F right = y;
      detail::PairOf<F>::set_products(left, right, {left, x}, {x - y, right});
      ASSERT_EQ((std::vector{to_complex(left), to_complex(right)}), (std::vector{(a + b) * a, (a - b) * b}));
    }
  }
}

template <class Field>
void check_inverses(const Field& field) {
  std::vector<typename Field::Element> batch;
  std::vector<Complex> expected;
  for (const Complex& a : values_of(field, field.base().bits() > 1000 ? 2 : 50)) {
    const Complex inverse = a.constant(1) / a;  // Zero for zero, on both sides.
    ASSERT_EQ(to_complex(from_complex(field, a).inverse()), inverse);
    batch.push_back(from_complex(field, a));
    expected.push_back(inverse);
  }
  const auto inverses = batch_inverse(batch);
  for (std::size_t k = 0; k < batch.size(); ++k) ASSERT_EQ(to_complex(inverses.at(k)), expected[k]);
  batch.clear();
  ASSERT_TRUE(batch_inverse(batch).empty());
}

template <class Field>
void check_square_roots(const Field& field) {
  const Integer p = to_integer(field.base().prime());
  auto values = values_of(field, 6);
  if (field.base().bits() > 3000) values.erase(values.begin() + 1, values.end() - 1);
  for (const Complex& a : values) {
    const auto [root, exists] = sqrt(from_complex(field, a * a));
    ASSERT_TRUE(exists.reveal_vartime());
    ASSERT_EQ(to_complex(root) * to_complex(root), a * a);

    const bool is_residue = powm(a.re * a.re + a.im * a.im, p / 2, p) != p - 1;
    ASSERT_EQ(sqrt(from_complex(field, a)).exists.reveal_vartime(), is_residue);
    ASSERT_EQ(is_square(from_complex(field, a)).reveal_vartime(), is_residue);
    ASSERT_EQ(is_square(from_complex(field, a).norm()).reveal_vartime(), is_residue);
    ASSERT_EQ(is_square(from_complex(field, a).parts()[0]).reveal_vartime(), powm(a.re, p / 2, p) != p - 1);
  }
}

/// Far more products than the tightest backend limit, all as large as they get, of both signs.
template <class Field>
void check_long_sums(const Field& field) {
  for (const Complex& a : values_of(field, 1)) {
    const auto x = from_complex(field, a);
    const auto held_high = (x - field.one() + field.one()).prepare();
    typename Field::Element::Sum sum;
    typename Field::Element::Sum other;
    for (int k = 0; k < 100; ++k) sum.add_product(held_high, held_high);
    for (int k = 0; k < 15; ++k) other.add_product(held_high, x.conjugate().prepare());
    for (int k = 0; k < 40; ++k) sum -= other;
    sum += other;
    const Complex conjugate{a.re, reduce(-a.im, a.p), a.p};
    ASSERT_EQ(to_complex(sum.reduce()), a.constant(100) * a * a - a.constant(15 * 39) * a * conjugate);
  }
}

template <class Field>
void check_encoding(const Field& field) {
  const std::size_t half = field.base().byte_size();
  std::vector<std::uint8_t> bytes(2 * half);
  for (const Complex& a : values_of(field, 2)) {
    from_complex(field, a).encode(bytes);
    ASSERT_EQ(to_integer(Natural::from_bytes(bytes)), a.re + (a.im << (8 * half)));
    ASSERT_EQ(to_complex(field.decode(bytes).value()), a);
  }
  EXPECT_FALSE(field.decode(std::span(bytes).first(2 * half - 1)));
  mp::detail::store_bytes(std::span(bytes).last(half), field.base().prime().limbs());
  EXPECT_FALSE(field.decode(bytes));
}

TYPED_TEST(FieldTest, RingOperationsMatchBoost) { check_ring_operations(TypeParam::field()); }
TYPED_TEST(FieldTest, InversesMatchEuclid) { check_inverses(TypeParam::field()); }
TYPED_TEST(FieldTest, SquareRootsFollowEulersCriterion) { check_square_roots(TypeParam::field()); }
TYPED_TEST(FieldTest, SumsStayExactPastTheBackendLimit) { check_long_sums(TypeParam::field()); }
TYPED_TEST(FieldTest, EncodingIsCanonical) { check_encoding(TypeParam::field()); }

TEST(Fp2, StaticElementsHoldNothingButLimbs) {
  EXPECT_EQ((sizeof(Fp2<P434, backend::DefaultScalar>)), sizeof(mp::Limb) * 2 * 7);
  EXPECT_TRUE(std::is_trivially_copyable_v<Fp2<P434>>);
}

TEST(Fp2, WorksAtTheLargestSize) {
  using Modulus = RuntimeModulus<max_prime_bits>;
  const Fp2Field<Modulus> field(Modulus(Natural::power_of_two(max_prime_bits) - 1001));  // No prime is needed here.
  const Complex a = values_of(field, 1).back();
  EXPECT_EQ(to_complex(sqr(from_complex(field, a)) * from_complex(field, a)), a * a * a);
  const Integer unit = power_of_two(9999);
  const auto inverse = field.base().from_natural(to_natural(unit)).inverse();
  EXPECT_EQ(to_integer(inverse.to_natural_vartime()), inverse_mod(unit, a.p));
}

TEST(RuntimeModulus, RefusesWhatItCannotHold) {
  EXPECT_THROW(RuntimeModulus<64>(Natural::power_of_two(127) - 1), std::invalid_argument);
  EXPECT_THROW(RuntimeModulus<64>(Natural(13)), std::invalid_argument);
}

}  // namespace
}  // namespace isowalk::test
