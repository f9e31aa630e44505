// A step whose degree is a secret prime of its batch, in the lanes of a pack (CTIDH's Matryoshka isogeny).
//
// It is square-root Velu, in the symbols of isogeny/sqrt_velu.hpp. Each lane has a quarter of the baby steps, and so a
// polynomial of degree at most 4, which Horner's rule evaluates at every giant step. The remaining multiples 2, 4, 6,
// ... go through Velu's formula, four at a time. The lanes' products are joined last.
#pragma once

#include <isowalk/protocols/csidh/detail/batch_recipe.hpp>
#include <isowalk/protocols/csidh/detail/key_space.hpp>

namespace isowalk::detail {

/// u(w) + y v(w), where y^2 = w^2 - 1, as a product of factors a + b w + c y.
template <Quad Q>
class LanePolynomial {
 public:
  /// Either every factor has a `c`, or none has.
  [[gnu::noinline]] void multiply(const Q& a, const Q& b, const Q* c = nullptr) {
    has_v_ = c != nullptr;
    if (degree_++ == 0) {
      u_[0] = a;
      u_[1] = b;
      if (has_v_) v_[0] = *c;
      return;
    }
    Coefficients cu, cv;
    for (std::size_t k = 0; has_v_ && k < degree_; ++k) {
      cu[k].set_product(*c, u_[k]);
      if (k + 1 < degree_) cv[k].set_product(*c, v_[k]);
    }
    times_linear(u_, degree_, a, b);
    if (!has_v_) return;
    times_linear(v_, degree_ - 1, a, b);
    for (std::size_t k = 0; k < degree_; ++k) {
      v_[k] += cu[k];
      if (k + 1 == degree_) break;
      u_[k] = u_[k] - cv[k];
      u_[k + 2] += cv[k];
    }
  }

  [[nodiscard]] Q u(const Q& w) const { return horner(u_, degree_, w); }
  [[nodiscard]] Q v(const Q& w) const { return horner(v_, degree_ - 1, w); }

 private:
  using Coefficients = std::array<Q, BatchRecipe::most_baby_packs + 1>;

  /// `degree` is the product's.
  static void times_linear(Coefficients& f, std::size_t degree, const Q& a, const Q& b) {
    f[degree].set_product(b, f[degree - 1]);
    for (std::size_t k = degree - 1; k > 0; --k) f[k] = a * f[k] + b * f[k - 1];
    f[0].set_product(a, f[0]);
  }

  [[gnu::noinline]] static Q horner(const Coefficients& f, std::size_t degree, const Q& w) {
    Q value = degree == 0 ? f[0] : f[degree] * w;
    for (std::size_t k = degree; k-- > 0;) {
      value += f[k];
      if (k > 0) value.set_product(value, w);
    }
    return value;
  }

  Coefficients u_, v_;
  std::size_t degree_ = 0;
  bool has_v_ = false;
};

/// Its timing depends only on the recipe. Points and curves are as in lane_points.hpp.
template <Packer P>
class BatchIsogeny {
  using Q = typename P::template Pack<4>;

 public:
  /// `one` is 1 in every lane. The lone kernel point's order is the step's degree. All must outlive this.
  BatchIsogeny(const P& packer, const Q& one, const Q& curve, const Q& kernel, const BatchRecipe& recipe,
               const SecretStep& step)
      : one_(one), curve_(curve), recipe_(recipe), step_(step) {
    const FirstMultiples multiples(kernel, curve, recipe.first_multiples());
    const FirstMultiples strides(multiples[8], curve, recipe.first_strides());
    Buffer<Point<Q>> points;
    walk(points, multiples.even(), multiples[8], BatchRecipe::packs_for(recipe.most.remaining), &strides);
    remaining_.reserve(points.size());
    for (const Point<Q>& p : points) remaining_.emplace_back(p);
    if (recipe.baby_packs == 0) return;

    points.resize(0);
    walk(points, multiples.odd(), multiples[8], recipe.baby_packs);
    const std::size_t giants = recipe.most.giants;
    const FirstMultiples giant_multiples(strides[recipe.baby_packs], curve, giants > 4 ? 8 : 2 * giants - 1);
    walk(points, giant_multiples.odd(), giant_multiples[8], BatchRecipe::packs_for(giants));
    make_affine(packer, points);
  }

