// The challenge isogeny, in steps of degree 4. Its generator K has the spare 4-torsion, so the image of K has order 4
// and gives the codomain's canonical model with no square root. The plan has one position more for that image.
#pragma once

#include <isowalk/curve/linear_combination.hpp>
#include <isowalk/isogeny/small_degree.hpp>
#include <isowalk/protocols/sqisign/detail/encoding.hpp>
#include <isowalk/strategy/walker.hpp>
#include <isowalk/theta/detail/canonical_model.hpp>

namespace isowalk::detail {

inline std::vector<Step> challenge_steps(std::size_t bits, const CostModel& costs) {
  return {bits / 2 + 1, {4, costs(2 * dbl_cost), costs(isogeny4_cost.evaluate)}};
}

/// P + [s]Q, by the ladder of curve/ladder.hpp. A bit's addition and doubling have eleven
/// products, which here share the lanes of three. In the symbols of `Doubling` and `cross_terms`, those give
///
///   (R- Q+, R+ Q-, U, V),  (straight^2, crossed^2, U V, a24 T)  and  (R + Q, U V, T W).
template <Packer P, Field F>
Point<typename P::template Pack<1>> challenge_generator(const P& packer, const Basis<F>& basis, const F& a24,
                                                        ByteView s) {
  using Q = typename P::template Pack<4>;
  const F one = a24.field().one();
  const ct::Choice no = ct::Choice::from_bit(0), yes = !no;
  const Q constants = packer.pack(std::array{one, one, one, a24});
  Q state = packer.pack(std::array{basis.xp, one, basis.xq, one});  // R and Q.
  Q other = packer.pack(std::array{one, basis.xpmq, one, one});     // The difference, with Z first.
  const auto plus_minus = [&](const Q& x) {
    const Q swapped = x.permuted({1, 0, 3, 2});
    return select({yes, no, yes, no}, x + swapped, swapped - x);
  };
  bool holds_sum = true;
  const auto hold = [&](bool sum) {
    if (std::exchange(holds_sum, sum) == sum) return;
    const Q held = state.permuted({1, 0, 2, 3});
    state = select({yes, yes, no, no}, other.permuted({1, 0, 2, 3}), state);
    other = select({yes, yes, no, no}, held, other);
  };
  for (std::size_t k = 0; k < 8 * s.size(); ++k) {
    hold(bit_of(s, k));
    const Q parts = plus_minus(state);
    const Q first = parts.permuted({1, 0, 2, 3}) * parts.permuted({2, 3, 2, 3});
    const Q terms = plus_minus(first), v = first.permuted({3, 3, 3, 3});
    const Q second = select({no, no, yes, no}, first, terms) *
                     select({yes, yes, no, no}, terms, select({no, no, yes, no}, v, constants));
    state.set_product(select({no, no, no, yes}, second + v, second), select({no, no, no, yes}, terms, other));
  }
  hold(true);
  const auto pair = state.evens(), below = state.odds();
  return {pair.evens(), below.evens()};
}

/// The coefficient of the quotient by [4]K. Empty unless K has the plan's order and does not lie above (0, 0).
template <Packer P, Field F, Ring One>
std::optional<F> challenge_curve(const P& packer, const Plan& plan, const Point<One>& generator, const F& a24) {
  using Stack = isowalk::Walker<Point<One>, 1, 16>;
  Curve<One> curve{packer.pack(std::array{a24}), packer.pack(std::array{a24.field().one()})};
  ct::Choice has_order = ct::Choice::from_bit(0);
  Point<F> image;
  Stack(plan, {&generator, 1})
      .run(
          [&](std::size_t split, typename Stack::Kernel multiple, typename Stack::Kernel stored) {
            const std::size_t doublings = 2 * (plan.splits()[split].end - plan.splits()[split].middle);
            for (std::size_t k = 0; k < doublings; ++k) xdbl(multiple[0], k == 0 ? stored[0] : multiple[0], curve);
          },
          [&](std::size_t position, typename Stack::Kernel kernel, std::span<Point<One>> stored) {
            if (position == 0) {
              Point<One> half, origin;
              xdbl(half, kernel[0], curve);
              xdbl(origin, half, curve);
              has_order = none_of((half.x * half.z).zeros()) & all_of(origin.z.zeros());
            }
            if (stored.empty()) {
              image = {packer.unpack(kernel[0].x)[0], packer.unpack(kernel[0].z)[0]};
              return;
            }
            const Isogeny4 step(interleave(kernel[0], kernel[0]));
            const auto codomain = step.codomain();
            curve = {codomain.a24.evens(), codomain.c24.evens()};
            for (; stored.size() >= 2; stored = stored.subspan(2)) {
              auto both = interleave(stored[0], stored[1]);
              step.evaluate({&both, 1});
              stored[0] = evens(both);
              stored[1] = odds(both);
            }
            if (!stored.empty()) Isogeny4(kernel[0]).evaluate(stored);
          });
  const auto [model] = CanonicalModel<F>::of(std::array{image});
  if (!(has_order & model.is_smooth()).reveal_vartime()) return std::nullopt;
  return model.coefficient();
}

}  // namespace isowalk::detail
