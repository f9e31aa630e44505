// Orders and logarithms, written once for the points of a curve and for the units of a field.
#pragma once

#include <map>
#include <optional>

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

/// Appends the factors of g's order, by a product tree. False if that order does not divide the product of `factors`.
template <Multiples G>
bool append_order(const G& group, const typename G::Element& g, std::span<const Factor> factors,
                  std::vector<Factor>& order, const Progress& progress) {
  if (group.is_neutral(g)) return true;
  if (factors.empty()) return false;
  if (factors.size() == 1) {
    const Natural prime(factors[0].prime);
    auto multiple = g;
    for (std::uint32_t exponent = 1; exponent <= factors[0].exponent; ++exponent) {
      multiple = group.times(multiple, prime);
      if (!group.is_neutral(multiple)) continue;
      order.push_back({factors[0].prime, exponent});
      return true;
    }
    return false;
  }
  const auto lower = factors.first(factors.size() / 2), upper = factors.subspan(lower.size());
  const std::size_t known = order.size();
  return append_order(group, times_product(group, g, upper, progress), lower, order, progress) &&
         append_order(group, times_product(group, g, std::span(order).subspan(known), progress), upper, order,
                      progress);
}

/// The order of g, if it divides `multiple`. Its `rough` part is 1, or else only a multiple of the true one.
template <Multiples G>
std::optional<Factored> order_dividing(const G& group, const typename G::Element& g, const Factored& multiple,
                                       const Progress& progress) {
  Factored order;
  if (append_order(group, g, multiple.smooth, order.smooth, progress)) return order;
  if (multiple.rough == Natural(1)) return std::nullopt;
  order.rough = multiple.rough;
  if (append_order(group, group.times(g, multiple.rough), multiple.smooth, order.smooth, progress)) return order;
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
