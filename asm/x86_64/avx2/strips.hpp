// Schoolbook products in four lanes, in strips whose running sums stay in registers.
//
// Digits and columns are vectors. A column holds 64-bit sums of digit products, which may wrap round on the way.
//
// A strip of width 3 holds the digits h, and takes a row for each digit s of the stream:
//
//   column      0       1       2       3       4
//   row 0     h0 s0   h1 s0   h2 s0
//   row 1             h0 s1   h1 s1   h2 s1
//   row 2                     h0 s2   h1 s2   h2 s2
//            |<----- finished ----->|<- registers ->|     after row 2
#pragma once

#include <algorithm>
#include <concepts>
#include <utility>

#include "vectors.hpp"

namespace isowalk::detail::avx2 {

/// Its sums, a streamed digit and a product leave one of the 16 registers over.
inline constexpr std::size_t widest_strip = 14;

/// Where digit k of a factor is loaded from.
template <class L>
concept DigitLayout = requires(const Word* first, std::size_t k) {
  { L::digit(first, k) } -> std::same_as<const Word*>;
};

struct VectorForEachDigit {
  static const Word* digit(const Word* first, std::size_t k) { return first + 4 * k; }
};

/// The products of `Width` held digits with a stream of others. Width - 1 sums slide up a column with each row.
/// `Reserved` registers are left to the caller.
template <std::size_t Width, std::size_t Reserved = 0, DigitLayout Layout = VectorForEachDigit>
class Strip {
 public:
  ISOWALK_AVX2_STEP explicit Strip(const Word* held) : held_(held) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < in_registers; ++k) first_[k] = opaque(load<Words>(Layout::digit(held, k)));
  }

  /// Adds to the column that is k rows from completion, for k below Width - 1. Giving each column its old value as it
  /// enters the strip leaves no addition for the tail.
  ISOWALK_AVX2_STEP void add_to(std::size_t k, Words column) { sums_[k] += column; }

  /// Takes the next digit of the stream, and returns the column that it completes. In this order each sum can take the
  /// register of the one before it.
  ISOWALK_AVX2_STEP Words row(Words digit) {
    asm volatile("" : "+r"(held_));  // Or the compiler copies the other held digits to the stack.
    const Words column = in_order(Width > 1 ? sums_[0] + times(0, digit) : times(0, digit));
#pragma GCC unroll 16
    for (std::size_t k = 1; k < Width; ++k)
      sums_[k - 1] = in_order(k + 1 < Width ? sums_[k] + times(k, digit) : times(k, digit));
    asm volatile("" : : "x"(digit));
    return column;
  }

  /// The columns after the last row. The last of them is zero.
  [[nodiscard]] ISOWALK_AVX2_STEP Words tail(std::size_t k) const { return sums_[k]; }

 private:
  static constexpr std::size_t in_registers = std::min(Width, widest_strip - std::min(Width + Reserved, widest_strip));

  [[nodiscard]] ISOWALK_AVX2_STEP Words times(std::size_t k, Words digit) const {
    return product(digit, k < in_registers ? first_[k] : load<Words>(Layout::digit(held_, k)));
  }

  const Word* held_;
  std::array<Words, in_registers> first_;
  std::array<Words, Width> sums_{};
};

/// Sets rows + Width columns to a strip's product, plus `under` for those under the rows and `after` for the others.
template <std::size_t Width>
ISOWALK_AVX2_KERNEL void add_strip(Word* columns, const Word* held, const Word* stream, std::size_t rows,
                                   const Word* under, const Word* after) {
  Strip<Width> strip(held);
  for (const Word* const end = columns + 4 * rows; columns != end; columns += 4, stream += 4, under += 4) {
    asm("" : "+r"(under));  // An indexed operand would cost Intel's decoders more than this pointer.
    store(columns, strip.row(opaque(load<Words>(stream))) + load<Words>(under));
  }
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Width; ++k) store(columns + 4 * k, strip.tail(k) + load<Words>(after + 4 * k));
}

ISOWALK_AVX2_STEP void add_to_both(Word* column, Words halves) {
  store(column, halves + shuffle<2, 3, 0, 1>(halves) + load<Words>(column));
}

/// For products that are spread over two neighbouring lanes, whose sum goes to both. Held digit k is the pair
/// (2k, 2k + 1) of one factor and digit k of the stream is (k, k - 1) of the other, so even and odd rows never meet.
template <std::size_t Width>
ISOWALK_AVX2_KERNEL void add_spread_strip(Word* columns, const Word* held, const Word* stream, std::size_t rows) {
  for (std::size_t parity = 0; parity < 2; ++parity) {
    Strip<Width> strip(held);
    Word* column = columns + 4 * parity;
    for (const Word* digit = stream + 4 * parity; column < columns + 4 * rows; column += 8, digit += 8) {
      asm("" : "+r"(column));
      add_to_both(column, strip.row(opaque(load<Words>(digit))));
    }
#pragma GCC unroll 16
    for (std::size_t k = 0; k + 1 < Width; ++k) add_to_both(column + 8 * k, strip.tail(k));
  }
}

/// Columns to start from.
template <class Array, Word Value>
alignas(32) inline constexpr Array filled = [] {
  Array words{};
  words.fill(Value);
  return words;
}();

struct StripKernels {
  decltype(add_strip<1>)* add;
  decltype(add_spread_strip<1>)* add_spread;
};

/// By width. Those that a prime never uses may be null.
using StripTable = std::array<StripKernels, widest_strip + 1>;

/// Bit w is set for each width w of that kind.
struct StripWidths {
  unsigned add = ~0U, add_spread = ~0U;
};

template <StripWidths Used, std::size_t Width>
constexpr StripKernels strips_if_used() {
  StripKernels kernels{};
  if constexpr ((Used.add >> Width & 1U) != 0) kernels.add = add_strip<Width>;
  if constexpr ((Used.add_spread >> Width & 1U) != 0) kernels.add_spread = add_spread_strip<Width>;
  return kernels;
}

/// Only the strips in it are compiled.
template <StripWidths Used>
inline constexpr StripTable strip_table = []<std::size_t... K>(std::index_sequence<K...> /*widths less one*/) {
  return StripTable{StripKernels{}, strips_if_used<Used, K + 1>()...};
}(std::make_index_sequence<widest_strip>());

/// The width that cuts so many digits into the fewest and most even strips.
constexpr std::size_t even_width(std::size_t digits) {
  const std::size_t count = (digits + widest_strip - 1) / widest_strip;
  return (digits + count - 1) / count;
}

}  // namespace isowalk::detail::avx2
