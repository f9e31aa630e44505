// Schoolbook products in NEON: the digits and bounds of lanes_shape.hpp, and the tables that a reduction needs.
//
// A factor of weight 3 and two levels of Karatsuba's method sum 12 digits, which fit 32 bits. Rows of a reduction go in
// fours, so R has the whole length. A fold adds next to nothing to the result if 8 rows follow it, or if p + 1 has its
// zeros.
#pragma once

#include "../../../asm/aarch64/lanes.hpp"
#include "../lanes_shape.hpp"

namespace isowalk::backend::detail {

namespace neon = isowalk::detail::neon;

class NeonSchoolbook : public WholeDigits<neon::DigitCode> {
 public:
  static constexpr bool reduces_to_limbs = false;

  static constexpr DigitShape shape_for(std::size_t prime_bits) {
    DigitShape shape = lanes_shape(prime_bits);
    shape.radix_digits = shape.length;
    return shape;
  }
  static constexpr Footprint footprint_for(std::size_t prime_bits) {
    const std::size_t length = lanes_shape(prime_bits).length;
    return {.element = length, .prepared = length, .sum = 2 * neon::columns_for(length)};
  }

  /// It compiles the products for primes of those sizes alone.
  template <std::size_t LeastBits, std::size_t MostBits>
  [[gnu::cold]] static NeonSchoolbook make(const Natural& p) {
    constexpr std::size_t only = LeastBits == MostBits ? block_for(MostBits) : 0;
    NeonSchoolbook kernels(p);
    for_size<only == 0 ? 2 : only, only == 0 ? neon::longest_block : only>(
        kernels.ring_.block, [&]<std::size_t Digits>() {
          kernels.ring_.multiply = neon::multiply_block<Digits, false>;
          kernels.ring_.square = neon::multiply_block<Digits, true>;
        });
    return kernels;
  }

  [[nodiscard]] Footprint footprint() const { return footprint_for(prime_bits_); }
  static CostModel costs() {
    return {.sqr = 0.75, .product = 0.65, .reduce = 0.4, .invert = 25, .karatsuba_length = 3};
  }
  /// A column holds both products of each pair of digits, so two sums can be added only if each is half full.
  [[nodiscard]] std::size_t products_in_columns() const { return shape().max_products / 2; }
  [[nodiscard]] std::size_t products_in_sum() const { return longest_lanes_sum(shape(), prime_bits_); }

  void mul(Word* r, const Word* a, const Word* b) const {
    neon::Columns columns;
    set_columns(columns.data(), a, b);
    neon::reduce(r, columns.data(), ring_);
  }
  /// The two lanes are one number's parts, so a pair has no more to gain.
  void mul_pair(Word* r0, Word* r1, const Word* a0, const Word* a1, const Word* b0, const Word* b1) const {
    neon::Columns second;
    set_columns(second.data(), a1, b1);
    mul(r0, a0, b0);
    neon::reduce(r1, second.data(), ring_);
  }
  void sqr_pair(Word* r0, Word* r1, const Word* a0, const Word* a1) const {
    if (r0 == r1) return mul(r0, a0, a0);
    mul_pair(r0, r1, a0, a1, a0, a1);
  }

  void prepare(Word* r, const Word* a, unsigned weight) const {
    if (weight > 1) return normalize(r, a);
    std::memcpy(r, a, ring_.length * sizeof(Word));
  }
  void set_columns(Word* r, const Word* a, const Word* b) const {
    neon::multiply(r, a, b, ring_.split, ring_);
    for (std::size_t k = 4 * ring_.split; k < sum_words(); k += 4) std::memset(r + k, 0, 4 * sizeof(Word));
  }
  void add_to_columns(Word* r, const Word* a, const Word* b) const {
    neon::Columns columns;
    neon::multiply(columns.data(), a, b, ring_.split, ring_);
    neon::combine<uint64x2_t, false>(r, r, columns.data(), 4 * ring_.split);
  }
  void add_columns(Word* r, const Word* a, const Word* b) const {
    neon::combine<uint64x2_t, false>(r, a, b, sum_words());
  }
  void sub_columns(Word* r, const Word* a, const Word* b) const {
    neon::combine<uint64x2_t, true>(r, a, b, sum_words());
  }
  void carry_columns(Word* r) const { neon::carry_columns(r, 2 * ring_.length - 1); }

  void reduce_pair(Word* r0, Word* r1, const Word* a0, const Word* a1) const {
    reduce_copy(r0, a0);
    if (r1 != r0) reduce_copy(r1, a1);
  }

 private:
  static constexpr std::size_t blocks_for(std::size_t prime_bits) {
    return std::bit_ceil((lanes_shape(prime_bits).used - 1) / neon::longest_block + 1);
  }
  static constexpr std::size_t block_for(std::size_t prime_bits) {
    return (lanes_shape(prime_bits).used - 1) / blocks_for(prime_bits) + 1;
  }

  [[gnu::cold]] explicit NeonSchoolbook(const Natural& p)
      : WholeDigits(shape_for(p.bit_length()), p), prime_bits_(p.bit_length()) {
    ring_.length = shape().length;
    ring_.block = block_for(prime_bits_);
    ring_.split = ring_.block * blocks_for(prime_bits_);
    ring_.prime = multiple_of(p, prime_);
    ring_.inverse = static_cast<std::int32_t>(mp::detail::negated_inverse(p.limbs()[0]));
    ring_.fold = multiple_of(p + 1, fold_);
    ring_.folded_rows = ring_.length;
    if (ring_.fold.zeros >= 4) return;
    ring_.fold = multiple_of(inverse_power_of_two(4 * std::size_t{lane_bits}, p), fold_);
    ring_.fold.zeros += 4;
    ring_.folded_rows -= std::min<std::size_t>(ring_.length, 8);
  }

  [[gnu::cold]] neon::Multiple multiple_of(const Natural& value, Buffer<std::int32_t>& table) const {
    const auto digits = digits_of(value);
    std::size_t zeros = 0;
    while (digits[zeros] == 0) ++zeros;
    table = Buffer<std::int32_t>((shape().used - zeros + 3) / 4 * 4);
    for (std::size_t k = zeros; k < shape().used; ++k) table[k - zeros] = static_cast<std::int32_t>(digits[k]);
    return {zeros, table.size() / 4, table.data()};
  }

  [[nodiscard]] std::size_t sum_words() const { return 2 * neon::columns_for(ring_.length); }

  void reduce_copy(Word* r, const Word* sum) const {
    neon::Columns columns;
    std::memcpy(columns.data(), sum, sum_words() * sizeof(Word));
    neon::reduce(r, columns.data(), ring_);
  }

  std::size_t prime_bits_;
  Buffer<std::int32_t> prime_, fold_;
  neon::LaneRing ring_{};
};

static_assert(neon::lane_bits == lane_bits && lanes_shape(largest_schoolbook).length == neon::longest_lanes);

}  // namespace isowalk::backend::detail
