// Modular inversion by Bernstein and Yang's division steps ("Fast constant-time gcd computation and modular
// inversion", 2019), 62 steps to a round.
//
// It follows the method of libsecp256k1's modinv64, by Peter Dettman and Pieter Wuille, which that library's
// doc/safegcd_implementation.md explains: a start from delta = 1/2, signed digits of 62 bits, one matrix for each
// round, and cofactors kept in (-2p, p) by adding the multiple of p that makes each division exact.
#pragma once

#include <algorithm>
#include <array>

#include <isowalk/mp/limbs.hpp>

namespace isowalk::mp::detail::safegcd {

/// Numbers are digits of 62 bits. Only the top digit has a sign.
using Digit = std::int64_t;
__extension__ using DoubleDigit = __int128;
inline constexpr std::size_t digit_bits = 62;
inline constexpr Digit digit_mask = (Digit{1} << digit_bits) - 1;

/// Of k steps: 2^k (f', g') = (u f + v g, q f + r g). Each row's absolute values sum to at most 2^k.
struct Transition {
  Digit u, v, q, r;
};

inline Digit sign_mask(Digit value) { return static_cast<Digit>(ct::opaque(static_cast<Limb>(value >> 63))); }

/// This many steps bring g to zero, if f is odd and 0 <= g <= f <= 2^bits. Bernstein and Harrison proved that in 2023,
/// as DIVSTEP_ENDTOEND_BITS_SIMPLE in HOL Light.
constexpr std::size_t steps_needed(std::size_t bits) { return 9437 * bits / 4096 + 1; }

/// The low 62 bits of f and g decide the next 62 steps.
class LowDigits {
 public:
  Transition round(Digit f, Digit g) {
    f_ = static_cast<Limb>(f);
    g_ = static_cast<Limb>(g);
    const Transition a = half_round();
    const Transition b = half_round();
    return {b.u * a.u + b.v * a.q, b.u * a.v + b.v * a.r, b.q * a.u + b.r * a.q, b.q * a.v + b.r * a.r};
  }

 private:
  /// After 31 steps an entry lies in (-2^31, 2^31], so a row (u, v) is one word, u + 2^32 v.
  Transition half_round() {
    Limb f_row = 1;
    Limb g_row = Limb{1} << 32U;
    for (std::size_t step = 0; step < digit_bits / 2; ++step) {
      const auto positive = static_cast<Limb>(sign_mask(static_cast<Digit>(minus_delta_)));
      const Limb odd = ct::Choice::from_bit(g_).mask();
      const Limb swap = positive & odd;
      // An odd g takes f: subtracted if delta > 0, and then f becomes the old g; added otherwise.
      const auto combine = [&](Limb& first, Limb& second) {
        const Limb taken = ((first ^ positive) - positive) & odd;
        first ^= (first ^ second) & swap;
        second += taken;
      };
      combine(f_, g_);
      combine(f_row, g_row);
      minus_delta_ = (minus_delta_ ^ swap) - 1;  // Delta becomes 1 - delta on a swap, and otherwise 1 + delta.
      g_ >>= 1U;
      f_row <<= 1U;
    }
    constexpr Limb raise = 0x7fffffff;
    const auto low = [](Limb row) { return static_cast<Digit>(((row + raise) & 0xffffffff) - raise); };
    const auto high = [&](Limb row) { return low((row + raise) >> 32U); };
    return {low(f_row), high(f_row), low(g_row), high(g_row)};
  }

