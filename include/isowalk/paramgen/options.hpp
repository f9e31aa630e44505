// What a new parameter set is asked to be.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <isowalk/core/progress.hpp>
#include <isowalk/params/set.hpp>

/// The making and checking of parameter sets.
namespace isowalk::paramgen {

/// The factors of A and of B, which are coprime.
struct Degrees {
  std::vector<Factor> alice;
  std::vector<Factor> bob;
};

/// The smallest security level for which a set is made.
inline constexpr std::size_t min_lambda = 4;

/// The largest security level whose degrees fit the limit on p.
inline constexpr std::size_t max_lambda = 314;

/// The curve that a new set starts from.
enum class Start : std::uint8_t {
  random,  ///< The end of a walk of degree at least p^2 from j = 1728.
  j1728,   ///< A = 0, as in Ranzetti's report. M-SIDH is BROKEN from this curve.
  a6,      ///< A = 6, as in SIKE and in Kim and Seo's paper. M-SIDH is BROKEN from this curve.
};

/// The limit on `Options::seed`.
inline constexpr std::size_t max_seed_bytes = 256;

/// All that `generate` and `walk_on` take beside the degrees.
struct Options {
  std::string name = "custom";
  Start start = Start::random;
  /// If not empty, all randomness comes from it: the result repeats, and the set records that its walk is public.
  std::vector<std::uint8_t> seed = {};
  Progress progress = {};

  /// The exchange that the set is for, which also gives `lambda` its meaning. By default the degrees tell.
  std::optional<Scheme> scheme = {};

  // To enter a set from its printed numbers.

  /// In place of the least one that gives a prime.
  std::optional<mp::UnsignedWord> cofactor = {};
  /// The same, by p itself. With a cofactor too, they must agree.
  std::optional<Natural> prime = {};
  /// The coefficient A of the start curve. There is then no walk, and `start` must be left alone.
  std::optional<Coordinates> curve = {};
};

}  // namespace isowalk::paramgen
