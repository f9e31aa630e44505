// The quads' kernels on the worst digits that their bounds allow, against Boost's integers. A modulus need not be
// prime.
#include <gtest/gtest.h>

#include "../../src/policies/quads.hpp"
#include "support/portable_avx512.hpp"
#include "support/reference.hpp"

namespace isowalk::test {
namespace {

using backend::detail::QuadMethod;
using RawQuad = std::array<mp::Limb, 136>;
using QuadValues = std::array<Complex, 4>;

/// How a method lays out its digits, and the range of a normal one.
struct QuadDigits {
  std::size_t count;
  std::function<std::array<std::int64_t, 2>(std::size_t, bool is_input)> range;
  std::function<Integer(std::size_t)> place;
  std::function<std::int64_t(const RawQuad&, std::size_t digit, std::size_t part)> get;
  std::function<void(RawQuad&, std::size_t digit, std::size_t part, std::int64_t)> set;
};

QuadDigits avx2_digits(const Integer& p) {
  const auto shape = backend::detail::quad_shape(to_natural(p)).value();
  const std::size_t digits = shape.digits();
  return {
      2 * shape.half,
      [=](std::size_t k, bool /*is_input*/) {
        if ((k + 1) % digits != 0) return std::array<std::int64_t, 2>{-(1 << 27), (1 << 27) - 1};
        const Integer top = (to_integer(shape.moduli[k / digits]) * 51 / 100 >> 28 * (digits - 1)) + 1;
        return std::array{-top.convert_to<std::int64_t>(), top.convert_to<std::int64_t>()};
      },
      [=](std::size_t k) { return power_of_two(28 * (k % digits)) * (k < digits ? 1 : to_integer(shape.moduli[0])); },
      [](const RawQuad& q, std::size_t k, std::size_t part) {
        return backend::detail::part_of(q[4 * k + part / 2], part % 2);
      },
      [](RawQuad& q, std::size_t k, std::size_t part, std::int64_t digit) {
        const auto narrow = static_cast<std::int32_t>(digit);
        std::memcpy(reinterpret_cast<char*>(&q[4 * k]) + 4 * part, &narrow, 4);
      }};
}

/// Where p does not reach the top digit, an input's digits stop where p's do.
QuadDigits ifma_digits(const Integer& p, std::size_t digits) {
  return {digits,
          [=](std::size_t k, bool is_input) {
            const Integer most = std::min<Integer>((p + (p >> 40)) >> 52 * k, power_of_two(52));
            if (is_input)
              return std::array<std::int64_t, 2>{0, std::max<std::int64_t>(most.convert_to<std::int64_t>() - 1, 0)};
            if (k + 1 < digits) return std::array<std::int64_t, 2>{0, (std::int64_t{1} << 52) - 1};
            return std::array<std::int64_t, 2>{-1, most.convert_to<std::int64_t>()};
          },
          [](std::size_t k) { return power_of_two(52 * k); },
          [](const RawQuad& q, std::size_t k, std::size_t part) { return static_cast<std::int64_t>(q[8 * k + part]); },
          [](RawQuad& q, std::size_t k, std::size_t part, std::int64_t digit) {
            q[8 * k + part] = static_cast<mp::Limb>(digit);
          }};
}

class QuadCheck {
 public:
  QuadCheck(const QuadMethod& method, const Integer& p, QuadDigits digits)
      : method_(method), p_(p), digits_(std::move(digits)), radix_{power_of_two(method.facts().radix_bits) % p, 0, p} {}

  /// With the same extremes in every lane, the first lane of a transform and of a sum is as large as can be.
  void run() {
    for (unsigned pattern = 0; pattern < 24; ++pattern) {
      const RawQuad x = extreme(pattern), y = extreme(pattern < 16 ? pattern / 4 : pattern);
      for (const auto& [a, a_weight] : factors(x)) {
        RawQuad r;
        method_.sqr(r.data(), a.data(), a_weight);
        check_product(r, a, a);
        for (const auto& [b, b_weight] : factors(y)) {
          method_.mul(r.data(), a.data(), a_weight, b.data(), b_weight);
          check_product(r, a, b);
        }
      }
      check_transform_and_zeros(x);
    }
    check_conversions();
  }

