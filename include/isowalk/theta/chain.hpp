// Isogenies of degree (2^n, 2^n) between products of curves, as chains of (2, 2)-isogenies in theta coordinates.
#pragma once

#include <isowalk/field/detail/packers.hpp>
#include <isowalk/strategy/optimal.hpp>
#include <isowalk/theta/detail/walk.hpp>

namespace isowalk {

/// The order of the generators of a chain of n steps.
enum class GeneratorOrder : std::uint8_t {
  with_spare_torsion,  ///< 2^(n + 2). The kernel is four times the generators, and no step takes a square root.
  exact,               ///< 2^n. The last two steps take five square roots.
};

/// What doubling a pair of generators takes.
inline constexpr Operations theta_doubling_cost{.mul = 16, .sqr = 16, .add = 64};
/// What pushing a pair of generators through a step takes.
inline constexpr Operations theta_evaluation_cost{.mul = 8, .sqr = 8, .add = 32};

/// What a step takes for its codomain and its check.
inline constexpr Operations theta_step_cost{.mul = 16, .sqr = 8, .add = 24};

/// The steps of a theta chain, as a strategy sees them. Each has the degree 2.
inline std::vector<Step> theta_steps(std::size_t count, const CostModel& costs) {
  return {count, {2, costs(theta_doubling_cost), costs(theta_evaluation_cost)}};
}

/// A chain of n steps from a product of curves: one gluing, then steps that are no gluings, and then a splitting.
/// Timing depends on the plan and the number of points alone. With no extra points and the default
/// strategy, a run takes no heap of its own. It is immutable, and several threads may run it at once.
///
/// Any other kernel is reported as not sound. So is one whose chain meets a zero coordinate by accident, which has a
/// probability of about n/p. The toolkit's `ProductIsogeny` takes them all, in variable time.
template <Field F>
class ThetaChain {
 public:
  /// The strategy plans for `costs`, by default the field's. Throws std::invalid_argument unless there are at least two
  /// steps, and no more than p has bits.
  template <Strategy S = strategy::Optimal>
  ThetaChain(const detail::FieldOf<F>& field, std::size_t steps,
             GeneratorOrder order = GeneratorOrder::with_spare_torsion, const S& strategy = {},
             const std::optional<CostModel>& costs = {})
      : ThetaChain(field, detail::Packers<F>(field), steps, order, strategy, costs) {}

  /// For the library's own use: on packs that other work shares.
  template <Strategy S>
  ThetaChain(const detail::FieldOf<F>& field, detail::Packers<F> packers, std::size_t steps, GeneratorOrder order,
             const S& strategy, const std::optional<CostModel>& costs = {})
      : field_(field), packers_(std::move(packers)), has_spare_torsion_(order == GeneratorOrder::with_spare_torsion) {
    if (steps < 2) throw std::invalid_argument("a theta chain takes at least two steps");
    if (steps > field.base().bits()) throw std::invalid_argument("the field is too small for a chain of that length");
    const std::size_t planned = has_spare_torsion_ ? steps : steps - 2;
    if (planned == 0) return;
    plan_ = strategy.plan(theta_steps(planned, costs.value_or(field.costs())));
    if (plan_->order().size() != planned) throw std::invalid_argument("the plan is for another number of steps");
  }

  /// For the steps that take no square root. Empty if all do.
  [[nodiscard]] const std::optional<Plan>& plan() const { return plan_; }
  /// Whether a point's four coordinates lie in the lanes of a vector, for this prime on this CPU.
  [[nodiscard]] bool uses_lanes() const { return packers_.has_lanes(); }

  /// The quotient by the kernel that T1 and T2 give. The signs of their components are those for which it is isotropic.
  /// Each of `points` has infinity as a component, and is replaced by its image.
  [[nodiscard]] ThetaCodomain<F> operator()(const CurveProduct<F>& domain, const ProductPoint<F>& t1,
                                            const ProductPoint<F>& t2, std::span<ProductPoint<F>> points = {}) const {
    return packers_.visit([&]<detail::Packer P>(const P& packer) {
      return detail::ThetaWalk<P>(packer, domain, t1, t2, points).run(plan_ ? &*plan_ : nullptr, has_spare_torsion_);
    });
  }

 private:
  detail::FieldOf<F> field_;  ///< Keeps the context alive.
  detail::Packers<F> packers_;
  bool has_spare_torsion_;
  std::optional<Plan> plan_;
};

template <Modulus M, BackendFor<M> B, class... Others>
ThetaChain(const Fp2Field<M, B>&, const Others&...) -> ThetaChain<Fp2<M, B>>;

}  // namespace isowalk
