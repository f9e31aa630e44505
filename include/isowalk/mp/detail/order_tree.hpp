// The order of an element of any group, by divide and conquer over the factors of a multiple N of it.
//
// A node holds a range of the factors, and the element times all the other factors. So a leaf holds the element's
// component at one prime, and n factors take log2(n) multiplications by N in place of n:
//
//                      g                  N = a b c d
//              [cd]g       [ab]g
//          [bcd]g [acd]g [abd]g [abc]g
#pragma once

#include <type_traits>
#include <utility>

#include <isowalk/mp/factor.hpp>

namespace isowalk::detail {

/// The factors from `begin` to before `end`, by their places in a list.
struct FactorRange {
  std::size_t begin, end;

  [[nodiscard]] bool is_leaf() const { return end - begin == 1; }
  [[nodiscard]] std::span<const Factor> of(std::span<const Factor> factors) const {
    return factors.subspan(begin, end - begin);
  }
};

/// What follows a node: its children if it has any, the node after them, or nothing.
enum class Next : std::uint8_t { descend, skip, stop };

/// The group: it takes an element to its multiple by a range of the factors.
template <class Times, class G>
concept MultipliesByFactors = std::is_invocable_r_v<G, const Times&, const G&, FactorRange>;

template <class Visit, class G>
concept VisitsOrderTree = std::is_invocable_r_v<Next, const Visit&, const G&, FactorRange>;

/// Visits each node before its children, and computes a node only when its turn comes. False if a visit said `stop`.
template <class G, MultipliesByFactors<G> Times, VisitsOrderTree<G> Visit>
[[gnu::noinline]] bool walk_order_tree(const G& g, FactorRange range, const Times& times, const Visit& visit) {
  const Next next = visit(g, range);
  if (next != Next::descend || range.end - range.begin < 2) return next != Next::stop;
  const std::size_t middle = (range.begin + range.end) / 2;
  FactorRange half{range.begin, middle}, other{middle, range.end};
  for (int child = 0; child < 2; ++child, std::swap(half, other)) {
    if (!walk_order_tree<G>(times(g, other), half, times, visit)) return false;
  }
  return true;
}

}  // namespace isowalk::detail
