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
  { group.subtract(g, g) } -> std::same_as<typename G::Element>;
  { group.key(g) } -> std::same_as<std::vector<std::uint8_t>>;
};

/// In pieces, so that the listener is heard between them.
template <Multiples G>
typename G::Element times_product(const G& group, const typename G::Element& start, std::span<const Factor> factors,
                                  const Progress& progress) {
  constexpr std::size_t piece_bits = 1024;
  auto g = start;
  Natural piece(1);
  for (const Factor& factor : factors) {
    for (std::uint32_t k = 0; k < factor.exponent; ++k) {
      piece *= factor.prime;
      if (piece.bit_length() < piece_bits) continue;
      progress("multiplying", 0);
      g = group.times(g, std::exchange(piece, Natural(1)));
    }
  }
  progress("multiplying", 0);
  return group.times(g, piece);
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
    auto multiple = g;
    for (std::uint32_t exponent = 1; exponent <= factor.exponent; ++exponent) {
      multiple = group.times(multiple, Natural(factor.prime));
      if (!group.is_neutral(multiple)) continue;
      order[range.begin].exponent = exponent;
      return Next::skip;
    }
    return Next::stop;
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

/// The least k with target = [k]base, if one is below the bound, by Shanks's baby steps and giant steps.
template <Group G>
std::optional<Natural> log_below(const G& group, const typename G::Element& base, const typename G::Element& target,
                                 std::uint32_t bound) {
  const auto neutral = group.subtract(base, base);
  std::map<std::vector<std::uint8_t>, std::uint32_t> babies;
  std::uint32_t count = 0;
  for (auto baby = target; count * count < bound; baby = group.subtract(baby, base))
    babies.emplace(group.key(baby), count++);
  const auto back_stride = group.subtract(neutral, group.times(base, Natural(count)));
  auto giant = neutral;
  for (std::uint32_t reached = 0; reached < bound; reached += count, giant = group.subtract(giant, back_stride)) {
    if (const auto found = babies.find(group.key(giant)); found != babies.end())
      return Natural(reached + found->second);
  }
  return std::nullopt;
}

/// Pohlig and Hellman's method, by halves. The base's order is the product of `primes`, whose exponents are 1.
template <Group G>
std::optional<Natural> log_by_halves(const G& group, const typename G::Element& base, const typename G::Element& target,
                                     std::span<const Factor> primes, const Progress& progress) {
  if (group.is_neutral(target)) return Natural();
  if (primes.empty()) return std::nullopt;
  if (primes.size() == 1) return log_below(group, base, target, primes[0].prime);
  const auto lower = primes.first(primes.size() / 2), upper = primes.subspan(lower.size());
  const auto low = log_by_halves(group, times_product(group, base, upper, progress),
                                 times_product(group, target, upper, progress), lower, progress);
  if (!low) return std::nullopt;
  const auto rest = *low == Natural() ? target : group.subtract(target, group.times(base, *low));
  const auto high = log_by_halves(group, times_product(group, base, lower, progress), rest, upper, progress);
  return high ? std::optional(*low + product(lower) * *high) : std::nullopt;
}

/// The k below the base's order with target = [k]base, if there is one.
template <Group G>
std::optional<Natural> logarithm(const G& group, const typename G::Element& base, const typename G::Element& target,
                                 std::span<const Factor> order, const Progress& progress) {
  std::vector<Factor> primes;
  for (const auto [prime, exponent] : order) primes.insert(primes.end(), exponent, Factor{prime});
  return log_by_halves(group, base, target, primes, progress);
}

}  // namespace isowalk::vartime::detail
