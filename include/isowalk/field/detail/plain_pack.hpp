// A pack is one, two or four elements that go through the same formulas together. This kind holds them as they are, and
// serves every field. lane_pack.hpp has the same names for a vector's lanes.
#pragma once

#include <utility>

#include <isowalk/field/concepts.hpp>
#include <isowalk/field/detail/element.hpp>

namespace isowalk::detail {

template <std::size_t N>
using Choices = std::array<ct::Choice, N>;

/// make(0), make(1) and so on, each built in its place.
template <std::size_t N, class Make>
[[gnu::always_inline]] inline auto array_of(const Make& make) {
  return [&]<std::size_t... K>(std::index_sequence<K...> /*indices*/) {
    return std::array<std::remove_cvref_t<decltype(make(0U))>, N>{make(K)...};
  }(std::make_index_sequence<N>());
}

template <std::size_t N>
ct::Choice all_of(const Choices<N>& choices) {
  ct::Choice all = choices[0];
  for (const ct::Choice each : choices) all = all & each;
  return all;
}

template <std::size_t N>
ct::Choice none_of(const Choices<N>& choices) {
  return all_of(array_of<N>([&](std::size_t k) { return !choices[k]; }));
}

/// A `Ring`, in constant time.
template <Field F, std::size_t N>
struct PlainPack : InPlaceProducts<PlainPack<F, N>> {
  using Half = PlainPack<F, (N + 1) / 2>;

  friend PlainPack operator+(const PlainPack& a, const PlainPack& b) {
    return {{}, array_of<N>([&](std::size_t k) { return a.lanes[k] + b.lanes[k]; })};
  }
  friend PlainPack operator-(const PlainPack& a, const PlainPack& b) {
    return {{}, array_of<N>([&](std::size_t k) { return a.lanes[k] - b.lanes[k]; })};
  }
  friend PlainPack& operator+=(PlainPack& a, const PlainPack& b) {
    for (std::size_t k = 0; k < N; ++k) a.lanes[k] += b.lanes[k];
    return a;
  }
  friend PlainPack twice(const PlainPack& a) { return a + a; }

  /// It may be a factor.
  [[gnu::noinline]] void set_product(const PlainPack& a, const PlainPack& b) {
    if constexpr (N == 1) lanes[0] = a.lanes[0] * b.lanes[0];
    for (std::size_t k = 0; k + 1 < N; k += 2)
      PairOf<F>::set_products(lanes[k], lanes[k + 1], {a.lanes[k], b.lanes[k]}, {a.lanes[k + 1], b.lanes[k + 1]});
  }
  [[gnu::noinline]] void set_square(const PlainPack& a) {
    if constexpr (N == 1) lanes[0] = sqr(a.lanes[0]);
    for (std::size_t k = 0; k + 1 < N; k += 2)
      PairOf<F>::set_squares(lanes[k], lanes[k + 1], a.lanes[k], a.lanes[k + 1]);
  }

  [[nodiscard]] Choices<N> zeros() const {
    return array_of<N>([&](std::size_t k) { return lanes[k].is_zero(); });
  }
  /// Lane by lane.
  friend PlainPack select(const Choices<N>& choices, const PlainPack& if_true, const PlainPack& if_false) {
    return {{}, array_of<N>([&](std::size_t k) { return select(choices[k], if_true.lanes[k], if_false.lanes[k]); })};
  }

  friend void swap_if(ct::Choice choice, PlainPack& a, PlainPack& b) {
    for (std::size_t k = 0; k < N; ++k) swap_if(choice, a.lanes[k], b.lanes[k]);
  }

  /// Lanes 0 and 2, and lanes 1 and 3.
  [[nodiscard]] Half evens() const {
    return {{}, array_of<N / 2>([&](std::size_t k) { return lanes[2 * k]; })};
  }
  [[nodiscard]] Half odds() const {
    return {{}, array_of<N / 2>([&](std::size_t k) { return lanes[2 * k + 1]; })};
  }
  /// The pack that has these as its evens and its odds.
  friend PlainPack<F, 2 * N> interleave(const PlainPack& a, const PlainPack& b) {
    return {{}, array_of<2 * N>([&](std::size_t k) { return (k % 2 == 0 ? a : b).lanes[k / 2]; })};
  }

  /// Lane j is the one that `from[j]` names, which is public.
  [[nodiscard, gnu::noinline]] PlainPack permuted(const std::array<int, N>& from) const {
    return {{}, array_of<N>([&](std::size_t k) { return lanes[static_cast<std::size_t>(from[k])]; })};
  }

  /// (a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d).
  [[gnu::noinline]] friend PlainPack hadamard(const PlainPack& x)
    requires(N == 4)
  {
    const auto& [a, b, c, d] = x.lanes;
    const F low_sum = a + b, low_difference = a - b, high_sum = c + d, high_difference = c - d;
    return {
        {},
        {low_sum + high_sum, low_difference + high_difference, low_sum - high_sum, low_difference - high_difference}};
  }

  std::array<F, N> lanes;
};

template <Field F, std::size_t N>
struct PairOf<PlainPack<F, N>> {
  using P = PlainPack<F, N>;

  [[gnu::noinline]] static void set_products(P& x, P& y, const Factors<P>& a, const Factors<P>& b) {
    for (std::size_t k = 0; k < N; ++k) {
      PairOf<F>::set_products(x.lanes[k], y.lanes[k], {a.left.lanes[k], a.right.lanes[k]},
                              {b.left.lanes[k], b.right.lanes[k]});
    }
  }
  [[gnu::noinline]] static void set_squares(P& x, P& y, const P& a, const P& b) {
    for (std::size_t k = 0; k < N; ++k) PairOf<F>::set_squares(x.lanes[k], y.lanes[k], a.lanes[k], b.lanes[k]);
  }
};

/// The way between a field's elements and one kind of pack.
template <class P>
concept Packer =
    Ring<typename P::template Pack<4>> &&
    requires(const P packer, std::array<typename P::Element, 4> elements, typename P::template Pack<4> pack) {
      { packer.pack(elements) } -> std::same_as<decltype(pack)>;
      { packer.unpack(pack) } -> std::same_as<decltype(elements)>;
    };

template <Field F>
struct PlainPacker {
  using Element = F;
  template <std::size_t N>
  using Pack = PlainPack<F, N>;

  template <std::size_t N>
  [[nodiscard]] Pack<N> pack(const std::array<F, N>& elements) const {
    return {{}, elements};
  }
  template <std::size_t N>
  [[nodiscard]] std::array<F, N> unpack(const Pack<N>& pack) const {
    return pack.lanes;
  }
};

/// Four lanes, as the coordinates of a theta point take.
template <class Q>
concept Quad = Ring<Q> && requires(const Q a, Choices<4> choices) {
  { hadamard(a) } -> std::same_as<Q>;
  { a.permuted({0, 1, 2, 3}) } -> std::same_as<Q>;
  { a.zeros() } -> std::same_as<Choices<4>>;
  { select(choices, a, a) } -> std::same_as<Q>;
};

}  // namespace isowalk::detail
