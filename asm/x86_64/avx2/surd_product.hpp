// Two products or squares of surds at once, each in three products of coefficients:
//   (u + v r)(s + t r) = u (s + t) + (n v - u) t + (u (s + t) + (v - u) s) r,   for r = sqrt(n).
// For weights up to 2 and n up to 3, each factor's digits fit 32 bits even where they are sums of both parts.
#pragma once

#include "surd_block.hpp"

namespace isowalk::detail::avx2 {

/// Two digits of each coefficient of two surds, in the lanes (re, im, re', im').
struct SurdDigits {
  Ints u, v;
};

ISOWALK_AVX2_STEP SurdDigits load_surds(const Word* first, const Word* second, std::size_t even) {
  const Ints digit = load_halves(first + 2 * even, second + 2 * even);
  const Ints next = load_halves(first + 2 * even + 2, second + 2 * even + 2);
  return {__builtin_shufflevector(digit, next, 0, 8, 1, 9, 4, 12, 5, 13),
          __builtin_shufflevector(digit, next, 2, 10, 3, 11, 6, 14, 7, 15)};
}

// From the lanes (x, y) of each number, those that the names give.
ISOWALK_AVX2_STEP Ints y_and_x(Ints lanes) { return shuffle<2, 3, 0, 1>(lanes); }
ISOWALK_AVX2_STEP Ints y_and_y(Ints lanes) { return shuffle<2, 3, 2, 3>(lanes); }
ISOWALK_AVX2_STEP Ints difference_and_sum(Ints lanes) {
  return lanes + with_signs(y_and_x(lanes), Ints{-1, -1, 1, 1, -1, -1, 1, 1});
}
ISOWALK_AVX2_STEP Ints difference_and_x(Ints lanes) { return shuffle<0, 1, 0, 1>(lanes) - odd_lanes(lanes); }

/// The factors of the three products.
struct SurdFactors {
  ISOWALK_AVX2_STEP void set(std::size_t even, const SurdDigits& left, const SurdDigits& right, Ints n) {
    u.set(even, left.u);
    nv_less_u.set(even, n * left.v - left.u);
    v_less_u.set(even, left.v - left.u);
    s.set(even, right.u);
    t.set(even, right.v);
    s_plus_t.set(even, right.u + right.v);
  }

  BlockFactor u, nv_less_u, v_less_u, s, t, s_plus_t;
};

template <std::size_t Digits>
ISOWALK_AVX2_STEP void reduce_product(Word* first, Word* second, SurdColumns& columns, const SurdRing& ring) {
  for (const std::size_t k : {2 * Digits - 1, 2 * Digits}) {
    store(&columns.u[4 * k], broadcast<Words>(ColumnCarry::raise));
    store(&columns.v[4 * k], broadcast<Words>(ColumnCarry::raise));
  }
  reduce_surds<Digits>(first, second, columns, ring);
}

/// By Gauss's three products: (a + bi)(c + di) = a (c - d) + e d + (b (c + d) + e d) i, for e = a - b. The term e d
/// that both lanes of a number share takes two blocks and not three, since one lane computes its v and the other its u.
template <std::size_t Digits>
ISOWALK_AVX2_KERNEL void multiply_two_surds(const SurdRing& ring, Word* first, Word* second, const Word* left0,
                                            const Word* left1, const Word* right0, const Word* right1) noexcept {
  const Ints n = all(static_cast<int>(ring.n));
  const Ints one_and_n = blend<0xcc>(all(1), n);
  SurdFactors own;
  BlockFactor du, dv, ev_and_eu, eu_and_nev;
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Digits; k += 2) {
    const SurdDigits left = load_surds(left0, left1, k);
    const SurdDigits right = load_surds(right0, right1, k);
    own.set(k, left, {difference_and_sum(right.u), difference_and_sum(right.v)}, n);
    const Ints e = Ints(lanes_of<0, 4, 2, 6>(Words(left.u), Words(left.v))) -
                   Ints(lanes_of<1, 5, 3, 7>(Words(left.u), Words(left.v)));
    du.set(k, y_and_y(right.u));
    dv.set(k, y_and_y(right.v));
    ev_and_eu.set(k, y_and_x(e));
    eu_and_nev.set(k, e * one_and_n);
  }
  SurdColumns parts;  // In u the lanes' own common product, and in v the shared term.
  multiply_block<Digits>(parts.u.data(), ring.first_columns, own.u, own.s_plus_t);
  multiply_block<Digits>(parts.v.data(), filled<Block, 0>.data(), ev_and_eu, du);
  multiply_block<Digits>(parts.v.data(), parts.v.data(), eu_and_nev, dv);
  SurdColumns columns;
  multiply_block<Digits, Start::with_second_lane>(columns.u.data(), parts.u.data(), own.nv_less_u, own.t);
  multiply_block<Digits, Start::with_first_lane>(columns.v.data(), parts.u.data(), own.v_less_u, own.s);
  reduce_product<Digits>(first, second, columns, ring);
}

/// (x + yi)^2 = (x + y)(x - y) + (2y) x i.
template <std::size_t Digits>
ISOWALK_AVX2_KERNEL void square_two_surds(const SurdRing& ring, Word* first, Word* second, const Word* a,
                                          const Word* b) noexcept {
  const Ints n = all(static_cast<int>(ring.n));
  SurdFactors factors;
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Digits; k += 2) {
    const auto [u, v] = load_surds(a, b, k);
    factors.set(k, {u + y_and_y(u), v + y_and_y(v)}, {difference_and_x(u), difference_and_x(v)}, n);
  }
  SurdColumns columns;
  multiply_block<Digits>(columns.v.data(), ring.first_columns, factors.u, factors.s_plus_t);
  multiply_block<Digits>(columns.u.data(), columns.v.data(), factors.nv_less_u, factors.t);
  multiply_block<Digits>(columns.v.data(), columns.v.data(), factors.v_less_u, factors.s);
  reduce_product<Digits>(first, second, columns, ring);
}

/// With its address taken, `reduce_surds` would be placed far from the products that call it. Their sets in the cache
/// of decoded instructions can then collide, which costs 2% at 751 bits on Zen 3.
template <std::size_t Digits>
ISOWALK_AVX2_KERNEL void reduce_one_surd(Word* r, SurdColumns& columns, const SurdRing& ring) {
  reduce_surds<Digits>(r, r, columns, ring);
}

/// Shorter numbers fit one strip whole.
inline constexpr std::size_t shortest_surd = widest_strip / 2 + 1;

/// These are noexcept and take the ring where a method has `this`, so that the method ends in a plain jump to them.
struct SurdRoutines {
  decltype(multiply_two_surds<shortest_surd>)* multiply;
  decltype(square_two_surds<shortest_surd>)* square;
  decltype(reduce_one_surd<shortest_surd>)* reduce;
  decltype(combine_digits<false, 4>)*add, *sub;
};

/// For `Fewest` to `Most` digits.
template <std::size_t Fewest, std::size_t Most>
SurdRoutines surd_routines(std::size_t digits) {
  if constexpr (Fewest < Most) {
    if (digits > Fewest) return surd_routines<Fewest + 1, Most>(digits);
  }
  return {multiply_two_surds<Fewest>, square_two_surds<Fewest>, reduce_one_surd<Fewest>,
          combine_digits<false, surd_words(Fewest)>, combine_digits<true, surd_words(Fewest)>};
}

}  // namespace isowalk::detail::avx2
