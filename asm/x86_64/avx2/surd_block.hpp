// A block is one product of coefficients of surds, in four lanes and in a single strip.
//
// A factor takes a cache line for every two digits. A product reads only the low 32 bits of each lane, marked ^:
//
//   byte   0    4    8    12   16   20   24   28   32                  64
//          +----+----+----+----+----+----+----+----+-------------------+----+----+--
//          | d0 | d1 | d0 | d1 | d0 | d1 | d0 | d1 |      unused       | d2 | d3 | ...
//          +----+----+----+----+----+----+----+----+-------------------+----+----+--
//          | lane 0  | lane 1  | lane 2  | lane 3  |
//            ^         ^         ^         ^              digit 0, loaded from byte 0
//                 ^         ^         ^         ^         digit 1, loaded from byte 4
#pragma once

#include "surds.hpp"

namespace isowalk::detail::avx2 {

/// Each lane holds an even digit and then the next, so that one instruction prepares both. An odd digit is loaded from
/// 4 bytes further on, which stays within the cache line.
class BlockFactor {
 public:
  ISOWALK_AVX2_STEP void set(std::size_t even, Ints digits) { store(&words_[4 * even], digits); }
  [[nodiscard]] const Word* data() const { return words_.data(); }

  static const Word* digit(const Word* first, std::size_t k) {
    return reinterpret_cast<const Word*>(reinterpret_cast<const char*>(first) + 64 * (k / 2) + 4 * (k % 2));
  }

 private:
  alignas(64) std::array<Word, 4 * widest_strip> words_;
};

using Block = decltype(SurdColumns::u);

/// What a product starts from: columns, and optionally one lane of each number from the block that follows them.
enum class Start : std::uint8_t { columns, with_first_lane, with_second_lane };

template <Start From>
ISOWALK_AVX2_STEP Words starting_value(const Word* column) {
  if constexpr (From == Start::columns) return load<Words>(column);
  const Word* const next = column + sizeof(Block) / sizeof(Word);
  return load<Words>(column) +
         (From == Start::with_first_lane ? load_even_lanes(next) : shuffle<2, 3, 2, 3>(load<Words>(next)));
}

template <Start From, std::size_t Digits>
ISOWALK_AVX2_STEP void multiply_row(Strip<Digits, 0, BlockFactor>& strip, Word*& column, const Word*& from,
                                    const Word* digit) {
  store(column, strip.row(opaque(load<Words>(digit))));
  strip.add_to(Digits - 2, starting_value<From>(from + 4 * (Digits - 1)));
  column += 4;
  from += 4;
}

/// Sets 2 Digits - 1 columns to the product plus `from`, which may be those columns.
template <std::size_t Digits, Start From = Start::columns>
ISOWALK_AVX2_KERNEL void multiply_block(Word* columns, const Word* from, const BlockFactor& held,
                                        const BlockFactor& stream) {
  Strip<Digits, 0, BlockFactor> strip(held.data());
#pragma GCC unroll 16
  for (std::size_t k = 0; k + 1 < Digits; ++k) strip.add_to(k, starting_value<From>(from + 4 * k));
  if constexpr (Digits <= 9) {  // Wider ones would overflow Intel's cache of decoded instructions.
#pragma GCC unroll 16
    for (std::size_t k = 0; k < Digits; ++k)
      multiply_row<From>(strip, columns, from, BlockFactor::digit(stream.data(), k));
  } else {
    const Word* digits = stream.data();
    const Word* const end = digits + 4 * (Digits - Digits % 2);
    do {
      asm("" : "+r"(from), "+r"(columns), "+r"(digits));  // An indexed operand would cost Intel's decoders more.
      multiply_row<From>(strip, columns, from, digits);
      multiply_row<From>(strip, columns, from, BlockFactor::digit(digits, 1));
      digits += 8;
    } while (digits != end);
    if constexpr (Digits % 2 == 1) multiply_row<From>(strip, columns, from, digits);
  }
#pragma GCC unroll 16
  for (std::size_t k = 0; k + 1 < Digits; ++k) store(columns + 4 * k, strip.tail(k));
}

}  // namespace isowalk::detail::avx2
