// The FFT at every shape and each width of vector, on the worst digits that its bounds allow.

#include <cfenv>
#include <numbers>

#include <isowalk/field/detail/reused.hpp>
#include <isowalk/field/random_element.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/poly/detail/block_table.hpp>

#include "digit_check.hpp"
#ifdef __x86_64__
#include <xmmintrin.h>

#include "support/portable_avx512.hpp"
#endif

namespace isowalk::test {
namespace {

using backend::detail::fft_shape;

template <class B, class C>
struct FftCase {
  using Backend = B;
  using Code = C;
};

template <class Case>
class Fft : public testing::Test {
  void SetUp() override {
    if (!Case::Backend::available()) GTEST_SKIP() << "this CPU cannot run the backend";
  }
};
#ifdef __x86_64__
using PlainFft = backend::Avx2Fft;
using FftCases = testing::Types<FftCase<backend::Avx2Fft, detail::avx2::FftCode>,
                                FftCase<PortableAvx512Fft, detail::avx512::portable::FftCode>,
                                FftCase<backend::Avx512Fft, detail::avx512::native::FftCode>>;
/// The vector unit's own mode, which is not the one that `fegetround` reads.
unsigned rounding_mode() { return _MM_GET_ROUNDING_MODE(); }
void clear_flags() { _MM_SET_EXCEPTION_STATE(0); }
unsigned unexpected_flags() { return _MM_GET_EXCEPTION_STATE() & ~unsigned{_MM_EXCEPT_INEXACT}; }
#else
using PlainFft = backend::NeonFft;
using FftCases = testing::Types<FftCase<backend::NeonFft, detail::neon::FftCode>>;

int rounding_mode() { return std::fegetround(); }
void clear_flags() { std::feclearexcept(FE_ALL_EXCEPT); }
unsigned unexpected_flags() { return static_cast<unsigned>(std::fetestexcept(FE_ALL_EXCEPT & ~FE_INEXACT)); }

TEST(NeonFft, LeavesTheCallersFlagsAlone) {
  const Fp2Field<AnyPrime, PlainFft> field{AnyPrime(to_natural(power_of_two(521) - 1))};
  for (const int flags : {0, FE_OVERFLOW}) {
    clear_flags();
    std::feraiseexcept(flags);
    const int before = std::fetestexcept(FE_ALL_EXCEPT);
    EXPECT_TRUE(equal_vartime(twice(twice(sqr(field.from_integer(2, 3)))), field.from_integer(-20, 48)));
    EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), before);
  }
}
#endif
TYPED_TEST_SUITE(Fft, FftCases);

/// The largest prime size of each shape, at which digits are fullest.
std::vector<std::size_t> fullest_sizes(detail::FftWidth width) {
  std::vector<std::size_t> sizes{max_prime_bits};
  for (std::size_t bits = 60; bits < max_prime_bits; ++bits) {
    const DigitShape shape = fft_shape(bits, width);
    const DigitShape next = fft_shape(bits + 1, width);
    if (shape.length != next.length || shape.bits != next.bits) sizes.push_back(bits);
  }
  return sizes;
}

TYPED_TEST(Fft, IsExactAtEveryShapeAndMeetsNoSubnormal) {
  Generator generator(2);
  for (const std::size_t bits : fullest_sizes(TypeParam::Code::width)) {
    SCOPED_TRACE(bits);
    const DigitCheck check(typename TypeParam::Backend(), bits, 2, fft_shape(bits, TypeParam::Code::width), generator);
    clear_flags();
    check.run(generator);
    EXPECT_EQ(unexpected_flags(), 0U);
  }
}

TYPED_TEST(Fft, StaysWithinItsDerivedError) {
  Generator generator(3);
  constexpr detail::FftWidth width = TypeParam::Code::width;
  constexpr std::size_t lanes = width.lanes;
  for (const std::size_t squares : {1U, 3U, 5U}) {
    for (std::size_t length = squares * lanes * lanes; length <= 1024; length *= 2) {
      backend::detail::FftTable table(length, width, true);
      backend::detail::AlignedWords spectrum(2 * length);
      for (const Digits& digits : worst_digits(length, 16, generator)) {
        const auto word = [&](std::size_t k, std::size_t part) {
          return &spectrum.data()[(k / lanes * 2 + part) * lanes + k % lanes];
        };
        for (std::size_t k = 0; k < 2 * length; ++k)
          *word(k / 2, k % 2) = std::bit_cast<mp::Limb>(double{1} * digits[k / 2][k % 2]);
        TypeParam::Code::square_unrounded(spectrum.data(), table.transform());

        double worst = 0;
        for (std::size_t k = 0; k < length; ++k) {
          std::complex<double> exact;  // Integers below 2^53.
          const auto digit = [&](std::size_t at) { return std::complex<double>(digits[at][0], digits[at][1]); };
          for (std::size_t j = 0; j < length; ++j)
            exact += (j <= k ? 1.0 : -1.0) * digit(j) * digit((length + k - j) % length);
          const std::complex found(std::bit_cast<double>(*word(k, 0)), std::bit_cast<double>(*word(k, 1)));
          worst = std::max(worst, std::abs(found / static_cast<double>(length) - exact));
        }
        EXPECT_LT(worst * 0x1p53, backend::detail::convolution_error(length, width, 16, 1)) << length;
      }
    }
  }
}

