// Two independent Montgomery products side by side, one in each lane of umull and umlal.
//
// NEON has no carry flag, so a number is cut into digits narrower than 32 bits, and a column of their products is
// summed in 64 bits without overflow. Digits come in blocks of four, whose 16 products fall on seven columns held in
// registers.
//
//                 lane 0    lane 1
//               +---------+---------+
//   digit k     | first   | second  |   32 bits each, and 64 in a column
//               +---------+---------+
//
//   column        0       1       2       3       4       5       6
//               a0 b0   a0 b1   a0 b2   a0 b3
//                       a1 b0   a1 b1   a1 b2   a1 b3
//                               a2 b0   a2 b1   a2 b2   a2 b3
//                                       a3 b0   a3 b1   a3 b2   a3 b3
//              |<-- finished with a block -->| |<-- slide to 0..2 -->|
#pragma once

#include <arm_neon.h>

#include <algorithm>
#include <array>

#include <isowalk/mp/limbs.hpp>

namespace isowalk::detail::aarch64 {

/// How n limbs are cut into digits.
struct DigitShape {
  constexpr explicit DigitShape(std::size_t limb_count) : limbs(limb_count) {
    // A column sums at most two products and one reduction, of 4 * blocks terms each, and one carry.
    do {
      --bits;
      blocks = (limbs * mp::limb_bits + 4 * bits - 1) / (4 * bits);
    } while (12 * blocks + 1 > std::size_t{1} << (mp::limb_bits - 2 * bits));
  }

  /// Reduction divides by 2^slack more than R, so one factor of each product is shifted up by that much.
  [[nodiscard]] constexpr std::size_t slack() const { return 4 * blocks * bits - limbs * mp::limb_bits; }
  [[nodiscard]] constexpr std::uint32_t mask() const { return (std::uint32_t{1} << bits) - 1; }

  std::size_t limbs;
  std::size_t bits = 30;
  std::size_t blocks = 0;
};

/// The digit of `value` that starts at this bit. Limbs beyond the last count as zero.
constexpr std::uint32_t digit_at(const mp::Limb* value, const DigitShape& shape, std::size_t bit) {
  const auto limb = [&](std::size_t k) { return mp::detail::DoubleLimb{k < shape.limbs ? value[k] : 0}; };
  const std::size_t k = bit / mp::limb_bits;
  return static_cast<std::uint32_t>((limb(k + 1) << mp::limb_bits | limb(k)) >> (bit % mp::limb_bits)) & shape.mask();
}

/// The prime in digits, for up to `Capacity` limbs.
template <std::size_t Capacity>
struct LaneModulus {
  static constexpr std::size_t most_digits = 4 * DigitShape(Capacity).blocks;

  /// `negated_inverse` is -1/p mod 2^64.
  constexpr LaneModulus(const mp::Limb* prime, const mp::Limb* successor, std::size_t limbs, mp::Limb negated_inverse)
      : shape(limbs), inverse(static_cast<std::uint32_t>(negated_inverse)) {
    std::size_t zero_digits = 0;
    while (digit_at(successor, shape, zero_digits * shape.bits) == 0) ++zero_digits;
    zero_blocks = zero_digits / 4;
    for (std::size_t k = 0; k < 4 * shape.blocks; ++k) {
      digits[k] = digit_at(zero_blocks > 0 ? successor : prime, shape, k * shape.bits);
    }
  }

  DigitShape shape;
  std::uint32_t inverse;
  std::size_t zero_blocks = 0;                      ///< At the low end of p + 1.
  std::array<std::uint32_t, most_digits> digits{};  ///< Of p + 1 if it has zero blocks, and else of p.
};

/// Seven columns, which slide up a block at a time.
class Window {
 public:
  /// Adds the 16 products of two blocks.
  template <class Digit>
  [[gnu::always_inline]] void add_products(const uint32x2_t* a, const Digit* b) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < 16; ++k) add_product(k / 4 + k % 4, a[k / 4], b[k % 4]);
  }
  [[gnu::always_inline]] void add_product(std::size_t column, uint32x2_t a, uint32x2_t b) {
    columns_[column] = vmlal_u32(columns_[column], a, b);
  }
  [[gnu::always_inline]] void add_product(std::size_t column, uint32x2_t a, std::uint32_t b) {
    add_product(column, a, vdup_n_u32(b));
  }

  [[gnu::always_inline]] void add_block(const uint64x2_t* columns) {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < 4; ++k) columns_[k] = vaddq_u64(columns_[k], columns[k]);
  }

  [[nodiscard]] uint64x2_t column(std::size_t k) const { return columns_[k]; }
  [[nodiscard]] uint32x2_t low_half(std::size_t k) const { return vmovn_u64(columns_[k]); }
  [[gnu::always_inline]] void carry_from(std::size_t k, int64x2_t minus_bits) {
    columns_[k + 1] = vaddq_u64(columns_[k + 1], vshlq_u64(columns_[k], minus_bits));
  }

  [[gnu::always_inline]] void slide() { columns_ = {columns_[4], columns_[5], columns_[6]}; }

 private:
  std::array<uint64x2_t, 7> columns_{};
};

template <std::size_t Capacity>
class LaneKernels {
  static constexpr std::size_t most_digits = LaneModulus<Capacity>::most_digits;

