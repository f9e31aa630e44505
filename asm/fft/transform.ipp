// A complex FFT in doubles, for polynomials modulo x^n - 1 or x^n + 1.
//
// A pass of radix r splits each modulus x^(rs) - w^r into the r moduli x^s - w e^(2 pi i k / r): it multiplies part t
// of each block by w^t, then takes a DFT of length r across the parts. A cell holds a neighbour for each lane, as a
// vector of real parts and one of imaginary parts. A square is a cell for each lane. The last two passes stay inside
// one, across its cells and then across its lanes. backends/digits/fft/shape.hpp derives the rounding error from
// exactly these steps.
//
// With four lanes, for the values z0, z1, ...:
//
//             +-----+-----+-----+-----+-----+-----+-----+-----+
//   a cell    | re0 | re1 | re2 | re3 | im0 | im1 | im2 | im3 |
//             +-----+-----+-----+-----+-----+-----+-----+-----+
//
//             +-------------+-------------+-- --+-------------+
//   a block   | part 0      | part 1      | ... | part r - 1  |   a butterfly takes one cell from each part
//             +-------------+-------------+-- --+-------------+
//             |<- stride -->|
//
//   a square    cell 0   z0  z1  z2  z3                     z0  z4  z8  z12
//               cell 1   z4  z5  z6  z7       transposed    z1  z5  z9  z13     so the pass across the lanes
//               cell 2   z8  z9  z10 z11      --------->    z2  z6  z10 z14     runs across the cells too
//               cell 3   z12 z13 z14 z15                    z3  z7  z11 z15

inline constexpr std::size_t cell_words = 2 * lanes;

struct Cell {
  Doubles re, im;
};

ISOWALK_STEP Cell load_cell(const Word* from) {
  return {opaque(load<Doubles>(from)), opaque(load<Doubles>(from + lanes))};
}
ISOWALK_STEP void store_cell(Word* to, Cell cell) {
  store(to, cell.re);
  store(to + lanes, cell.im);
}

/// c - a b, rounded once.
ISOWALK_STEP Doubles mul_sub(Doubles a, Doubles b, Doubles c) { return mul_add(-a, b, c); }

ISOWALK_STEP Cell operator+(Cell a, Cell b) { return {a.re + b.re, a.im + b.im}; }
ISOWALK_STEP Cell operator-(Cell a, Cell b) { return {a.re - b.re, a.im - b.im}; }
ISOWALK_STEP Cell operator*(Cell a, Cell b) {
  return {mul_sub(a.im, b.im, a.re * b.re), mul_add(a.im, b.re, a.re * b.im)};
}
ISOWALK_STEP Cell times_conjugate(Cell a, Cell b) {
  return {mul_add(a.im, b.im, a.re * b.re), mul_sub(a.re, b.im, a.im * b.re)};
}
/// factor a + b.
ISOWALK_STEP Cell scale_add(double factor, Cell a, Cell b) {
  return {mul_add(each(factor), a.re, b.re), mul_add(each(factor), a.im, b.im)};
}

/// Sets `up` to a + ib and `down` to a - ib, or for the inverse the other way round.
template <bool Inverse>
ISOWALK_STEP void add_turned(Cell& up, Cell& down, Cell a, Cell b) {
  (Inverse ? down : up) = Cell{a.re - b.im, a.im + b.re};
  (Inverse ? up : down) = Cell{a.re + b.im, a.im - b.re};
}

