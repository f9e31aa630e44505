// The kinds of parameter set of CSIDH and CTIDH.
#pragma once

#include <concepts>

#include <isowalk/core/cost.hpp>
#include <isowalk/mp/modulus.hpp>
#include <isowalk/params/csidh_primes.hpp>

namespace isowalk {
namespace detail {

inline constexpr int largest_batch_bound = 127;
inline constexpr std::uint64_t too_many_keys = std::uint64_t{1} << 62U;

/// The number of integer vectors of each length up to `size`, whose absolute values sum to at most `bound`, is
/// N(k, b) = N(k - 1, b) + N(k - 1, b - 1) + N(k, b - 1). This takes a row N(k - 1, *) to the next, stopping at 2^62.
constexpr void lengthen_counts(std::span<std::uint64_t> counts) {
  std::uint64_t corner = counts[0];
  for (std::size_t b = 1; b < counts.size(); ++b) {
    const std::uint64_t sum = counts[b] + corner + counts[b - 1];
    corner = std::exchange(counts[b], std::min(sum, too_many_keys));
  }
}

/// The exponents that a batch can have. It is 2^62 for any more, and for a bound that is out of range.
constexpr std::uint64_t key_count(const PrimeBatch& batch) {
  if (batch.bound < 0 || batch.bound > largest_batch_bound) return too_many_keys;
  std::array<std::uint64_t, largest_batch_bound + 1> counts{};
  counts.fill(1);
  const std::span row = std::span(counts).first(static_cast<std::size_t>(batch.bound) + 1);
  for (std::size_t k = 0; k < batch.size; ++k) lengthen_counts(row);
  return row.back();
}

constexpr bool are_batches_of(std::span<const PrimeBatch> batches, std::span<const Factor> primes) {
  for (std::uint32_t last = 2; const Factor& factor : primes) {
    if (factor.prime <= std::exchange(last, factor.prime) || factor.exponent != 1 || !is_small_prime(factor.prime))
      return false;
  }
  bool has_steps = false;
  for (const PrimeBatch& batch : batches) {
    if (batch.size == 0 || batch.size > primes.size() || key_count(batch) == too_many_keys) return false;
    primes = primes.subspan(batch.size);
    has_steps = has_steps || batch.bound > 0;
  }
  return primes.empty() && has_steps;
}

/// p = 4 (the product of `primes`) - 1, for odd primes in ascending order.
template <class P>
concept NamedPrimes = requires {
  { P::name } -> std::convertible_to<std::string_view>;
  { P::primes } -> std::convertible_to<std::span<const Factor>>;
};

}  // namespace detail

/// p = 4 (the product of `primes`) - 1, for odd primes in ascending order. Exponents lie in [-bound, bound].
template <class P>
concept CsidhParams = detail::NamedPrimes<P> && P::bound >= 1 && P::bound <= detail::largest_batch_bound;

/// Such primes, with `batches` that cover them in order. A bound is at most 127, and a batch has fewer than 2^62 keys.
/// `curves` is the name that session keys hash, so sets that have one prime and that name exchange keys.
template <class P>
concept CtidhParams = detail::NamedPrimes<P> && std::convertible_to<decltype(P::curves), std::string_view> &&
                      detail::are_batches_of(P::batches, P::primes);

/// The set's prime, as a `Modulus`.
template <detail::NamedPrimes P>
struct CsidhPrime {
  static constexpr auto value = mp::detail::smooth_minus_one<mp::detail::product_bits(P::primes)>(4, P::primes);
};

/// The bytes of a public key, and of a shared value.
template <detail::NamedPrimes P>
inline constexpr std::size_t csidh_key_size = (mp::detail::bit_length_vartime(CsidhPrime<P>::value) + 7) / 8;

/// A set of either kind as a value. CSIDH's has a batch for each prime.
struct CsidhSet {
  std::string_view name;
  std::string_view curves;  ///< The name that session keys hash.
  std::span<const Factor> primes;
  std::span<const PrimeBatch> batches;
  std::size_t groups = 1;  ///< A round takes one batch in so many.
};

namespace detail {

template <CsidhParams P>
inline constexpr auto single_batches = [] {
  std::array<PrimeBatch, std::size(P::primes)> batches{};
  batches.fill({1, P::bound});
  return batches;
}();

}  // namespace detail

/// A set of CSIDH as a value.
template <CsidhParams P>
inline constexpr CsidhSet csidh_set{P::name, P::name, P::primes, detail::single_batches<P>, 2};
/// A set of CTIDH as a value.
template <CtidhParams P>
inline constexpr CsidhSet ctidh_set{P::name, P::curves, P::primes, P::batches};

/// What is known against CSIDH.
inline constexpr std::string_view csidh_status =
    "CSIDH is a baseline for comparison; its quantum security is disputed; for research only";
/// What is known against CTIDH.
inline constexpr std::string_view ctidh_status =
    "CTIDH has no known break, but the quantum security of each of its sizes is disputed; for research only";

/// What both plan for unless they are told otherwise. A multiplication is one lane's, and no sum is lazy.
inline constexpr CostModel csidh_costs{.sqr = 0.85, .product = 1.2, .reduce = 0, .invert = 150, .karatsuba_length = 3};

}  // namespace isowalk
