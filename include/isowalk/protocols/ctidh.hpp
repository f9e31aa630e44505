#pragma once

#include <isowalk/params/ctidh_1024.hpp>
#include <isowalk/params/ctidh_2048.hpp>
#include <isowalk/params/ctidh_512.hpp>
#include <isowalk/protocols/csidh/basic_csidh.hpp>

namespace isowalk {

/// CTIDH: CSIDH with a bound for each batch of primes, and a secret degree inside each batch. It has no break known to
/// us, but the quantum security of each size is DISPUTED. Only the library's formulas can hide a degree.
template <CtidhParams P = params::Ctidh512, BackendFor<CsidhPrime<P>> Backend = backend::Default,
          Strategy S = strategy::Optimal, detail::LibraryFormula Formula = formula::Auto>
class Ctidh : public StaticCsidh<P, ctidh_set<P>, Backend, S, Formula> {
 public:
  /// The strategy and the formula plan for `costs`.
  explicit Ctidh(S strategy = {}, Formula formula = {}, const CostModel& costs = csidh_costs)
      : Ctidh::StaticCsidh(std::move(strategy), std::move(formula), costs) {}

  /// What is known against it, in one line.
  [[nodiscard]] static std::string security() { return std::string(ctidh_status); }
};

}  // namespace isowalk
