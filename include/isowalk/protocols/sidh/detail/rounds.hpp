// How a proof's rounds share threads, bundles and inversions.
#pragma once

#include <isowalk/core/detail/team.hpp>
#include <isowalk/curve/projective.hpp>
#include <isowalk/field/batch_inverse.hpp>
#include <isowalk/protocols/sidh/proof.hpp>

namespace isowalk::detail {

template <Field F>
ct::WipedVector<F> divide_all(const ct::WipedVector<Fraction<F>>& fractions, const RoundOptions& options) {
  ct::WipedVector<F> values;
  for (const Fraction<F>& fraction : fractions) values.push_back(fraction.denominator);
  if (options.batch_inversions) {
    values = batch_inverse(values);
  } else {
    Team::run(values.size(), options.threads, [&](std::size_t k) { values[k] = values[k].inverse(); });
  }
  for (std::size_t k = 0; k < values.size(); ++k) values[k] *= fractions[k].numerator;
  return values;
}

template <std::invocable<std::size_t> Work>
void for_each_round(std::size_t count, const RoundOptions& options, const Work& work) {
  Team::run(count, options.threads, [&](std::size_t k) {
    if (options.progress != nullptr) (*options.progress)("rounds", static_cast<double>(k) / static_cast<double>(count));
    work(k);
  });
}

/// The indices of rounds that may share a bundle.
using RoundGroup = Buffer<std::size_t>;

/// The most rounds in a group. They are fewer than a bundle's lanes where that keeps every thread busy.
inline std::size_t group_size(std::size_t rounds, std::size_t lanes, std::size_t threads) {
  require_threads(threads);
  const auto share = [](std::size_t whole, std::size_t parts) { return whole == 0 ? 1 : (whole - 1) / parts + 1; };
  const std::size_t for_each_thread = share(rounds, threads);
  return share(for_each_thread, share(for_each_thread, lanes));
}

inline Buffer<RoundGroup> groups_by_challenge(std::span<const Opening> openings, std::size_t size) {
  Buffer<RoundGroup> groups;
  for (const Challenge challenge : {Challenge::zero, Challenge::one}) {
    for (std::size_t k = 0, taken = 0; k < openings.size(); ++k) {
      if (openings[k].challenge != challenge) continue;
      if (taken++ % size == 0) groups.emplace_back();
      groups.back().push_back(k);
    }
  }
  return groups;
}

}  // namespace isowalk::detail
