#pragma once

#include <isowalk/params/csidh_512.hpp>
#include <isowalk/protocols/csidh/basic_csidh.hpp>

namespace isowalk {

/// CSIDH, with one bound for all exponents. A baseline for comparison: the quantum security of CSIDH-512 is DISPUTED.
template <CsidhParams P = params::Csidh512, BackendFor<CsidhPrime<P>> Backend = backend::Default,
          Strategy S = strategy::Optimal, FormulaFor<Fp<CsidhPrime<P>, Backend>> Formula = formula::Auto>
class Csidh : public StaticCsidh<P, csidh_set<P>, Backend, S, Formula> {
 public:
  /// The strategy and the formula plan for `costs`.
  explicit Csidh(S strategy = {}, Formula formula = {}, const CostModel& costs = csidh_costs)
      : Csidh::StaticCsidh(std::move(strategy), std::move(formula), costs) {}

  /// What is known against it, in one line.
  [[nodiscard]] static std::string security() { return std::string(csidh_status); }
};

}  // namespace isowalk
