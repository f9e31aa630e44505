// IFMA's quads of Fp at the ends of their bounds, against Boost's integers. A modulus need not be prime.
#include <gtest/gtest.h>

#include <isowalk/field/detail/quad_backends.hpp>

#include "support/portable_avx512.hpp"
#include "support/reference.hpp"

namespace isowalk::test {
namespace {

template <std::size_t Bits, bool IsNative>
struct IfmaBaseCase {
  static constexpr std::size_t bits = Bits;
  static constexpr bool is_native = IsNative;
};

template <class Case>
class IfmaBaseQuads : public testing::Test {
 protected:
  static constexpr auto shape = backend::detail::ifma_base_quad_shape(Case::bits);
  static constexpr std::size_t n = shape.digits();
  static constexpr std::int64_t digit_bound = std::int64_t{4 * n + 3} << 52;
  using Code =
      std::conditional_t<Case::is_native, detail::avx512::native::BaseQuadCode, detail::avx512::portable::BaseQuadCode>;
  using Method = backend::detail::IfmaBaseQuads<Code, shape>;
  using Raw = std::array<mp::Limb, 4 * n>;

  void SetUp() override {
    if (Case::is_native && !backend::Avx512::available()) GTEST_SKIP() << "this CPU has no AVX-512 with IFMA";
  }

  static Integer value(const Raw& q, std::size_t lane) {
    Integer sum = 0;
    for (std::size_t k = n; k-- > 0;)
      sum = sum * power_of_two(52) + static_cast<std::int64_t>(q[Method::place(lane, k)]);
    return sum;
  }

  /// Each digit takes as much from the next as the bound allows.
  static Raw with_least_carry(const std::array<Integer, 4>& values) {
    Raw q;
    for (std::size_t lane = 0; lane < 4; ++lane) {
      Integer rest = values[lane];
      for (std::size_t k = 0; k < n; ++k) {
        const Integer kept = std::min<Integer>(rest >> 52, (digit_bound >> 52) - 1);
        q[Method::place(lane, k)] = Integer(rest % power_of_two(52) + (kept << 52)).convert_to<mp::Limb>();
        rest = (rest >> 52) - kept;
      }
    }
    return q;
  }

  /// The sum of so many copies, with a sign.
  static Raw scaled(const Method& method, const Raw& q, int times) {
    Raw sum{};
    for (int k = 0; k < std::abs(times); ++k)
      times > 0 ? method.add(sum.data(), sum.data(), q.data()) : method.sub(sum.data(), sum.data(), q.data());
    return sum;
  }

  static void check_product(const Raw& r, const Raw& a, const Raw& b, const Integer& p) {
    for (std::size_t lane = 0; lane < 4; ++lane) {
      ASSERT_EQ((value(r, lane) * power_of_two(52 * (n + 1)) - value(a, lane) * value(b, lane)) % p, 0) << lane;
      ASSERT_LT(value(r, lane), (n + 2) * p) << lane;
    }
    ASSERT_LT(std::ranges::max(r), digit_bound);
  }

  Integer largest = power_of_two(Case::bits) - 5;
  std::mt19937_64 generator{Case::bits};
};

/// The largest primes of 2, 10, 16 and 20 digits, the least in two strips, and the largest of all.
using IfmaBaseCases = testing::Types<IfmaBaseCase<96, false>, IfmaBaseCase<512, false>, IfmaBaseCase<824, false>,
                                     IfmaBaseCase<1135, false>, IfmaBaseCase<2230, false>, IfmaBaseCase<9, true>,
                                     IfmaBaseCase<512, true>, IfmaBaseCase<1030, true>, IfmaBaseCase<2230, true>>;
TYPED_TEST_SUITE(IfmaBaseQuads, IfmaBaseCases);

TEST(IfmaBaseQuadShape, HoldsTheHeaviestFactorOfEveryPrime) {
  for (std::size_t bits = 2; bits <= backend::detail::largest_base_quad_prime; ++bits) {
    const auto shape = backend::detail::ifma_base_quad_shape(bits);
    EXPECT_LE(14 * (shape.digits() + 2) * power_of_two(bits), power_of_two(52 * shape.digits())) << bits;
    EXPECT_LE(shape.width, detail::avx512::widest_base_strip);
  }
}

TYPED_TEST(IfmaBaseQuads, MultiplyTheHeaviestFactorsOfEachSign) {
  for (const Integer& p : {this->largest, Integer(power_of_two(TypeParam::bits - 1) + 3)}) {
    const typename TestFixture::Method method(to_natural(p));
    const Integer bound = (this->n + 2) * p;
    const auto x = this->with_least_carry(
        {bound - 1, 0, power_of_two(TypeParam::bits) - 1, bound * (this->generator() >> 1U) >> 63});
    typename TestFixture::Raw r, turned;
    for (const int a_times : {-7, 1, 7}) {
      const auto a = this->scaled(method, x, a_times);
      method.sqr(r.data(), a.data(), 7);
      this->check_product(r, a, a, p);
      for (const int b_times : {-7, -1, 7}) {
        method.permute(turned.data(), this->scaled(method, x, b_times).data(), {0, 3, 2, 0});
        ASSERT_EQ(this->value(turned, 1), b_times * this->value(x, 3));
        method.mul(r.data(), a.data(), 7, turned.data(), 7);
        this->check_product(r, a, turned, p);
      }
    }
  }
}

TYPED_TEST(IfmaBaseQuads, FindEveryMultipleOfTheModulusToBeZero) {
  const Integer& p = this->largest;
  const typename TestFixture::Method method(to_natural(p));
  for (std::size_t m = 1; m < this->n + 2; ++m) {
    const Integer top_bit = power_of_two(TypeParam::bits - 1);
    const auto x = this->with_least_carry({m * p, m * p - 1, m * p - top_bit, 0});
    for (const int times : {-7, 1, 7}) {
      EXPECT_EQ(method.zero_lanes(this->scaled(method, x, times).data()),
                (backend::detail::QuadMethod::Masks{~0ULL, 0, 0, ~0ULL}))
          << m << ' ' << times;
    }
  }
}

}  // namespace
}  // namespace isowalk::test