 private:
  /// The low bits choose the real and the imaginary parts' ends. From 16 each digit draws its own.
  RawQuad extreme(unsigned pattern) {
    RawQuad q{};
    for (std::size_t k = 0; k < 8 * digits_.count; ++k)
      digits_.set(q, k / 8, k % 8, digits_.range(k / 8, true)[(pattern < 16 ? pattern >> k % 2 : generator_()) % 2]);
    return q;
  }

  [[nodiscard]] std::vector<std::pair<RawQuad, unsigned>> factors(const RawQuad& x) const {
    RawQuad transform, two, four;
    method_.hadamard(transform.data(), x.data());
    method_.add(two.data(), x.data(), x.data());
    method_.add(four.data(), two.data(), two.data());
    return {{x, 1}, {transform, 1}, {two, 2}, {four, 4}};
  }

  [[nodiscard]] QuadValues values(const RawQuad& q) const {
    std::array<Integer, 8> parts;
    for (std::size_t k = 0; k < digits_.count; ++k) {
      const Integer place = digits_.place(k);
      for (std::size_t part = 0; part < 8; ++part) parts[part] += place * digits_.get(q, k, part);
    }
    QuadValues lanes;
    for (std::size_t k = 0; k < 4; ++k) lanes[k] = {reduce(parts[2 * k], p_), reduce(parts[2 * k + 1], p_), p_};
    return lanes;
  }

  void check_normal(const RawQuad& q) const {
    for (std::size_t k = 0; k < digits_.count; ++k) {
      const auto [least, most] = digits_.range(k, false);
      for (std::size_t part = 0; part < 8; ++part)
        ASSERT_TRUE(digits_.get(q, k, part) >= least && digits_.get(q, k, part) <= most) << "digit " << k;
    }
  }

  void check_product(const RawQuad& r, const RawQuad& a, const RawQuad& b) const {
    check_normal(r);
    const QuadValues found = values(r), left = values(a), right = values(b);
    for (std::size_t k = 0; k < 4; ++k) ASSERT_EQ(found[k] * radix_, left[k] * right[k]) << "lane " << k;
  }

  void check_transform_and_zeros(const RawQuad& x) const {
    RawQuad transform;
    method_.hadamard(transform.data(), x.data());
    const auto [a, b, c, d] = values(x);
    const QuadValues known{a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d};
    ASSERT_EQ(values(transform), known);
    const QuadMethod::Masks zeros = method_.zero_lanes(transform.data());
    for (std::size_t k = 0; k < 4; ++k) EXPECT_EQ(zeros[k], known[k] == a.constant(0) ? ~mp::Limb{0} : 0);
  }

  /// Lane 1 is zero only as a sum: of x and p - x.
  void check_conversions() {
    const std::size_t count = to_natural(p_).limbs().size();
    const auto load = [&](const std::array<Integer, 8>& parts) {
      std::array<std::vector<mp::Limb>, 8> limbs;
      QuadMethod::Parts spans;
      for (std::size_t k = 0; k < 8; ++k) spans[k] = limbs[k] = to_limbs(parts[k], count);
      RawQuad q;
      method_.load(q.data(), spans);
      check_normal(q);
      const QuadValues loaded = values(q);
      for (std::size_t k = 0; k < 8; ++k) {
        std::vector<mp::Limb> stored(mp::detail::montgomery_limbs(to_natural(p_).bit_length()));
        method_.store(stored, q.data(), k);
        EXPECT_EQ(to_integer(stored) % p_, k % 2 == 0 ? loaded[k / 2].re : loaded[k / 2].im);
        EXPECT_EQ(to_integer(stored) * radix_.re % p_, parts[k]);
      }
      return q;
    };
    const Integer x = random_below(p_ - 1, generator_) + 1;
    RawQuad sum = load({p_ - 1, 0, x, x, 0, 0, 0, 1});
    method_.add(sum.data(), sum.data(), load({1, 1, p_ - x, p_ - x, 0, 0, 1, p_ - 1}).data());
    EXPECT_EQ(method_.zero_lanes(sum.data()), (QuadMethod::Masks{0, ~mp::Limb{0}, ~mp::Limb{0}, 0}));
  }