 public:
  using Digits = std::array<uint32x2_t, most_digits>;
  using Columns = std::array<uint64x2_t, 2 * most_digits>;

  /// The digits of (first, second) * 2^shift, which must fit them.
  [[gnu::always_inline]] static void split(Digits& r, const mp::Limb* first, const mp::Limb* second,
                                           const DigitShape& shape, std::size_t shift) {
    const auto limbs_at = [&](std::size_t k) {
      return k < shape.limbs ? vcombine_u64(vcreate_u64(first[k]), vcreate_u64(second[k])) : vdupq_n_u64(0);
    };
    // Counting from two limbs below the number keeps the position of the first shifted digit positive.
#pragma GCC unroll 32
    for (std::size_t k = 0; k < 4 * shape.blocks; ++k) {
      const std::size_t bit = k * shape.bits + 2 * mp::limb_bits - shift;
      const std::size_t offset = bit % mp::limb_bits;
      uint64x2_t digit = shifted_down(limbs_at(bit / mp::limb_bits - 2), offset);
      if (offset + shape.bits > mp::limb_bits)
        digit = vorrq_u64(digit, shifted_up(limbs_at(bit / mp::limb_bits - 1), mp::limb_bits - offset));
      r[k] = vand_u32(vmovn_u64(digit), vdup_n_u32(shape.mask()));
    }
  }

  /// The inverse of `split` without a shift, for numbers that fit the limbs.
  [[gnu::always_inline]] static void join(mp::Limb* first, mp::Limb* second, const Digits& digits,
                                          const DigitShape& shape) {
    uint64x2_t limbs = vdupq_n_u64(0);
#pragma GCC unroll 32
    for (std::size_t k = 0; k < 4 * shape.blocks; ++k) {
      const std::size_t index = k * shape.bits / mp::limb_bits;
      const std::size_t offset = k * shape.bits % mp::limb_bits;
      limbs = vorrq_u64(limbs, shifted_up(vmovl_u32(digits[k]), offset));
      if (offset + shape.bits < mp::limb_bits || index >= shape.limbs) continue;
      first[index] = vgetq_lane_u64(limbs, 0);
      second[index] = vgetq_lane_u64(limbs, 1);
      limbs = shifted_down(vmovl_u32(digits[k]), mp::limb_bits - offset);
    }
  }

  /// r = a * b, plus `addend` unless that is null. No carry is propagated.
  [[gnu::always_inline]] static void multiply(Columns& r, const Digits& a, const Digits& b, const Columns* addend,
                                              std::size_t blocks) {
    Window window;
    for (std::size_t block = 0; block < 2 * blocks; ++block, window.slide()) {
      if (addend != nullptr) window.add_block(&(*addend)[4 * block]);
      for (std::size_t k = lowest_factor(block, blocks); k < std::min(block + 1, blocks); ++k)
        window.add_products(&a[4 * k], &b[4 * (block - k)]);
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) r[4 * block + k] = window.column(k);
    }
  }

  /// r = (t + q p) / 2^(all the digits), for the q that makes this exact. Where p + 1 has zero blocks, q's digits are
  /// the columns' own, since q p = q (p + 1) - q.
  [[gnu::always_inline]] static void reduce(Digits& r, const Columns& t, const LaneModulus<Capacity>& p) {
    const std::size_t blocks = p.shape.blocks;
    const std::size_t skipped = std::max<std::size_t>(p.zero_blocks, 1);
    const uint32x2_t mask = vdup_n_u32(p.shape.mask());
    const int64x2_t minus_bits = vdupq_n_s64(-static_cast<std::int64_t>(p.shape.bits));
    Digits quotient;
    Window window;
    for (std::size_t block = 0; block < 2 * blocks; ++block, window.slide()) {
      window.add_block(&t[4 * block]);
      for (std::size_t k = lowest_factor(block, blocks);
           k < blocks && k + (block < blocks ? skipped : p.zero_blocks) <= block; ++k) {
        window.add_products(&quotient[4 * k], &p.digits[4 * (block - k)]);
      }
      uint32x2_t* const out = block < blocks ? &quotient[4 * block] : &r[4 * (block - blocks)];
      const bool needs_inverse = block < blocks && p.zero_blocks == 0;
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) {
        const uint32x2_t digit =
            vand_u32(needs_inverse ? vmul_n_u32(window.low_half(k), p.inverse) : window.low_half(k), mask);
        if (needs_inverse) {
#pragma GCC unroll 4
          for (std::size_t j = 0; j < 4; ++j) window.add_product(k + j, digit, p.digits[j]);
        }
        out[k] = digit;
        window.carry_from(k, minus_bits);
      }
    }
  }

 private:
  /// The least k for which block k of one factor and block `block` - k of the other both exist.
  static constexpr std::size_t lowest_factor(std::size_t block, std::size_t blocks) {
    return block < blocks ? 0 : block + 1 - blocks;
  }

  static uint64x2_t shifted_up(uint64x2_t value, std::size_t bits) { return value << bits; }
  static uint64x2_t shifted_down(uint64x2_t value, std::size_t bits) { return value >> bits; }
};

}  // namespace isowalk::detail::aarch64
