// Schoolbook products, surds and bundles over IFMA at every shape, on the worst digits that their bounds allow,
// natively and portably.
#include <gtest/gtest.h>

#include <map>

#include <isowalk/params/built_in.hpp>

#include "support/portable_avx512.hpp"
#include "support/reference.hpp"

namespace isowalk::test {
namespace {

namespace avx512 = isowalk::detail::avx512;
using backend::detail::ifma_surd_shape;
using Words = std::vector<std::uint64_t>;

template <class Code>
class Ifma : public testing::Test {
  void SetUp() override {
    if (std::same_as<Code, avx512::native::Code> && !backend::Avx512::available())
      GTEST_SKIP() << "this CPU has no AVX-512 with IFMA";
  }
};
using IfmaCodes = testing::Types<avx512::portable::Code, avx512::native::Code>;
TYPED_TEST_SUITE(Ifma, IfmaCodes);

/// Where the digits of each integer in a number lie, and what they may hold.
struct Layout {
  std::size_t integers, digits, bits;
  std::int64_t least_digit, greatest_digit;
  std::vector<std::array<Integer, 2>> ranges;  ///< Of each integer.

  [[nodiscard]] std::int64_t digit(const Words& a, std::size_t which, std::size_t k) const {
    return static_cast<std::int64_t>(a[k * integers + which]);
  }

  [[nodiscard]] Integer integer(const Words& a, std::size_t which) const {
    Integer value;
    for (std::size_t k = digits; k-- > 0;) value = value * power_of_two(bits) + digit(a, which, k);
    return value;
  }

  void expect_normal(const Words& a) const {
    for (std::size_t which = 0; which < integers; ++which) {
      EXPECT_GE(integer(a, which), ranges[which][0]);
      EXPECT_LE(integer(a, which), ranges[which][1]);
      for (std::size_t k = 0; k + 1 < digits; ++k) {
        EXPECT_GE(digit(a, which, k), least_digit);
        EXPECT_LE(digit(a, which, k), greatest_digit);
      }
    }
  }

  /// Each integer is at one end of its range and all its digits at one end of theirs, as two bits of `ends` say. A
  /// weight below zero stands for a normal number that was subtracted so many times.
  [[nodiscard]] Words extreme(std::uint64_t ends, std::int64_t weight) const {
    Words a(integers * digits);
    for (std::size_t which = 0; which < integers; ++which, ends /= 4) {
      for (std::size_t k = 0; k + 1 < digits; ++k)
        a[k * integers + which] = static_cast<std::uint64_t>(ends % 2 == 1 ? greatest_digit : least_digit);
      // The top digit cannot always reach the range alone. Full digits below it then give way.
      const bool is_high = ends / 2 % 2 == 1;
      const auto add_units = [&](std::size_t k, const Integer& gap, bool round_up) {
        const Integer unit = power_of_two(bits * k);
        const Integer rounded = round_up ? gap + reduce(-gap, unit) : gap - reduce(gap, unit);
        a[k * integers + which] += static_cast<std::uint64_t>(static_cast<std::int64_t>(rounded / unit));
      };
      add_units(digits - 1, ranges[which][is_high ? 1 : 0] - integer(a, which), !is_high || ends % 2 == 1);
      if (integer(a, which) > ranges[which][1]) add_units(digits - 2, ranges[which][1] - integer(a, which), false);
    }
    expect_normal(a);
    for (std::uint64_t& word : a) word *= static_cast<std::uint64_t>(weight);
    return a;
  }
};

/// Checks kernels by the elements that their numbers stand for. Each part is u, or u + v root.
template <class Kernels>
struct KernelCheck {
  [[nodiscard]] Complex value(const Words& a) const {
    const auto part = [&](std::size_t k) {
      return reduce(root == 0 ? layout.integer(a, k) : layout.integer(a, 2 * k) + root * layout.integer(a, 2 * k + 1),
                    p);
    };
    return {part(0), part(1), p};
  }

