// An isogeny as an object: from any kernel of smooth order, with its dual and its compositions.
#pragma once

#include <variant>

#include <isowalk/strategy/optimal.hpp>
#include <isowalk/toolkit/detail/same_map.hpp>

namespace isowalk::vartime {

/// How a quotient is computed. No choice here changes the map.
template <Strategy S = strategy::Optimal, FormulaPolicy Formula = formula::Auto>
struct IsogenyOptions {
  S strategy = {};
  Formula formula = {};
  /// The kernel's order, if you know it. It is checked, and on an ordinary curve may be beyond `order`'s reach.
  std::optional<Natural> degree = {};
  Progress progress = {};
};

/// The subgroup that one point generates.
template <QuadraticField F>
struct CyclicKernel {
  Point<F> generator;
  Natural order;
};

/// The same from a generator's x, which may belong to the twist.
template <QuadraticField F>
struct KernelAbscissa {
  F x;
  Natural order;
};

/// (x, y) -> (x^p, y^p).
struct Frobenius {};

/// What an isogeny is stored as.
template <QuadraticField F>
using IsogenyPart = std::variant<CyclicKernel<F>, Isomorphism<F>, KernelAbscissa<F>, Frobenius>;

/// The highest degree that `kernel_polynomial` takes.
inline constexpr std::size_t largest_polynomial_degree = std::size_t{1} << 14U;

/// An isogeny over the field of its curves. It keeps its steps, so an image costs no second traversal. Immutable, cheap
/// to copy, and safe to share among threads.
template <QuadraticField F>
class Isogeny {
  using Path = detail::Path<F>;
  using Walker = std::shared_ptr<const detail::Walker<F>>;

 public:
  /// The identity.
  explicit Isogeny(const Curve<F>& curve) : path_(curve) {}
  /// Of degree 1.
  Isogeny(const Isomorphism<F>& isomorphism) : path_(isomorphism) {}
  /// For the rest of the toolkit.
  explicit Isogeny(Path path) : path_(std::move(path)) {}

  /// The quotient by the subgroup that the points generate. Throws a Refusal if one of them is on another curve, or has
  /// an order with a prime above max_degree.
  template <Strategy S = strategy::Optimal, FormulaFor<F> Formula = formula::Auto>
  Isogeny(const Curve<F>& domain, const std::vector<Point<F>>& kernel, const IsogenyOptions<S, Formula>& options = {})
      : path_(domain) {
    divide_by(kernel, walker_of(options), options.degree, options.progress);
  }

  /// The quotient by the subgroup of one point.
  template <Strategy S = strategy::Optimal, FormulaFor<F> Formula = formula::Auto>
  explicit Isogeny(const Point<F>& kernel, const IsogenyOptions<S, Formula>& options = {})
      : Isogeny(kernel.curve(), {kernel}, options) {}

  /// The composition of what `parts` lists, in this or any earlier release. Throws a Refusal unless they fit.
  template <Strategy S = strategy::Optimal, FormulaFor<F> Formula = formula::Auto>
  static Isogeny from_parts(const Curve<F>& domain, std::span<const IsogenyPart<F>> parts,
                            const IsogenyOptions<S, Formula>& options = {}) {
    Isogeny map(domain);
    const Walker walker = walker_of(options);
    for (const IsogenyPart<F>& part : parts) map = map.next_part(part, walker, options.progress) * map;
    return map;
  }

  [[nodiscard]] const Curve<F>& domain() const { return path_.domain(); }
  [[nodiscard]] const Curve<F>& codomain() const { return path_.codomain(); }
  [[nodiscard]] const Natural& degree() const { return path_.degree(); }
  /// For the rest of the toolkit.
  [[nodiscard]] const Path& path() const { return path_; }

  /// The image of a point. Throws a Refusal for one of another curve.
  [[nodiscard]] Point<F> operator()(const Point<F>& p, const Progress& progress = {}) const {
    return images({p}, progress)[0];
  }

  /// Several at once, which is quicker where the steps are too large to keep their tables.
  [[nodiscard, gnu::noinline]] std::vector<Point<F>> images(std::vector<Point<F>> points,
                                                            const Progress& progress = {}) const {
    std::vector<detail::Xyz<F>> coordinates;
    coordinates.reserve(points.size());
    for (const Point<F>& p : points) {
      detail::require_one_curve(p.curve(), domain(), "the point is not on the domain, but on a different curve");
      coordinates.push_back(detail::Access::xyz(p));
    }
    path_.evaluate(coordinates, progress);
    for (std::size_t k = 0; k < points.size(); ++k)
      points[k] = detail::Access::point(codomain(), std::move(coordinates[k]), detail::Access::annihilator(points[k]));
    return points;
  }