TYPED_TEST(Fft, IgnoresAndKeepsTheCallersRoundingMode) {
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    Generator generator(4);
    std::fesetround(mode);
    const auto before = rounding_mode();
    DigitCheck(typename TypeParam::Backend(), 2017, 2, fft_shape(2017, TypeParam::Code::width), generator)
        .run(generator);
    EXPECT_EQ(rounding_mode(), before);
    std::fesetround(FE_TONEAREST);
  }
}

TEST(ExactDoubles, RootsOfUnityAreWithinTheirBound) {
  for (const std::uint64_t n : {3U, 5U, 8U, 1280U, 1536U, 2048U}) {
    for (std::uint64_t k = 0; k <= n; ++k) {
      const auto [re, im] = detail::unit_root(k, n);
      const long double angle = 2 * std::numbers::pi_v<long double> * k / n;
      ASSERT_LT(std::hypot(re - std::cos(angle), im - std::sin(angle)), 0x1p-53L * 0.8L) << k << "/" << n;
      ASSERT_EQ(re * im == 0, 4 * k % n == 0);
    }
  }
  // The butterflies' constants are the nearest doubles.
  EXPECT_EQ(detail::unit_root(1, 3).im, std::numbers::sqrt3 / 2);
  EXPECT_EQ(detail::unit_root(1, 8).im, std::numbers::sqrt2 / 2);
  EXPECT_EQ(detail::unit_root(1, 5).re, 0.30901699437494742410);
  EXPECT_EQ(detail::unit_root(1, 5).im, 0.95105651629515357212);
  EXPECT_EQ(detail::unit_root(2, 5).re, -std::numbers::phi / 2);
  EXPECT_EQ(detail::unit_root(2, 5).im, 0.58778525229247312917);
}

TEST(ExactDoubles, ReciprocalsMatchDivision) {
  for (std::int64_t n = 1; n < 5000; ++n) {
    ASSERT_EQ(detail::reciprocal(n, 3), 8.0 / static_cast<double>(n));
    ASSERT_EQ(detail::reciprocal(n, 0, 24), 1.0F / static_cast<float>(n));
  }
}

TEST(FftField, DotProductsOfAnyLengthMatchBoost) {
  if (!PlainFft::available()) GTEST_SKIP() << "this CPU cannot run the backend";
  using F = Fp2<AnyPrime, PlainFft>;
  const Fp2Field<AnyPrime, PlainFft> field{AnyPrime(to_natural(power_of_two(521) - 1))};
  ASSERT_EQ(field.backend_name(), PlainFft::name());
  SeededRandom random("dot");
  const std::array left{random_element(field, random), random_element(field, random)};
  const std::vector<F::Prepared> prepared(left.begin(), left.end());
  const detail::Reused right(twice(random_element(field, random)));
  detail::DotProduct<F> dot;
  Complex expected = to_complex(field.zero());
  for (std::size_t k = 0; k < 300; ++k) {  // It passes the limit at added and at subtracted terms.
    const Complex term = to_complex(left[k % 2]) * to_complex(right.value());
    dot.add(prepared[k % 2], right, k % 3 == 0 ? 1 : -1);
    expected = k % 3 == 0 ? expected + term : expected - term;
    ASSERT_EQ(to_complex(dot.reduce()), expected) << k;
  }
}

TEST(FftField, TablesInOneToFiveBlocksMatchBoost) {
  if (!PlainFft::available()) GTEST_SKIP() << "this CPU cannot run the backend";
  using F = Fp2<AnyPrime, PlainFft>;
  const Fp2Field<AnyPrime, PlainFft> field{AnyPrime(to_natural(power_of_two(521) - 1))};
  SeededRandom random("table");
  const std::array points{random_element(field, random), random_element(field, random), field.zero()};
  std::vector coefficients{random_element(field, random)};
  for (std::size_t degree = 1; degree <= 70; ++degree) {
    coefficients.push_back(random_element(field, random));
    const std::array polynomials{std::span<const F>(coefficients), std::span<const F>(coefficients).subspan(1)};
    const auto values = detail::BlockTable<F>(points, degree, {}).evaluate(polynomials[0], polynomials[1]);
    for (const std::size_t which : {0U, 1U}) {
      for (std::size_t point = 0; point < points.size(); ++point) {
        Complex expected = to_complex(field.zero());
        for (std::size_t k = polynomials[which].size(); k-- > 0;)
          expected = expected * to_complex(points[point]) + to_complex(polynomials[which][k]);
        ASSERT_EQ(to_complex(values[which][point]), expected) << "degree " << degree - which << " of " << degree;
      }
    }
  }
}

TEST(FftField, LeaveAPrimeThatDividesTheFftsRadixToLimbs) {
  if (!PlainFft::available()) GTEST_SKIP() << "this CPU cannot run the backend";
  const Fp2Field<AnyPrime, PlainFft> field{AnyPrime(Natural(7))};
  EXPECT_NE(field.backend_name(), PlainFft::name());
  EXPECT_TRUE(equal_vartime(field.from_integer(2, 3) * field.from_integer(4, 1), field.from_integer(5, 0)));
}

}  // namespace
}  // namespace isowalk::test
