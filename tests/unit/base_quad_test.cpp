// AVX2's quads of Fp on the worst digits that their bounds allow, against Boost's integers. A modulus need not be
// prime.
#include <gtest/gtest.h>

#include <isowalk/field/detail/quad_backends.hpp>

#include "support/reference.hpp"

namespace isowalk::test {
namespace {

template <class Bits>
class BaseQuads : public testing::Test {
 protected:
  static constexpr auto shape = backend::detail::base_quad_shape(Bits::value);
  static constexpr std::int64_t half = std::int64_t{1} << (shape.bits - 1);
  using Method = backend::detail::Avx2BaseQuads<shape>;
  using Raw = std::array<mp::Limb, 4 * shape.half>;

  void SetUp() override {
    if (!backend::Avx2::available()) GTEST_SKIP() << "this CPU has no AVX2";
  }

  static std::int64_t digit(const Raw& q, std::size_t lane, std::size_t k) {
    return backend::detail::part_of(q[4 * (k % shape.half) + lane], k < shape.half ? 0 : 1);
  }
  static Integer value(const Raw& q, std::size_t lane) {
    Integer sum = 0;
    for (std::size_t k = 2 * shape.half; k-- > 0;) sum = sum * 2 * half + digit(q, lane, k);
    return sum;
  }

  /// Lane 0 has the least digits, lane 1 the greatest, and the others draw among those. They stop below 1.7 p.
  Raw extreme(const Integer& p) {
    Raw q{};
    for (std::size_t k = 0; k < 4 * shape.digits; ++k) {
      const bool is_high = (k % 4 < 2 ? k : generator() >> 8U) % 2 == 1;
      const Integer room = p * (is_high ? 16 : 6) / 10 >> static_cast<std::size_t>(shape.bits) * (k / 4);
      const auto size = (room < half ? Integer(room > 0 ? room - 1 : room) : Integer(is_high ? half - 1 : half))
                            .template convert_to<std::int64_t>();
      const std::int64_t each = is_high ? size : -size;
      q[k % q.size()] |= k < q.size() ? backend::detail::pack_digit(each, 0) : backend::detail::pack_digit(0, each);
    }
    return q;
  }

  static void check_product(const Raw& r, const Raw& a, const Raw& b, const Integer& p) {
    for (std::size_t lane = 0; lane < 4; ++lane) {
      const Integer found = value(r, lane);
      ASSERT_EQ((found * power_of_two(shape.digits * shape.bits) - value(a, lane) * value(b, lane)) % p, 0) << lane;
      ASSERT_TRUE(10 * found > -7 * p && 10 * found < 17 * p) << lane;
      for (std::size_t k = 0; k < 2 * shape.half; ++k)
        ASSERT_TRUE(digit(r, lane, k) >= -half && digit(r, lane, k) < half);
    }
  }

  /// The largest, and one whose digits are as large as can be.
  static std::array<Integer, 2> moduli() {
    Integer heavy = power_of_two(Bits::value - 1) + 3;
    for (std::size_t bit = shape.bits - 1; bit + 1 < Bits::value; bit += shape.bits) heavy += power_of_two(bit);
    return {power_of_two(Bits::value) - 5, heavy};
  }

  std::mt19937_64 generator{Bits::value};
};

/// The largest prime of each kind of shape, with a toy and the sets' own.
template <std::size_t... Bits>
using Sizes = testing::Types<std::integral_constant<std::size_t, Bits>...>;
using BaseQuadSizes = Sizes<9, 512, 570, 1150, 2047, 2230>;
TYPED_TEST_SUITE(BaseQuads, BaseQuadSizes);

TYPED_TEST(BaseQuads, MultiplyEveryWeightOfTheWorstDigits) {
  using Raw = typename TestFixture::Raw;
  for (const Integer& p : this->moduli()) {
    const typename TestFixture::Method method(to_natural(p));
    const Raw x = this->extreme(p);
    std::vector<std::pair<Raw, unsigned>> factors{{x, 1}};
    while (factors.size() < method.facts().heaviest) {
      factors.push_back(factors.back());
      method.add(factors.back().first.data(), factors.back().first.data(), x.data());
      ++factors.back().second;
    }
    factors.emplace_back(Raw{}, 1);
    method.hadamard(factors.back().first.data(), x.data());
    EXPECT_EQ(this->value(factors.back().first, 3),
              this->value(x, 0) - this->value(x, 1) - this->value(x, 2) + this->value(x, 3));
    for (const auto& [a, a_weight] : factors) {
      Raw r, turned;
      method.sqr(r.data(), a.data(), a_weight);
      this->check_product(r, a, a, p);
      for (const auto& [b, b_weight] : factors) {
        for (const auto& from : {std::array{0, 1, 2, 3}, std::array{1, 0, 3, 2}}) {
          method.permute(turned.data(), b.data(), from);
          method.mul(r.data(), a.data(), a_weight, turned.data(), b_weight);
          this->check_product(r, a, turned, p);
        }
      }
    }
  }
}

TYPED_TEST(BaseQuads, FindEveryMultipleOfTheModulusToBeZero) {
  const Integer p = this->moduli()[1];
  const typename TestFixture::Method method(to_natural(p));
  typename TestFixture::Raw unit{}, q{};
  const auto digits = backend::detail::balanced_digits(to_natural(p), 2 * this->shape.half, this->shape.bits);
  for (std::size_t k = 0; k < this->shape.half; ++k)
    unit[4 * k] = unit[4 * k + 1] = backend::detail::pack_digit(digits[k], digits[k + this->shape.half]);
  q[1] = q[2] = 1;
  for (int multiple = 0; multiple < 7; ++multiple) {
    EXPECT_EQ(method.zero_lanes(q.data()), (backend::detail::QuadMethod::Masks{~0ULL, 0, 0, ~0ULL})) << multiple;
    method.sub(q.data(), q.data(), unit.data());
  }
}

}  // namespace
}  // namespace isowalk::test
