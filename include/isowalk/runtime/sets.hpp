// Parameter sets: built in, from files, and new. Each function throws a Refusal that names any fault in a set.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <isowalk/paramgen/options.hpp>
#include <isowalk/paramgen/report.hpp>
#include <isowalk/params/set.hpp>
#include <isowalk/runtime/usage_error.hpp>

namespace isowalk::runtime {

/// All that are ParameterSets. `SchemeInfo::sets` names the others.
std::vector<ParameterSet> built_in_sets();
/// Empty if none has this name.
std::optional<ParameterSet> built_in_set(std::string_view name);

/// A built-in name, or else a file. Throws a UsageError if it is neither.
ParameterSet find_set(const std::string& name_or_path);

/// The text of a parameter file, both ways. Reading checks its structure; an `Exchange` checks the rest.
ParameterSet parse_set(std::string_view text);
/// The text of the set's file.
std::string format_set(const ParameterSet& set);

/// Identifies a set by its numbers, whatever its name.
std::array<std::uint8_t, 32> set_fingerprint(const ParameterSet& set);

/// The two-role exchange of this name, for a set's `default_scheme`. Throws a UsageError for any other name.
Scheme find_exchange(const std::string& name);

/// Of M-SIDH's masks, in bits.
std::size_t set_strength(const ParameterSet& set);

/// What is known against an exchange over the set, in one line. By default that is the set's own exchange.
std::string set_status(const ParameterSet& set, const std::string& scheme = {});

// Each of these is the function of that purpose in <isowalk/paramgen/>.

/// Every check that `isowalk params check` makes. A valid set need not be secure.
paramgen::Report check_set(const ParameterSet& set, const Progress& progress = {});
/// 4 and the least odd primes, dealt in turn to Alice and Bob.
paramgen::Degrees dealt_degrees(std::size_t factors_per_side);
/// A new set, for two degrees or for a security level in bits.
ParameterSet generate_set(const paramgen::Degrees& degrees, const paramgen::Options& options = {});
ParameterSet generate_set(std::size_t lambda, const paramgen::Options& options = {});
/// The same prime and degrees, at the end of a further walk.
ParameterSet walk_on_from(const ParameterSet& set, const paramgen::Options& options = {});
/// The text of a header that makes the set a type of this name.
std::string set_header(const ParameterSet& set, const std::string& type, const Progress& progress = {});
/// The name that `isowalk params header` gives that type by default.
std::string set_type_name(const ParameterSet& set);

}  // namespace isowalk::runtime
