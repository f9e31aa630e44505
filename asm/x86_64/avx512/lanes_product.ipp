// Schoolbook products of Gaussian integers. A vector is four neighbouring digits, each as a real and an imaginary word,
// so one product fills all the lanes. backends/digits/avx512/lane_kernels.hpp has the bounds.
//
// IFMA splits a product at bit 52 and the base is 2^51, so a high half counts twice in the next column.
//
//   lane                 0         1         2         3             6         7
//                   +---------+---------+---------+---------+-- --+---------+---------+
//   a + bi          | a0      | b0      | a1      | b1      | ... | a3      | b3      |   then digits 4 to 7
//                   +---------+---------+---------+---------+-- --+---------+---------+
//   as a factor     | a0      | b0      | a1      | b1      | ... | a3      | b3      |   a block of two vectors
//                   | a0 + b0 | a0 + b0 | a1 + b1 | a1 + b1 | ... | a3 + b3 | a3 + b3 |
//                   +---------+---------+---------+---------+-- --+---------+---------+
//   to be squared   | a0 - b0 | b0      | a1 - b1 | b1      | ... | a3 - b3 | b3      |
//                   | a0 + b0 | 2 a0    | a1 + b1 | 2 a1    | ... | a3 + b3 | 2 a3    |
//                   +---------+---------+---------+---------+-- --+---------+---------+
//
// A factor's vectors are also biased and carried.

inline constexpr Word lane_mask = (Word{1} << lane_bits) - 1;

/// For each vector of a number, a factor has two: its parts (a, b), and their sum (a + b, a + b).
inline constexpr std::size_t factor_block = 16;

/// Each signed column keeps the bits in `mask` and takes the carry from the one below, which goes no further.
struct LaneCarry {
  ISOWALK_STEP Words operator()(Words columns, Words mask) {
    return (columns & mask) + carries(shift_signed(columns, lane_bits));
  }
  ISOWALK_STEP Words operator()(Words columns) { return (*this)(columns, broadcast(lane_mask)); }

  /// The top digit keeps all its bits, and so its sign.
  ISOWALK_STEP Words last(Words columns) {
    return (*this)(columns, slide<2>(broadcast(lane_mask), broadcast(~Word{0})));
  }

  Delay<2> carries;
};

ISOWALK_KERNEL void make_factor(Word* factor, const Word* a, const LaneRing& ring) {
  const Word* bias = ring.bias;
  LaneCarry parts;
  LaneCarry sums;
  for (const Word* const end = a + 2 * ring.length; a != end; a += 8, bias += 8, factor += factor_block) {
    const Words positive = load(a) + load(bias);
    store(factor, parts(positive));
    store(factor + 8, sums(positive + swap_neighbours(positive)));
  }
}

/// (a + bi)^2 is (a - b, b) times (a + b, 2a), part by part. Those two take the places of a factor's two vectors.
ISOWALK_STEP void make_square_factors(Word* factors, const Word* a, const LaneRing& ring) {
  const Word* bias = ring.bias;
  LaneCarry left;
  LaneCarry right;
  for (const Word* const end = a + 2 * ring.length; a != end; a += 8, bias += 8, factors += factor_block) {
    const Words swapped = swap_neighbours(load(a));
    const Words positive = load(a) + load(bias) + load(bias);
    store(factors, left(sub_in<even_lanes>(positive, positive, swapped)));
    store(factors + 8, right(in_halves<0, 0, 2, 2>(positive) + swapped));
  }
}

/// The two halves of some products, summed apart.
struct Halves {
  ISOWALK_STEP void add(Words a, Words b) {
    low = add_low(low, a, b);
    high = add_high(high, a, b);
  }

  Words low{}, high{};
};

/// The columns of (ac, bd), a vector at a time. The left digit 4j + s meets whole vectors of the right, and so belongs
/// s digits above them. Each s has a sum of its own, which is moved up once and not for each product.
class PartProducts {
 public:
  struct Sums {
    ISOWALK_STEP void add(const Word* left, Words right) {
#pragma GCC unroll 4
      for (std::size_t s = 0; s < 4; ++s) rows[s].add(broadcast_pair(left + 2 * s), right);
    }
    std::array<Halves, 4> rows;
  };

