// The products of a quad, before their reduction. Each number is two halves, so Karatsuba's trick takes three products
// of halves, and Gauss's takes three of integers for each of those.
#pragma once

#include <concepts>

#include "vectors.hpp"

namespace isowalk::detail::avx2 {

template <std::size_t Count>
using Vectors = std::array<Words, Count>;

/// The columns of a product of two halves of `Half` digits. They may wrap round on the way.
template <std::size_t Half>
using HalfColumns = Vectors<2 * Half - 1>;

/// to = x y, plus `start` if there is one.
template <std::size_t Half, class... Start>
ISOWALK_AVX2_STEP void scan_columns(HalfColumns<Half>& to, const Vectors<Half>& x, const Vectors<Half>& y,
                                    const Start&... start) {
#pragma GCC unroll 32
  for (std::size_t k = 0; k < 2 * Half - 1; ++k) {
    const std::size_t first = k < Half ? 0 : k + 1 - Half;
    Words sum = (product(x[first], y[k - first]) + ... + start[k]);
#pragma GCC unroll 16
    for (std::size_t j = first + 1; j <= k - first; ++j) sum = opaque(sum) + product(x[j], y[k - j]);
    to[k] = sum;
  }
}

/// Its real and its imaginary part.
template <std::size_t Half>
using HalfProduct = std::array<HalfColumns<Half>, 2>;

ISOWALK_AVX2_STEP Words real_part(const Word* digits, std::size_t k) { return load<Words>(digits + 4 * k); }
ISOWALK_AVX2_STEP Words imaginary_part(const Word* digits, std::size_t k) { return real_part(digits, k) >> 32U; }

/// (a + bi)(c + di) = d (a - b) + a (c - d) + (d (a - b) + b (c + d)) i.
template <std::size_t Half>
ISOWALK_AVX2_KERNEL void schoolbook(HalfProduct<Half>& __restrict r, const Word* x, const Word* y) {
  HalfColumns<Half> shared;
  Vectors<Half> left, right;
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Half; ++k) {
    left[k] = real_part(x, k) - imaginary_part(x, k);
    right[k] = imaginary_part(y, k);
  }
  scan_columns<Half>(shared, left, right);
  asm volatile("" : "+r"(x), "+r"(y) : "r"(&shared) : "memory");
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Half; ++k) {
    left[k] = real_part(x, k);
    right[k] = real_part(y, k) - imaginary_part(y, k);
  }
  scan_columns<Half>(r[0], left, right, shared);
  asm volatile("" : "+r"(x), "+r"(y) : : "memory");
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Half; ++k) {
    left[k] = imaginary_part(x, k);
    right[k] = real_part(y, k) + imaginary_part(y, k);
  }
  scan_columns<Half>(r[1], left, right, shared);
}

/// (a + bi)^2 = (a + b)(a - b) + 2a b i.
template <std::size_t Half>
ISOWALK_AVX2_KERNEL void schoolbook(HalfProduct<Half>& __restrict r, const Word* x) {
  Vectors<Half> left, right;
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Half; ++k) {
    left[k] = real_part(x, k) + imaginary_part(x, k);
    right[k] = real_part(x, k) - imaginary_part(x, k);
  }
  scan_columns<Half>(r[0], left, right);
  asm volatile("" : "+r"(x) : : "memory");
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Half; ++k) {
    left[k] = real_part(x, k) + real_part(x, k);
    right[k] = imaginary_part(x, k);
  }
  scan_columns<Half>(r[1], left, right);
}

/// The columns of one part of a whole product, from the lowest up. With L, H and M the products of the low halves, the
/// high halves and their sums, it is L + (M - L - H) X + H X^2. The top of L less the bottom of H serves twice.
template <std::size_t Half>
struct JoinedHalves {
  ISOWALK_AVX2_STEP Words column(std::size_t place) {
    const std::size_t k = place % Half;
    if (place < Half) return low[k];
    if (place >= 3 * Half) return place < 4 * Half ? upper(high, k) : Words{};
    if (place >= 2 * Half) return upper(sums, k) - upper(high, k) - shared[k];
    shared[k] = upper(low, k) - high[k];
    return sums[k] - low[k] + shared[k];
  }

  ISOWALK_AVX2_STEP static Words upper(const HalfColumns<Half>& columns, std::size_t k) {
    return k + 1 < Half ? columns[Half + k] : Words{};
  }

  const HalfColumns<Half>&low, &high, &sums;
  Vectors<Half> shared = {};
};

template <std::size_t Half>
using HalfProducts = std::array<HalfProduct<Half>, 3>;

template <std::size_t Half>
ISOWALK_AVX2_STEP JoinedHalves<Half> joined(const HalfProducts<Half>& products, std::size_t part) {
  return {products[0][part], products[1][part], products[2][part]};
}

template <std::size_t Half>
struct SumOfHalves {
  ISOWALK_AVX2_STEP explicit SumOfHalves(const Word* a) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < 4 * Half; k += 4) store(&words[k], load<Ints>(a + k) + load<Ints>(a + 4 * Half + k));
  }

  [[nodiscard]] const Word* data() const { return words.data(); }

  alignas(32) std::array<Word, 4 * Half> words;
};

/// Halves that are split in turn. Their schoolbook products would also overflow the cache of decoded instructions.
constexpr bool splits_again(std::size_t half) { return half >= 10 && half % 2 == 0; }

template <std::size_t Half, std::same_as<const Word*>... Factors>
ISOWALK_AVX2_STEP void take_half_products(HalfProducts<Half>& products, Factors... factors);

template <std::size_t Half, std::same_as<const Word*>... Factors>
ISOWALK_AVX2_KERNEL void karatsuba(HalfProduct<Half>& __restrict r, Factors... factors) {
  HalfProducts<Half / 2> products;
  take_half_products<Half / 2>(products, factors...);
#pragma GCC unroll 1
  for (std::size_t part = 0; part < 2; ++part) {
    JoinedHalves<Half / 2> halves = joined<Half / 2>(products, part);
#pragma GCC unroll 32
    for (std::size_t k = 0; k < 2 * Half - 1; ++k) r[part][k] = halves.column(k);
  }
}

/// Of two factors, or the square of one.
template <std::size_t Half, std::same_as<const Word*>... Factors>
ISOWALK_AVX2_STEP void take_product(HalfProduct<Half>& r, Factors... factors) {
  if constexpr (splits_again(Half)) {
    karatsuba<Half>(r, factors...);
  } else {
    schoolbook<Half>(r, factors...);
  }
}

template <std::size_t Half, std::same_as<const Word*>... Factors>
ISOWALK_AVX2_STEP void take_half_products(HalfProducts<Half>& products, Factors... factors) {
  take_product<Half>(products[2], SumOfHalves<Half>(factors).data()...);
  take_product<Half>(products[0], factors...);
  take_product<Half>(products[1], (factors + 4 * Half)...);
}

}  // namespace isowalk::detail::avx2
