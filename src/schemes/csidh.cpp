// CSIDH-512. Its products are the shortest of all, so it keeps a prime that is known at compile time.
#include <isowalk/field/counting.hpp>
#include <isowalk/lab/costs.hpp>
#include <isowalk/protocols/csidh.hpp>
#include <isowalk/protocols/csidh/detail/exponent_text.hpp>
#include <isowalk/strategy/subplan.hpp>

#include "../policies/policies.hpp"
#include "laboratory.hpp"
#include "registry.hpp"

namespace isowalk::runtime::detail {
namespace {

using Set = params::Csidh512;
using Prime = CsidhPrime<Set>;

/// Calls `use` with the backend of that name. A vector backend has nothing for Fp.
template <std::invocable<backend::Generic> Use>
auto with_scalar_backend(const std::string& name, const Use& use) {
  std::vector available{std::string(backend::DefaultScalar::name())};
  if (available[0] != backend::Generic::name()) available.emplace_back(backend::Generic::name());
  return choose_backend(name, available) == available[0] ? use(backend::DefaultScalar()) : use(backend::Generic());
}

/// A secret's bytes are its exponents, in two's complement.
CsidhSecretKey exponents_of(const Secret& secret) { return {{secret.bytes.begin(), secret.bytes.end()}}; }

template <BackendFor<Prime> Backend>
class CsidhAgreement final : public KeyAgreement {
 public:
  explicit CsidhAgreement(const Options& options)
      : csidh_(strategy_of(options), formula_of(options), options.costs.value_or(csidh_costs)) {}

  [[nodiscard]] std::string_view backend() const override { return csidh_.backend_name(); }

  [[nodiscard]] WipedBytes random_secret(std::optional<Role> /*role*/, const Random& random) const override {
    const CsidhSecretKey secret = csidh_.random_secret(random);
    return {secret.exponents.begin(), secret.exponents.end()};
  }

  [[nodiscard]] Bytes public_key(const Secret& secret, const Random& random) const override {
    return csidh_.public_key(exponents_of(secret), random).bytes;
  }

  [[nodiscard]] std::optional<Refusal> refusal_of(const Bytes& key, std::optional<Role> /*role*/) const override {
    return csidh_.refusal_of({key});
  }

  Result<SharedSecret> derive(const Secret& secret, const Bytes& peer_key,
                              const DeriveOptions& /*options*/) const override {
    const Random random;
    return csidh_.derive(exponents_of(secret), {peer_key}, random);
  }

  [[nodiscard]] SessionKey session_key(const Bytes& own_key, const Bytes& peer_key,
                                       const SharedSecret& raw) const override {
    return csidh_.session_key({own_key}, {peer_key}, raw);
  }

 private:
  Csidh<Set, Backend, lab::NamedStrategy, lab::NamedFormula> csidh_;
};

/// Four actions on fixed secrets. The random points decide how many rounds each takes, so they are fixed too.
template <BackendFor<Prime> Backend>
std::array<SharedSecret, 2> fixed_exchange(const FpField<Prime, Backend>& field, const lab::NamedStrategy& strategy,
                                           const lab::NamedFormula& formula, const CostModel& costs) {
  const isowalk::detail::ClassGroupAction<Fp<Prime, Backend>, lab::NamedStrategy, lab::NamedFormula> act(
      Set::primes, Set::bound, strategy, formula, costs);
  SeededRandom stream("compare");
  const Random random{[&](std::span<std::uint8_t> bytes) { stream.fill(bytes); }};
  const CsidhSecretKey a = Csidh<Set>::random_secret(random);
  const CsidhSecretKey b = Csidh<Set>::random_secret(random);
  const auto shared = [&](const CsidhSecretKey& own, const CsidhSecretKey& peer) {
    return SharedSecret(
        isowalk::detail::encode_element(act(act(field.zero(), peer.exponents, random), own.exponents, random)));
  };
  return {shared(a, b), shared(b, a)};
}

/// Its chains are the batches of primes that the rounds take in turn until a point misses a prime. A stored kernel is
/// two points.
class CsidhLaboratory final : public Laboratory {
 public:
  [[nodiscard]] lab::SavedCosts backend_costs(const std::string& backend) const override {
    return {csidh_costs, Natural(Prime::value).bit_length(),
            with_scalar_backend(backend, [](auto chosen) { return std::string(chosen.name()); })};
  }

  [[nodiscard]] CostModel measured_costs(const std::string& backend) const override {
    return with_scalar_backend(
        backend, []<class B>(B /*chosen*/) { return lab::measure_costs(FpField<Prime, B>(), csidh_costs); });
  }

  [[nodiscard]] std::vector<NamedChain> chains() const override {
    std::vector<NamedChain> batches;
    std::vector<int> taken(Set::primes.size());
    while (batches.size() < isowalk::detail::csidh_batches) {
      NamedChain batch{"batch-" + std::to_string(batches.size() + 1), {}};
      for (const std::size_t k : isowalk::detail::next_batch(taken, Set::bound)) {
        ++taken[k];
        batch.degrees.push_back(Set::primes.at(k).prime);
      }
      batches.push_back(std::move(batch));
    }
    return batches;
  }

