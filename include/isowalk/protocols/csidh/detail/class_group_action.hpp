// The class group's action in constant time, after Onuki, Aikawa, Yamazaki and Takagi (ePrint 2019/353), with the
// batches of CTIDH (Banegas and others, ePrint 2021/633).
//
// Each batch takes `bound` steps. Its exponents say which prime and which sign each has, and the steps that are left
// over are computed and dropped. A round draws one point on the curve and one on its twist, and the sign picks the one
// that gives a step its kernel. The walker takes the round's steps, with such a pair as each kernel.
#pragma once

#include <isowalk/core/detail/function_ref.hpp>
#include <isowalk/field/detail/packers.hpp>
#include <isowalk/field/random_element.hpp>
#include <isowalk/field/square_root.hpp>
#include <isowalk/protocols/csidh/detail/batch_isogeny.hpp>
#include <isowalk/protocols/csidh/detail/own_step.hpp>
#include <isowalk/protocols/csidh/detail/rounds.hpp>
#include <isowalk/strategy/walker.hpp>

namespace isowalk::detail {

/// A batch's step after so many others. A dropped one is that of the last exponent.
inline SecretStep secret_step(const BatchRecipe& recipe, std::span<const std::int8_t> exponents, int taken) {
  SecretStep step;
  std::uint64_t sum = 0;
  for (std::size_t k = 0; k < exponents.size(); ++k) {
    const SignAndSize exponent(exponents[k]);
    const ct::Choice is_reached = !step.is_real;
    const auto take = [&](auto& field, std::uint64_t value) { field ^= (field ^ value) & is_reached.mask(); };
    const std::uint32_t prime = recipe.primes[k].prime;
    take(step.degree, prime);
    take(step.counts.giants, recipe.counts(prime).giants);
    take(step.counts.remaining, recipe.counts(prime).remaining);
    step.is_negative = (is_reached & exponent.is_negative) | (step.is_real & step.is_negative);
    sum += exponent.size;
    step.is_real = ct::is_below(static_cast<std::uint64_t>(taken), sum);
  }
  return step;
}

/// A point lacks the prime l with probability 1/l. This coin gives up on some more, so that a step succeeds as often as
/// with the batch's least prime m: it is heads with probability (1 - 1/m)/(1 - 1/l), up to 2^-62.
template <RandomSource Random>
ct::Choice is_heads(std::span<const Factor> primes, std::uint64_t degree, Random& random) {
  if (primes.size() == 1) return ct::Choice::from_bit(1);
  std::array<std::uint8_t, 8> bytes{};
  random.fill(bytes);
  const std::uint64_t least = primes[0].prime;
  const mp::detail::DoubleLimb scaled =
      mp::detail::DoubleLimb{std::bit_cast<std::uint64_t>(bytes)} * least * (degree - 1);
  return ct::is_below(mp::detail::high(scaled), (least - 1) * degree);
}

/// Elligator 2: x = A/(u^2 - 1) and -u^2 x lie on opposite sides, as do u and -u where A = 0. The curve's is first.
template <Field F>
std::array<F, 2> points_on_both_sides(const F& a, const F& u) {
  const F one = a.field().one();
  const F ratio = a * (sqr(u) - one).inverse();
  std::array xs{select(a.is_zero(), u, ratio), -select(a.is_zero(), u, sqr(u) * ratio)};
  swap_if(!is_square(xs[0] * (xs[0] * (xs[0] + a) + one)), xs[0], xs[1]);
  return xs;
}

/// The set must outlive it.
template <Field F, Strategy S, BatchFormulaFor<F> Formula>
class ClassGroupAction {
 public:
  ClassGroupAction(const CsidhSet& set, S strategy, Formula formula, const CostModel& costs)
      : set_(set),
        strategy_(std::move(strategy)),
        recipes_(batch_recipes(set, lane_formula(formula), costs)),
        own_steps_(std::move(formula), recipes_, costs) {
    for (const BatchRecipe& recipe : recipes_) steps_.push_back(priced_step(recipe, costs));
  }

