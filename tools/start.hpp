// How every command that computes with keys begins.
#pragma once

#include "any_exchange.hpp"
#include "commands.hpp"

namespace isowalk::tool {

/// Builds the exchange under the scheme, with progress on the console, and shows the scheme's security status.
AnyExchange start_exchange(const SchemeContext& context, const SchemeArguments& arguments, Console& console);

std::string status_of(const ParameterSet& set, Scheme scheme);
std::string security_of(const SchemeContext& context, const AnyExchange& exchange);

/// The value, or else throws the refusal as being about `subject`.
template <class T>
T accepted(const Result<T>& result, const std::string& subject) {
  if (!result) throw detail::about(subject + " is refused", result.refusal());
  return *result;
}

}  // namespace isowalk::tool