  /// The isogeny back to the domain whose composition with this one is [degree]. Beyond degree 1 it needs a
  /// supersingular curve.
  [[nodiscard]] Isogeny dual(const Progress& progress = {}) const { return Isogeny(detail::dual_of(path_, progress)); }

  /// What it is composed of, from the domain on. A `CyclicKernel` always stands for the quotient with its anchor's
  /// sign.
  [[nodiscard, gnu::noinline]] std::vector<IsogenyPart<F>> parts(const Progress& progress = {}) const {
    std::vector<IsogenyPart<F>> all;
    for (const detail::Leg<F>& leg : detail::legs_by_kernels(path_, progress)) {
      if (const auto* const quotient = std::get_if<0>(&leg)) {
        all.push_back(part_of(**quotient));
      } else if (const auto* const isomorphism = std::get_if<2>(&leg)) {
        all.emplace_back(*isomorphism);
      } else {
        all.emplace_back(Frobenius());
      }
    }
    return all;
  }

  /// From the constant up: the monic polynomial with the x of each point of the kernel as a root, once. Throws a
  /// Refusal above `largest_polynomial_degree`, and for a composition of quotients with Frobenius maps.
  [[nodiscard, gnu::noinline]] std::vector<F> kernel_polynomial(const Progress& progress = {}) const {
    const detail::Ground<F>& ground = detail::ground_of(domain());
    const std::vector<detail::Leg<F>> legs = path_.legs();
    if (std::ranges::none_of(legs, [](const auto& leg) { return leg.index() < 2; })) return {ground.one};
    if (degree() > Natural(largest_polynomial_degree) || degree() % ground.prime == Natural()) {
      throw Refusal(Cause::too_large,
                    detail::phrase({"a kernel polynomial needs a separable isogeny of degree at most ",
                                    largest_polynomial_degree}));
    }
    detail::RationalSteps<F> steps;
    for (const detail::Leg<F>& leg : legs) {
      if (const auto* const map = std::get_if<2>(&leg)) {
        steps.emplace_back(detail::LinearStep<F>{ground.one, map->r(), sqr(map->u())});
        continue;
      }
      const auto own = leg.index() == 0 ? std::get<0>(leg)->rational_steps(progress)
                                        : std::get<1>(leg).forward->dual_steps(progress);
      steps.insert(steps.end(), own.begin(), own.end());
    }
    return detail::kernel_polynomial_of(steps, ground, progress).coefficients;
  }

  /// `first`, and then `second`, in constant time. Throws a Refusal unless they meet at one curve.
  friend Isogeny operator*(const Isogeny& second, const Isogeny& first) {
    detail::require_one_curve(first.codomain(), second.domain(),
                              "the maps do not compose: they meet at different curves");
    return Isogeny(second.path_ * first.path_);
  }

  /// P -> -phi(P).
  friend Isogeny operator-(const Isogeny& phi) { return Isomorphism<F>::negation(phi.codomain()) * phi; }

  /// Whether they are one map. A difference has at most four times their degree, so random points decide below the
  /// degree (p - 1)^2/4, and above it their kernels do.
  [[nodiscard, gnu::noinline]] bool equals(const Isogeny& other, const Progress& progress = {}) const {
    if (domain() != other.domain() || codomain() != other.codomain() || degree() != other.degree()) return false;
    if (path_.is_copy_of(other.path_)) return true;
    const auto agree_on = [&](const detail::Xyz<F>& p) {
      return detail::Equation<F>::are_equal(path_(p, progress), other.path_(p, progress));
    };
    const auto verdict = detail::compare_on_points<F>(domain(), degree() * 4, agree_on, progress,
                                                      path_.is_explicit() && other.path_.is_explicit());
    return verdict ? *verdict : detail::MapComparison<F>(progress).are_equal(path_, other.path_);
  }
  friend bool operator==(const Isogeny& a, const Isogeny& b) { return a.equals(b); }

 private:
  template <Strategy S, FormulaFor<F> Formula>
  static Walker walker_of(const IsogenyOptions<S, Formula>& options) {
    return std::make_shared<const detail::Walker<F>>(detail::make_walker<F>(options.strategy, options.formula));
  }

