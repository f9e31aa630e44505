// Orders and logarithms, written once for the points of a curve and for the units of a field.
#pragma once

#include <map>
#include <optional>

#include <isowalk/mp/detail/order_tree.hpp>
#include <isowalk/toolkit/detail/smooth.hpp>

namespace isowalk::vartime::detail {

/// Multiples alone, which x-coordinates also have. A multiplier is positive.
template <class G>
concept Multiples = requires(const G group, typename G::Element g, Natural k) {
  { group.is_neutral(g) } -> std::same_as<bool>;
  { group.times(g, k) } -> std::same_as<typename G::Element>;
};

/// The whole law, in additive notation. Equal elements have equal keys, and no others have.
template <class G>
concept Group = Multiples<G> && requires(const G group, typename G::Element g) {
  { group.add(g, g) } -> std::same_as<typename G::Element>;
  { group.negate(g) } -> std::same_as<typename G::Element>;
  { group.key(g) } -> std::same_as<std::vector<std::uint8_t>>;
};

/// In pieces, so that the listener is heard between them.
template <Multiples G>
typename G::Element times_product(const G& group, const typename G::Element& start, std::span<const Factor> factors,
                                  const Progress& progress) {
  constexpr std::size_t piece_limbs = 16;
  auto g = start;
  Natural piece(1);
  for (const mp::Limb word : isowalk::detail::packed_in_words(factors)) {
    if (piece.limbs().size() >= piece_limbs) g = group.times(g, std::exchange(piece, Natural(1)));
    progress("multiplying", 0);
    piece *= word;
  }
  return group.times(g, piece);
}

/// The least e with [l^e]g = 0, if it is at most the factor's exponent. g is not 0. A test costs about as much as a
/// doubling, so a long search goes in strides.
template <Multiples G>
std::optional<std::uint32_t> exponent_of_order(const G& group, const typename G::Element& start, Factor factor,
                                               const Progress& progress) {
  auto g = start;
  bool is_near = false;
  for (std::uint32_t reached = 0; reached < factor.exponent;) {
    progress("multiplying", 0);
    const std::uint32_t stride = is_near ? 1 : std::min({reached / 2 + 1, (factor.exponent - reached + 1) / 2, 64U});
    auto next = group.times(g, power(Factor{factor.prime, stride}));
    if (!group.is_neutral(next)) {
      g = std::move(next);
      reached += stride;
    } else if (stride == 1) {
      return reached + 1;
    } else {
      is_near = true;
    }
  }
  return std::nullopt;
}

/// The factors of the element's order, if that divides the product of `factors`.
template <Multiples G>
std::optional<std::vector<Factor>> smooth_order(const G& group, const typename G::Element& element,
                                                std::span<const Factor> factors, const Progress& progress) {
  using isowalk::detail::FactorRange;
  using isowalk::detail::Next;
  // Each exponent falls to its true value as the walk passes it, which shortens the multiplications after that.
  std::vector<Factor> order(factors.begin(), factors.end());
  const auto times = [&](const typename G::Element& g, FactorRange range) {
    return times_product(group, g, range.of(order), progress);
  };
  const auto visit = [&](const typename G::Element& g, FactorRange range) {
    if (group.is_neutral(g)) {
      for (std::size_t k = range.begin; k < range.end; ++k) order[k].exponent = 0;
      return Next::skip;
    }
    if (!range.is_leaf()) return factors.empty() ? Next::stop : Next::descend;
    const Factor factor = factors[range.begin];
    const std::optional<std::uint32_t> exponent = exponent_of_order(group, g, factor, progress);
    order[range.begin].exponent = exponent.value_or(0);
    return exponent ? Next::skip : Next::stop;
  };
  if (!isowalk::detail::walk_order_tree(element, {0, factors.size()}, times, visit)) return std::nullopt;
  std::erase_if(order, [](const Factor& factor) { return factor.exponent == 0; });
  return order;
}

/// The order of g, if it divides `multiple`. Its `rough` part is 1, or else only a multiple of the true one.
template <Multiples G>
std::optional<Factored> order_dividing(const G& group, const typename G::Element& g, const Factored& multiple,
                                       const Progress& progress) {
  if (auto smooth = smooth_order(group, g, multiple.smooth, progress)) return Factored{*std::move(smooth)};
  if (multiple.rough == Natural(1)) return std::nullopt;
  if (auto smooth = smooth_order(group, group.times(g, multiple.rough), multiple.smooth, progress))
    return Factored{*std::move(smooth), multiple.rough};
  return std::nullopt;
}

/// What `order_dividing` found, as a number. Throws a Refusal if that would take a factorisation.
inline Natural exact_order(const Factored& order, const Progress& progress) {
  if (order.rough == Natural(1) || is_probable_prime(order.rough, progress)) return product(order.smooth) * order.rough;
  throw Refusal(Cause::order_not_smooth,
                phrase({"the order has a prime factor above the limit of ", max_degree,
                        ", and finding it would take the factors of ", in_brief(order.rough)}));
}

/// The least k with target + [k]step = 0, if one is below the bound. Beyond a few it takes Shanks's baby steps and
/// giant steps.
template <Group G>
std::optional<Natural> steps_to_neutral(const G& group, const typename G::Element& step,
                                        const typename G::Element& target, std::uint32_t bound) {
  constexpr std::uint32_t few = 32;
  std::map<std::vector<std::uint8_t>, std::uint32_t> babies;
  std::uint32_t count = 0;
  for (auto baby = target; (bound <= few ? count : count * count) < bound; baby = group.add(baby, step), ++count) {
    if (group.is_neutral(baby)) return Natural(count);
    if (bound > few) babies.emplace(group.key(baby), count);
  }
  if (bound <= few) return std::nullopt;
  const auto stride = group.negate(group.times(step, Natural(count)));
  auto giant = stride;
  for (std::uint32_t reached = count; reached < bound; reached += count, giant = group.add(giant, stride)) {
    if (const auto found = babies.find(group.key(giant)); found != babies.end())
      return Natural(reached + found->second);
  }
  return std::nullopt;
}

/// The same by Pohlig and Hellman's method, in halves. The step's order is the product of `primes`, whose exponents
/// are 1.
template <Group G>
std::optional<Natural> steps_by_halves(const G& group, const typename G::Element& step,
                                       const typename G::Element& target, std::span<const Factor> primes,
                                       const Progress& progress) {
  if (primes.size() <= 1) return steps_to_neutral(group, step, target, primes.empty() ? 1 : primes[0].prime);
  if (group.is_neutral(target)) return Natural();
  const auto lower = primes.first(primes.size() / 2), upper = primes.subspan(lower.size());
  const auto low = steps_by_halves(group, times_product(group, step, upper, progress),
                                   times_product(group, target, upper, progress), lower, progress);
  if (!low) return std::nullopt;
  const auto rest = *low == Natural() ? target : group.add(target, group.times(step, *low));
  const auto high = steps_by_halves(group, times_product(group, step, lower, progress), rest, upper, progress);
  return high ? std::optional(*low + product(lower) * *high) : std::nullopt;
}

/// The primes with repetition.
inline std::vector<Factor> one_by_one(std::span<const Factor> factors) {
  std::vector<Factor> primes;
  for (const auto [prime, exponent] : factors) primes.insert(primes.end(), exponent, Factor{prime});
  return primes;
}

/// The k below the base's order with target = [k]base, if there is one.
template <Group G>
std::optional<Natural> logarithm(const G& group, const typename G::Element& base, const typename G::Element& target,
                                 std::span<const Factor> order, const Progress& progress) {
  return steps_by_halves(group, group.negate(base), target, one_by_one(order), progress);
}

}  // namespace isowalk::vartime::detail
