// Quads in AVX2: which primes fit, whether as whole numbers or as surds, and the tables for one.
//
// Let h be half the base, and m a coefficient's modulus: p + 1 for a whole number, and n g and g for a surd's u and v.
//  - R is at least 2^10 m, or 2^11 n g. A product of weights 4 and 4 is then below R m/100, so that a normal
//    coefficient is below 0.51 m. Zero so has one normal form.
//  - A normal digit lies in [-h, h), but for the top one, which is at most t h.
//  - A factor of weight above `light` is carried first. Then no low digit exceeds l h, where l is `light` or just above
//    1, and no top digit exceeds 4 t h.
//  - Gauss's trick and each level of Karatsuba's add two digits, and the sum must fit 32 bits, which is 16 h.
//  - A column must fit 64 bits, which is 512 h^2. It sums two products for each pair of digits, n + 1 times as many in
//    a surd's u and twice as many in its v, and what the reduction adds.
#pragma once

#include <optional>

#include "../../asm/x86_64/avx2/quad_reduction.hpp"
#include "../digits/avx2/surd_kernels.hpp"
#include "quad_method.hpp"

namespace isowalk::backend::detail {

struct QuadShape {
  std::size_t n;  ///< Of the surds, or 0 for whole numbers.
  std::array<Natural, 2> moduli;
  std::size_t half, rows;
  DigitSpan span;
  unsigned light;
  bool is_sparse;

  /// Of a coefficient.
  [[nodiscard]] std::size_t digits() const { return n == 0 ? 2 * half : half; }
  /// The digit products of a multiplication.
  [[nodiscard]] std::size_t products() const { return 9 * half * half + (n == 0 ? 2 : 4) * rows * span.width; }
};

/// The shortest shape that meets the bounds, if any. All sizes here are in hundredths of h.
[[gnu::cold]] inline std::optional<QuadShape> quad_shape(std::size_t n, const Natural& first, const Natural& second) {
  const std::size_t bits = first.bit_length();
  for (std::size_t half = 2; half <= avx2::longest_quad_half; ++half) {
    const std::size_t digits = n == 0 ? 2 * half : half;
    if (bits > digits * avx2::lane_bits + 1) continue;
    const DigitSpan span(first, digits, avx2::lane_bits);
    if (DigitSpan(second, digits, avx2::lane_bits).zeros != span.zeros) return std::nullopt;
    if (span.zeros == 0 || span.width > avx2::widest_quad_modulus) return std::nullopt;
    const std::int64_t top_digit = unsigned_digit(first.limbs(), digits - 1, avx2::lane_bits) +
                                   (unsigned_digit(first.limbs(), digits, avx2::lane_bits) << avx2::lane_bits);
    const auto top = static_cast<std::size_t>((top_digit + 1) * 51 >> (avx2::lane_bits - 1)) + 1;
    for (const unsigned light : {4U, 2U, 1U}) {
      const std::size_t low = light == 1 ? 101 : 100 * light, high = std::max(4 * top, low);
      const std::size_t pairs = (digits - 2) * low * low + 2 * low * high;
      const std::size_t column = (n == 0 ? 2 : 2 * std::max<std::size_t>(n + 1, 2)) * pairs / 10'000;
      const std::size_t factor = high + (n == 0 ? low : high) + (avx2::splits_again(half) ? 2 * low : 0);
      if (2 * factor > 1600 || column + 2 * span.width + top / 25 + 2 > 511) continue;
      const bool is_sparse = n == 0 && span.zeros + 1 == digits;
      const std::size_t rows = std::max(digits + (is_sparse ? 1 : 0), lane_digits_for(bits + (n == 0 ? 10 : 11)));
      return QuadShape{n, {first, second}, half, rows, span, light, is_sparse};
    }
  }
  return std::nullopt;
}

/// Surds halve the reduction, unless p + 1 is so nearly a power of two that it has next to none.
[[gnu::cold]] inline std::optional<QuadShape> quad_shape(const Natural& p) {
  auto whole = quad_shape(0, p + 1, p + 1);
  const auto form = surd_form(p, 127, 1000);  // No column has room for a larger n.
  auto surds = form ? quad_shape(form->n, form->g * form->n, form->g) : std::nullopt;
  const auto cost = [](const QuadShape& shape) { return shape.products() + (shape.light < 4 ? 8 * shape.half : 0); };
  return surds && (!whole || cost(*surds) < cost(*whole)) ? surds : whole;
}

class Avx2Quads final : public QuadMethod {
 public:
  static constexpr std::size_t most_half(std::size_t prime_bits) {
    return std::clamp<std::size_t>(lane_digits_for(prime_bits / 2 + 5), 2, avx2::longest_quad_half);
  }
  static constexpr std::size_t most_words(std::size_t prime_bits) { return 8 * most_half(prime_bits); }