/// x[k] becomes the sum of x[t] e^(2 pi i t k / Radix), or for the inverse of its conjugate.
template <bool Inverse, std::size_t Radix>
ISOWALK_STEP void dft(std::array<Cell, Radix>& x) {
  if constexpr (Radix == 2) {
    x = {x[0] + x[1], x[0] - x[1]};
  } else if constexpr (Radix == 3) {
    constexpr double sine = unit_root(1, 3).im;
    const Cell sum = x[1] + x[2];
    const Cell difference = x[1] - x[2];
    const Cell middle = scale_add(-0.5, sum, x[0]);
    const Cell turned{-difference.im, difference.re};
    x[Inverse ? 2 : 1] = scale_add(sine, turned, middle);
    x[Inverse ? 1 : 2] = scale_add(-sine, turned, middle);
    x[0] = x[0] + sum;
  } else if constexpr (Radix == 4) {
    const Cell even = x[0] + x[2];
    const Cell odd = x[1] + x[3];
    add_turned<Inverse>(x[1], x[3], x[0] - x[2], x[1] - x[3]);
    x[0] = even + odd;
    x[2] = even - odd;
  } else if constexpr (Radix == 8) {
    constexpr double sine = unit_root(1, 8).im;
    std::array even{x[0], x[2], x[4], x[6]};
    std::array odd{x[1], x[3], x[5], x[7]};
    dft<Inverse>(even);
    dft<Inverse>(odd);
    // The eighth roots of unity are sine (1 + i) and -sine (1 - i), or their conjugates.
    Cell first, third, unused;
    add_turned<Inverse>(first, unused, odd[1], odd[1]);
    add_turned<Inverse>(unused, third, odd[3], odd[3]);
    x[0] = even[0] + odd[0];
    x[4] = even[0] - odd[0];
    x[1] = scale_add(sine, first, even[1]);
    x[5] = scale_add(-sine, first, even[1]);
    add_turned<Inverse>(x[2], x[6], even[2], odd[2]);
    x[3] = scale_add(-sine, third, even[3]);
    x[7] = scale_add(sine, third, even[3]);
  } else if constexpr (Radix == 6 || Radix == 10) {
    // The factors are coprime, so no twiddles come between them (Good and Thomas).
    constexpr std::size_t half = Radix / 2;
    std::array<Cell, half> sums, differences;
#pragma GCC unroll 5
    for (std::size_t j = 0; j < half; ++j) {
      sums[j] = x[2 * j] + x[(2 * j + half) % Radix];
      differences[j] = x[2 * j] - x[(2 * j + half) % Radix];
    }
    dft<Inverse>(sums);
    dft<Inverse>(differences);
#pragma GCC unroll 10
    for (std::size_t k = 0; k < Radix; ++k) x[k] = (k % 2 == 0 ? sums : differences)[k % half];
  } else {
    constexpr double cos1 = unit_root(1, 5).re, cos2 = unit_root(2, 5).re;
    constexpr double sin1 = unit_root(1, 5).im, sin2 = unit_root(2, 5).im;
    const Cell sum1 = x[1] + x[4], sum2 = x[2] + x[3], difference1 = x[1] - x[4], difference2 = x[2] - x[3];
    add_turned<Inverse>(x[1], x[4], scale_add(cos2, sum2, scale_add(cos1, sum1, x[0])),
                        scale_add(sin2, difference2, {each(sin1) * difference1.re, each(sin1) * difference1.im}));
    add_turned<Inverse>(x[2], x[3], scale_add(cos1, sum2, scale_add(cos2, sum1, x[0])),
                        scale_add(-sin1, difference2, {each(sin2) * difference1.re, each(sin2) * difference1.im}));
    x[0] = x[0] + sum1 + sum2;
  }
}

/// The powers w, w^2, ... of a w that is not a power of i, for all the lanes or for each.
struct SharedPowers {
  ISOWALK_STEP Cell operator[](std::size_t k) const {
    return {broadcast<Doubles>(from[2 * k]), broadcast<Doubles>(from[2 * k + 1])};
  }

  const Word* from;
};
struct LanePowers {
  ISOWALK_STEP Cell operator[](std::size_t k) const { return load_cell(from + k * cell_words); }

  const Word* from;
};

/// w = i^Turns, whose powers cost only signs.
template <std::size_t Turns>
struct QuarterTurns {};

/// x w^t, or for the inverse x / w^t.
template <bool Inverse, class Powers>
ISOWALK_STEP Cell twiddle(Cell x, const Powers& powers, std::size_t t) {
  return Inverse ? times_conjugate(x, powers[t - 1]) : x * powers[t - 1];
}
template <bool Inverse, std::size_t Turns>
ISOWALK_STEP Cell twiddle(Cell x, QuarterTurns<Turns> /*powers*/, std::size_t t) {
  const std::size_t turns = (Inverse ? 3 : 1) * Turns * t;
  if (turns % 2 == 1) x = {-x.im, x.re};
  return turns % 4 >= 2 ? Cell{-x.re, -x.im} : x;
}

template <bool Inverse, std::size_t Radix, class Powers>
ISOWALK_STEP void butterfly(std::array<Cell, Radix>& x, const Powers& powers) {
  if constexpr (Inverse) dft<true>(x);
#pragma GCC unroll 10
  for (std::size_t t = 1; t < Radix; ++t) x[t] = twiddle<Inverse>(x[t], powers, t);
  if constexpr (!Inverse) dft<false>(x);
}

template <bool Inverse, std::size_t Radix, class Powers>
ISOWALK_STEP void run_block(Word* data, std::ptrdiff_t source, std::size_t stride, const Powers powers) {
  for (const Word* const end = data + stride; data != end; data += cell_words) {
    std::array<Cell, Radix> x;
#pragma GCC unroll 10
    for (std::size_t t = 0; t < Radix; ++t) x[t] = load_cell(data + source + t * stride);
    butterfly<Inverse>(x, powers);
#pragma GCC unroll 10
    for (std::size_t t = 0; t < Radix; ++t) store_cell(data + t * stride, x[t]);
  }
}

