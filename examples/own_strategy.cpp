// A strategy that the library does not have, compared with those that it has. M-SIDH on this set is BROKEN.
#include <iostream>

#include <isowalk/lab/compare.hpp>
#include <isowalk/params/msidh_p992.hpp>

using namespace isowalk;

/// The optimal tree, with its primes exchanged in pairs for as long as that lowers the cost.
struct Reordered {
  static Plan plan(std::span<const Step> steps) {
    const Plan tree = strategy::Optimal::plan(steps);
    const auto in_order = [&](const std::vector<std::size_t>& order) {
      return Plan(order, [split = tree.splits().begin()](std::size_t, std::size_t) mutable { return split++->middle; });
    };
    auto order = Plan::given_order(steps.size());
    for (double before = tree.cost(steps) + 1, best = before - 1; best < before;) {
      before = best;
      for (std::size_t i = 0; i < order.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
          if (steps[order[i]].degree % 2 == 0 || steps[order[j]].degree % 2 == 0) continue;
          std::swap(order[i], order[j]);
          const double cost = in_order(order).cost(steps);
          cost < best ? void(best = cost) : std::swap(order[i], order[j]);
        }
      }
    }
    return in_order(order);
  }
};

int main() {
  lab::Comparison comparison{.formulas = {{"auto", formula::Auto{}}}};
  comparison.strategies.emplace_back("reordered", Reordered{});
  const auto rows = lab::compare<params::MsidhP992>(comparison);
  std::cout << "M-SIDH on msidh-p992 is broken: for research only.\n" << lab::table(rows);
  return rows.back().cost < rows.front().cost ? 0 : 1;
}
