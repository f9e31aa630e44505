// From the options to a running scheme: how every command that computes begins.
#pragma once

#include "commands/commands.hpp"

namespace isowalk::tool {

/// The options with their costs and any plan read and checked, and with progress on the console.
runtime::Options resolve_options(const runtime::Suite& suite, const SchemeArguments& arguments,
                                 const std::string& default_costs, Console& console);

/// Builds the scheme, and shows its security status.
runtime::Exchange start_exchange(const runtime::Suite& suite, const SchemeArguments& arguments, Console& console);

/// Throws a UsageError if the scheme has no use for a password or a counter that was given.
void require_fitting(const PakeArguments& arguments, const runtime::SchemeInfo& scheme);

/// The value, or else throws the refusal as being about `subject`.
template <class T>
T accepted(const Result<T>& result, const std::string& subject) {
  if (!result) throw result.refusal().about(subject + " is refused");
  return *result;
}

}  // namespace isowalk::tool
