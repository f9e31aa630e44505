// CSIDH's action in constant time, after Onuki, Aikawa, Yamazaki and Takagi (ePrint 2019/353).
//
// Each prime takes `bound` steps, of which |exponent| are real and the rest are computed and dropped. A round draws one
// point on the curve and one on its twist, and the exponent's sign picks the one that gives a step its kernel. The
// round's steps follow a Plan, whose stored values are such pairs.
#pragma once

#include <isowalk/curve/ladder.hpp>
#include <isowalk/field/random_element.hpp>
#include <isowalk/field/square_root.hpp>
#include <isowalk/isogeny/auto.hpp>
#include <isowalk/isogeny/small_degree.hpp>
#include <isowalk/strategy/plan.hpp>

namespace isowalk::detail {

template <Field F, Strategy S, FormulaFor<F> Formula>
class ClassGroupAction {
 public:
  ClassGroupAction(std::span<const Factor> primes, int bound, S strategy, Formula formula)
      : primes_(primes), bound_(bound), strategy_(std::move(strategy)), formula_(std::move(formula)) {
    constexpr CostModel in_fp{.sqr = 1, .product = 1.2, .reduce = 0, .invert = 100, .karatsuba_length = 3};
    for (const Factor& factor : primes) {
      recipes_.push_back(factor.prime == 3 ? std::nullopt : std::optional(formula_.recipe(factor.prime, in_fp)));
      const double multiply = 2 * in_fp(multiply_cost(power(factor)));
      const double evaluate = 2 * in_fp(recipes_.back() ? recipes_.back()->cost.evaluate : isogeny3_cost.evaluate);
      steps_.push_back({factor.prime, 0.75 * multiply, multiply + evaluate});  // Some splits multiply one point.
    }
  }

  /// From the coefficient of a supersingular curve to that of its image, for exponents within the bound.
  template <RandomSource Random>
  [[nodiscard]] F operator()(F a, std::span<const std::int8_t> exponents, Random& random) const {
    constexpr int most_rounds = 2000;  // A round misses a prime l with probability 1/l.
    std::vector<int> taken(primes_.size());
    for (int round = 0; round < most_rounds; ++round) {
      if (std::ranges::min(taken) == bound_) return a;
      a = run_round(a, exponents, next_batch(taken), taken, random_element(a.field(), random));
    }
    throw std::runtime_error("the random source gives no useful point");
  }

 private:
  static constexpr std::size_t batches = 2;

  /// A point of the curve, and one of its twist.
  using Pair = std::array<Point<F>, 2>;

  /// Elligator 2: x = A/(u^2 - 1) and -u^2 x lie on opposite sides, as do u and -u where A = 0.
  static Pair draw_pair(const F& a, const F& u) {
    const F one = a.field().one();
    const F ratio = a * (sqr(u) - one).inverse();
    const F x = select(a.is_zero(), u, ratio);
    Pair pair{{{x, one}, {-select(a.is_zero(), u, sqr(u) * ratio), one}}};
    swap_if(!sqrt(x * (x * (x + a) + one)).exists, pair[0], pair[1]);
    return pair;
  }

  /// By ladders. An addition chain fails on a point of small order, and such failures would link the primes' signs.
  static Pair multiples(const Pair& pair, const Natural& k, const Curve<F>& e) {
    return {multiply(pair[0], k, e), multiply(pair[1], k, e)};
  }

  /// Small batches spread over all sizes keep the tree shallow (Meyer, Campos and Reith's SIMBA). The primes that
  /// have taken the fewest steps go first.
  [[nodiscard]] std::vector<std::size_t> next_batch(const std::vector<int>& taken) const {
    std::vector<std::size_t> batch;
    for (std::size_t offset = 0; offset < batches; ++offset) {
      for (std::size_t k = offset; k < taken.size(); k += batches) {
        if (taken[k] < bound_) batch.push_back(k);
      }
    }
    std::ranges::stable_sort(batch, {}, [&](std::size_t k) { return taken[k]; });
    batch.resize(std::min(batch.size(), (taken.size() + batches - 1) / batches));
    std::ranges::sort(batch);
    return batch;
  }

  F run_round(const F& a, std::span<const std::int8_t> exponents, const std::vector<std::size_t>& batch,
              std::vector<int>& taken, const F& u) const {
    std::vector<Step> steps;
    Natural others(1);
    for (std::size_t k = 0; k < primes_.size(); ++k) {
      if (std::ranges::binary_search(batch, k)) {
        steps.push_back(steps_[k]);
      } else {
        others *= primes_[k].prime;
      }
    }
    const Plan plan = strategy_.plan(steps);

    Curve<F> curve = Curve<F>::from_coefficient(a);
    Pair pair = draw_pair(a, u);
    for (Point<F>& p : pair) p = multiply(dbl(dbl(p, curve), curve), others, curve);
    ct::WipedVector<Point<F>> stored;
    Natural pending(1);  // Before a step, only the chosen point needs its last multiplication.

    const auto on_split = [&](std::size_t index) {
      const Plan::Split& split = plan.splits()[index];
      stored.insert(stored.end(), pair.begin(), pair.end());
      for (std::size_t k = split.middle; k < split.end; ++k) pending *= steps[plan.order()[k]].degree;
      if (split.middle - split.begin > 1) pair = multiples(pair, std::exchange(pending, Natural(1)), curve);
    };

    const auto on_step = [&](std::size_t position, std::size_t stored_pairs) {
      const std::size_t k = batch[plan.order()[position]];
      const auto exponent = static_cast<std::uint64_t>(std::int64_t{exponents[k]});
      const ct::Choice negative = ct::Choice::from_bit(exponent >> 63U);
      const std::uint64_t size = (exponent ^ negative.mask()) + negative.bit();
      swap_if(negative, pair[0], pair[1]);
      const Point<F> kernel = multiply(pair[0], std::exchange(pending, Natural(1)), curve);

      for (Point<F>& p : stored) p = multiply(p, power(primes_[k]), curve);
      if (!ct::declare_public(kernel.is_infinity())) {
        const ct::Choice real = ct::Choice::from_bit((static_cast<std::uint64_t>(taken[k]++) - size) >> 63U);
        if (recipes_[k]) {
          step_if(real, formula_.isogeny(*recipes_[k], curve, kernel), curve, stored);
        } else {
          step_if(real, Isogeny3<F>(kernel), curve, stored);
        }
      }
      if (stored_pairs == 0) return;
      std::ranges::copy(std::span(stored).last(2), pair.begin());
      stored.resize(stored.size() - 2);
    };

    plan.traverse(on_split, on_step);
    return curve.coefficient();
  }

  template <Isogeny<F> I>
  static void step_if(ct::Choice real, const I& isogeny, Curve<F>& curve, ct::WipedVector<Point<F>>& points) {
    ct::WipedVector<Point<F>> images = points;
    isogeny.evaluate(images);
    for (std::size_t k = 0; k < points.size(); ++k) swap_if(real, points[k], images[k]);
    const Curve<F> codomain = isogeny.codomain();
    curve = {select(real, codomain.a24, curve.a24), select(real, codomain.c24, curve.c24)};
  }

  std::span<const Factor> primes_;
  int bound_;
  S strategy_;
  Formula formula_;
  std::vector<std::optional<typename Formula::Recipe>> recipes_;  ///< Above degree 3.
  std::vector<Step> steps_;
};

}  // namespace isowalk::detail