  void expect_product(const Words& r, const Complex& product) const {
    layout.expect_normal(r);
    EXPECT_EQ((value(r) * Complex{power_of_two(kernels.radix_bits()), 0, p}), product);
  }

  /// The heaviest sums, in which the parts pull the same way or opposite ways.
  void check_products(std::uint64_t ends, std::uint64_t other_ends, std::int64_t sign) const {
    const std::int64_t heaviest = kernels.max_weight();
    const Words a = layout.extreme(ends, sign * heaviest);
    Words b = layout.extreme(other_ends, heaviest);
    for (std::size_t k = 0; k < b.size(); ++k) {
      if (2 * k / layout.integers % 2 == 1 && other_ends % 3 == 0) b[k] = 0 - b[k];
    }
    Words r(a.size());
    Words s(a.size());
    kernels.mul_pair(r.data(), s.data(), a.data(), b.data(), b.data(), a.data());
    expect_product(r, value(a) * value(b));
    expect_product(s, value(a) * value(b));
    kernels.sqr_pair(r.data(), s.data(), a.data(), b.data());
    expect_product(r, value(a) * value(a));
    expect_product(s, value(b) * value(b));

    kernels.add(r.data(), b.data(), b.data());
    kernels.sub(s.data(), a.data(), b.data());
    for (Words* const sum : {&r, &s}) {
      kernels.normalize(sum->data(), sum->data());
      layout.expect_normal(*sum);
    }
    EXPECT_EQ(value(r), value(b) + value(b));
    EXPECT_EQ(value(s), value(a) - value(b));

    std::vector<mp::Limb> limbs(mp::detail::montgomery_limbs(msb(p) + 1));
    kernels.to_limbs(limbs, a.data(), 1);
    EXPECT_LT(to_integer(limbs), 256 * p);
    EXPECT_EQ(to_integer(limbs) * power_of_two(root == 0 ? kernels.radix_bits() : 0) % p, value(a).im);
  }