/// Modulo x^n - 1, each pass's first block has w = 1. A radix with an odd factor comes first, where modulo x^n + 1 it
/// has w = -1 or i.
template <bool Inverse, std::size_t Radix>
ISOWALK_STEP void run_pass(Word* data, std::ptrdiff_t source, const FftTransform& transform, const FftPass pass) {
  const Word* const end = data + transform.words;
  const Word* table = pass.powers;
  if (transform.is_cyclic) {
    run_block<Inverse, Radix>(data, source, pass.stride, QuarterTurns<0>());
    data += Radix * pass.stride;
    table += 2 * (Radix - 1);
  }
  if constexpr (std::has_single_bit(Radix)) {
    for (; data != end; data += Radix * pass.stride, table += 2 * (Radix - 1)) {
      std::array<Cell, Radix - 1> powers;
#pragma GCC unroll 3
      for (std::size_t t = 0; t < Radix - 1; ++t) powers[t] = SharedPowers{table}[t];
      run_block<Inverse, Radix>(data, source, pass.stride, powers);
    }
  } else if (data != end) {
    run_block<Inverse, Radix>(data, source, pass.stride, QuarterTurns<1 + Radix % 2>());
  }
}

template <bool Inverse>
ISOWALK_STEP void run_any_pass(Word* data, std::ptrdiff_t source, const FftTransform& transform, const FftPass& pass) {
  if constexpr (joins_passes) {
    if (pass.radix == 6) return run_pass<Inverse, 6>(data, source, transform, pass);
    if (pass.radix == 10) return run_pass<Inverse, 10>(data, source, transform, pass);
  }
  if (pass.radix == 4) return run_pass<Inverse, 4>(data, source, transform, pass);
  if (pass.radix == 2) return run_pass<Inverse, 2>(data, source, transform, pass);
  if (pass.radix == 3) return run_pass<Inverse, 3>(data, source, transform, pass);
  run_pass<Inverse, 5>(data, source, transform, pass);
}

using Square = std::array<Cell, lanes>;
inline constexpr std::size_t square_words = lanes * cell_words;

template <Doubles Cell::*Part>
ISOWALK_STEP Rows rows_of(const Square& x) {
  Rows rows;
#pragma GCC unroll 8
  for (std::size_t t = 0; t < lanes; ++t) rows[t] = x[t].*Part;
  return rows;
}

ISOWALK_STEP void transpose(Square& x) {
  Rows re = rows_of<&Cell::re>(x), im = rows_of<&Cell::im>(x);
  transpose(re);
  transpose(im);
#pragma GCC unroll 8
  for (std::size_t t = 0; t < lanes; ++t) x[t] = {re[t], im[t]};
}

struct StoredSquares {
  ISOWALK_STEP Square operator()(std::size_t at) const {
    Square x;
#pragma GCC unroll 8
    for (std::size_t t = 0; t < lanes; ++t) x[t] = load_cell(from + at + t * cell_words);
    return x;
  }

  const Word* from;
};

/// Takes its input from `squares(at)`. Leaves the values transposed, since their order does not matter.
template <bool Inverse, class Squares>
ISOWALK_STEP void run_last_passes(Word* to, const Squares squares, const FftTransform& transform) {
  SharedPowers across_cells{transform.cell_powers};
  LanePowers across_lanes{transform.lane_powers};
  for (std::size_t at = 0, words = transform.words; at < words; at += square_words) {
    Square x = squares(at);
    if constexpr (Inverse) butterfly<true>(x, across_lanes);
    if constexpr (!Inverse && joins_passes) butterfly<false>(x, across_cells);
    transpose(x);
    if constexpr (Inverse && joins_passes) butterfly<true>(x, across_cells);
    if constexpr (!Inverse) butterfly<false>(x, across_lanes);
#pragma GCC unroll 8
    for (std::size_t t = 0; t < lanes; ++t) store_cell(to + at + t * cell_words, x[t]);
    across_cells.from += 2 * (lanes - 1);
    across_lanes.from += square_words - cell_words;
  }
}

/// Its input lies `source` words after its output.
ISOWALK_KERNEL void forward(Word* data, const FftTransform& transform, std::ptrdiff_t source = 0) {
  for (const FftPass& pass : transform.passes) run_any_pass<false>(data, std::exchange(source, 0), transform, pass);
  run_last_passes<false>(data, StoredSquares{data + source}, transform);
}

ISOWALK_KERNEL void finish_inverse(Word* data, const FftTransform& transform) {
  for (std::size_t k = transform.passes.size(); k-- > 0;) run_any_pass<true>(data, 0, transform, transform.passes[k]);
}

/// Gives the coefficients times the length. The spectrum may be made from what `to` holds at the same place.
template <class Squares>
ISOWALK_KERNEL void inverse(Word* to, const Squares spectrum, const FftTransform& transform) {
  run_last_passes<true>(to, spectrum, transform);
  finish_inverse(to, transform);
}