  /// As `odd_codomain`, with both powers from the low bit up in one stage for each bit.
  [[nodiscard, gnu::noinline]] Q codomain() const {
    Values values;
    for (std::size_t k = 0; k < remaining_.size(); ++k)
      take_remaining(values, k, remaining_[k].plus, remaining_[k].minus);
    LanePolynomial<Q> at_minus_one, at_one;
    for (std::size_t j = 0; j < recipe_.baby_packs; ++j) {
      at_minus_one.multiply(w_plus_a_[j] - one_, w_[j] + one_);
      at_one.multiply(w_plus_a_[j] + one_, one_ - w_[j]);
    }
    for (std::size_t i = 0; i < recipe_.most.giants; ++i) {
      const Q w = giant(w_, i);
      take_giant(values, i, at_minus_one.u(w), at_one.u(w));
    }

    const Q half_joined = values.joined_in_pairs();
    const Q a24 = broadcast(curve_, 1);
    Q powers = joined(half_joined, half_joined);
    for (int k = 0; k < 3; ++k) powers.set_square(powers);
    powers = select(in_lanes(0b0011), powers, select(in_lanes(0b0100), a24, a24 - broadcast(curve_, 0)));
    for (std::size_t k = 0; k < recipe_.degree_bits(); ++k) {
      const ct::Choice bit = ct::Choice::from_bit(step_.degree >> k), always = ct::Choice::from_bit(1);
      powers.set_product(powers, select(Choices<4>{bit, bit, always, always}, powers.permuted({2, 3, 2, 3}), one_));
    }
    const Q image = broadcast(powers, 0);
    return select(in_lanes(0b1010), image, image - broadcast(powers, 1));
  }

  /// The images of two points, or of a lone one.
  [[nodiscard, gnu::noinline]] Q image(const Q& points, bool is_lone) const {
    PointTerms terms{butterflies(points)};
    if (recipe_.baby_packs > 0) {
      terms.s_and_d = butterflies(sqr(points));
      terms.t = twice(points * points.permuted({1, 0, 3, 2}));
    }
    const Q first = values_at(terms, 0);
    return points * sqr(joined(first, is_lone ? first : values_at(terms, 2)));
  }

 private:
  /// Two running products in each lane, as `KernelValues`.
  struct Values {
    void take(const Q& first, const Q& second) {
      if (std::exchange(is_empty, false)) {
        products = {first, second};
      } else {
        products[0].set_product(products[0], first);
        products[1].set_product(products[1], second);
      }
    }

    /// Both over the lanes 0 and 1, and then both over the lanes 2 and 3.
    [[nodiscard]] Q joined_in_pairs() const {
      const auto& [first, second] = products;
      return interleave(first.evens(), second.evens()) * interleave(first.odds(), second.odds());
    }

    std::array<Q, 2> products;
    bool is_empty = true;
  };

  /// For both points.
  struct PointTerms {
    Q plus_and_minus, s_and_d = {}, t = {};
  };

  /// From two results of `joined_in_pairs` to the whole values of one and then of the other.
  static Q joined(const Q& first, const Q& second) {
    const Choices<4> low = in_lanes(0b0011);
    return select(low, first, second) * select(low, second, first).permuted({2, 3, 0, 1});
  }

  /// Appends so many packs: `first`, and then the same plus [8]K, plus [16]K and so on. Up to sign, the pack before an
  /// odd one is that one reversed. That before the even one has infinity in it, so [16]K comes from `strides`.
  [[gnu::noinline]] static void walk(Buffer<Point<Q>>& points, const Point<Q>& first, const Q& stride,
                                     std::size_t count, const FirstMultiples<Q>* strides = nullptr) {
    points.reserve(points.size() + count);
    if (count > 0) points.push_back(first);
    const PlusMinus<Q> step(Point<Q>{broadcast(stride, 0), broadcast(stride, 1)});
    const std::array reversed = strides == nullptr ? std::array{3, 2, 1, 0} : std::array{2, 1, 0, 0};
    const Point<Q> before{first.x.permuted(reversed), first.z.permuted(reversed)};
    for (std::size_t k = 1; k < count; ++k) {
      Point<Q>* const next = &points.emplace_back();
      differential_add(*next, step, *(next - 1), k == 1 ? before : *(next - 2));
      if (k > 1 || strides == nullptr) continue;
      const Q sixteenth = (*strides)[2];
      next->x = select(in_lanes(0b1000), broadcast(sixteenth, 0), next->x);
      next->z = select(in_lanes(0b1000), broadcast(sixteenth, 1), next->z);
    }
  }