  Integer p, root;
  Kernels kernels;
  Layout layout;
};

/// The longest sums, with their columns as full as they get before each carry.
template <class Kernels>
void check_sums(const KernelCheck<Kernels>& check, std::uint64_t ends) {
  const Kernels& kernels = check.kernels;
  const Words a = check.layout.extreme(ends, kernels.max_weight());
  Words factor(kernels.footprint().prepared);
  Words product(kernels.footprint().sum);
  Words full(product.size());
  Words sum(product.size());
  kernels.prepare(factor.data(), a.data(), kernels.max_weight());
  const std::size_t count = kernels.products_in_columns();
  kernels.set_columns(product.data(), factor.data(), factor.data());
  kernels.add_to_columns(full.data(), factor.data(), factor.data());
  for (std::size_t k = 1; k < count; ++k) kernels.add_columns(full.data(), full.data(), product.data());
  const std::size_t rounds = kernels.products_in_sum() / (2 * count);
  for (std::size_t k = 0; k < rounds; ++k) {
    kernels.carry_columns(sum.data());
    for (int twice = 0; twice < 2; ++twice) kernels.sub_columns(sum.data(), sum.data(), full.data());
  }
  Words r(a.size());
  Words s(a.size());
  kernels.reduce_pair(r.data(), s.data(), sum.data(), full.data());
  const Complex square = check.value(a) * check.value(a);
  check.expect_product(r, square * square.constant(-static_cast<int>(2 * rounds * count)));
  check.expect_product(s, square * square.constant(static_cast<int>(count)));
}

TYPED_TEST(Ifma, SchoolbookIsExactAtEveryLength) {
  using Kernels = backend::detail::IfmaSchoolbook<typename TypeParam::Schoolbook>;
  Generator generator(6);
  for (std::size_t length = 8; length <= avx512::longest_lanes; length += 4) {
    const std::size_t fullest = 51 * length - backend::detail::ifma_spare_bits;
    for (const std::size_t bits : {fullest, length == 8 ? 3 : fullest - std::size_t{4} * 51 + 1}) {
      SCOPED_TRACE(bits);
      // The kernels need no prime.
      const Integer p = power_of_two(bits) - 4 * random_below(power_of_two(bits - 3), generator) - 1;
      const Integer limit = power_of_two(51 * length - 9);
      const Layout layout{2, length, 51, -4096, (std::int64_t{1} << 51U) + 4096, {2, {-limit, limit}}};
      const KernelCheck<Kernels> check{p, 0, Kernels(to_natural(p)), layout};
      ASSERT_EQ(check.kernels.footprint().element, 2 * length);
      for (const std::uint64_t ends : {0U, 3U, 12U, 15U}) {
        check.check_products(ends, generator(), ends % 2 == 0 ? 1 : -1);
        check_sums(check, ends);
      }
    }
  }
}

TEST(IfmaSurds, HoldTheFourSidhPrimesAndNoMsidhPrime) {
  EXPECT_EQ(ifma_surd_shape(describe<params::SidhP434>().p).value().digits, 5U);
  EXPECT_EQ(ifma_surd_shape(describe<params::SidhP503>().p).value().digits, 5U);
  EXPECT_EQ(ifma_surd_shape(describe<params::SidhP610>().p).value().digits, 6U);
  EXPECT_EQ(ifma_surd_shape(describe<params::SidhP751>().p).value().digits, 8U);
  EXPECT_FALSE(ifma_surd_shape(describe<params::MsidhP992>().p));
}

/// The least and the greatest modulus 2^a 3^b - 1 of each shape, among those that are wanted.
std::vector<Integer> ifma_surd_edges(const std::function<bool(const Natural&)>& is_wanted) {
  std::map<std::array<std::size_t, 3>, std::array<Integer, 2>> edges;
  for (std::size_t twos = 200; twos <= 420; ++twos) {
    for (Integer successor = power_of_two(twos); msb(successor) < std::min<std::size_t>(2 * twos + 30, 830);
         successor *= 3) {
      const Integer p = successor - 1;
      const auto shape = msb(p) > 390 ? ifma_surd_shape(to_natural(p)) : std::nullopt;
      if (!shape) continue;
      const std::array<std::size_t, 3> key{shape->digits, shape->radix_digits, shape->n};
      if (edges.contains(key) && edges[key][0] < p && p < edges[key][1]) continue;
      if (!is_wanted(to_natural(p))) continue;
      auto& [least, greatest] = edges.try_emplace(key, std::array{p, p}).first->second;
      least = std::min(least, p);
      greatest = std::max(greatest, p);
    }
  }
  std::vector<Integer> moduli;
  for (const auto& [shape, both] : edges) moduli.insert(moduli.end(), both.begin(), both.end());
  return moduli;
}

/// For normal digits below this many times the base.
template <class Kernels>
KernelCheck<Kernels> surd_check(const Integer& p, std::int64_t bases) {
  const auto shape = ifma_surd_shape(to_natural(p)).value();
  const Integer g = to_integer(shape.g);
  const std::array<Integer, 2> u{0, 101 * g * shape.n / 100}, v{0, 101 * g / 100};
  return {p,
          g * shape.n,
          Kernels::template find<0, max_prime_bits>(to_natural(p)).value(),
          {4, shape.digits, 52, 0, bases * (std::int64_t{1} << 52U) - 1, {u, v, u, v}}};
}

TYPED_TEST(Ifma, SurdsAreExactAtEveryShape) {
  const std::vector<Integer> moduli = ifma_surd_edges([](const Natural& /*p*/) { return true; });
  ASSERT_EQ(moduli.size(), 4U * 2 * 2 * 2);
  Generator generator(7);
  for (const Integer& p : moduli) {
    SCOPED_TRACE(p);
    const auto check = surd_check<backend::detail::IfmaSurds<typename TypeParam::Surds>>(p, 71);
    for (const std::uint64_t ends : {0x00U, 0xffU, 0x0fU, 0xf0U, 0x55U, 0xaaU}) {
      for (const std::int64_t sign : {1, -1}) check.check_products(ends, sign > 0 ? ends : generator(), sign);
    }
    Words r(4 * check.layout.digits);
    check.kernels.to_digits(r.data(), to_natural(p - 1).limbs(), to_natural(p / 3).limbs());
    check.expect_product(r, {p - 1, p / 3, p});
  }
}

/// A bundle of the heaviest sums, and the number in each lane.
template <class Bundles>
struct ExtremeBundle {
  ExtremeBundle(const Bundles& bundles, const Layout& layout, std::int64_t weight, Generator& generator)
      : words(bundles.words()) {
    for (const std::uint64_t ends : {0x00UL, 0xffUL, 0x0fUL, 0xf0UL, 0x55UL, 0xaaUL, generator(), generator()}) {
      backend::detail::FixedBlock<backend::detail::Kind::element, 32> number;
      std::ranges::copy(layout.extreme(ends, 1), number.out().claim(4 * layout.digits));
      bundles.insert(words.data(), lanes.size(), number.in());
      lanes.push_back(layout.extreme(ends, weight));
    }
    for (std::uint64_t& word : words) word *= static_cast<std::uint64_t>(weight);
  }