  ISOWALK_STEP Words columns(const Sums& sums) {
    const auto& [first, second, third, fourth] = sums.rows;
    const Words next = (first.low + overflow_) + one_(second.low + (first.high + first.high)) +
                       two_(third.low + (second.high + second.high)) + three_(fourth.low + (third.high + third.high));
    overflow_ = fourth.high + fourth.high;
    return next;
  }

 private:
  Delay<2> one_;
  Delay<4> two_;
  Delay<6> three_;
  Words overflow_{};
};

/// The columns of the one real product (a + b)(c + d), in the odd lanes. Until then the even lanes sum its even rows,
/// and the odd lanes its odd rows.
class SumProducts {
 public:
  struct Sums {
    ISOWALK_STEP void add(const Word* left, Words right) {
      lower.add(broadcast_pair(left + 1), right);
      upper.add(broadcast_pair(left + 5), right);
    }
    Halves lower, upper;
  };

  ISOWALK_STEP Words columns(const Sums& sums) {
    const Words high = sums.lower.high + upper_high_(sums.upper.high);
    const Words rows = sums.lower.low + upper_low_(sums.upper.low) + high_(high + high);
    return swap_neighbours(rows) + odd_rows_(rows);
  }

 private:
  Delay<4> upper_low_, upper_high_;
  Delay<2> high_, odd_rows_;
};

/// The blocks of two factors that meet in one vector of columns: `count` from `left` up, and from `right` down.
struct Diagonal {
  /// There is none for the last vector, which holds only what was moved up.
  ISOWALK_STEP void advance(bool is_in_low_half) {
    if (is_in_low_half) {
      right += factor_block;
      ++count;
    } else {
      left += factor_block;
      --count;
    }
  }

  const Word *left, *right;
  std::size_t count = 1;
};

/// 2 length columns of (a + bi)(c + di) = ac - bd + ((a + b)(c + d) - ac - bd) i, plus those of `start` unless it is
/// null.
ISOWALK_KERNEL void multiply_factors(Word* columns, const Word* start, const Word* left, const Word* right,
                                     std::size_t length) {
  PartProducts part_products;
  SumProducts sum_products;
  Diagonal diagonal{left, right};
  for (std::size_t at = 0; at < 4 * length; at += 8) {
    PartProducts::Sums parts;
    SumProducts::Sums sums;
    for (std::size_t k = 0; k < diagonal.count * factor_block; k += factor_block) {
      parts.add(diagonal.left + k, load(diagonal.right - k));
      sums.add(diagonal.left + k + 8, load(diagonal.right - k + 8));
    }
    const Words ac_bd = part_products.columns(parts);
    const Words product = sub_in<odd_lanes>(ac_bd, sum_products.columns(sums), ac_bd) - swap_neighbours(ac_bd);
    store(columns + at, start != nullptr ? product + load(start + at) : product);
    diagonal.advance(at + 8 < 2 * length);
  }
}

ISOWALK_KERNEL void square_columns(Word* columns, const Word* a, const LaneRing& ring) {
  alignas(64) std::array<Word, 4 * longest_lanes> factors;
  make_square_factors(factors.data(), a, ring);
  PartProducts products;
  Diagonal diagonal{factors.data(), factors.data() + 8};
  for (std::size_t at = 0, length = ring.length; at < 4 * length; at += 8) {
    PartProducts::Sums parts;
    for (std::size_t k = 0; k < diagonal.count * factor_block; k += factor_block)
      parts.add(diagonal.left + k, load(diagonal.right - k));
    store(columns + at, products.columns(parts));
    diagonal.advance(at + 8 < 2 * length);
  }
}

/// Keeps their value.
ISOWALK_KERNEL void carry_columns(Word* columns, std::size_t length) {
  LaneCarry carry;
  Word* const last = columns + 4 * length - 8;
  for (; columns != last; columns += 8) store(columns, carry(load(columns)));
  store(last, carry.last(load(last)));
}