  /// Each generator in turn, as the earlier quotients have left it.
  [[gnu::noinline]] void divide_by(const std::vector<Point<F>>& kernel, const Walker& walker,
                                   const std::optional<Natural>& expected, const Progress& progress) {
    if (expected) detail::require_order_in_range(*expected);
    std::vector<detail::XPoint<F>> xs;
    xs.reserve(kernel.size());
    for (const Point<F>& p : kernel) {
      detail::require_one_curve(p.curve(), domain(), "a kernel point is not on the domain, but on a different curve");
      xs.push_back(p.x_only());
    }
    for (std::size_t k = 0; k < kernel.size(); ++k) {
      const detail::Annihilator known = detail::Access::annihilator(kernel[k]);
      const auto multiple =
          known ? *known
                : detail::smooth_factors(detail::factored_order(kernel[k], expected, progress), "the kernel's order");
      const auto quotient = detail::quotient_within(codomain(), xs[k], multiple, walker, progress,
                                                    k == 0 ? std::optional(kernel[0]) : std::nullopt);
      if (!quotient) continue;
      quotient->push(std::span(xs).subspan(k + 1), progress);
      path_.append(quotient);
    }
    if (expected && *expected != degree()) throw wrong_degree(degree(), *expected);
  }

  static Refusal wrong_degree(const Natural& found, const Natural& expected) {
    return {Cause::wrong_order,
            "the kernel has the order " + detail::in_brief(found) + ", not " + detail::in_brief(expected)};
  }

  static IsogenyPart<F> part_of(const detail::Quotient<F>& quotient) {
    if (quotient.generator() && !quotient.has_own_sign())
      return CyclicKernel<F>{*quotient.generator(), quotient.degree()};
    const Curve<F>& curve = quotient.domain();
    const F x = detail::Access::equation(curve).abscissa(quotient.kernel());
    if (quotient.has_own_sign() || !curve.is_x_coordinate(x)) return KernelAbscissa<F>{x, quotient.degree()};
    return CyclicKernel<F>{curve.lift_x(x), quotient.degree()};
  }

  /// The part that starts from this one's codomain.
  [[nodiscard, gnu::noinline]] Isogeny next_part(const IsogenyPart<F>& part, const Walker& walker,
                                                 const Progress& progress) const {
    if (const auto* const isomorphism = std::get_if<1>(&part)) return *isomorphism;
    if (std::holds_alternative<Frobenius>(part)) return Isogeny(Path(detail::FrobeniusLeg<F>(codomain())));
    if (const auto* const kernel = std::get_if<0>(&part)) {
      Isogeny map(kernel->generator.curve());
      map.divide_by({kernel->generator}, walker, kernel->order, progress);
      const std::vector<detail::Leg<F>> legs = map.path_.legs();
      return legs.empty() || std::get<0>(legs[0])->keeps_anchor(progress) ? map : -map;
    }
    const auto& [x, order] = std::get<2>(part);
    (void)codomain().is_x_coordinate(x);  // Refuses an x of another field.
    detail::require_order_in_range(order);
    const detail::XPoint<F> kernel{x, codomain().b()};
    const auto factors = detail::smooth_factors(detail::factor_smooth_part(order), "the kernel's order");
    if (detail::smooth_order(detail::XMultiples<F>{codomain().x_only()}, kernel, factors, progress) != factors)
      throw Refusal(Cause::wrong_order, "the kernel does not have the order " + detail::in_brief(order));
    return Isogeny(Path(detail::quotient_within(codomain(), kernel, factors, walker, progress)));
  }

  Path path_;
};

/// (x, y) -> (x^(p^n), y^(p^n)), for n up to max_degree.
template <QuadraticField F>
Isogeny<F> frobenius_isogeny(const Curve<F>& curve, std::size_t n = 1) {
  if (n > max_degree) throw Refusal(Cause::too_large, detail::phrase({"the power is over the limit of ", max_degree}));
  const detail::FrobeniusLeg<F> there(curve);
  const std::array<detail::Path<F>, 2> steps{detail::Leg<F>(there),
                                             detail::Leg<F>(detail::FrobeniusLeg<F>(there.codomain))};
  detail::Path<F> path(curve);
  for (std::size_t k = 0; k < n; ++k) path.append(steps[k % 2]);
  return Isogeny<F>(path);
}

}  // namespace isowalk::vartime