  /// Null for a prime that does not fit. It compiles the products for primes of those sizes alone.
  template <std::size_t LeastBits, std::size_t MostBits>
  [[gnu::cold]] static OwnedQuadMethod find(const Natural& p) {
    constexpr std::size_t fewest = std::max<std::size_t>(LeastBits / 2 / avx2::lane_bits, 2);
    if constexpr (fewest <= avx2::longest_quad_half) {
      if (const auto shape = quad_shape(p); shape && shape->half <= most_half(MostBits)) {
        const auto routines = for_size<fewest, most_half(MostBits)>(shape->half, []<std::size_t Half>() {
          return Routines{avx2::multiply_quads<Half>, avx2::square_quad<Half>};
        });
        const auto clear = for_size<1, std::min(2 * most_half(MostBits), avx2::widest_quad_modulus)>(
            shape->span.width, [&]<std::size_t Width>() {
              return shape->n == 0 ? avx2::clear_columns<Width, false> : avx2::clear_columns<Width, true>;
            });
        return OwnedQuadMethod(new Avx2Quads(*shape, p, routines, clear));
      }
    }
    return nullptr;
  }

  /// A surd starts as the integer in u, with v = 0.
  void load(Word* r, const Parts& parts) const noexcept override {
    Scratch digits;
    for (std::size_t k = 0; k < facts().words; ++k) {
      const auto digit = [&](std::size_t part) {
        const auto at = [&](std::size_t place) { return unsigned_digit(parts[part], place, avx2::lane_bits); };
        return at(k / 4) + (k + 4 < facts().words ? 0 : at(k / 4 + 1) << avx2::lane_bits);
      };
      digits[k] = pack_digit(digit(2 * (k % 4)), digit(2 * (k % 4) + 1));
    }
    avx2::reduce_digits(ring_, r, digits.data(), 2 * ring_.half);
  }

  /// u + v n g + 2p.
  void store(std::span<mp::Limb> limbs, const Word* a, std::size_t part) const noexcept override {
    write_limbs(limbs, prime_.size(), avx2::lane_bits, [&](std::size_t k) {
      std::int64_t column = 2 * prime_[k] + (k < digits_ ? digit_of(a, k, part) : 0);
      for (std::size_t j = k < root_.size() ? 0 : k + 1 - root_.size(); !root_.empty() && j <= k && j < digits_; ++j)
        column += digit_of(a, digits_ + j, part) * root_[k - j];
      return column;
    });
  }

  [[nodiscard]] Masks zero_lanes(const Word* a) const noexcept override {
    Scratch normal;
    avx2::reduce_digits(ring_, normal.data(), a, digits_);
    Masks masks{};
    for (std::size_t k = 0; k < facts().words; k += 4) {
      for (std::size_t lane = 0; lane < 4; ++lane) masks[lane] |= normal[k + lane];
    }
    for (Word& mask : masks) mask = ct::Choice::is_zero(mask).mask();
    return masks;
  }