  /// From the coefficient of a supersingular curve to that of its image, for exponents within the bounds.
  template <Packer P, RandomSource Random>
  [[nodiscard]] F operator()(const P& packer, const F& a, std::span<const std::int8_t> exponents,
                             Random& random) const {
    const auto fill = [&](std::span<std::uint8_t> bytes) { random.fill(bytes); };
    return act(packer, a, exponents, AnyRandom{fill});
  }

 private:
  /// So that the action is compiled once for all random sources.
  struct AnyRandom {
    Callback<void, std::span<std::uint8_t>> fill;
  };

  template <Packer P>
  [[nodiscard]] F act(const P& packer, const F& start, std::span<const std::int8_t> exponents,
                      const AnyRandom& random) const {
    constexpr int most_rounds = 2000;  // A round misses a step with probability at most 1/3.
    F a = start;
    const F quarter = a.field().from_integer(4).inverse();
    std::vector<int> taken(recipes_.size());
    for (int count = 0; count < most_rounds; ++count) {
      const std::vector<std::size_t> batches = next_round(set_, taken);
      if (batches.empty()) return a;
      Round<P> round(*this, packer, (a + a.field().from_integer(2)) * quarter, batches);
      round.choose_steps(exponents, taken);
      a = round.run(points_on_both_sides(a, random_element(a.field(), random)), taken, random);
    }
    throw std::runtime_error("the random source gives no useful point");
  }

  [[nodiscard]] Plan plan_for(std::span<const std::size_t> batches) const {
    std::vector<Step> steps(batches.size());
    for (std::size_t k = 0; k < batches.size(); ++k) steps[k] = steps_[batches[k]];
    Plan plan = strategy_.plan(steps);
    if (plan.order().size() != batches.size()) throw std::invalid_argument("the plan is for another number of steps");
    return plan;
  }

  /// Positions are those of its plan.
  template <Packer P>
  class Round {
    using Q = typename P::template Pack<4>;

    struct Stored {
      Q points;
      bool is_lone = false;  ///< It is for a single step, and has only the point of that step's sign.
    };
    using Kernel = typename Walker<Stored>::Kernel;

   public:
    Round(const ClassGroupAction& action, const P& packer, const F& a24, std::span<const std::size_t> batches)
        : action_(action),
          packer_(packer),
          plan_(action.plan_for(batches)),
          unit_(a24.field().one()),
          constants_(packer.pack(std::array{unit_, a24.field().zero(), a24, unit_})),
          one_(broadcast(constants_, 0)),
          infinity_(constants_.permuted({0, 1, 0, 1})),
          curve_(constants_.permuted({0, 2, 0, 2})) {
      for (const std::size_t k : plan_.order()) batches_.push_back(batches[k]);
    }

    void choose_steps(std::span<const std::int8_t> exponents, std::span<const int> taken) {
      for (std::size_t position = 0; position < batches_.size(); ++position) {
        const std::span<const Factor> primes = recipe(position).primes;
        const auto first = static_cast<std::size_t>(primes.data() - action_.set_.primes.data());
        steps_.push_back(
            secret_step(recipe(position), exponents.subspan(first, primes.size()), taken[batches_[position]]));
      }
    }

