// A key exchange whose set, backend and policies are chosen at run time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <isowalk/core/progress.hpp>
#include <isowalk/params/scheme.hpp>
#include <isowalk/protocols/concepts.hpp>
#include <isowalk/protocols/unruh.hpp>

#include "policies.hpp"

namespace isowalk::tool {

/// The names that the command line takes.
struct EngineChoice {
  std::string backend = "auto";
  std::string strategy = "optimal";
  std::string formula = "auto";
  Progress progress = {};
  bool check_images = false;
  std::optional<CostModel> costs = {};          ///< In place of the backend's own.
  std::optional<lab::NamedStrategy> plan = {};  ///< In place of the named strategy.
  std::size_t threads = 1;

  [[nodiscard]] lab::NamedStrategy named_strategy() const {
    return plan ? *plan : find_named(lab::all_strategies(), strategy);
  }
  [[nodiscard]] lab::NamedFormula named_formula() const { return find_named(lab::all_formulas(), formula); }
};

struct AnyRandom {
  /// The source must outlive the result.
  template <RandomSource Random>
  static AnyRandom from(Random& random) {
    return {[&random](std::span<std::uint8_t> bytes) { random.fill(bytes); }};
  }

  std::function<void(std::span<std::uint8_t>)> fill = SystemRandom::fill;
};

class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  [[nodiscard]] virtual const ParameterSet& parameters() const = 0;
  [[nodiscard]] virtual std::string security() const = 0;
  [[nodiscard]] virtual std::string_view backend() const = 0;
  [[nodiscard]] virtual std::size_t threads() const = 0;
  virtual void precompute(Role receiver) const = 0;

  [[nodiscard]] virtual std::size_t secret_bits(Role role) const = 0;
  [[nodiscard]] virtual Scalar random_secret(Role role, const AnyRandom& random = {}) const = 0;
  [[nodiscard]] virtual Scalar secret(Role role, const Natural& value) const = 0;
  /// With the given mask, or for M-SIDH a random one.
  [[nodiscard]] virtual Bytes public_key(Role role, const Scalar& secret, const std::optional<Natural>& mask = {},
                                         const AnyRandom& random = {}) const = 0;
  [[nodiscard]] virtual Result<SharedSecret> derive(Role role, const Scalar& secret, const Bytes& peer,
                                                    validation::Level level = validation::full) const = 0;
  [[nodiscard]] virtual Result<Bytes> j_invariant(const Bytes& key) const = 0;

  [[nodiscard]] virtual Result<Bytes> compress(Role sender, const Bytes& key) const = 0;
  [[nodiscard]] virtual Result<Bytes> decompress(Role sender, const Bytes& key) const = 0;

  // These throw a Refusal unless the scheme is SIDH and each degree is a prime power.
  [[nodiscard]] virtual Signature sign(const Scalar& secret, const Message& message, const SignOptions& options = {},
                                       const AnyRandom& random = {}) const = 0;
  [[nodiscard]] virtual Result<Accepted> verify(const Bytes& key, const Message& message, const Signature& signature,
                                                const RoundOptions& options = {}) const = 0;
};

using EngineFactory = std::unique_ptr<Engine>(const ParameterSet&, Scheme, const EngineChoice&);

/// Compiled once for each built-in set and each capacity, in the engines_*.cpp files.
template <class P, class Backend>
std::unique_ptr<Engine> make_engine_for(const ParameterSet& set, Scheme scheme, const EngineChoice& choice);

/// Throws a Refusal for a bad set, and a UsageError for a backend that cannot run here.
std::unique_ptr<Engine> make_engine(const ParameterSet& set, Scheme scheme, const EngineChoice& choice = {});

}  // namespace isowalk::tool
