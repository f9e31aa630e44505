// AVX2's lanes at every shape, on the worst digits that their bounds allow.
#include "digit_check.hpp"

namespace isowalk::test {
namespace {

namespace avx2 = isowalk::detail::avx2;

class Avx2Kernels : public testing::Test {
  void SetUp() override {
    if (!backend::Avx2::available()) GTEST_SKIP() << "this CPU cannot run the backend";
  }
};

TEST_F(Avx2Kernels, SchoolbookIsExactAtEveryLength) {
  Generator generator(1);
  for (std::size_t bits = 50; bits <= backend::detail::largest_schoolbook; ++bits) {
    // The least headroom, with and without a digit to spare; the fullest top digit; and the emptiest.
    if (bits % 28 != 16 && bits % 28 != 21 && bits % 28 < 26 && bits != 1570) continue;
    for (const std::size_t zero_bits : {std::size_t{2}, bits / 2}) {
      SCOPED_TRACE(std::to_string(bits) + " bits, " + std::to_string(zero_bits) + " zeros");
      DigitCheck(backend::Avx2(), bits, zero_bits, backend::detail::lanes_shape(bits), generator).run(generator);
    }
  }
}

TEST_F(Avx2Kernels, AStaticPrimeOfAnySizeHasEveryStripThatItUses) {
  static constexpr auto missing = [](auto... /*arguments*/) { FAIL() << "this strip would not be compiled"; };
  for (std::size_t bits = 4; bits <= backend::detail::largest_schoolbook; ++bits) {
    SCOPED_TRACE(bits);
    const avx2::StripWidths widths = backend::detail::strip_widths(bits, bits);
    avx2::StripTable strips = avx2::strip_table<avx2::StripWidths{}>;
    for (std::size_t width = 0; width < strips.size(); ++width) {
      if ((widths.add >> width & 1U) == 0) strips[width].add = missing;
      if ((widths.add_spread >> width & 1U) == 0) strips[width].add_spread = missing;
    }
    const backend::detail::Avx2Schoolbook lanes(Natural::power_of_two(bits) - 5, strips);
    backend::detail::AlignedWords words(avx2::longest_lanes);
    avx2::Word* const zero = words.data();
    lanes.mul_pair(zero, zero, zero, zero, zero, zero);
    lanes.sqr_pair(zero, zero, zero, zero);
    lanes.mul(zero, zero, zero);
  }
}

}  // namespace
}  // namespace isowalk::test
