// Euclid's algorithm in VARIABLE TIME, by Lehmer's method: the leading words of two numbers give the next quotients, as
// one matrix. No step takes a number to zero or below, so it ends with both equal to their gcd (Moller, "On Schonhage's
// algorithm and subquadratic integer gcd computation", 2008).
#pragma once

#include <isowalk/ct/detail/inline_buffer.hpp>
#include <isowalk/mp/natural_arithmetic.hpp>

namespace isowalk::mp::detail::lehmer {

/// Row k of its inverse is (own[k], -other[k]): number k becomes own[k] times itself, less other[k] times the other
/// one.
struct Matrix {
  std::array<Limb, 2> own{1, 1}, other{0, 0};
};

/// Hears each step "number `side` loses q times the other", and then the same steps as a matrix or as a long quotient.
template <class T>
concept Follower = requires(T follower, std::size_t side, Limb q, Matrix matrix, Natural long_q) {
  follower.step(side, q);
  follower.apply(matrix);
  follower.apply(side, long_q);
};

/// The steps that keep two words at 2^33 or more. Their matrix stays below 2^31, so no lower bits can make a number
/// negative.
template <Follower T>
void reduce_words(std::array<Limb, 2> x, Matrix& m, T& follower) {
  constexpr Limb floor = Limb{1} << 33U;
  if (x[0] < floor || x[1] < floor) return;
  const auto step = [&](std::size_t side) {
    if (x[side] < x[1 - side] || x[side] - x[1 - side] < floor) return false;
    const Limb q = (x[side] - floor) / x[1 - side];
    x[side] -= q * x[1 - side];
    m.own[side] += q * m.other[1 - side];
    m.other[side] += q * m.own[1 - side];
    follower.step(side, q);
    return true;
  };
  step(0);
  while (step(1) && step(0)) {
  }
}

/// Two such runs, on the 128 leading bits. The entries stay below 2^63.
template <Follower T>
Matrix leading_steps(const std::array<Limb*, 2>& x, std::size_t n, T& follower) {
  const auto shift = static_cast<Limb>(std::countl_zero(x[0][n - 1] | x[1][n - 1]));
  const auto window = [&](const Limb* a) {
    const Limb second = n > 1 ? a[n - 2] : 0, third = n > 2 ? a[n - 3] : 0;
    return DoubleLimb{shifted_left(a[n - 1], second, shift)} << limb_bits | shifted_left(second, third, shift);
  };
  const DoubleLimb a = window(x[0]), b = window(x[1]);
  Matrix m;
  reduce_words({high(a), high(b)}, m, follower);
  if (m.other[0] == 0 && m.other[1] == 0) return m;
  const DoubleLimb next_a = m.own[0] * a - m.other[0] * b, next_b = m.own[1] * b - m.other[1] * a;
  const int unused = std::countl_zero(high(next_a | next_b));
  reduce_words({high(next_a << unused), high(next_b << unused)}, m, follower);
  return m;
}

/// Two positive numbers of n limbs both become their gcd. Returns its limbs.
template <Follower T>
std::span<const Limb> reduce(const std::array<Limb*, 2>& x, std::size_t n, T& follower) {
  __extension__ using Signed = __int128;
  for (;;) {
    while ((x[0][n - 1] | x[1][n - 1]) == 0) --n;
    if (x[0][n - 1] == x[1][n - 1] && std::equal(x[0], x[0] + n, x[1])) return {x[0], n};
    const Matrix m = leading_steps(x, n, follower);
    if (m.other[0] != 0 || m.other[1] != 0) {
      Signed first = 0, second = 0;
      for (std::size_t k = 0; k < n; ++k, first >>= limb_bits, second >>= limb_bits) {
        const Limb a = x[0][k], b = x[1][k];
        first += static_cast<Signed>(DoubleLimb{m.own[0]} * a - DoubleLimb{m.other[0]} * b);
        second += static_cast<Signed>(DoubleLimb{m.own[1]} * b - DoubleLimb{m.other[1]} * a);
        x[0][k] = static_cast<Limb>(first);
        x[1][k] = static_cast<Limb>(second);
      }
      follower.apply(m);
      continue;
    }
    // One is much the larger, or they begin alike.
    const std::array whole{Natural({x[0], n}), Natural({x[1], n})};
    const std::size_t side = whole[0] < whole[1] ? 1 : 0;
    auto [q, rest] = divide(whole[side] - 1, whole[1 - side]);
    rest += 1;
    std::fill(std::ranges::copy(rest.limbs(), x[side]).out, x[side] + n, 0);
    follower.step(side, q.limbs()[0]);
    follower.apply(side, q);
  }
}

/// Both numbers follow the modulus and a value. They stay -u[0] and u[1] times that value, modulo the modulus.
class Cofactors {
 public:
  /// Two numbers of zeros, each with one limb more than the modulus.
  explicit Cofactors(const std::array<Limb*, 2>& u) : u_(u) { u_[1][0] = 1; }

