// Quads in AVX2: the tables for one prime.
#pragma once

#include "avx2_lanes.hpp"
#include "avx2_shape.hpp"

namespace isowalk::backend::detail {

class Avx2Quads final : public Avx2QuadLanes<std::size_t> {
 public:
  static constexpr std::size_t most_half(std::size_t prime_bits) {
    return even_if_long(std::clamp<std::size_t>(lane_digits_for(prime_bits / 2 + 5), 2, avx2::longest_quad_half));
  }
  static constexpr std::size_t most_words(std::size_t prime_bits) { return 8 * most_half(prime_bits); }

  /// Null for a prime that does not fit. It compiles the products for primes of those sizes alone.
  template <std::size_t LeastBits, std::size_t MostBits>
  [[gnu::cold, gnu::noinline]] static OwnedQuadMethod find(const Natural& p) {
    constexpr std::size_t fewest = std::max<std::size_t>(LeastBits / 2 / avx2::lane_bits, 2);
    if constexpr (fewest <= avx2::longest_quad_half) {
      if (const auto shape = quad_shape(p); shape && shape->half <= most_half(MostBits)) {
        const auto routines = for_size<fewest, most_half(MostBits)>(shape->half, []<std::size_t Half>() {
          return Routines{avx2::multiply_quads<even_if_long(Half), const Word*, const Word*>,
                          avx2::multiply_quads<even_if_long(Half), const Word*>};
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

  void hadamard(Word* r, const Word* a) const noexcept override {
    for (std::size_t k = 0; k < facts().words; k += 4 * digits_)
      avx2::carry_digits<true>(r + k, a + k, carried_, digits_);
  }

 private:
  struct Routines {
    void (*multiply)(const avx2::QuadRing&, Word*, const Word*, const Word*) noexcept;
    void (*square)(const avx2::QuadRing&, Word*, const Word*) noexcept;
  };
  struct alignas(32) Scratch : std::array<Word, 8 * avx2::longest_quad_half> {};

  [[gnu::cold]] Avx2Quads(const QuadShape& shape, const Natural& p, const Routines& routines,
                          decltype(avx2::QuadRing::clear) clear)
      : Avx2QuadLanes(8 * shape.half, shape.rows * avx2::lane_bits, transform_weight),
        routines_(routines),
        digits_(shape.digits()),
        carried_(shape.carried),
        light_(shape.light),
        prime_(balanced_digits(p, 2 * shape.half + 1, avx2::lane_bits)) {
    for (const std::size_t which : {0U, 1U}) {
      const auto digits = coefficient_digits(shape.moduli[which], shape.span.zeros + shape.span.width);
      moduli_[which] = as_vectors(std::span(digits).subspan(shape.span.zeros));
      if (which == 0 && shape.n != 0) root_ = digits;
    }
    ring_ = {shape.half, shape.rows, shape.span.zeros, shape.n, shape.is_sparse, {moduli_[0].data(), moduli_[1].data()},
             clear};
  }

  static std::int64_t digit_of(const Word* a, std::size_t k, std::size_t part) {
    return part_of(a[4 * k + part / 2], part % 2);
  }

  const Word* lightened(Scratch& room, const Word* a, unsigned weight) const {
    if (weight <= light_) return a;
    for (std::size_t k = 0; k < facts().words; k += 4 * digits_)
      avx2::carry_digits<false>(room.data() + k, a + k, digits_ - 1, digits_);
    return room.data();
  }

  Routines routines_;
  std::size_t digits_, carried_;
  unsigned light_;
  Buffer<std::int64_t> prime_;
  Buffer<std::int64_t> root_;  ///< n g, for surds.
  std::array<AlignedWords, 2> moduli_;
  avx2::QuadRing ring_{};
};

}  // namespace isowalk::backend::detail
