// Lists of roots and of points: their limit, and their order.
#pragma once

#include <numeric>

#include <isowalk/toolkit/elements.hpp>

namespace isowalk::vartime {

/// The most roots or points that the toolkit lists.
inline constexpr std::size_t longest_list = std::size_t{1} << 20U;

namespace detail {

/// Throws a Refusal for one over the limit.
inline std::size_t list_length(const Natural& count, std::string_view items) {
  if (count <= Natural(longest_list)) return count.limbs()[0];
  throw Refusal(Cause::too_large, phrase({"the number of ", items, " is over the limit of ", longest_list}));
}

/// The places of the keys, from the least on.
[[gnu::noinline]] inline std::vector<std::size_t> ascending(const std::vector<std::vector<Parts>>& keys,
                                                            const Natural& p) {
  std::vector<std::size_t> places(keys.size());
  std::iota(places.begin(), places.end(), 0);
  const auto precedes = [&](const Parts& a, const Parts& b) { return std::is_lt(compare(a, b, p)); };
  std::sort(places.begin(), places.end(), [&](std::size_t a, std::size_t b) {
    return std::ranges::lexicographical_compare(keys[a], keys[b], precedes);
  });
  return places;
}

/// By Sage's ordering of the elements that `elements_of` lists for each item.
template <class T, std::invocable<const T&> Elements>
std::vector<T> sorted(const std::vector<T>& items, const Natural& p, const Elements& elements_of) {
  std::vector<std::vector<Parts>> keys(items.size());
  for (std::size_t k = 0; k < items.size(); ++k) {
    for (const auto& z : elements_of(items[k])) keys[k].push_back(parts_of(z));
  }
  std::vector<T> result;
  result.reserve(items.size());
  for (const std::size_t k : ascending(keys, p)) result.push_back(items[k]);
  return result;
}

}  // namespace detail
}  // namespace isowalk::vartime