  static void step(std::size_t /*side*/, Limb /*q*/) {}

  void apply(const Matrix& m) {
    DoubleLimb first = 0, second = 0;
    for (std::size_t k = 0; k <= size_; ++k, first >>= limb_bits, second >>= limb_bits) {
      const Limb a = u_[0][k], b = u_[1][k];
      first += DoubleLimb{m.own[0]} * a + DoubleLimb{m.other[0]} * b;
      second += DoubleLimb{m.own[1]} * b + DoubleLimb{m.other[1]} * a;
      u_[0][k] = low(first);
      u_[1][k] = low(second);
    }
    if ((u_[0][size_] | u_[1][size_]) != 0) ++size_;
  }

  [[gnu::noinline]] void apply(std::size_t side, const Natural& q) {
    const Natural sum = Natural({u_[side], size_}) + q * Natural({u_[1 - side], size_});
    std::ranges::copy(sum.limbs(), u_[side]);
    size_ = std::max(size_, sum.limbs().size());
  }

 private:
  std::array<Limb*, 2> u_;
  std::size_t size_ = 1;
};

/// Jacobi's symbol follows from the numbers and the quotients modulo 4 (Schonhage's rule, in Moller, "Efficient
/// computation of the Jacobi symbol", 2019).
class Symbol {
 public:
  Symbol(Limb modulus, Limb value) : low_{modulus, value} {}

  void step(std::size_t side, Limb q) {
    const Limb own = low_[side], other = low_[1 - side];
    if (side != last_side_) sign_ ^= own & other & (own & other) << 1U;  // Reciprocity.
    sign_ ^= other & ~other << 1U & ((own & q << 1U) ^ q);               // The other number is 2 mod 4.
    low_[side] = own - q * other;
    last_side_ = side;
  }
  static void apply(const Matrix& /*m*/) {}
  static void apply(std::size_t /*side*/, const Natural& /*q*/) {}

  [[nodiscard]] int value() const { return (sign_ & 2U) != 0 ? -1 : 1; }

 private:
  std::array<Limb, 2> low_;
  std::size_t last_side_ = 1;
  Limb sign_ = 0;  ///< In bit 1.
};

using Scratch = isowalk::detail::InlineBuffer<Limb, 512>;

/// Replaces a value below the modulus, in as many limbs, by their gcd. `factor` gets the f below the modulus with
/// f value = gcd modulo it.
[[gnu::noinline]] inline void extended_gcd_vartime(std::span<Limb> value, std::span<Limb> factor,
                                                   std::span<const Limb> modulus) {
  const std::size_t n = modulus.size();
  Scratch limbs(3 * n + 2);
  if (bit_length_vartime(value) == 0) {
    std::ranges::copy(modulus, value.begin());
  } else {
    std::ranges::copy(modulus, limbs.data() + 2 * n + 2);
    Cofactors cofactors({limbs.data() + n + 1, limbs.data()});
    reduce({limbs.data() + 2 * n + 2, value.data()}, n, cofactors);
  }
  std::copy_n(limbs.data(), n, factor.begin());
}

/// (value/modulus) for an odd modulus above 1, and a value of as many limbs, which it destroys.
[[gnu::noinline]] inline int jacobi_vartime(std::span<Limb> value, std::span<const Limb> modulus) {
  if (bit_length_vartime(value) == 0) return 0;
  Scratch limbs(modulus.size());
  std::ranges::copy(modulus, limbs.data());
  Symbol symbol(modulus[0], value[0]);
  return bit_length_vartime(reduce({limbs.data(), value.data()}, modulus.size(), symbol)) == 1 ? symbol.value() : 0;
}

}  // namespace isowalk::mp::detail::lehmer