  void mul(Word* r, const Word* a, unsigned a_weight, const Word* b, unsigned b_weight) const noexcept override {
    Scratch x, y;
    routines_.multiply(ring_, r, lightened(x, a, a_weight), lightened(y, b, b_weight));
  }
  void sqr(Word* r, const Word* a, unsigned weight) const noexcept override {
    Scratch x;
    routines_.square(ring_, r, lightened(x, a, weight));
  }

  void add(Word* r, const Word* a, const Word* b) const noexcept override { map<avx2::QuadSum>(r, a, b); }
  void sub(Word* r, const Word* a, const Word* b) const noexcept override { map<avx2::QuadDifference>(r, a, b); }
  void hadamard(Word* r, const Word* a) const noexcept override { map<avx2::QuadHadamard>(r, a, a); }

  void shuffle(Word* r, const Word* a, const Word* b, Shuffle which) const noexcept override {
    if (which == Shuffle::even_lanes) return map<avx2::QuadShuffle<0, 4, 2, 6>>(r, a, b);
    if (which == Shuffle::odd_lanes) return map<avx2::QuadShuffle<1, 5, 3, 7>>(r, a, b);
    if (which == Shuffle::low_halves) return map<avx2::QuadShuffle<0, 1, 4, 5>>(r, a, b);
    map<avx2::QuadShuffle<2, 3, 6, 7>>(r, a, b);
  }
  void permute(Word* r, const Word* a, const std::array<int, 4>& from) const noexcept override {
    avx2::permute_lanes(r, a, from, facts().words);
  }
  void blend(Word* r, const Masks& masks, const Word* a, const Word* b) const noexcept override {
    avx2::blend_lanes(r, masks, a, b, facts().words);
  }

 private:
  struct Routines {
    decltype(avx2::multiply_quads<2>)* multiply;
    decltype(avx2::square_quad<2>)* square;
  };
  struct alignas(32) Scratch : std::array<Word, 8 * avx2::longest_quad_half> {};

  [[gnu::cold]] Avx2Quads(const QuadShape& shape, const Natural& p, const Routines& routines,
                          decltype(avx2::QuadRing::clear) clear)
      : QuadMethod({8 * shape.half, shape.rows * avx2::lane_bits, {.sqr = 0.72}}),
        routines_(routines),
        digits_(shape.digits()),
        light_(shape.light),
        prime_(balanced_digits(p, 2 * shape.half + 1, avx2::lane_bits)),
        raises_(4 * (2 * digits_ + 1)) {
    for (const std::size_t which : {0U, 1U}) {
      const auto digits = coefficient_digits(shape.moduli[which], shape.span.zeros + shape.span.width);
      moduli_[which] = as_vectors(std::span(digits).subspan(shape.span.zeros));
      if (which == 0 && shape.n != 0) root_ = digits;
    }
    for (std::size_t k = 0; k < 4 * (2 * digits_ + 1); ++k) raises_.data()[k] = avx2::quad_raise(k / 4, shape.rows);
    ring_ = {shape.half, shape.rows, shape.span.zeros, shape.n, shape.is_sparse, {moduli_[0].data(), moduli_[1].data()}, raises_.data(),
             clear};
  }

  static std::int64_t digit_of(const Word* a, std::size_t k, std::size_t part) {
    return part_of(a[4 * k + part / 2], part % 2);
  }

  template <class Operation>
  void map(Word* r, const Word* a, const Word* b) const {
    avx2::map_digits<Operation>(r, a, b, facts().words);
  }

  const Word* lightened(Scratch& room, const Word* a, unsigned weight) const {
    if (weight <= light_) return a;
    for (std::size_t k = 0; k < facts().words; k += 4 * digits_) avx2::carry_digits(room.data() + k, a + k, digits_);
    return room.data();
  }

  Routines routines_;
  std::size_t digits_;
  unsigned light_;
  Buffer<std::int64_t> prime_;
  Buffer<std::int64_t> root_;  ///< n g, for surds.
  std::array<AlignedWords, 2> moduli_;
  AlignedWords raises_;
  avx2::QuadRing ring_{};
};

}  // namespace isowalk::backend::detail
