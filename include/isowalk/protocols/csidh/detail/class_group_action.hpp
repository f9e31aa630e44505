// CSIDH's action in constant time, after Onuki, Aikawa, Yamazaki and Takagi (ePrint 2019/353).
//
// Each prime takes `bound` steps, of which |exponent| are real and the rest are computed and dropped. A round draws one
// point on the curve and one on its twist, and the exponent's sign picks the one that gives a step its kernel. The
// walker takes the round's steps, with such a pair as each kernel.
#pragma once

#include <isowalk/field/random_element.hpp>
#include <isowalk/field/square_root.hpp>
#include <isowalk/isogeny/auto.hpp>
#include <isowalk/isogeny/detail/dummy_steps.hpp>
#include <isowalk/protocols/csidh/detail/batches.hpp>
#include <isowalk/strategy/walker.hpp>

namespace isowalk::detail {

template <Field F, Strategy S, FormulaFor<F> Formula>
class ClassGroupAction {
 public:
  ClassGroupAction(std::span<const Factor> primes, int bound, S strategy, Formula formula, const CostModel& costs)
      : primes_(primes), bound_(bound), strategy_(std::move(strategy)), formula_(std::move(formula)) {
    for (const Factor& factor : primes) {
      recipes_.push_back(factor.prime == 3 ? std::nullopt : std::optional(formula_.recipe(factor.prime, costs)));
      steps_.push_back(priced_step(factor, recipes_.back() ? recipes_.back()->cost : isogeny3_cost, costs));
    }
  }

  /// From the coefficient of a supersingular curve to that of its image, for exponents within the bound.
  template <RandomSource Random>
  [[nodiscard]] F operator()(F a, std::span<const std::int8_t> exponents, Random& random) const {
    constexpr int most_rounds = 2000;  // A round misses a prime l with probability 1/l.
    std::vector<int> taken(primes_.size());
    for (int round = 0; round < most_rounds; ++round) {
      if (std::ranges::min(taken) == bound_) return a;
      a = run_round(a, exponents, next_batch(taken, bound_), taken, random_element(a.field(), random));
    }
    throw std::runtime_error("the random source gives no useful point");
  }

 private:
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

  /// Every multiplication is a ladder. An addition chain fails on a point of small order, and such failures would link
  /// the primes' signs.
  F run_round(const F& a, std::span<const std::int8_t> exponents, const std::vector<std::size_t>& batch,
              std::vector<int>& taken, const F& u) const {
    std::vector<Step> steps(batch.size());
    for (std::size_t k = 0; k < batch.size(); ++k) steps[k] = steps_[batch[k]];
    const Plan plan = strategy_.plan(steps);
    if (plan.order().size() != batch.size()) throw std::invalid_argument("the plan is for another number of steps");
    const auto prime_at = [&](std::size_t position) { return batch[plan.order()[position]]; };
    Natural others(1);
    for (std::size_t k = 0; k < primes_.size(); ++k) {
      if (!std::ranges::binary_search(batch, k)) others *= primes_[k].prime;
    }

    Curve<F> curve = Curve<F>::from_coefficient(a);
    Pair pair = draw_pair(a, u);
    for (Point<F>& p : pair) p = multiply(dbl(dbl(p, curve), curve), others, curve);
    Natural pending(1);  // Before a step, only the chosen point needs its last multiplication.

    using Kernel = typename Walker<Point<F>, 2>::Kernel;
    const auto multiply_at = [&](std::size_t index, Kernel multiple, Kernel stored) {
      const Plan::Split& split = plan.splits()[index];
      for (std::size_t k = split.middle; k < split.end; ++k) pending *= primes_[prime_at(k)].prime;
      const bool is_last = split.middle - split.begin == 1;
      for (std::size_t k = 0; k < 2; ++k) multiple[k] = is_last ? stored[k] : multiply(stored[k], pending, curve);
      if (!is_last) pending = Natural(1);
    };

    const auto step = [&](std::size_t position, Kernel leaves, std::span<Point<F>> carried) {
      const std::size_t k = prime_at(position);
      const auto exponent = static_cast<std::uint64_t>(std::int64_t{exponents[k]});
      const ct::Choice negative = ct::Choice::from_bit(exponent >> 63U);
      const std::uint64_t size = (exponent ^ negative.mask()) + negative.bit();
      swap_if(negative, leaves[0], leaves[1]);
      const Point<F> kernel = multiply(leaves[0], std::exchange(pending, Natural(1)), curve);

      for (Point<F>& p : carried) p = multiply(p, power(primes_[k]), curve);
      if (ct::declare_public(kernel.is_infinity())) return;
      const ct::Choice is_real = ct::Choice::from_bit((static_cast<std::uint64_t>(taken[k]++) - size) >> 63U);
      const auto take = [&](const auto& isogeny) {
        isogeny.evaluate(carried);
        curve = isogeny.codomain();
      };
      if (recipes_[k]) {
        take(WithDummies<Formula>{formula_, is_real}.isogeny(*recipes_[k], curve, kernel));
      } else {
        take(RealOrDummy<F, Isogeny3<F>>{Isogeny3<F>(kernel), curve, is_real});
      }
    };

    Walker<Point<F>, 2>(plan, pair).run(multiply_at, step);
    return curve.coefficient();
  }

  std::span<const Factor> primes_;
  int bound_;
  S strategy_;
  Formula formula_;
  std::vector<std::optional<typename Formula::Recipe>> recipes_;  ///< Above degree 3.
  std::vector<Step> steps_;
};

}  // namespace isowalk::detail