  /// (w, y) = (X^2 + Z^2, X^2 - Z^2)/(2XZ) for each step, and the curve's A, by one inversion for all lanes.
  [[gnu::noinline]] void make_affine(const P& packer, const Buffer<Point<Q>>& points) {
    Buffer<Q> denominators(points.size()), products(points.size() + 1);
    products[0] = broadcast(curve_, 0);
    for (std::size_t k = 0; k < points.size(); ++k) {
      denominators[k] = twice(points[k].x * points[k].z);
      products[k + 1].set_product(products[k], denominators[k]);
    }
    const Q neighbours = products.back().permuted({1, 0, 3, 2}), pairs = products.back() * neighbours;
    const Q other_pairs = pairs.permuted({2, 3, 0, 1});
    const auto whole = packer.pack(std::array{packer.unpack((pairs * other_pairs).evens().evens())[0].inverse()});
    const auto twice_over = interleave(whole, whole);
    Q inverse = interleave(twice_over, twice_over) * other_pairs * neighbours;

    for (auto* const list : {&w_, &y_}) list->resize(points.size());
    for (std::size_t k = points.size(); k-- > 0;) {
      const Q scale = inverse * products[k];
      inverse.set_product(inverse, denominators[k]);
      const Q xx = sqr(points[k].x) * scale, zz = sqr(points[k].z) * scale;
      w_[k] = xx + zz;
      y_[k] = xx - zz;
    }
    const Q a = (twice(broadcast(curve_, 1)) - broadcast(curve_, 0)) * twice(inverse);
    for (std::size_t j = 0; j < recipe_.baby_packs; ++j) w_plus_a_[j] = w_[j] + a;
  }

  [[nodiscard]] Q giant(const Buffer<Q>& list, std::size_t i) const {
    return broadcast(list[recipe_.baby_packs + i / 4], i % 4);
  }

  void take_where(Values& values, const Choices<4>& is_kept, const Q& first, const Q& second) const {
    values.take(select(is_kept, first, one_), select(is_kept, second, one_));
  }
  [[gnu::noinline]] void take_remaining(Values& values, std::size_t pack, const Q& first, const Q& second) const {
    if (4 * pack + 4 <= recipe_.least.remaining) return values.take(first, second);
    take_where(values, array_of<4>([&](std::size_t k) { return ct::is_below(4 * pack + k, step_.counts.remaining); }),
               first, second);
  }
  [[gnu::noinline]] void take_giant(Values& values, std::size_t i, const Q& first, const Q& second) const {
    if (i < recipe_.least.giants) return values.take(first, second);
    take_where(values, in_all_lanes(ct::is_below(i, step_.counts.giants)), first, second);
  }

  /// For the point whose X is in this lane, as `joined_in_pairs` gives them.
  [[nodiscard, gnu::noinline]] Q values_at(const PointTerms& terms, std::size_t lane) const {
    Values values;
    const Q plus = broadcast(terms.plus_and_minus, lane), minus = broadcast(terms.plus_and_minus, lane + 1);
    for (std::size_t k = 0; k < remaining_.size(); ++k) {
      const Q u = minus * remaining_[k].plus, v = plus * remaining_[k].minus;
      take_remaining(values, k, u + v, u - v);
    }
    if (recipe_.baby_packs == 0) return values.joined_in_pairs();

    const Q s = broadcast(terms.s_and_d, lane), d = broadcast(terms.s_and_d, lane + 1), t = broadcast(terms.t, lane);
    LanePolynomial<Q> product;
    for (std::size_t j = 0; j < recipe_.baby_packs; ++j) {
      const Q c = y_[j] * d;
      product.multiply(s + w_plus_a_[j] * t, t - w_[j] * s, &c);
    }
    for (std::size_t i = 0; i < recipe_.most.giants; ++i) {
      const Q w = giant(w_, i), even = product.u(w), odd = product.v(w) * giant(y_, i);
      take_giant(values, i, even - odd, even + odd);
    }
    return values.joined_in_pairs();
  }

  const Q& one_;
  const Q& curve_;
  const BatchRecipe& recipe_;
  const SecretStep& step_;
  Buffer<PlusMinus<Q>> remaining_;
  Buffer<Q> w_, y_;  ///< The baby steps, and then the giant steps.
  std::array<Q, BatchRecipe::most_baby_packs> w_plus_a_;
};

}  // namespace isowalk::detail
