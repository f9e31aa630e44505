// Cutting a (2^n, 2^n)-isogeny into legs at each product of curves that it meets.
//
// The 2-torsion of a kernel is a product of two subgroups, the graph of an isomorphism, or the graph of another map.
// The first two kinds of step stay among the curves. The third is a gluing, which starts a theta chain.
#pragma once

#include <isowalk/strategy/fixed.hpp>
#include <isowalk/toolkit/detail/glued_leg.hpp>
#include <isowalk/toolkit/isogeny.hpp>

namespace isowalk::vartime::detail {

/// A matrix of isogenies between curves. Entry [to][from] is empty for the zero map, and no row is all zero.
template <QuadraticField F>
struct MatrixLeg {
  [[nodiscard]] CurvePair<F> codomain() const { return {codomain(0), codomain(1)}; }

  void evaluate(std::span<PointPair<F>> points) const {
    for (PointPair<F>& p : points) {
      PointPair<F> image{codomain(0).zero(), codomain(1).zero()};
      for (std::size_t k = 0; k < 4; ++k) {
        if (const auto& map = entries[k / 2][k % 2]) image[k / 2] = image[k / 2] + (*map)(p[k % 2]);
      }
      p = image;
    }
  }

  /// The transpose of the duals.
  [[nodiscard]] MatrixLeg dual(const Progress& progress) const {
    MatrixLeg back;
    for (std::size_t k = 0; k < 4; ++k) {
      if (const auto& map = entries[k / 2][k % 2]) back.entries[k % 2][k / 2] = map->dual(progress);
    }
    return back;
  }

  std::array<std::array<std::optional<Isogeny<F>>, 2>, 2> entries;

 private:
  [[nodiscard]] Curve<F> codomain(std::size_t to) const {
    const auto& row = entries[to];
    return (row[0] ? row[0] : row[1]).value().codomain();
  }
};

template <QuadraticField F>
using ProductLeg = std::variant<MatrixLeg<F>, GluedLeg<F>>;

template <QuadraticField F>
void evaluate(const ProductLeg<F>& leg, std::type_identity_t<std::span<PointPair<F>>> points) {
  std::visit([&](const auto& each) { each.evaluate(points); }, leg);
}

template <QuadraticField F>
class LegFinder {
 public:
  using Planner = std::function<Plan(std::span<const Step>)>;

  LegFinder(const F& any, Planner planner) : field_(any.field()), packers_(field_), planner_(std::move(planner)) {}

  /// The first leg of an isotropic kernel of order 2^n, and its number of steps. `pairing` is that of the generators'
  /// first components. `spare` are generators of order 2^(n + 2), if there are any. Empty if no product follows.
  [[nodiscard]] std::optional<std::pair<ProductLeg<F>, std::size_t>> first_leg(const ProductKernel<F>& kernel,
                                                                               std::size_t n, const F& pairing,
                                                                               const ProductKernel<F>* spare,
                                                                               const Progress& progress) const {
    // The pairing has the order 2^(n - k), where the kernel's 2^k-torsion is the largest that is a product.
    const std::size_t separate = n - order_bits(pairing);
    if (separate > 0) return {{separate_steps(doubled(kernel, n - separate), separate, progress), separate}};
    if (auto step = diagonal_step(kernel, n)) return {{*std::move(step), 1}};
    if (n == 1) return std::nullopt;  // By Kani's lemma a product takes two isogenies of degree 1.
    auto chain = glued_steps(kernel, n, spare, progress);
    if (!chain) return std::nullopt;
    if (!chain->has_odd_degrees()) {
      const auto [p, q] = chain->first_images();
      const std::size_t glued = order_bits(pairing_in_torsion(p[0], q[0], Natural::power_of_two(chain->steps())));
      chain = glued_steps(doubled(kernel, n - glued), glued, nullptr, progress).value();
    }
    const std::size_t steps = chain->steps();
    return {{*std::move(chain), steps}};
  }

  /// The legs of the isogeny back.
  [[nodiscard]] std::vector<ProductLeg<F>> dual(const ProductLeg<F>& leg, const Progress& progress) const {
    if (const auto* const matrix = std::get_if<MatrixLeg<F>>(&leg)) return {matrix->dual(progress)};
    const auto& forward = std::get<GluedLeg<F>>(leg);
    const auto& [p, q] = forward.kernel();
    ProductKernel<F> kernel = forward.first_images();
    const GluedLeg<F> back = glued_steps(kernel, forward.steps(), nullptr, progress).value();

    // With phi the entry between the first curves, the dual takes (phi(R), 0) to deg(phi) (R, R') for (R, R') in the
    // kernel. On a basis of order 4 or more, that leaves one isomorphism onto the domain.
    const Natural n = Natural::power_of_two(forward.steps());
    const Natural degree =
        log(pairing_in_torsion(kernel[0][0], kernel[1][0], n), pairing_in_torsion(p[0], q[0], n), progress);
    const ProductKernel<F> expected{multiple(degree, p), multiple(degree, q)};
    for (PointPair<F>& each : kernel) each[1] = each[1].curve().zero();
    back.evaluate(kernel);
    MatrixLeg<F> onto;
    for (std::size_t k = 0; k < 4; ++k) {
      const std::size_t to = k / 2, from = k % 2;
      for (const Isomorphism<F>& map : isomorphisms(kernel[0][from].curve(), p[to].curve())) {
        if (map(kernel[0][from]) == expected[0][to] && map(kernel[1][from]) == expected[1][to])
          onto.entries[to][from] = map;
      }
    }
    return {back, onto};
  }