  const QuadMethod& method_;
  Integer p_;
  QuadDigits digits_;
  Complex radix_;
  Generator generator_{34};
};

/// The schemes' primes. Then for each length in digits of that size, the fullest top digits, sparse and dense.
std::vector<Integer> quad_moduli(std::size_t digit_bits, std::size_t step) {
  const auto odd = [](unsigned base, unsigned exponent) { return Integer(pow(Integer(base), exponent)); };
  std::vector<Integer> all{3 * power_of_two(324),
                           27 * power_of_two(500),
                           17 * power_of_two(664),
                           power_of_two(128) * odd(3, 76) * 35,
                           power_of_two(129) * odd(3, 164) * odd(5, 18),
                           power_of_two(372) * odd(3, 239),
                           power_of_two(120) * odd(3, 40) * 127};
  for (std::size_t bits = 2 * digit_bits * step; bits < 890; bits += digit_bits * step) {
    const std::size_t full = digit_bits == 28 ? bits : bits - 5;
    for (const Integer& top : {Integer(27), Integer(15)}) all.push_back(top * power_of_two(full - 4));
    all.push_back(power_of_two(full) - power_of_two(std::max(bits / 2, digit_bits)) / 2 * 2 * 3);
    if (digit_bits == 28)
      all.push_back(3 * pow(power_of_two(bits / 4 + 14) * odd(3, static_cast<unsigned>(bits - 62) * 10 / 64), 2));
  }
  for (Integer& each : all) --each;
  return all;
}

TEST(Avx2Quads, MultiplyTheWorstDigits) {
  if (!backend::Avx2::available()) GTEST_SKIP() << "this CPU has no AVX2";
  std::set<std::tuple<bool, bool, unsigned, bool>> kinds;
  for (const Integer& p : quad_moduli(28, 2)) {
    SCOPED_TRACE(to_natural(p).hex());
    const auto shape = backend::detail::quad_shape(to_natural(p));
    if (!shape) continue;
    kinds.emplace(shape->n > 0, shape->is_sparse, shape->light, shape->half > 9);
    QuadCheck(*backend::detail::Avx2Quads::find<0, max_prime_bits>(to_natural(p)), p, avx2_digits(p)).run();
  }
  EXPECT_GE(kinds.size(), 8U);
}

TEST(Avx2Quads, TakeSurdsWhereThoseSaveProducts) {
  const auto shape = [](std::size_t k) {
    return backend::detail::quad_shape(to_natural(quad_moduli(28, 2)[k])).value();
  };
  for (const std::size_t k : {0U, 1U, 2U}) EXPECT_TRUE(shape(k).is_sparse && shape(k).half == 6 + 3 * k);
  EXPECT_EQ(shape(4).n, 2U);
  EXPECT_EQ(shape(5).n, 3U);
  EXPECT_FALSE(backend::detail::quad_shape(Natural::power_of_two(27) * 1'000'003 - 1));
  EXPECT_FALSE(backend::detail::quad_shape(Natural::power_of_two(900) - 1));
}

template <class Quads>
void check_ifma_quads(std::size_t step) {
  std::size_t checked = 0;
  for (const Integer& p : quad_moduli(52, step)) {
    SCOPED_TRACE(to_natural(p).hex());
    const auto method = Quads::template find<0, max_prime_bits>(to_natural(p));
    if (!method) continue;
    ++checked;
    QuadCheck(*method, p, ifma_digits(p, method->facts().words / 8)).run();
  }
  EXPECT_GE(checked, 12U);
}

TEST(IfmaQuads, MultiplyTheWorstDigitsOnPortableVectors) { check_ifma_quads<PortableQuads>(4); }

TEST(IfmaQuads, MultiplyTheWorstDigitsNatively) {
  if (!backend::Avx512::available()) GTEST_SKIP() << "this CPU has no AVX-512 with IFMA";
  check_ifma_quads<backend::detail::IfmaQuads<detail::avx512::native::QuadCode>>(1);
}

}  // namespace
}  // namespace isowalk::test
