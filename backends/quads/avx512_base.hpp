// Quads of Fp with IFMA: the tables for one prime. A number has n digits, and R is base^(n + 1).
//
//  - A normal number lies in [0, (n + 2) p). Each fold adds less than p, as does the last row.
//  - Its digits have had no carry. They sum at most 4n + 2 halves of products, and so lie in [0, (4n + 3) base).
//  - A factor sums up to seven normal numbers. With the bias it lies in [0, 14 (n + 2) p), which n digits must hold.
#pragma once

#include "avx512_lanes.hpp"

namespace isowalk::backend::detail {

/// The one with the fewest digits. 14 (n + 2) takes 8 bits up to n = 16, and 10 bits up to n = 71.
constexpr avx512::BaseQuadShape ifma_base_quad_shape(std::size_t prime_bits) {
  constexpr std::size_t pair_bits = 2 * std::size_t{avx512::ifma_bits};
  const std::size_t pairs = (prime_bits + (prime_bits + 8 <= 8 * pair_bits ? 7 : 9)) / pair_bits + 1;
  const std::size_t strips = (pairs - 1) / avx512::widest_base_strip + 1;
  return {strips, (pairs - 1) / strips + 1};
}

/// `Code` is a namespace's `BaseQuadCode`.
template <class Code, avx512::BaseQuadShape Shape>
class IfmaBaseQuads final : public IfmaQuadLanes<Code> {
  using Masks = QuadMethod::Masks;
  static constexpr std::size_t n = Shape.digits();
  static constexpr unsigned heaviest = 7;
  static constexpr int bits = avx512::ifma_bits;
  static_assert(heaviest * (4 * n + 3) + 512 < 2048, "zero_lanes needs its columns to fit 64 bits");

 public:
  [[gnu::cold]] explicit IfmaBaseQuads(const Natural& p)
      : IfmaQuadLanes<Code>({4 * n, (n + 1) * bits, heaviest}),
        ring_{folds_.data(), bias_.data(), mp::detail::negated_inverse(p.limbs()[0])} {
    const auto write = [](Word* digits, const Natural& value) {
      for (std::size_t k = 0; k < n; ++k) digits[k] = static_cast<Word>(unsigned_digit(value.limbs(), k, bits));
    };
    write(bias_.data(), p * (heaviest * (n + 2)));
    write(folds_.data() + n * n, p);
    Natural fold(1);
    for (std::size_t row = n; row-- > 0;) write(folds_.data() + row * n, fold = halved_modulo(fold, bits, p));
    for (std::size_t lane = 0; lane < 4; ++lane) unit_.data()[place(lane, 0)] = 1;
  }

  void load(Word* r, const QuadMethod::Parts& parts) const noexcept override {
    for (std::size_t k = 0; k < 4 * n; ++k)
      r[place(k % 4, k / 4)] = static_cast<Word>(unsigned_digit(parts[2 * (k % 4)], k / 4, bits));
    mul(r, r, 1, unit_.data(), 1);
  }

  void store(std::span<mp::Limb> limbs, const Word* a, std::size_t part) const noexcept override {
    write_limbs(limbs, n, bits, [&](std::size_t k) { return static_cast<std::int64_t>(a[place(part / 2, k)]); });
  }

  /// A zero is m p with -512 < m < 512, so its lowest ten bits give m.
  [[nodiscard]] Masks zero_lanes(const Word* a) const noexcept override {
    const auto signed_shift = [](Word x, int by) { return static_cast<Word>(static_cast<std::int64_t>(x) >> by); };
    Masks masks;
    for (std::size_t lane = 0; lane < 4; ++lane) {
      const Word minus_m = signed_shift(a[place(lane, 0)] * ring_.inverse << 54U, 54);
      Word any_bits = 0, carry = 0;
      for (std::size_t k = 0; k < n; ++k) {
        const Word column = a[place(lane, k)] + minus_m * ring_.folds[n * n + k] + carry;
        any_bits |= column << (64U - bits);
        carry = signed_shift(column, bits);
      }
      masks[lane] = ct::Choice::is_zero(any_bits | carry).mask();
    }
    return masks;
  }

  void mul(Word* r, const Word* a, unsigned /*a_weight*/, const Word* b,
           unsigned /*b_weight*/) const noexcept override {
    Code::template multiply<Shape>(ring_, r, a, b);
  }
  void sqr(Word* r, const Word* a, unsigned weight) const noexcept override { mul(r, a, weight, a, weight); }

  /// The word of a lane's digit k.
  static constexpr std::size_t place(std::size_t lane, std::size_t k) { return 8 * (k / 2) + 2 * lane + k % 2; }

 private:
  AlignedWords folds_{n * (n + 1)}, bias_{n}, unit_{4 * n};
  avx512::BaseQuadRing ring_;
};

}  // namespace isowalk::backend::detail
