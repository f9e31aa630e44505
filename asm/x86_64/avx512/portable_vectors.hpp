// Eight lanes in plain C++, and in constant time. Over these the AVX-512 kernels run on any CPU, under qemu and under
// Valgrind. They are for tests: each operation is a call, which keeps the unrolled kernels quick to compile.
#pragma once

#include <bit>
#include <cmath>
#include <cstring>
#include <functional>

#include <isowalk/ct/choice.hpp>

#include "rings.hpp"

namespace isowalk::detail::avx512::portable {

template <class Lane, std::size_t Count = 8>
struct Vector {
  static Vector filled(Lane value) {
    Vector all;
    all.lanes.fill(value);
    return all;
  }

  template <class Operation>
  [[nodiscard, gnu::noinline]] Vector with(const Vector& other, Operation operation) const {
    Vector result;
    for (std::size_t k = 0; k < Count; ++k) result.lanes[k] = operation(lanes[k], other.lanes[k]);
    return result;
  }

  friend Vector operator+(const Vector& a, const Vector& b) { return a.with(b, std::plus()); }
  friend Vector operator-(const Vector& a, const Vector& b) { return a.with(b, std::minus()); }
  friend Vector operator*(const Vector& a, const Vector& b) { return a.with(b, std::multiplies()); }
  friend Vector operator&(const Vector& a, const Vector& b) { return a.with(b, std::bit_and()); }
  friend Vector operator|(const Vector& a, const Vector& b) { return a.with(b, std::bit_or()); }
  friend Vector operator^(const Vector& a, const Vector& b) { return a.with(b, std::bit_xor()); }
  friend Vector operator-(const Vector& a) { return a * filled(-1); }
  friend Vector operator<<(const Vector& a, const Vector& bits) {
    return a.with(bits, [](Lane x, Lane count) { return x << count; });
  }
  friend Vector operator>>(const Vector& a, const Vector& bits) {
    return a.with(bits, [](Lane x, Lane count) { return x >> count; });
  }
  friend Vector operator<<(const Vector& a, int bits) { return a << filled(static_cast<Lane>(bits)); }
  friend Vector operator>>(const Vector& a, int bits) { return a >> filled(static_cast<Lane>(bits)); }

  std::array<Lane, Count> lanes;
};

using Words = Vector<Word>;
using Doubles = Vector<double>;
using HalfWords = Vector<Word, 4>;

/// No address need be aligned.
template <class V = Words>
V load(const Word* from) {
  V value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class V>
void store(Word* to, const V& value) {
  std::memcpy(to, &value, sizeof value);
}

/// These bits, or this number, in every lane.
template <class V = Words>
V broadcast(Word bits) {
  return std::bit_cast<V>(Words::filled(bits));
}
inline Doubles each(double value) { return Doubles::filled(value); }

inline Words as_words(const Doubles& value) { return std::bit_cast<Words>(value); }
inline Doubles as_doubles(const Words& value) { return std::bit_cast<Doubles>(value); }

/// The same value with its origin hidden, so that the compiler neither reloads nor regroups it.
template <class V>
V opaque(V value) {
  asm("" : "+m"(value));
  return value;
}

/// Eight of the lanes of a, which are 0 to 7, and of b, which are 8 to 15.
template <int... Indices, class V>
[[gnu::noinline]] V lanes_of(const V& a, const V& b) {
  return {{(Indices < 8 ? a : b).lanes[Indices % 8]...}};
}

/// Lanes `Count` to `Count` + 7 of the same sixteen.
template <int Count>
Words slide(const Words& low, const Words& high) {
  return lanes_of<Count, Count + 1, Count + 2, Count + 3, Count + 4, Count + 5, Count + 6, Count + 7>(low, high);
}

/// For each lane, the one of those sixteen that a secret names.
[[gnu::noinline]] inline Words chosen_lanes(const Words& low, const Words& high, const Words& choices) {
  Words chosen{};
  for (std::size_t k = 0; k < 8; ++k) {
    for (std::size_t from = 0; from < 16; ++from)
      chosen.lanes[k] |= (from < 8 ? low : high).lanes[from % 8] & ct::Choice::is_zero(choices.lanes[k] ^ from).mask();
  }
  return chosen;
}

/// To the right, with each lane as a signed number.
inline Words shift_signed(const Words& value, int bits) {
  return value.with(value, [=](Word x, Word) { return static_cast<Word>(static_cast<std::int64_t>(x) >> bits); });
}

/// Two words, four times over.
inline Words broadcast_pair(const Word* from) {
  return lanes_of<0, 8, 0, 8, 0, 8, 0, 8>(broadcast(from[0]), broadcast(from[1]));
}

inline Words load_halves(const Word* low, const Word* high) {
  return std::bit_cast<Words>(std::array{load<HalfWords>(low), load<HalfWords>(high)});
}
inline void store_halves(Word* low, Word* high, const Words& value) {
  const auto halves = std::bit_cast<std::array<HalfWords, 2>>(value);
  store(low, halves[0]);
  store(high, halves[1]);
}

/// a + b or a - b in the lanes whose bits are set, and `others` in the rest.
template <unsigned char Mask>
[[gnu::noinline]] Words add_in(Words others, const Words& a, const Words& b) {
  for (std::size_t k = 0; k < 8; ++k) {
    if ((Mask >> k) % 2 == 1) others.lanes[k] = a.lanes[k] + b.lanes[k];
  }
  return others;
}
template <unsigned char Mask>
Words sub_in(const Words& others, const Words& a, const Words& b) {
  return add_in<Mask>(others, a, Words{} - b);
}

[[gnu::noinline]] inline Words add_product_bits(Words sum, const Words& a, const Words& b, int first_bit) {
  constexpr Word mask = (Word{1} << ifma_bits) - 1;
  for (std::size_t k = 0; k < 8; ++k) {
    __extension__ const auto product = static_cast<unsigned __int128>(a.lanes[k] & mask) * (b.lanes[k] & mask);
    sum.lanes[k] += static_cast<Word>(product >> first_bit) & mask;
  }
  return sum;
}

/// IFMA: the sum plus the low or the high half of a b. Only the low 52 bits of a and b count.
inline Words add_low(const Words& sum, const Words& a, const Words& b) { return add_product_bits(sum, a, b, 0); }
inline Words add_high(const Words& sum, const Words& a, const Words& b) {
  return add_product_bits(sum, a, b, ifma_bits);
}

/// a b + c, rounded once.
[[gnu::noinline]] inline Doubles mul_add(const Doubles& a, const Doubles& b, Doubles c) {
  for (std::size_t k = 0; k < 8; ++k) c.lanes[k] = std::fma(a.lanes[k], b.lanes[k], c.lanes[k]);
  return c;
}

}  // namespace isowalk::detail::avx512::portable
