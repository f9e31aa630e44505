// What the IFMA kernels are told about a prime, whichever vectors they run on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace isowalk::detail::avx512 {

using Word = std::uint64_t;

/// IFMA multiplies the low 52 bits of two lanes, and adds the product's low or high 52 bits to a third.
inline constexpr int ifma_bits = 52;

/// One bit fewer, so that a digit may keep the carry from the one below, and no carry need ripple.
inline constexpr int lane_bits = 51;
inline constexpr std::size_t longest_lanes = 76;

/// Added to each low digit of a reduction, which a negative carry would otherwise take below zero.
inline constexpr Word fold_offset = Word{1} << (63 - lane_bits);

/// Numbers here have each digit twice, for the real and the imaginary part.
struct LaneRing {
  std::size_t length;  ///< In digits: a multiple of 4, from 8 to `longest_lanes`.
  const Word* prime;
  const Word* bias;  ///< A multiple of p that makes any factor and all its digits positive.
  /// For rows i = 0, 2, 4, ...: each digit of base^(i - length) mod p, beside that of the next row.
  const Word* folds;
  const Word* fold_start;  ///< What takes the rows' `fold_offset` away again.
  Word inverse;            ///< -1/p mod base.
};

inline constexpr std::size_t shortest_surd = 5, longest_surd = 8;

/// The low digits of g that must be zero: just under half, as for an SIDH prime.
constexpr std::size_t surd_zeros(std::size_t digits) { return (digits - 1) / 2; }

/// Each digit of these surds is a whole vector, with u in its even lanes and v in its odd ones.
struct SurdRing {
  const Word* bias;     ///< It stands for zero, and makes any factor positive.
  const Word* modulus;  ///< n g + g sqrt(n).
  Word n;
  bool has_long_radix;  ///< R is base^(digits + 1), and not base^digits.
};

/// The second result may be the first, if the second operands are the first too.
struct SurdRoutines {
  void (*multiply)(const SurdRing&, Word*, Word*, const Word*, const Word*, const Word*, const Word*) noexcept;
  void (*square)(const SurdRing&, Word*, Word*, const Word*, const Word*) noexcept;
  void (*add)(Word*, const Word*, const Word*) noexcept;
  void (*sub)(Word*, const Word*, const Word*) noexcept;
};

inline constexpr std::size_t bundle_lanes = 8;

/// A `SurdRing` for bundles, whose lanes all take the same digits.
struct BundleRing {
  using Digits = std::array<Word, longest_surd>;

  std::array<Digits, 3> biases;  ///< Of u, of v and of u + v.
  std::array<Digits, 2> moduli;  ///< n g and g.
  Word n_is_three;               ///< As a mask.
  bool has_long_radix;
};

struct BundleRoutines {
  void (*multiply)(const BundleRing&, Word*, const Word*, const Word*) noexcept;
  void (*square)(const BundleRing&, Word*, const Word*) noexcept;
};

inline constexpr std::size_t longest_quad = 17;

/// Each digit of its tables is a whole vector.
struct QuadRing {
  std::size_t digits;
  std::size_t zeros;    ///< The low digits of p + 1 that are zero.
  const Word* modulus;  ///< Its other digits.
  const Word* bias;     ///< A multiple of p that makes any factor positive.
  void (*reduce)(const QuadRing&, Word*, Word*) noexcept;
};

struct QuadRoutines {
  void (*multiply)(const QuadRing&, Word*, const Word*, const Word*) noexcept;
  void (*square)(const QuadRing&, Word*, const Word*) noexcept;
};

/// Its sums and one row then fit the 32 registers.
inline constexpr std::size_t widest_base_strip = 11;

/// Of a quad over Fp, whose vectors go through a product in strips.
struct BaseQuadShape {
  [[nodiscard]] constexpr std::size_t digits() const { return 2 * strips * width; }

  std::size_t strips, width;
};

/// Its tables have one word for each digit.
struct BaseQuadRing {
  const Word* folds;  ///< base^(k - n) mod p for each of the n digits k, and then p.
  const Word* bias;   ///< A multiple of p that makes any factor positive.
  Word inverse;       ///< -1/p modulo the base.
};

}  // namespace isowalk::detail::avx512
