// What a scheme that follows plans gives `compare`, `plan` and `costs`.
#pragma once

#include <isowalk/lab/comparison.hpp>
#include <isowalk/runtime/lab.hpp>

#include "scheme.hpp"

namespace isowalk::runtime::detail {

class Laboratory {
 public:
  struct NamedChain {
    std::string name;
    std::vector<std::uint32_t> degrees;  ///< By ascending prime, as a strategy gets them.
  };

  Laboratory() = default;
  Laboratory(const Laboratory&) = delete;
  Laboratory& operator=(const Laboratory&) = delete;
  virtual ~Laboratory() = default;

  [[nodiscard]] virtual lab::SavedCosts backend_costs(const std::string& backend) const = 0;
  [[nodiscard]] virtual CostModel measured_costs(const std::string& backend) const = 0;

  [[nodiscard]] virtual std::vector<NamedChain> chains() const = 0;
  [[nodiscard]] virtual Plans plans(const lab::NamedStrategy& strategy, const lab::NamedFormula& formula,
                                    const CostModel& costs) const = 0;
  /// The strategy that follows these plans, one for each chain. Throws a Refusal if the scheme cannot.
  [[nodiscard]] virtual lab::NamedStrategy replay(std::string name, std::vector<Plan> plans) const = 0;

  /// The counts of one exchange without validation, for each strategy with each formula.
  [[nodiscard]] virtual std::vector<lab::Row> count_rows(const lab::Comparison& comparison,
                                                         const std::string& backend) const = 0;
  /// That same exchange, to be timed.
  [[nodiscard]] virtual isowalk::detail::TimedExchange timed_exchange(const Options& options) const = 0;

 protected:
  /// In the order in which the plan runs them.
  static std::vector<std::uint32_t> degrees_of(const Plan& plan, const NamedChain& chain) {
    std::vector<std::uint32_t> degrees;
    for (const std::size_t step : plan.order()) degrees.push_back(chain.degrees[step]);
    return degrees;
  }
};

}  // namespace isowalk::runtime::detail
