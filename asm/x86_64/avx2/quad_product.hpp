// The products of a quad, before their reduction. Karatsuba's trick takes three products of halves, and Gauss's takes
// three of integers for each of those. Columns may wrap round on the way.
#pragma once

#include <concepts>

#include "quads.hpp"

namespace isowalk::detail::avx2 {

template <std::size_t Count>
using Vectors = std::array<Words, Count>;

/// Longer factors are split. Their products would also overflow the cache of decoded instructions.
inline constexpr std::size_t longest_schoolbook = 9;

/// Where the columns of a product's real and imaginary part go.
struct ProductColumns {
  [[nodiscard]] ProductColumns from(std::size_t column) const { return {real + 4 * column, imaginary + 4 * column}; }

  Word* real;
  Word* imaginary;
};

/// The columns of x y, plus those at `start` if there are any.
template <std::size_t Digits, bool HasStart = false>
struct ScannedColumns {
  [[nodiscard]] ISOWALK_AVX2_STEP Words column(std::size_t k) const {
    const std::size_t first = k < Digits ? 0 : k + 1 - Digits;
    Words sum = product(x[first], y[k - first]);
    if constexpr (HasStart) sum += load<Words>(start + 4 * k);
#pragma GCC unroll 16
    for (std::size_t j = first + 1; j <= k - first; ++j) sum = opaque(sum) + product(x[j], y[k - j]);
    return sum;
  }

  const Vectors<Digits>& x;
  const Vectors<Digits>& y;
  const Word* start = nullptr;
};

struct StoredColumns {
  [[nodiscard]] ISOWALK_AVX2_STEP Words column(std::size_t k) const { return load<Words>(from + 4 * k); }

  const Word* from;
};

/// Karatsuba's L + (M - L - H) X + H X^2, where L + H X^2 lies at `outer`. The top of L less the bottom of H serves
/// twice, so each column below 2 Half must be asked for before the one that is Half above it.
template <std::size_t Half, class Columns>
struct JoinedColumns {
  ISOWALK_AVX2_STEP Words column(std::size_t place) {
    const std::size_t k = place % Half;
    const bool has_upper = k + 1 < Half;
    if (place < Half || place >= 3 * Half) return outer.column(place);
    if (place >= 2 * Half)
      return has_upper ? opaque(opaque(middle.column(Half + k)) - shared[k]) - outer.column(place + Half) : -shared[k];
    const Words lower = opaque(middle.column(k)) - outer.column(k);
    shared[k] = opaque((has_upper ? outer.column(place) : Words{}) - outer.column(place + Half));
    return opaque(lower) + shared[k];
  }

