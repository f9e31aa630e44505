// Schoolbook products over IFMA: digits of 51 bits, their bounds, and the tables that a reduction needs.
//
// With n digits, let N = base^n, which is at least 2^16 p. A normal number has parts below N/512 in size, and digits
// in [-2^12, base + 2^12] but for the top one, which is signed.
//  - The bias lies in [N/8, N/4), and weights go up to 32 inside `normalize`. So each factor that the kernels form from
//    one or both parts lies in [N/16, 5N/8), and after one carry its digits are positive and below base + 2^10.
//  - Two such digits put under 2^52 into one column and just over 2^51 into the next. The imaginary part takes away two
//    real products, so each product moves a column by under 3.01 n 2^52.
//  - A reduction adds at most (n + 2) p to the sum over R, and 256 products over R are below N/2^43.
#pragma once

#include <isowalk/core/cost.hpp>

#include "../../../asm/x86_64/avx512/rings.hpp"
#include "../conversion.hpp"

namespace isowalk::backend::detail {

namespace avx512 = isowalk::detail::avx512;

inline constexpr std::size_t ifma_spare_bits = 16;

constexpr std::size_t ifma_lanes_length(std::size_t prime_bits) {
  constexpr std::size_t vector_bits = std::size_t{4} * avx512::lane_bits;
  return 4 * std::max<std::size_t>((prime_bits + ifma_spare_bits + vector_bits - 1) / vector_bits, 2);
}

/// Below these AVX2's lanes are faster, and above them the FFT.
inline constexpr std::size_t smallest_ifma_lanes = 250;
inline constexpr std::size_t largest_ifma_lanes = avx512::longest_lanes * avx512::lane_bits - ifma_spare_bits;

/// `Code` is a namespace's `SchoolbookCode`. Its ring points into the heap, so it can be moved and not copied.
template <class Code>
class IfmaSchoolbook {
 public:
  static constexpr bool reduces_to_limbs = true;

  static constexpr Footprint footprint_for(std::size_t prime_bits) {
    return footprint_of(ifma_lanes_length(prime_bits));
  }

  template <std::size_t LeastBits, std::size_t MostBits>
  static IfmaSchoolbook make(const Natural& p) {
    return IfmaSchoolbook(p);
  }

  [[gnu::cold]] explicit IfmaSchoolbook(const Natural& p) : IfmaSchoolbook(p, ifma_lanes_length(p.bit_length())) {}

  [[nodiscard]] Footprint footprint() const { return footprint_of(ring_.length); }
  static CostModel costs() {
    return {.sqr = 0.75, .product = 0.62, .reduce = 0.36, .invert = 70, .karatsuba_length = 4};
  }
  static unsigned max_weight() { return 16; }
  [[nodiscard]] std::size_t radix_bits() const { return (ring_.length + 1) * avx512::lane_bits; }
  /// Two sums of this many, a reduction and a top column of 256 products stay below 2^63.
  [[nodiscard]] std::size_t products_in_columns() const { return 320 / ring_.length - 1; }
  static std::size_t products_in_sum() { return 256; }

  void to_digits(Word* r, std::span<const mp::Limb> real, std::span<const mp::Limb> imaginary) const {
    write_digits(r, real);
    write_digits(r + 1, imaginary);
  }

  /// Only a reduction of a small sum brings a number near p.
  void to_limbs(std::span<mp::Limb> limbs, const Word* a, unsigned part) const {
    alignas(64) Columns columns;
    for (std::size_t k = 0; k < words(); ++k) {
      columns[k] = a[k];
      columns[words() + k] = 0;
    }
    alignas(64) std::array<Word, 2 * avx512::longest_lanes> reduced;
    Code::reduce(reduced.data(), columns.data(), ring_);
    write_limbs(limbs, ring_.length, avx512::lane_bits,
                [&](std::size_t k) { return static_cast<std::int64_t>(reduced[2 * k + part] + ring_.prime[2 * k]); });
  }

  void add(Word* r, const Word* a, const Word* b) const { Code::add(r, a, b, words()); }
  void sub(Word* r, const Word* a, const Word* b) const { Code::sub(r, a, b, words()); }
  /// A whole product, but few sums are heavy enough to need it.
  void normalize(Word* r, const Word* a) const { mul(r, a, one_); }
  void swap_masked(Word mask, Word* a, Word* b) const { Code::swap(mask, a, b, words()); }

