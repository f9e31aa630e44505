// Division of 2 length columns by R = base^(length + 1), modulo p.
//
// Each low digit i is folded up by its product with the constant base^(i - length) mod p. Those products wait for no
// quotient and need no moving. They leave one digit too many, which a step of Montgomery's method clears.

/// What the fold has summed for one vector of the upper half.
struct FoldedColumns {
  Words low, high;
};

/// The even lanes have the even rows' products, and the odd lanes the odd rows'.
ISOWALK_STEP Words join_rows(Words real, Words imaginary) {
  return lanes_of<0, 8, 2, 10, 4, 12, 6, 14>(real, imaginary) + lanes_of<1, 9, 3, 11, 5, 13, 7, 15>(real, imaginary);
}

/// `Width` vectors of the fold. `digits` has the real parts of two digits, then their imaginary parts, and so on.
template <std::size_t Width>
ISOWALK_STEP void fold_strip(FoldedColumns* folded, const Word* digits, const Word* folds, std::size_t length) {
  std::array<Halves, Width> real;
  std::array<Halves, Width> imaginary;
  for (const Word* const end = digits + 2 * length; digits != end; digits += 4, folds += 2 * length) {
#pragma GCC unroll 3
    for (std::size_t k = 0; k < Width; ++k) {
      const Words constants = opaque(load(folds + 8 * k));
      real[k].add(broadcast_pair(digits), constants);
      imaginary[k].add(broadcast_pair(digits + 2), constants);
    }
  }
#pragma GCC unroll 3
  for (std::size_t k = 0; k < Width; ++k)
    folded[k] = {join_rows(real[k].low, imaginary[k].low), join_rows(real[k].high, imaginary[k].high)};
}

ISOWALK_KERNEL void reduce_columns(Word* r, const Word* columns, const LaneRing& ring) {
  const std::size_t length = ring.length;
  const std::size_t words = 2 * length;
  alignas(64) std::array<Word, 2 * longest_lanes> digits;
  LaneCarry low_carry;
  for (std::size_t at = 0; at < words; at += 8)
    store(digits.data() + at, in_halves<0, 2, 1, 3>(low_carry(load(columns + at)) + broadcast(fold_offset)));

  std::array<FoldedColumns, longest_lanes / 4> folded;
  std::size_t done = 0;
  for (; words - done == 24 || words - done > 32; done += 24)
    fold_strip<3>(&folded[done / 8], digits.data(), ring.folds + done, length);
  for (; done < words; done += 16) fold_strip<2>(&folded[done / 8], digits.data(), ring.folds + done, length);

  const Word* const upper = columns + words;
  const Word* const start = ring.fold_start;
  const Word* const prime = ring.prime;
  Words low = folded[0].low + (load(upper) + load(start) + low_carry(Words{}));
  const Words first = lanes_of<0, 1, 0, 1, 0, 1, 0, 1>(low, low);
  const Words quotient = add_low(Words{}, first, broadcast(ring.inverse)) & broadcast(lane_mask);
  low = add_low(low, quotient, load(prime));

  // The first column is now a multiple of the base, and only its carry stays.
  LaneCarry carry{{shift_signed(slide<2>(Words{}, low), lane_bits)}};
  for (std::size_t at = 0;; at += 8) {
    const Words high = add_high(folded[at / 8].high, quotient, load(prime + at));
    const std::size_t up = at + 8;
    if (up == words) return store(r + at, carry.last(slide<2>(low, Words{}) + (high + high)));
    const Words next = add_low(folded[up / 8].low + load(upper + up) + load(start + up), quotient, load(prime + up));
    store(r + at, carry(slide<2>(low, next) + (high + high)));
    low = next;
  }
}

struct SchoolbookCode {
  static void add(Word* r, const Word* a, const Word* b, std::size_t words) { combine_words<false>(r, a, b, words); }
  static void sub(Word* r, const Word* a, const Word* b, std::size_t words) { combine_words<true>(r, a, b, words); }
  static void swap(Word mask, Word* a, Word* b, std::size_t words) { swap_masked<Words>(mask, a, b, words); }
  static constexpr auto prepare = make_factor;
  static constexpr auto multiply = multiply_factors;
  static constexpr auto square = square_columns;
  static constexpr auto carry = carry_columns;
  static constexpr auto reduce = reduce_columns;
};
