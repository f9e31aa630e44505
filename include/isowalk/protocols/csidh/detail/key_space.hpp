// The exponents of a secret key, in constant time. In each batch their absolute values sum to at most its bound.
#pragma once

#include <isowalk/core/random.hpp>
#include <isowalk/core/result.hpp>
#include <isowalk/ct/public.hpp>
#include <isowalk/protocols/csidh/keys.hpp>
#include <isowalk/protocols/csidh/params.hpp>

namespace isowalk::detail {

struct SignAndSize {
  explicit SignAndSize(std::int8_t exponent)
      : is_negative(ct::Choice::from_bit(static_cast<std::uint8_t>(exponent) >> 7U)),
        size((static_cast<std::uint64_t>(std::int64_t{exponent}) ^ is_negative.mask()) + is_negative.bit()) {}

  ct::Choice is_negative;
  std::uint64_t size;
};

/// The vector that has this secret rank in lexicographic order, among those of its length that are within the bound.
inline void unrank_exponents(std::span<std::int8_t> exponents, std::size_t bound, std::uint64_t rank) {
  const std::size_t width = bound + 1;
  Buffer<std::uint64_t> counts(exponents.size() * width);
  std::fill_n(counts.data(), width, 1);
  for (std::size_t k = width; k < counts.size(); k += width) {
    std::copy_n(&counts[k - width], width, &counts[k]);
    lengthen_counts({&counts[k], width});
  }
  std::uint64_t budget = bound;
  for (std::size_t k = 0; k < exponents.size(); ++k) {
    // As the exponent rises from -budget to budget, what it leaves for the others rises and then falls.
    std::uint64_t exponent = 0, next_budget = 0;
    ct::Choice is_open = ct::Choice::from_bit(1);
    for (std::size_t turn = 0; turn <= 2 * bound; ++turn) {
      const bool is_rising = turn <= bound;
      const std::uint64_t left = is_rising ? turn : 2 * bound - turn;
      const std::uint64_t count = counts[(exponents.size() - 1 - k) * width + left];
      const ct::Choice is_tried = is_open & ct::is_below(left, budget + (is_rising ? 1 : 0));
      const ct::Choice is_found = is_tried & ct::is_below(rank, count);
      rank -= count & (is_tried & !is_found).mask();
      exponent |= (is_rising ? left - budget : budget - left) & is_found.mask();
      next_budget |= left & is_found.mask();
      is_open = is_open & !is_found;
    }
    exponents[k] = static_cast<std::int8_t>(exponent);
    budget = next_budget;
  }
}

/// Uniform among all the set's keys.
template <RandomSource Random>
CsidhSecretKey random_exponents(const CsidhSet& set, Random& random) {
  CsidhSecretKey secret{ct::WipedVector<std::int8_t>(set.primes.size())};
  std::span<std::int8_t> rest = secret.exponents;
  for (const PrimeBatch& batch : set.batches) {
    const std::uint64_t count = key_count(batch), mask = std::bit_ceil(count) - 1;
    ct::WipedVector<std::uint8_t> bytes(static_cast<std::size_t>(std::bit_width(mask) + 7) / 8);
    const std::uint64_t rank = draw_until_accepted([&]() -> std::optional<std::uint64_t> {
      random.fill(bytes);
      std::uint64_t drawn = 0;
      mp::detail::load_bytes({&drawn, 1}, bytes);
      return ct::declare_public(ct::is_below(drawn & mask, count)) ? std::optional(drawn & mask) : std::nullopt;
    });
    unrank_exponents(rest.first(batch.size), static_cast<std::size_t>(batch.bound), rank);
    rest = rest.subspan(batch.size);
  }
  return secret;
}

/// Empty for one of the set's keys. Timing shows only the answer.
inline std::optional<Refusal> refusal_of_exponents(const CsidhSet& set, std::span<const std::int8_t> exponents) {
  ct::Choice all = ct::Choice::from_bit(exponents.size() == set.primes.size() ? 1 : 0);
  std::size_t next = 0;
  for (const PrimeBatch& batch : set.batches) {
    std::uint64_t sum = 0;
    for (std::size_t k = 0; k < batch.size && next < exponents.size(); ++k) sum += SignAndSize(exponents[next++]).size;
    all = all & !ct::is_below(static_cast<std::uint64_t>(batch.bound), sum);
  }
  if (ct::declare_public(all)) return std::nullopt;

  std::string rule = "the secret is out of range: it must have " + std::to_string(set.primes.size()) + " exponents";
  const std::string bound = std::to_string(set.batches[0].bound);
  if (std::ranges::count(set.batches, PrimeBatch{1, set.batches[0].bound}) == std::ssize(set.batches))
    return Refusal(Cause::bad_secret, rule + " from -" + bound + " to " + bound);
  std::string sizes, bounds;
  for (const PrimeBatch& batch : set.batches) {
    sizes.append(sizes.empty() ? " " : ", ").append(std::to_string(batch.size));
    bounds.append(bounds.empty() ? " " : ", ").append(std::to_string(batch.bound));
  }
  return Refusal(Cause::bad_secret,
                 rule + ", in batches of" + sizes + ", whose absolute values sum to at most" + bounds);
}

}  // namespace isowalk::detail
