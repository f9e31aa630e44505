// Packs in the lanes of a vector, with the names of plain_pack.hpp. Two elements lie in lanes 0 and 2, and a single one
// in lane 0. The other lanes hold numbers that nothing reads, so that a pair of their products is one product of quads.
#pragma once

#include <cstring>

#include <isowalk/field/detail/plain_pack.hpp>
#include <isowalk/field/detail/quad_backends.hpp>

namespace isowalk::detail {

/// What the packs of one field share.
struct LaneContext {
  backend::detail::OwnedQuadMethod method;
  std::size_t words;
  unsigned heaviest;
  backend::detail::AlignedWords one;
};

/// Its context must outlive it. It has room for `Room` words.
template <std::size_t Room, std::size_t N>
class LanePack : public InPlaceProducts<LanePack<Room, N>> {
  using Word = backend::detail::Word;
  using Method = backend::detail::QuadMethod;
  using Shuffle = backend::detail::Shuffle;

 public:
  using Half = LanePack<Room, (N + 1) / 2>;

  LanePack() {}  // NOLINT(modernize-use-equals-default): "= default" would zero every temporary.
  LanePack(const LanePack& other) : InPlaceProducts<LanePack>() { copy(other); }
  LanePack& operator=(const LanePack& other) {
    if (this != &other) copy(other);
    return *this;
  }
  ~LanePack() = default;

  friend LanePack operator+(const LanePack& a, const LanePack& b) {
    LanePack r;
    r.combine<&Method::add>(a, b);
    return r;
  }
  friend LanePack operator-(const LanePack& a, const LanePack& b) {
    LanePack r;
    r.combine<&Method::sub>(a, b);
    return r;
  }
  friend LanePack& operator+=(LanePack& a, const LanePack& b) {
    a.combine<&Method::add>(a, b);
    return a;
  }
  friend LanePack twice(const LanePack& a) { return a + a; }

  void set_product(const LanePack& a, const LanePack& b) {
    const unsigned a_weight = a.factor_weight_, b_weight = b.factor_weight_;
    a.method().mul(claim(a), a.data(), a_weight, b.data(), b_weight);
  }
  void set_square(const LanePack& a) {
    const unsigned weight = a.factor_weight_;
    a.method().sqr(claim(a), a.data(), weight);
  }

  [[nodiscard]] Choices<N> zeros() const {
    const Method::Masks masks = method().zero_lanes(data());
    return array_of<N>([&](std::size_t k) { return ct::Choice::from_bit(masks[k * stride]); });
  }
  friend LanePack select(const Choices<N>& choices, const LanePack& if_true, const LanePack& if_false) {
    LanePack r;
    if_true.method().blend(r.claim(if_true, std::max(if_true.weight_, if_false.weight_)),
                           array_of<4>([&](std::size_t k) { return choices[k / stride].mask(); }), if_true.data(),
                           if_false.data());
    return r;
  }

  friend void swap_if(ct::Choice choice, LanePack& a, LanePack& b) {
    const unsigned weight = std::max(a.weight_, b.weight_);
    a.method().swap_masked(choice.mask(), a.claim(a, weight), b.claim(b, weight));
  }

  [[nodiscard]] Half evens() const {
    Half r;
    r.copy(*this);
    return r;
  }
  [[nodiscard]] Half odds() const {
    Half r;
    r.set_shuffle(*this, *this, N == 4 ? Shuffle::odd_lanes : Shuffle::high_halves);
    return r;
  }
  friend LanePack<Room, 2 * N> interleave(const LanePack& a, const LanePack& b) { return a.interleaved_with(b); }

  [[nodiscard]] LanePack permuted(const std::array<int, 4>& from) const
    requires(N == 4)
  {
    LanePack r;
    method().permute(r.claim(*this, weight_), data(), from);
    return r;
  }

  friend LanePack hadamard(const LanePack& x)
    requires(N == 4)
  {
    LanePack r;
    if (x.weight_ > 1) r.set_normal(x);
    const Word* const from = x.weight_ > 1 ? r.data() : x.data();
    x.method().hadamard(r.claim(x, Method::transform_weight), from);
    r.factor_weight_ = 1;
    return r;
  }

 private:
  template <std::size_t, std::size_t>
  friend class LanePack;
  template <Field F, std::size_t>
  friend class LanePacker;
  friend PairOf<LanePack>;

  static constexpr std::size_t stride = 4 / N;

  [[nodiscard]] const Method& method() const { return *context_->method; }
  [[nodiscard]] const Word* data() const { return words_.data(); }

  template <std::size_t M>
  Word* claim(const LanePack<Room, M>& like, unsigned weight = 1) {
    context_ = like.context_;
    weight_ = factor_weight_ = weight;
    return words_.data();
  }

  template <std::size_t M>
  void copy(const LanePack<Room, M>& other) {
    if (other.context_ != nullptr)
      std::memcpy(claim(other, other.weight_), other.data(), other.context_->words * sizeof(Word));
  }

  template <std::size_t M>
  void set_shuffle(const LanePack<Room, M>& a, const LanePack<Room, M>& b, Shuffle which) {
    a.method().shuffle(claim(a, std::max(a.weight_, b.weight_)), a.data(), b.data(), which);
  }

  [[nodiscard]] LanePack<Room, 2 * N> interleaved_with(const LanePack& b) const {
    LanePack<Room, 2 * N> r;
    r.set_shuffle(*this, b, N == 2 ? Shuffle::even_lanes : Shuffle::low_halves);
    return r;
  }

  [[gnu::noinline]] void set_normal(const LanePack& a) {
    const unsigned weight = a.factor_weight_;
    a.method().mul(claim(a), a.data(), weight, a.context_->one.data(), 1);
  }

  template <auto Operation>
  void combine(const LanePack& a, const LanePack& b) {
    const unsigned weight = a.weight_ + b.weight_;
    if (weight > a.context_->heaviest) return combine_normal<Operation>(a, b);
    (a.method().*Operation)(claim(a, weight), a.data(), b.data());
  }

  template <auto Operation>
  [[gnu::noinline]] void combine_normal(const LanePack& a, const LanePack& b) {
    LanePack x, y;
    x.set_normal(a);
    y.set_normal(b);
    (x.method().*Operation)(claim(x, 2), x.data(), y.data());
  }

  alignas(64) std::array<Word, Room> words_;
  const LaneContext* context_ = nullptr;
  unsigned weight_ = 1, factor_weight_ = 1;
};

template <std::size_t Room, std::size_t N>
struct PairOf<LanePack<Room, N>> {
  using P = LanePack<Room, N>;
  using Shuffle = backend::detail::Shuffle;

  static void set_products(P& x, P& y, const Factors<P>& a, const Factors<P>& b) {
    if constexpr (N == 4) {
      x.set_product(a.left, a.right);
      y.set_product(b.left, b.right);
    } else {
      P left, right;
      left.set_shuffle(a.left, b.left, Shuffle::even_lanes);
      right.set_shuffle(a.right, b.right, Shuffle::even_lanes);
      x.set_product(left, right);
      y.set_shuffle(x, x, Shuffle::odd_lanes);
    }
  }

  static void set_squares(P& x, P& y, const P& a, const P& b) {
    if constexpr (N == 4) {
      x.set_square(a);
      y.set_square(b);
    } else {
      x.set_shuffle(a, b, Shuffle::even_lanes);
      x.set_square(x);
      y.set_shuffle(x, x, Shuffle::odd_lanes);
    }
  }
};

}  // namespace isowalk::detail
