// Between digits and the FFT's doubles: conversion one way, and rounding and carrying the other.
//
// A carry takes the n digits in a section for each lane. With four lanes and m = n/4:
//
//                 lane 0   lane 1   lane 2   lane 3
//               +--------+--------+--------+--------+
//   first step  | 0      | m      | 2m     | 3m     |   each lane carries down its own column, and what
//   next step   | 1      | m + 1  | 2m + 1 | 3m + 1 |   leaves the foot enters the head of the next lane
//               | ...    |        |        |        |
//   last step   | m - 1  | 2m - 1 | 3m - 1 | 4m - 1 |
//               +--------+--------+--------+--------+

/// The bits of 2^52 digit units. In a double of that exponent, the fraction's lowest bit is worth one unit.
inline constexpr Word unit_exponent = Word{1023 + 52 + fft_exponent} << 52U;

/// Exact. Each part plus 2^31 is written into the fraction of such a double, and then 2^52 + 2^31 is taken off.
ISOWALK_STEP Cell to_cell(Words digits) {
  constexpr Word sign = Word{1} << 31U;
  const Words positive = digits ^ broadcast<Words>(sign << 32U | sign);
  const auto excess = broadcast<Doubles>(unit_exponent | sign);
  const Doubles real = as_doubles(join_halves(positive, as_words(excess)));
  const Doubles imaginary = as_doubles(positive >> 32 | broadcast<Words>(unit_exponent));
  return {real - excess, imaginary - excess};
}

/// B = 1.5 * 2^52 units. For |x| below 2^51, the double B + x has that exponent, so it holds x rounded to a whole
/// number, which is also its low bits in two's complement.
inline constexpr double rounding_bias = std::bit_cast<double>(unit_exponent) * 1.5;

/// Rounds coefficients below 2^50, and carries them into balanced digits. A carry is a serial chain, so the number is
/// cut into sections that carry side by side, one in each lane. Every step but the two roundings is exact.
class SectionCarries {
 public:
  /// Each digit comes out plus `digit_bias`, which is 0 or B.
  ISOWALK_STEP SectionCarries(int bits, double digit_bias)
      : base_(1 << bits), digit_bias_(digit_bias), biased_carry_{each(rounding_bias), each(rounding_bias)} {}

  /// The next cell's digits of each section. `unit` scales a coefficient to the digits' units.
  ISOWALK_STEP Square next_digits(const Word* from, std::size_t section, double unit) {
    const Rows re = load_transposed(from, section), im = load_transposed(from + lanes, section);
    Square x;
#pragma GCC unroll 8
    for (std::size_t t = 0; t < lanes; ++t) x[t] = next_digit({re[t], im[t]}, unit);
    return x;
  }

  /// Takes the first digits again, and adds to them the carry out of the section below. The top section's wraps round
  /// to the lowest, times base^length, which is `wrap_sign` in this ring. After three digits the carry is at most
  /// 2^(50 - 4 * 12) + 1, so it can stay in the fourth.
  ISOWALK_STEP Square join_sections(Square first, double wrap_sign) {
    const Cell out = without(biased_carry_, rounding_bias);
    const Doubles signs = ones_after(wrap_sign);
    biased_carry_ = {mul_add(rotate_lanes(out.re), signs, each(rounding_bias)),
                     mul_add(rotate_lanes(out.im), signs, each(rounding_bias))};
#pragma GCC unroll 3
    for (std::size_t t = 0; t < 3; ++t) first[t] = next_digit(without(first[t], digit_bias_), 1);
    first[3] = first[3] + without(biased_carry_, rounding_bias);
    return first;
  }

 private:
  ISOWALK_STEP static Cell without(Cell a, double bias) {
    return {opaque(a.re - each(bias)), opaque(a.im - each(bias))};
  }
  ISOWALK_STEP static Cell cell_of(double value) { return {each(value), each(value)}; }

  /// With s = round(coefficient) + carry, the next carry is c = round(s / base), and the digit is s - base c.
  ISOWALK_STEP Cell next_digit(Cell coefficient, double unit) {
    // B + s.
    const Cell biased_sum = scale_add(unit, coefficient, biased_carry_);
    // (B + s) / base + (B - B / base) rounds to B + c.
    biased_carry_ = scale_add(1 / base_, biased_sum, cell_of(rounding_bias - rounding_bias / base_));
    // (B + s) - base (B + c) + (base - 1) B is the digit. Only this grouping is exact, so -ffast-math may not see it.
    const Cell rest = scale_add(-base_, biased_carry_, cell_of((base_ - 1) * rounding_bias + digit_bias_));
    return biased_sum + Cell{opaque(rest.re), opaque(rest.im)};
  }

  double base_, digit_bias_;
  Cell biased_carry_;  ///< B + c.
};

/// Stores digits as the FFT's input.
struct ToCells {
  static constexpr double digit_bias = 0;
  ISOWALK_STEP static void write(Word* to, const Square& x, std::size_t at, std::size_t section) {
    store_transposed(to + at, section, rows_of<&Cell::re>(x));
    store_transposed(to + at + lanes, section, rows_of<&Cell::im>(x));
  }
};

/// Stores them as a number's words, from the low bits that the bias leaves them in.
struct ToDigits {
  static constexpr double digit_bias = rounding_bias;
  ISOWALK_STEP static void write(Word* to, const Square& x, std::size_t at, std::size_t section) {
    Rows words;
#pragma GCC unroll 8
    for (std::size_t t = 0; t < lanes; ++t)
      words[t] = as_doubles(join_halves(as_words(x[t].re), as_words(x[t].im) << 32));
    store_transposed(to + at / 2, section / 2, words);
  }
};

template <class O>
concept DigitOutput = std::same_as<O, ToCells> || std::same_as<O, ToDigits>;

/// Makes normal digits of the output of an inverse transform, which `unit` scales to the units of the digits.
template <DigitOutput Output>
ISOWALK_KERNEL void carry_coefficients(Word* to, const Word* from, const FftRing& ring, double unit, double wrap_sign) {
  const std::size_t section = 2 * ring.length / lanes;  // In words, of which a coefficient has two.
  SectionCarries carries(ring.bits, Output::digit_bias);
  const Square first = carries.next_digits(from, section, unit);
  for (std::size_t at = cell_words; at < section; at += cell_words)
    Output::write(to, carries.next_digits(from + at, section, unit), at, section);
  Output::write(to, carries.join_sections(first, wrap_sign), 0, section);
}