 private:
  struct AnyStrategy {
    [[nodiscard]] Plan plan(std::span<const Step> steps) const { return planner(steps); }
    const Planner& planner;
  };

  /// k, for a root of unity of order 2^k.
  static std::size_t order_bits(const F& of) {
    F root = of;
    std::size_t bits = 0;
    for (const Units<F> units(root); !units.is_neutral(root); ++bits) root = sqr(root);
    return bits;
  }

  static MatrixLeg<F> separate_steps(const ProductKernel<F>& kernel, std::size_t steps, const Progress& progress) {
    MatrixLeg<F> leg;
    for (const std::size_t k : {0U, 1U}) {
      leg.entries[k][k] = Isogeny<F>(kernel[0][k].curve(), {kernel[0][k], kernel[1][k]},
                                     {.degree = Natural::power_of_two(steps), .progress = progress});
    }
    return leg;
  }

  /// (R, R') -> (R + s(R'), R - s(R')), if an isomorphism s takes the second components of the 2-torsion to the first.
  static std::optional<MatrixLeg<F>> diagonal_step(const ProductKernel<F>& kernel, std::size_t n) {
    const Curve<F>&first = kernel[0][0].curve(), &second = kernel[0][1].curve();
    if (!equal_vartime(first.j_invariant(), second.j_invariant())) return std::nullopt;
    const auto [p, q] = doubled(kernel, n - 1);
    for (const Isomorphism<F>& map : isomorphisms(second, first)) {
      if (map(p[1]) != p[0] || map(q[1]) != q[0]) continue;
      const Isogeny<F> identity(first), back(map);
      return MatrixLeg<F>{{{{identity, back}, {identity, -back}}}};
    }
    return std::nullopt;
  }

  /// The chain as far as a product. A chain that is not sound has either met a product in its last sound step or
  /// the next, or met a zero by accident. Storing every multiple leaves no doubling on a surface to meet one, and other
  /// generators move the few that remain.
  [[nodiscard]] std::optional<GluedLeg<F>> glued_steps(ProductKernel<F> kernel, std::size_t n,
                                                       const ProductKernel<F>* spare, const Progress& progress) const {
    constexpr std::size_t attempts = 64;
    const Planner careful = strategy::IsogenyBased::plan;
    for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
      const auto run = [&](std::size_t steps, const ProductKernel<F>* generators) {
        progress("theta chain", 0);
        const ProductKernel<F> own = doubled(kernel, n - steps);
        const auto order = generators != nullptr ? GeneratorOrder::with_spare_torsion : GeneratorOrder::exact;
        return GluedLeg<F>(
            ThetaChain<F>(field_, packers_, steps, order, AnyStrategy{attempt == 0 ? planner_ : careful}), steps,
            generators != nullptr ? *generators : own, own);
      };
      GluedLeg<F> whole = run(n, attempt < 2 ? spare : nullptr);
      if (whole.outcome().is_valid().reveal_vartime() && whole.lift()) return whole;
      for (const Point<F>& each : kernel[0]) require_supersingular(each.curve(), "this kernel", progress);
      if (whole.outcome().is_sound.reveal_vartime()) return std::nullopt;
      for (const std::size_t steps : {whole.outcome().sound_steps, whole.outcome().sound_steps + 1}) {
        if (steps < 2 || steps >= n) continue;
        if (GluedLeg<F> part = run(steps, nullptr); part.outcome().is_valid().reveal_vartime() && part.lift())
          return part;
      }
      if (attempt == 0) continue;
      const PointPair<F> term = multiple(Natural(attempt), kernel[0]);
      kernel = {PointPair<F>{kernel[1][0] + term[0], kernel[1][1] + term[1]}, kernel[0]};
    }
    throw std::logic_error("every basis of the kernel has led a theta chain to a zero");
  }

  isowalk::detail::FieldOf<F> field_;
  isowalk::detail::Packers<F> packers_;
  Planner planner_;
};

}  // namespace isowalk::vartime::detail