  void mul(Word* r, const Word* a, const Word* b) const { multiply<1>({r}, {a}, {b}); }
  void mul_pair(Word* r0, Word* r1, const Word* a0, const Word* a1, const Word* b0, const Word* b1) const {
    multiply<2>({r0, r1}, {a0, a1}, {b0, b1});
  }
  void sqr_pair(Word* r0, Word* r1, const Word* a0, const Word* a1) const {
    alignas(64) std::array<Columns, 2> columns;
    Code::square(columns[0].data(), a0, ring_);
    if (r1 != r0) Code::square(columns[1].data(), a1, ring_);
    reduce_pair(r0, r1, columns[0].data(), columns[1].data());
  }

  void prepare(Word* r, const Word* a, unsigned /*weight*/) const { Code::prepare(r, a, ring_); }
  void set_columns(Word* r, const Word* a, const Word* b) const { Code::multiply(r, nullptr, a, b, ring_.length); }
  void add_to_columns(Word* r, const Word* a, const Word* b) const { Code::multiply(r, r, a, b, ring_.length); }
  void add_columns(Word* r, const Word* a, const Word* b) const { Code::add(r, a, b, 2 * words()); }
  void sub_columns(Word* r, const Word* a, const Word* b) const { Code::sub(r, a, b, 2 * words()); }
  void carry_columns(Word* r) const { Code::carry(r, ring_.length); }
  void reduce_pair(Word* r0, Word* r1, const Word* a0, const Word* a1) const {
    Code::reduce(r0, a0, ring_);
    if (r1 != r0) Code::reduce(r1, a1, ring_);
  }

 private:
  using Columns = std::array<Word, 4 * avx512::longest_lanes>;
  static constexpr Word base = Word{1} << avx512::lane_bits;

  static constexpr Footprint footprint_of(std::size_t length) {
    return {.element = 2 * length, .prepared = 4 * length, .sum = 4 * length};
  }

  [[gnu::cold]] IfmaSchoolbook(const Natural& p, std::size_t length) : tables_(length * (length + 8)) {
    ring_.length = length;
    Word* const prime = tables_.data();
    Word* const bias = prime + words();
    Word* const one = bias + words();
    Word* const fold_start = one + words();
    Word* const folds = fold_start + words();
    ring_ = {length, prime, bias, folds, fold_start, mp::detail::negated_inverse(p.limbs()[0]) % base};
    one_ = one;
    to_digits(prime, p.limbs(), p.limbs());

    Natural power(1);
    Natural offsets;
    for (std::size_t row = length; row-- > 0;) {
      power += p * (power.limbs()[0] * ring_.inverse % base);
      power = power / base;
      write_digits(folds + row / 2 * words() + row % 2, power.limbs());
      offsets += power;
    }
    // Times `fold_offset` these digits would pass 63 bits, so each gives its high bits to the next.
    to_digits(fold_start, offsets.limbs(), offsets.limbs());
    constexpr Word kept = base / avx512::fold_offset;
    for (std::size_t k = words(); k-- > 0;) {
      const Word own = k + 2 < words() ? fold_start[k] % kept : fold_start[k];
      fold_start[k] = 0 - own * avx512::fold_offset - (k >= 2 ? fold_start[k - 2] / kept : 0);
    }

    write_digits(one, power_of_two_modulo(radix_bits(), p).limbs());

    power = p;
    while (power.bit_length() + 2 < length * avx512::lane_bits) power *= 2;
    to_digits(bias, power.limbs(), power.limbs());
    // Each digit borrows 2^7 from the next, which is more than any factor's digit can be below zero.
    for (std::size_t k = 0; k < words(); ++k) bias[k] += (k + 2 < words() ? base << 7U : 0) - (k >= 2 ? 1U << 7U : 0);
  }

  [[nodiscard]] std::size_t words() const { return 2 * ring_.length; }

  /// Into every other word.
  [[gnu::noinline]] void write_digits(Word* r, std::span<const mp::Limb> limbs) const {
    for (std::size_t k = 0; k < ring_.length; ++k)
      r[2 * k] = static_cast<Word>(unsigned_digit(limbs, k, avx512::lane_bits));
  }

  /// Stage by stage, so that one product's work fills the waits of the other's.
  template <std::size_t Count>
  void multiply(std::array<Word*, Count> r, std::array<const Word*, Count> a, std::array<const Word*, Count> b) const {
    alignas(64) std::array<Columns, Count> left, right, columns;
    for (std::size_t k = 0; k < Count; ++k) {
      Code::prepare(left[k].data(), a[k], ring_);
      Code::prepare(right[k].data(), b[k], ring_);
    }
    for (std::size_t k = 0; k < Count; ++k) set_columns(columns[k].data(), left[k].data(), right[k].data());
    for (std::size_t k = 0; k < Count; ++k) Code::reduce(r[k], columns[k].data(), ring_);
  }

  AlignedWords tables_;
  const Word* one_ = nullptr;  ///< R mod p.
  avx512::LaneRing ring_{};
};

}  // namespace isowalk::backend::detail
