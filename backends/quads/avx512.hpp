// Quads with IFMA: which primes fit, and the tables for one.
//
//  - R is one digit longer than a number. A normal part so lies in (-p/2^40, p + p/2^40), and its digits lie in
//    [0, base), but for the top one.
//  - A factor sums up to eight normal parts. With the bias of 16 p it lies in (0, 2^5 p), which the digits must hold.
//  - A column sums at most 4 halves of products for each digit, and the reduction adds 2: under 2^7 base.
#pragma once

#include "avx512_lanes.hpp"

namespace isowalk::backend::detail {

/// `Code` is a namespace's `QuadCode`.
template <class Code>
class IfmaQuads final : public IfmaQuadLanes<Code> {
  using Masks = QuadMethod::Masks;

 public:
  static constexpr std::size_t most_words(std::size_t prime_bits) { return 8 * most_digits(prime_bits); }

  /// Null for a prime that does not fit. It compiles the products for primes of those sizes alone.
  template <std::size_t LeastBits, std::size_t MostBits>
  [[gnu::cold, gnu::noinline]] static OwnedQuadMethod find(const Natural& p) {
    if constexpr (digits_for(LeastBits) <= avx512::longest_quad) {
      const std::size_t digits = digits_for(p.bit_length());
      const DigitSpan span(p + 1, digits, avx512::ifma_bits);
      if (digits > avx512::longest_quad || span.zeros == 0) return nullptr;
      const auto routines = for_size<digits_for(LeastBits), most_digits(MostBits)>(
          digits, []<std::size_t Digits>() { return Code::template routines<Digits>; });
      const auto reduce = for_size<1, most_digits(MostBits) - 1>(
          span.width, []<std::size_t Width>() { return Code::template reduce<Width>; });
      return OwnedQuadMethod(new IfmaQuads(p, span, routines, reduce));
    } else {
      return nullptr;
    }
  }

  void load(Word* r, const QuadMethod::Parts& parts) const noexcept override {
    alignas(64) std::array<Word, 8 * (2 * avx512::longest_quad + 1)> columns;
    for (std::size_t k = 0; k < 2 * this->facts().words + 8; ++k)
      columns[k] =
          k < this->facts().words ? static_cast<Word>(unsigned_digit(parts[k % 8], k / 8, avx512::ifma_bits)) : 0;
    ring_.reduce(ring_, r, columns.data());
  }

  void store(std::span<mp::Limb> limbs, const Word* a, std::size_t part) const noexcept override {
    write_limbs(limbs, ring_.digits, avx512::ifma_bits,
                [&](std::size_t k) { return static_cast<std::int64_t>(a[8 * k + part] + ring_.bias[8 * k]); });
  }

  [[nodiscard]] Masks zero_lanes(const Word* a) const noexcept override {
    std::array<Word, 8> any_bits;
    Code::find_zeros(ring_, any_bits.data(), a);
    Masks masks;
    for (std::size_t lane = 0; lane < 4; ++lane) masks[lane] = ct::Choice::is_zero(any_bits[2 * lane]).mask();
    return masks;
  }

  void mul(Word* r, const Word* a, unsigned /*a_weight*/, const Word* b,
           unsigned /*b_weight*/) const noexcept override {
    routines_.multiply(ring_, r, a, b);
  }
  void sqr(Word* r, const Word* a, unsigned /*weight*/) const noexcept override { routines_.square(ring_, r, a); }

 private:
  static constexpr std::size_t digits_for(std::size_t prime_bits) {
    return std::max<std::size_t>((prime_bits + 4) / avx512::ifma_bits + 1, 2);
  }
  static constexpr std::size_t most_digits(std::size_t prime_bits) {
    return std::min(digits_for(prime_bits), avx512::longest_quad);
  }

  [[gnu::cold]] static AlignedWords in_all_lanes(const Natural& value, std::size_t first, std::size_t count) {
    AlignedWords words(8 * count);
    for (std::size_t k = 0; k < 8 * count; ++k)
      words.data()[k] = static_cast<Word>(unsigned_digit(value.limbs(), first + k / 8, avx512::ifma_bits));
    return words;
  }

  [[gnu::cold]] IfmaQuads(const Natural& p, const DigitSpan& span, const avx512::QuadRoutines& routines,
                          decltype(avx512::QuadRing::reduce) reduce)
      : IfmaQuadLanes<Code>({most_words(p.bit_length()), (digits_for(p.bit_length()) + 1) * avx512::ifma_bits}),
        routines_(routines),
        modulus_(in_all_lanes(p + 1, span.zeros, span.width)),
        bias_(in_all_lanes(p * 16, 0, this->facts().words / 8)),
        ring_{this->facts().words / 8, span.zeros, modulus_.data(), bias_.data(), reduce} {}

  avx512::QuadRoutines routines_;
  AlignedWords modulus_, bias_;
  avx512::QuadRing ring_;
};

}  // namespace isowalk::backend::detail