  /// So that the two parts pull opposite ways.
  void negate_imaginary_parts(std::size_t digits) {
    for (std::size_t k = 0; k < words.size(); ++k) words[k] *= k / (8 * digits) % 2 == 1 ? ~0UL : 1;
    for (Words& lane : lanes) {
      for (std::size_t k = 0; k < lane.size(); ++k) lane[k] *= k / 2 % 2 == 1 ? ~0UL : 1;
    }
  }

  Words words;
  std::vector<Words> lanes;
};

TYPED_TEST(Ifma, BundlesAreExactAtEveryShape) {
  using Bundles = backend::detail::IfmaBundles<TypeParam>;
  const auto find = Bundles::template find<0, max_prime_bits>;
  const std::vector<Integer> moduli = ifma_surd_edges([&](const Natural& p) { return find(p).has_value(); });
  ASSERT_EQ(moduli.size(), 4U * 2 * 2 * 2);
  Generator generator(8);
  for (const Integer& p : moduli) {
    SCOPED_TRACE(p);
    const auto check = surd_check<backend::detail::IfmaSurds<typename TypeParam::Surds>>(p, 1);
    const Bundles bundles = find(to_natural(p)).value();
    for (const unsigned signs : {0U, 1U, 2U, 3U}) {
      const std::int64_t heaviest = Bundles::max_weight();
      ExtremeBundle a(bundles, check.layout, signs % 2 == 0 ? heaviest : -heaviest, generator);
      ExtremeBundle b(bundles, check.layout, heaviest, generator);
      if (signs >= 2) a.negate_imaginary_parts(check.layout.digits);
      if (signs == 3) b.negate_imaginary_parts(check.layout.digits);
      std::array<Words, 4> results;
      results.fill(a.words);
      auto& [product, square, sum, difference] = results;
      bundles.mul(product.data(), product.data(), b.words.data());
      bundles.sqr(square.data(), square.data());
      bundles.add(sum.data(), sum.data(), b.words.data());
      bundles.sub(difference.data(), difference.data(), b.words.data());
      for (Words* const heavy : {&sum, &difference}) bundles.normalize(heavy->data(), heavy->data());
      for (std::size_t k = 0; k < Bundles::lanes; ++k) {
        const auto lane = [&](const Words& bundle) {
          Words number(4 * check.layout.digits);
          bundles.extract(number.data(), bundle.data(), k);
          return number;
        };
        const Complex x = check.value(a.lanes[k]), y = check.value(b.lanes[k]);
        check.expect_product(lane(product), x * y);
        check.expect_product(lane(square), x * x);
        EXPECT_EQ(check.value(lane(sum)), x + y);
        EXPECT_EQ(check.value(lane(difference)), x - y);
      }
    }
  }
}

}  // namespace
}  // namespace isowalk::test