  [[nodiscard]] Plans plans(const lab::NamedStrategy& strategy, const lab::NamedFormula& formula,
                            const CostModel& costs) const override {
    Plans all;
    for (const NamedChain& batch : chains()) {
      std::vector<Step> steps;
      double fixed_cost = 0;
      for (const std::uint32_t prime : batch.degrees) {
        const FormulaCost cost = prime == 3 ? isogeny3_cost : formula.recipe(prime, costs).cost;
        steps.push_back(isowalk::detail::priced_step({prime, 1}, cost, costs));
        fixed_cost += costs(cost.setup + cost.codomain);
      }
      const Plan plan = strategy.plan(steps);
      const double cost = fixed_cost + plan.cost(steps);
      all.chains.push_back({batch.name, plan, degrees_of(plan, batch), cost, 2 * plan.peak_points()});
    }
    return all;
  }

  [[nodiscard]] lab::NamedStrategy replay(std::string name, std::vector<Plan> plans) const override {
    const std::vector<NamedChain> batches = chains();
    strategy::Subplan joined;
    for (std::size_t k = 0; k < batches.size(); ++k) joined.append(plans[k], degrees_of(plans[k], batches[k]));
    return {std::move(name), joined};
  }

  /// Whether a point misses a prime depends on its value, so the counts come from the real arithmetic.
  [[nodiscard]] std::vector<lab::Row> count_rows(const lab::Comparison& comparison,
                                                 const std::string& /*backend*/) const override {
    const FpField<Prime, backend::Counting<backend::DefaultScalar>> field;
    const auto count = static_cast<double>(comparison.strategies.size() * comparison.formulas.size());
    std::vector<lab::Row> rows;
    for (const lab::NamedStrategy& strategy : comparison.strategies) {
      for (const lab::NamedFormula& formula : comparison.formulas) {
        comparison.progress("counting", static_cast<double>(rows.size()) / count);
        lab::Row row{strategy.name(), formula.name(), {}, 0, 0, {}, true};
        (void)field.arithmetic().take_tally();
        (void)fixed_exchange(field, {"", Watched{&strategy, &row.peak_points}}, formula, comparison.costs);
        row.tally = field.arithmetic().take_tally();
        row.cost = comparison.costs(row.operations());
        rows.push_back(row);
      }
    }
    return rows;
  }

  [[nodiscard]] isowalk::detail::TimedExchange timed_exchange(const Options& options) const override {
    return with_scalar_backend(options.backend, [&]<class B>(B /*chosen*/) -> isowalk::detail::TimedExchange {
      return [field = FpField<Prime, B>(), strategy = strategy_of(options), formula = formula_of(options),
              costs = options.costs.value_or(csidh_costs)] { return fixed_exchange(field, strategy, formula, costs); };
    });
  }

 private:
  struct Watched {
    [[nodiscard]] Plan plan(std::span<const Step> steps) const {
      Plan made = strategy->plan(steps);
      *peak_points = std::max(*peak_points, 2 * made.peak_points());
      return made;
    }

    const lab::NamedStrategy* strategy;
    std::size_t* peak_points;
  };
};

class CsidhDefinition final : public Definition {
 public:
  explicit CsidhDefinition(const SchemeInfo& info)
      : Definition(info, {.set_name = std::string(Set::name),
                          .prime = Natural(Prime::value),
                          .public_key_size = csidh_key_size<Set>,
                          .spelling = SecretSpelling::numbers}) {}

  [[nodiscard]] std::string status() const override { return std::string(csidh_status); }
  [[nodiscard]] const Laboratory* laboratory() const override { return &laboratory_; }

  [[nodiscard]] SharedImplementation start(const Options& options) const override {
    return with_scalar_backend(options.backend, [&]<class B>(B /*chosen*/) -> SharedImplementation {
      return std::make_shared<const CsidhAgreement<B>>(options);
    });
  }

  [[nodiscard]] WipedBytes parse_secret(std::optional<Role> /*role*/, std::span<const SecretText> parts) const override
      try {
    const auto exponents = isowalk::detail::parse_exponents(parts[0]);
    return {exponents.begin(), exponents.end()};
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(std::string("has an exponent that ") + error.what());
  }

  [[nodiscard]] std::vector<SecretText> spell_secret(const Secret& secret, Spelling spelling) const override {
    return {isowalk::detail::format_exponents(exponents_of(secret).exponents, spelling)};
  }

 private:
  CsidhLaboratory laboratory_;
};

}  // namespace

Family csidh_family() {
  return {
      {{.name = "csidh",
        .status = "its quantum security is disputed",
        .sets = {std::string(Set::name)},
        .is_baseline = true},
       [](const SchemeInfo& info, const SetChoice& /*set*/) { return std::make_shared<const CsidhDefinition>(info); }}};
}

}  // namespace isowalk::runtime::detail
