// Backends, strategies, formulas and validation levels by name.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <isowalk/core/cost.hpp>
#include <isowalk/core/progress.hpp>
#include <isowalk/lab/named_strategy.hpp>
#include <isowalk/protocols/validation.hpp>

namespace isowalk::runtime {

// In each list the default comes first.

/// Those that this build runs on this CPU.
std::vector<std::string> backends();
/// Those of every target.
std::vector<std::string> known_backends();
/// The names that `Options::strategy` takes.
std::vector<std::string> strategies();
/// The names that `Options::formula` takes.
std::vector<std::string> formulas();

/// Each level by its name.
const std::map<std::string, validation::Level>& validation_levels();

/// How a scheme is computed. No choice here changes any key.
struct Options {
  std::string backend = "auto";
  std::string strategy = "optimal";
  std::string formula = "auto";
  Progress progress = {};
  /// Validate each public key in full before it is released, against fault attacks.
  bool check_images = false;
  /// What to plan for, in place of the backend's own estimates.
  std::optional<CostModel> costs = {};
  /// In place of the named strategy: a stored plan, or any Strategy of your own.
  std::optional<lab::NamedStrategy> plan = {};
  /// The most threads for one key generation or derivation.
  std::size_t threads = 1;
  /// For experiments: a secret serves any number of peer keys. Crafted keys then RECOVER IT.
  bool allow_reuse = false;
  /// For experiments: a PAKE takes any password, byte for byte. An eavesdropper can GUESS IT offline.
  bool weak_password = false;
};

}  // namespace isowalk::runtime