  StoredColumns outer;
  Columns middle;
  Vectors<Half> shared = {};
};

/// What becomes of a product. Karatsuba's middle product is joined in place, so that those additions run beside its
/// own.
enum class Placing : std::uint8_t { alone, middle };

template <std::size_t Digits, Placing How, class Columns>
ISOWALK_AVX2_STEP void place(Word* to, const Columns& product) {
  if constexpr (How == Placing::alone) {
#pragma GCC unroll 32
    for (std::size_t k = 0; k < 2 * Digits - 1; ++k) store(to + 4 * k, product.column(k));
  } else {
    JoinedColumns<Digits, Columns> joined{{to}, product};
#pragma GCC unroll 40
    for (std::size_t k = Digits; k < 2 * Digits; ++k) {
      store(to + 4 * k, joined.column(k));
      store(to + 4 * (Digits + k), joined.column(Digits + k));
    }
  }
}

ISOWALK_AVX2_STEP Words real_part(const Word* digits, std::size_t k) { return load<Words>(digits + 4 * k); }

/// This load takes no arithmetic port, where g++ would choose a shift.
ISOWALK_AVX2_STEP Words imaginary_part(const Word* digits, std::size_t k) {
  Words part;
  asm("vmovshdup {%1, %0|%0, %1}" : "=x"(part) : "m"(*reinterpret_cast<const Unaligned<Words>*>(digits + 4 * k)));
  return part;
}

/// (a + bi)(c + di) = d (a - b) + a (c - d) + (d (a - b) + b (c + d)) i. The two parts share their code, to spare the
/// cache of decoded instructions. The barriers make the compiler load each factor again, and not keep it on the stack.
template <std::size_t Digits, Placing How>
ISOWALK_QUAD_KERNEL void schoolbook(ProductColumns r, const Word* x, const Word* y) {
  alignas(32) std::array<Word, 4 * (2 * Digits - 1)> shared;
  Vectors<Digits> left, right;
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Digits; ++k) {
    left[k] = real_part(x, k) - imaginary_part(x, k);
    right[k] = imaginary_part(y, k);
  }
  place<Digits, Placing::alone>(shared.data(), ScannedColumns<Digits>{left, right});
  for (Word* to = r.real;; to = r.imaginary) {
    asm volatile("" : "+r"(x), "+r"(y), "+r"(to) : "r"(shared.data()) : "memory");
    if (to == r.real) {
#pragma GCC unroll 16
      for (std::size_t k = 0; k < Digits; ++k) {
        left[k] = real_part(x, k);
        right[k] = real_part(y, k) - imaginary_part(y, k);
      }
    } else {
#pragma GCC unroll 16
      for (std::size_t k = 0; k < Digits; ++k) {
        left[k] = imaginary_part(x, k);
        right[k] = real_part(y, k) + imaginary_part(y, k);
      }
    }
    place<Digits, How>(to, ScannedColumns<Digits, true>{left, right, shared.data()});
    asm volatile("" : "+r"(to));
    if (to != r.real) return;
  }
}

/// (a + bi)^2 = (a + b)(a - b) + 2a b i.
template <std::size_t Digits, Placing How>
ISOWALK_QUAD_KERNEL void schoolbook(ProductColumns r, const Word* x) {
  Vectors<Digits> left, right;
  for (Word* to = r.real;; to = r.imaginary) {
    asm volatile("" : "+r"(x), "+r"(to) : : "memory");
    if (to == r.real) {
#pragma GCC unroll 16
      for (std::size_t k = 0; k < Digits; ++k) {
        left[k] = real_part(x, k) + imaginary_part(x, k);
        right[k] = real_part(x, k) - imaginary_part(x, k);
      }
    } else {
#pragma GCC unroll 16
      for (std::size_t k = 0; k < Digits; ++k) {
        left[k] = real_part(x, k) + real_part(x, k);
        right[k] = imaginary_part(x, k);
      }
    }
    place<Digits, How>(to, ScannedColumns<Digits>{left, right});
    asm volatile("" : "+r"(to));
    if (to != r.real) return;
  }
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

/// Room for a product of `Digits` digits.
template <std::size_t Digits>
struct SpareColumns {
  [[nodiscard]] ProductColumns place() { return {real.data(), imaginary.data()}; }

  alignas(32) std::array<Word, 4 * (2 * Digits - 1)> real, imaginary;
};

template <std::size_t Half, std::same_as<const Word*>... Factors>
ISOWALK_QUAD_KERNEL void karatsuba(ProductColumns r, Factors... factors) {
  schoolbook<Half, Placing::alone>(r, factors...);
  schoolbook<Half, Placing::alone>(r.from(2 * Half), (factors + 4 * Half)...);
  schoolbook<Half, Placing::middle>(r, SumOfHalves<Half>(factors).data()...);
}

/// Of two factors, or the square of one.
template <std::size_t Digits, std::same_as<const Word*>... Factors>
ISOWALK_AVX2_STEP void take_product(ProductColumns r, Factors... factors) {
  if constexpr (Digits <= longest_schoolbook) {
    schoolbook<Digits, Placing::alone>(r, factors...);
  } else {
    static_assert(Digits % 2 == 0);
    karatsuba<Digits / 2>(r, factors...);
  }
}

}  // namespace isowalk::detail::avx2
