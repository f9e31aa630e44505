// Cost models, plans and comparisons. docs/experiments.md describes them, and docs/formats.md their files.
//
// A function that takes a ParameterSet runs that set's own exchange. Each throws a UsageError for a scheme that follows
// no plans.
#pragma once

#include <isowalk/lab/results.hpp>
#include <isowalk/lab/table.hpp>
#include <isowalk/runtime/policies.hpp>
#include <isowalk/runtime/suite.hpp>

namespace isowalk::runtime {

/// The backend's own estimates for the suite's field.
lab::SavedCosts backend_costs(const Suite& suite, const std::string& backend = "auto");
lab::SavedCosts backend_costs(const ParameterSet& set, const std::string& backend = "auto");
/// Timed now, in under a second.
lab::SavedCosts measured_costs(const Suite& suite, const std::string& backend = "auto");
lab::SavedCosts measured_costs(const ParameterSet& set, const std::string& backend = "auto");

/// The model that "count", "backend" or "measure" stands for. Empty for any other name.
std::optional<lab::SavedCosts> named_costs(const std::string& name, const Suite& suite,
                                           const std::string& backend = "auto");

/// These throw a Refusal that names any fault, and std::system_error for a file that cannot be read.
lab::SavedCosts read_costs(std::string_view text);
/// The same from a file.
lab::SavedCosts load_costs(const std::string& path);
/// The text of a cost file.
std::string format_costs(const lab::SavedCosts& costs);

/// The plan of one of a scheme's chains.
struct ChainPlan {
  std::string name;  ///< In a plan file. In a two-role exchange it is the role's.
  Plan plan;
  std::vector<std::uint32_t> degrees;  ///< In the order in which they run.
  double cost;                         ///< In multiplications, with no point of the other party's.
  std::size_t peak_points;             ///< The most kernel points that it stores at once.
};

/// The plans of all of a scheme's chains.
struct Plans {
  /// Throws a UsageError if the scheme has no roles.
  [[nodiscard]] const ChainPlan& of(Role role) const;

  std::vector<ChainPlan> chains;
};

/// What the options' strategy plans, on one thread.
Plans make_plans(const Suite& suite, const Options& options = {});
Plans make_plans(const ParameterSet& set, const Options& options = {});
/// The text of a plan file.
std::string format_plans(const Plans& plans);

/// A stored plan as a strategy for `Options::plan`, named "imported". Throws a Refusal unless it is a whole traversal
/// of exactly the set's steps.
lab::NamedStrategy read_plan(std::string_view text, const Suite& suite);
lab::NamedStrategy read_plan(std::string_view text, const ParameterSet& set);
/// The same from a file.
lab::NamedStrategy load_plan(const std::string& path, const Suite& suite);
lab::NamedStrategy load_plan(const std::string& path, const ParameterSet& set);

/// A row for each strategy with each formula.
struct Comparison {
  std::vector<std::string> strategies = runtime::strategies();
  std::vector<lab::NamedStrategy> own_strategies = {};  ///< After those.
  std::vector<std::string> formulas = runtime::formulas();
  CostModel costs = lab::operation_count;  ///< What every row plans for, and is priced by.
  std::size_t rounds = 1;                  ///< Timed exchanges for each row. With 0, only counts are made.
  std::string scheme = {};                 ///< Over a ParameterSet, a scheme that takes a role. By default, the set's.
  std::string backend = "auto";
  Progress progress = {};
};

/// Throws a Refusal if a row's exchange gives another value than the first row's.
std::vector<lab::Row> compare(const Suite& suite, const Comparison& comparison = {});
std::vector<lab::Row> compare(const ParameterSet& set, const Comparison& comparison = {});

}  // namespace isowalk::runtime
