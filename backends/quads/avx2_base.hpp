// Quads of Fp in AVX2: which primes fit, and the tables for one. A lane has only its real part.
//
// Let h be half the base.
//  - A normal number has digits in [-h, h), and lies in (-0.7 p, 1.7 p). The folds add less than p, and the last row at
//    most p/2. As R is at least 2^10 p, a product of weights 7 and 7 adds under 0.2 p.
//  - A sum of weight 7, raised by h, fits 32 bits. So must the sums of Karatsuba's method, two digits for each level.
//  - A factor is carried if it is heavier than `light`, which leaves digits of at most h + 4.
//  - A column must fit 64 bits. For each digit it has a product of the factors, and a fold of at most 2 h^2.
#pragma once

#include "../../asm/x86_64/avx2/base_quads.hpp"
#include "../digits/avx2/lane_kernels.hpp"
#include "avx2_lanes.hpp"

namespace isowalk::backend::detail {

/// The one with the fewest digits. It has none if the prime is too large.
constexpr avx2::BaseQuadShape base_quad_shape(std::size_t prime_bits) {
  for (const int bits : {29, 28}) {
    const std::size_t digits = std::max<std::size_t>((prime_bits + 9) / static_cast<std::size_t>(bits) + 1, 2);
    std::size_t blocks = 2;
    while (digits > blocks * avx2::longest_base_block) blocks *= 2;
    for (const unsigned light : {2U, 1U}) {
      if (blocks * light < 1U << (32 - bits) && digits * (light * light + 2) < 1U << (65 - 2 * bits))
        return {bits, digits, ((digits - 1) / blocks + 1) * blocks / 2, light};
    }
  }
  return {};
}

inline constexpr std::size_t largest_base_quad_prime = 2230;
static_assert(base_quad_shape(largest_base_quad_prime).digits > 0 &&
              base_quad_shape(largest_base_quad_prime + 1).digits == 0);

template <avx2::BaseQuadShape Shape>
class Avx2BaseQuads final : public Avx2QuadLanes<std::integral_constant<std::size_t, 4 * Shape.half>> {
  using Masks = QuadMethod::Masks;

 public:
  [[gnu::cold]] explicit Avx2BaseQuads(const Natural& p)
      : Avx2BaseQuads::Avx2QuadLanes({}, Shape.digits * Shape.bits, 7),
        digits_(balanced_digits(p, 2 * Shape.half, Shape.bits)) {
    Buffer<std::int64_t> all;
    for (const std::size_t distance : Shape.distances()) {
      const Natural factor = distance == 0 ? p : inverse_power_of_two(distance * Shape.bits, p);
      for (const std::int64_t digit : balanced_digits(factor, Shape.digits, Shape.bits)) all.push_back(digit);
    }
    tables_ = as_vectors(all);
    ring_ = {tables_.data(), mp::detail::negated_inverse(p.limbs()[0])};
    std::fill_n(unit_.data(), 4, 1);
  }

  void load(Word* r, const QuadMethod::Parts& parts) const noexcept override {
    Scratch digits;
    for (std::size_t k = 0; k < digits.size(); ++k) {
      const auto at = [&](std::size_t place) { return unsigned_digit(parts[2 * (k % 4)], place, Shape.bits); };
      digits[k] = pack_digit(at(k / 4), at(k / 4 + Shape.half));
    }
    mul(r, digits.data(), 2, unit_.data(), 1);
  }

  void store(std::span<mp::Limb> limbs, const Word* a, std::size_t part) const noexcept override {
    write_limbs(limbs, Shape.digits, Shape.bits, [&](std::size_t k) {
      return digits_[k] + part_of(a[4 * (k % Shape.half) + part / 2], k < Shape.half ? 0 : 1);
    });
  }

  /// A normal zero is 0 or p.
  [[nodiscard]] Masks zero_lanes(const Word* a) const noexcept override {
    Scratch normal;
    mul(normal.data(), a, this->facts().heaviest, unit_.data(), 1);
    Masks from_zero{}, from_p{};
    for (std::size_t k = 0; k < normal.size(); ++k) {
      from_zero[k % 4] |= normal[k];
      from_p[k % 4] |= normal[k] ^ pack_digit(digits_[k / 4], digits_[k / 4 + Shape.half]);
    }
    for (std::size_t k = 0; k < 4; ++k)
      from_zero[k] = (ct::Choice::is_zero(from_zero[k]) | ct::Choice::is_zero(from_p[k])).mask();
    return from_zero;
  }

  void mul(Word* r, const Word* a, unsigned a_weight, const Word* b, unsigned b_weight) const noexcept override {
    Scratch x, y;
    avx2::multiply_base_quads<Shape>(ring_, r, lightened(x, a, a_weight), lightened(y, b, b_weight));
  }
  void sqr(Word* r, const Word* a, unsigned weight) const noexcept override {
    Scratch x;
    avx2::multiply_base_quads<Shape>(ring_, r, lightened(x, a, weight));
  }
  void hadamard(Word* r, const Word* a) const noexcept override { avx2::carry_base_quad<Shape, true>(r, a); }

 private:
  struct alignas(32) Scratch : std::array<Word, 4 * Shape.half> {};

  static const Word* lightened(Scratch& room, const Word* a, unsigned weight) {
    if (weight <= Shape.light) return a;
    avx2::carry_base_quad<Shape, false>(room.data(), a);
    return room.data();
  }

  Buffer<std::int64_t> digits_;  ///< Of p.
  AlignedWords tables_, unit_{4 * Shape.half};
  avx2::BaseQuadRing ring_{};
};

}  // namespace isowalk::backend::detail