  Limb f_ = 0, g_ = 0;
  Limb minus_delta_ = ~Limb{0};  ///< Rounded down.
};

/// (x, y) = (t (x, y) + (x_multiple, y_multiple) p) / 2^62, where the division is exact.
template <bool HasMultiples = false>
void apply(Transition t, Digit* x, Digit* y, std::size_t n, const Digit* p = nullptr, Digit x_multiple = 0,
           Digit y_multiple = 0) {
  DoubleDigit next_x = 0;
  DoubleDigit next_y = 0;
  for (std::size_t k = 0; k < n; ++k) {
    next_x += DoubleDigit{t.u} * x[k] + DoubleDigit{t.v} * y[k];
    next_y += DoubleDigit{t.q} * x[k] + DoubleDigit{t.r} * y[k];
    if constexpr (HasMultiples) {
      next_x += DoubleDigit{x_multiple} * p[k];
      next_y += DoubleDigit{y_multiple} * p[k];
    }
    if (k > 0) {
      x[k - 1] = static_cast<Digit>(next_x) & digit_mask;
      y[k - 1] = static_cast<Digit>(next_y) & digit_mask;
    }
    next_x >>= digit_bits;
    next_y >>= digit_bits;
  }
  x[n - 1] = static_cast<Digit>(next_x);
  y[n - 1] = static_cast<Digit>(next_y);
}

/// x = sign x + multiple p.
inline void shift_range(Digit* x, Digit sign, Digit multiple, const Digit* p, std::size_t n) {
  DoubleDigit carry = 0;
  for (std::size_t k = 0; k < n; ++k) {
    carry += DoubleDigit{sign} * x[k] + DoubleDigit{multiple} * p[k];
    x[k] = static_cast<Digit>(carry) & (k + 1 < n ? digit_mask : -1);
    carry >>= digit_bits;
  }
}

/// Regroups a non-negative number from words of `From` bits into words of `To` bits.
template <std::size_t From, std::size_t To, class Out, class In>
void regroup(Out* out, std::size_t out_size, const In* in, std::size_t in_size) {
  DoubleLimb window = 0;
  std::size_t held = 0;
  std::size_t read = 0;
  for (std::size_t k = 0; k < out_size; ++k) {
    for (; held < To; held += From, ++read) {
      if (read < in_size) window |= DoubleLimb{static_cast<Limb>(in[read])} << held;
    }
    out[k] = static_cast<Out>(window & ((DoubleLimb{1} << To) - 1));
    window >>= To;
    held -= To;
  }
}

/// r = 1/a mod p, or 0 for a = 0. All have `limbs` limbs, a < p, and p is an odd prime of `bits` bits.
template <std::size_t Capacity>
void invert(Limb* r, const Limb* a, const Limb* prime, std::size_t limbs, std::size_t bits) {
  using Number = std::array<Digit, Capacity * limb_bits / digit_bits + 2>;
  const std::size_t n = (bits + 2) / digit_bits + 1;
  Number p{};
  Number g{};
  regroup<limb_bits, digit_bits>(p.data(), n, prime, limbs);
  regroup<limb_bits, digit_bits>(g.data(), n, a, limbs);

  // f = d a and g = e a mod p throughout, with d and e in (-2p, p).
  Number f = p;
  Number d{};
  Number e{1};
  const Limb inverse = 0 - negated_inverse(prime[0]);
  const auto clearing_multiple = [&](Digit of_d, Digit of_e) {
    const Digit lift = (of_d & sign_mask(d[n - 1])) + (of_e & sign_mask(e[n - 1]));
    const auto lowest = static_cast<Limb>(DoubleDigit{of_d} * d[0] + DoubleDigit{of_e} * e[0]);
    return lift - (static_cast<Digit>(inverse * lowest + static_cast<Limb>(lift)) & digit_mask);
  };

  LowDigits low_digits;
  for (std::size_t rounds = (steps_needed(bits) - 1) / digit_bits + 1; rounds > 0; --rounds) {
    const Transition t = low_digits.round(f[0], g[0]);
    apply<true>(t, d.data(), e.data(), n, p.data(), clearing_multiple(t.u, t.v), clearing_multiple(t.q, t.r));
    apply(t, f.data(), g.data(), std::min(n, rounds + 1));  // No higher digit can still reach the lowest.
  }

  // Now f = 1 or -1, as its second bit tells, and the inverse is f d.
  shift_range(d.data(), 1, -sign_mask(d[n - 1]), p.data(), n);
  shift_range(d.data(), 1 - static_cast<Digit>(ct::opaque(static_cast<Limb>(f[0]) & 2U)), 0, p.data(), n);
  shift_range(d.data(), 1, -sign_mask(d[n - 1]), p.data(), n);
  regroup<digit_bits, limb_bits>(r, limbs, d.data(), n);
}

}  // namespace isowalk::mp::detail::safegcd