    /// Counts each step that succeeds, and returns the coefficient of the curve that they reach.
    F run(const std::array<F, 2>& xs, std::span<int> taken, const AnyRandom& random) {
      const Q drawn = packer_.pack(std::array{xs[0], unit_, xs[1], unit_});
      const Stored start = steps_.size() == 1 ? multiplied(drawn, cofactor(), 0, 1)
                                              : Stored{LaneLadders(infinity_, curve_).affine_pair(drawn, cofactor())};
      const auto multiply = [&](std::size_t index, Kernel multiple, Kernel stored) {
        const auto [begin, middle, end] = plan_.splits()[index];
        multiple[0] = multiplied(stored[0].points, degree_of(middle, end), begin, middle);
        stored[0] = multiplied(stored[0].points, degree_of(begin, middle), middle, end);
      };
      const auto step = [&](std::size_t position, Kernel kernel, std::span<Stored> carried) {
        const ct::Choice is_lucky = is_heads(recipe(position).primes, steps_[position].degree, random);
        if (!ct::declare_public(is_lucky & !kernel[0].points.zeros()[1])) return;
        ++taken[batches_[position]];
        take_step(position, kernel[0].points, carried);
      };
      Walker<Stored>(plan_, {&start, 1}).run(multiply, step);
      const auto [c24, a24] = packer_.unpack(curve_.permuted({0, 0, 1, 1}).evens());
      return Curve<F>{a24, c24}.coefficient();
    }

   private:
    [[nodiscard]] const BatchRecipe& recipe(std::size_t position) const { return action_.recipes_[batches_[position]]; }

    /// p + 1 over the round's degrees.
    [[nodiscard]] Scalar cofactor() const {
      Natural most = unit_.field().prime() + 1;
      Buffer<std::uint64_t> degrees(action_.recipes_.size());
      for (std::size_t position = 0; position < steps_.size(); ++position) {
        most = std::move(most) / recipe(position).primes[0].prime;
        degrees[batches_[position]] = steps_[position].degree;
      }
      Scalar k = Scalar::from_natural_vartime(Natural(4), most.bit_length());
      for (std::size_t batch = 0; batch < degrees.size(); ++batch) {
        for (const Factor& factor : action_.recipes_[batch].primes)
          k.multiply_add(
              factor.prime - ((factor.prime - 1) & ct::Choice::is_zero(degrees[batch] ^ factor.prime).mask()), 0);
      }
      return k;
    }

    [[nodiscard]] Scalar degree_of(std::size_t begin, std::size_t end) const {
      Natural most(1);
      for (std::size_t k = begin; k < end; ++k) most *= recipe(k).primes.back().prime;
      Scalar degree = Scalar::from_natural_vartime(Natural(1), most.bit_length());
      for (std::size_t k = begin; k < end; ++k) degree.multiply_add(steps_[k].degree, 0);
      return degree;
    }

    /// The kernel of the steps at [begin, end).
    [[nodiscard]] Stored multiplied(const Q& points, const Scalar& k, std::size_t begin, std::size_t end) const {
      const LaneLadders ladders(infinity_, curve_);
      if (end - begin > 1) return {ladders.pair(points, k)};
      return {ladders.lone(lone_point(points, steps_[begin].is_negative), k), true};
    }

    void take_step(std::size_t position, const Q& kernel, std::span<Stored> carried) {
      const auto isogeny = [&] {
        if constexpr (RunsInLanes<Formula>) {
          return BatchIsogeny<P>(packer_, one_, curve_, kernel, recipe(position), steps_[position]);
        } else {
          return action_.own_steps_.isogeny(packer_, batches_[position], curve_, kernel);
        }
      }();
      const Choices<4> is_real = in_all_lanes(steps_[position].is_real);
      for (Stored& each : carried) each.points = select(is_real, isogeny.image(each.points, each.is_lone), each.points);
      curve_ = select(is_real, isogeny.codomain(), curve_);
    }

    const ClassGroupAction& action_;
    const P& packer_;
    Plan plan_;
    F unit_;
    Q constants_, one_, infinity_, curve_;
    Buffer<std::size_t> batches_;
    Buffer<SecretStep> steps_;
  };

  const CsidhSet& set_;
  S strategy_;
  std::vector<BatchRecipe> recipes_;
  OwnSteps<F, Formula> own_steps_;
  std::vector<Step> steps_;
};

}  // namespace isowalk::detail
