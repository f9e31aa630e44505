// Exact operation counts without the arithmetic. No branch of an unvalidated exchange depends on a field element, so
// the protocol's own code can run on a field that holds no values.
#pragma once

#include <map>

#include <isowalk/field/counting.hpp>
#include <isowalk/protocols/sidh/detail/exchange_core.hpp>

namespace isowalk::detail {

/// The backend boundary, doing nothing. Sums keep the real backend's limit, at which they are reduced early.
template <Modulus M>
class DryArithmetic {
 public:
  struct Base {};
  struct Element {};
  struct Prepared {};
  struct Sum {};

  explicit DryArithmetic(const M& modulus, std::size_t max_products = 2)
      : prime_(modulus.prime()), max_products_(max_products) {}

  [[nodiscard]] std::span<const mp::Limb> prime() const { return prime_.limbs(); }
  [[nodiscard]] std::size_t max_products() const { return max_products_; }
  static CostModel costs() { return {}; }
  static ct::Choice is_zero(const Base& /*a*/) { return ct::Choice::from_bit(0); }

  static constexpr auto nothing = [](const auto&... /*operands*/) {};
  static constexpr auto load = nothing, store = nothing, join = nothing, split = nothing, swap_if = nothing;
  static constexpr auto add = nothing, sub = nothing, mul = nothing, sqr = nothing, invert = nothing;
  static constexpr auto mul_batch = nothing, sqr_batch = nothing;
  static constexpr auto prepare = nothing, set_product = nothing, add_product = nothing, reduce = nothing;

 private:
  Natural prime_;
  std::size_t max_products_;
};

struct DryBackend {
  struct NoMutex {
    void lock() {}
    void unlock() {}
  };

  static std::string_view name() { return "dry"; }
  static bool available() { return true; }
  template <Modulus M>
  using For = CountingArithmetic<DryArithmetic<M>, NoMutex>;
};

/// Counts exchanges by one formula, whose steps run once for each degree and are then charged from memory.
template <FormulaPolicy Formula>
class DryRun {
  using M = RuntimeModulus<max_prime_bits>;
  using A = DryBackend::For<M>;
  using F = Fp2<M, DryBackend>;

 public:
  struct Counted {
    Tally tally;
    std::size_t peak_points;
  };

  /// The set must outlive this.
  DryRun(const ParameterSet& set, Formula formula, const CostModel& costs, std::size_t max_products)
      : set_(set), formula_(std::move(formula)), costs_(costs), arithmetic_(M(set.p), max_products) {}

  /// Both key generations and both derivations, without validation or set-up.
  template <Strategy S>
  Counted exchange(Scheme scheme, const S& strategy) {
    const ExchangeCore<M, DryBackend, Remembered> core(set_, scheme, field(), start_as_given(set_, field()), strategy,
                                                       {this}, costs_, {}, false);
    (void)arithmetic_.take_tally();
    std::size_t peak_points = 0;
    for (const Role role : {alice, bob}) {
      const Scalar secret(core.secrets(role).bits());
      const std::vector masks(core.rules().mask_count(), core.mask_from_vartime(role, Natural(1)));
      const Bytes key = core.public_key(role, secret, masks);
      (void)core.derive(role, secret, key, validation::none).value();
      peak_points = std::max(peak_points, core.chain(role).plan().peak_points());
    }
    return {arithmetic_.take_tally(), peak_points};
  }

 private:
  struct Remembered {
    struct Recipe {
      FormulaCost cost;
      Tally setup, codomain, evaluate;
    };

    struct ChargedStep {
      [[nodiscard]] Curve<F> codomain() const {
        arithmetic.charge(recipe.codomain);
        return curve;
      }
      void evaluate(std::span<Point<F>> points) const { arithmetic.charge(points.size() * recipe.evaluate); }

      const A& arithmetic;
      const Recipe& recipe;
      Curve<F> curve;
    };

    [[nodiscard]] Recipe recipe(std::uint32_t degree, const CostModel& /*costs*/) const { return run->step(degree); }
    [[nodiscard]] ChargedStep isogeny(const Recipe& recipe, const Curve<F>& e, const Point<F>& /*kernel*/) const {
      run->arithmetic_.charge(recipe.setup);
      return {run->arithmetic_, recipe, e};
    }

    DryRun* run;
  };

  [[nodiscard]] Fp2Field<M, DryBackend> field() const {
    return Fp2Field<M, DryBackend>(FpField<M, DryBackend>(Handle<A>(&arithmetic_)));
  }

  const typename Remembered::Recipe& step(std::uint32_t degree) {
    if (const auto known = steps_.find(degree); known != steps_.end()) return known->second;
    const auto recipe = formula_.recipe(degree, costs_);
    const F any = field().one();
    std::array point{Point<F>{any, any}};
    auto& counted = steps_[degree];
    counted.cost = recipe.cost;
    (void)arithmetic_.take_tally();
    const auto isogeny = formula_.isogeny(recipe, Curve<F>{any, any}, point[0]);
    counted.setup = arithmetic_.take_tally();
    (void)isogeny.codomain();
    counted.codomain = arithmetic_.take_tally();
    isogeny.evaluate(point);
    counted.evaluate = arithmetic_.take_tally();
    return counted;
  }

  const ParameterSet& set_;
  Formula formula_;
  CostModel costs_;
  A arithmetic_;
  std::map<std::uint32_t, typename Remembered::Recipe> steps_;
};

}  // namespace isowalk::detail
