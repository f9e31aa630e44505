// An isogeny as an object: from any kernel of smooth order, with its dual and its compositions.
#pragma once

#include <variant>

#include <isowalk/strategy/optimal.hpp>
#include <isowalk/toolkit/detail/same_map.hpp>
#include <isowalk/toolkit/pairing.hpp>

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

/// A separable isogeny between curves y^2 = x^3 + Ax^2 + x. It keeps its steps, so an image costs no second traversal.
/// Immutable, cheap to copy, and safe to share among threads.
template <QuadraticField F>
class Isogeny {
  using Quotient = std::shared_ptr<const detail::Quotient<F>>;
  using Walker = std::shared_ptr<const detail::Walker<F>>;

 public:
  /// The identity.
  explicit Isogeny(const Curve<F>& curve) : domain_(curve), codomain_(curve) {}
  /// Of degree 1.
  Isogeny(const Isomorphism<F>& isomorphism) : Isogeny(isomorphism.domain()) { append(isomorphism); }

  /// The quotient by the subgroup that the points generate. Throws a Refusal if one of them is on another curve, or has
  /// an order with a prime above max_degree.
  template <Strategy S = strategy::Optimal, FormulaFor<F> Formula = formula::Auto>
  Isogeny(const Curve<F>& domain, const std::vector<Point<F>>& kernel, const IsogenyOptions<S, Formula>& options = {})
      : Isogeny(domain, kernel,
                std::make_shared<const detail::Walker<F>>(detail::make_walker<F>(options.strategy, options.formula)),
                options.degree, options.progress) {}

  /// The quotient by the subgroup of one point.
  template <Strategy S = strategy::Optimal, FormulaFor<F> Formula = formula::Auto>
  explicit Isogeny(const Point<F>& kernel, const IsogenyOptions<S, Formula>& options = {})
      : Isogeny(kernel.curve(), {kernel}, options) {}

  [[nodiscard]] const Curve<F>& domain() const { return domain_; }
  [[nodiscard]] const Curve<F>& codomain() const { return codomain_; }
  [[nodiscard]] const Natural& degree() const { return degree_; }

  /// The image of a point. Throws a Refusal for one of another curve.
  [[nodiscard]] Point<F> operator()(const Point<F>& p, const Progress& progress = {}) const {
    return images({p}, progress)[0];
  }

  /// Several at once, which is quicker where the steps are too large to keep their tables.
  [[nodiscard]] std::vector<Point<F>> images(std::vector<Point<F>> points, const Progress& progress = {}) const {
    for (const Point<F>& p : points)
      detail::require_one_curve(p.curve(), domain_, "the point is not on the domain, but on a different curve");
    for (const Leg& leg : legs_) {
      if (const auto* const quotient = std::get_if<Quotient>(&leg)) {
        (*quotient)->evaluate(points, progress);
      } else {
        for (Point<F>& p : points) p = std::get<Isomorphism<F>>(leg)(p);
      }
    }
    return points;
  }

  /// The isogeny back to the domain whose composition with this one is [degree]. Beyond degree 1 it needs a
  /// supersingular curve, where its kernel is over Fp2.
  [[nodiscard]] Isogeny dual(const Progress& progress = {}) const {
    if (degree_ != Natural(1) && !is_supersingular(domain_, progress))
      throw Refusal(Cause::not_supersingular, "a dual needs a supersingular curve, and this one is ordinary");
    Isogeny back(codomain_);
    for (auto leg = legs_.rbegin(); leg != legs_.rend(); ++leg) {
      if (const auto* const quotient = std::get_if<Quotient>(&*leg)) {
        for (const Leg& each : dual_of(**quotient, progress).legs_) back.append(each);
      } else {
        back.append(std::get<Isomorphism<F>>(*leg).inverse());
      }
    }
    return back;
  }

  /// What it is composed of, from the domain on: isomorphisms, and the quotients by single points.
  [[nodiscard]] std::vector<std::variant<CyclicKernel<F>, Isomorphism<F>>> parts() const {
    std::vector<std::variant<CyclicKernel<F>, Isomorphism<F>>> all;
    for (const Leg& leg : legs_) {
      if (const auto* const quotient = std::get_if<Quotient>(&leg)) {
        all.emplace_back(CyclicKernel<F>{(*quotient)->kernel(), (*quotient)->degree()});
      } else {
        all.emplace_back(std::get<Isomorphism<F>>(leg));
      }
    }
    return all;
  }

  /// `first`, and then `second`. Throws a Refusal unless they meet at one curve.
  friend Isogeny operator*(const Isogeny& second, Isogeny first) {
    detail::require_one_curve(first.codomain_, second.domain_,
                              "the maps do not compose: they meet at different curves");
    for (const Leg& leg : second.legs_) first.append(leg);
    return first;
  }

  /// P -> -phi(P).
  friend Isogeny operator-(const Isogeny& phi) {
    const auto field = phi.codomain_.a().field();
    return Isogeny(Isomorphism<F>(phi.codomain_, -field.one(), field.zero())) * phi;
  }

  /// Whether they are one map. A difference has at most four times their degree, which bounds the share of the points
  /// over Fp2 that it kills. So random points decide below the degree (p - 1)^2/4, and above it their kernels do.
  [[nodiscard]] bool equals(const Isogeny& other, const Progress& progress = {}) const {
    if (domain_ != other.domain_ || codomain_ != other.codomain_ || degree_ != other.degree_) return false;
    const std::size_t group_bits = 2 * detail::characteristic(domain_.a()).bit_length();
    const std::size_t bits_per_point = group_bits - std::min(group_bits - 1, degree_.bit_length() + 5);
    detail::CurveRandom random("equality", domain_, progress);
    for (std::size_t bits = 0; bits < 64; bits += bits_per_point) {
      const Point<F> p = domain_.random_point(random);
      if ((*this)(p, progress) != other(p, progress)) return false;
    }
    const Natural below_p = detail::characteristic(domain_.a()) - 1;
    return degree_ * 4 < below_p * below_p || detail::MapComparison<F, Isogeny>(progress).are_equal(*this, other);
  }
  friend bool operator==(const Isogeny& a, const Isogeny& b) { return a.equals(b); }

 private:
  friend detail::MapComparison<F, Isogeny>;
  using Leg = std::variant<Quotient, Isomorphism<F>>;

  static Isogeny of_leg(const Leg& leg) {
    const auto* const quotient = std::get_if<Quotient>(&leg);
    Isogeny map(quotient != nullptr ? (*quotient)->domain() : std::get<Isomorphism<F>>(leg).domain());
    map.append(leg);
    return map;
  }

  /// Each generator in turn, as the earlier quotients have left it.
  Isogeny(const Curve<F>& domain, std::vector<Point<F>> kernel, const Walker& walker,
          const std::optional<Natural>& degree, const Progress& progress)
      : Isogeny(domain) {
    if (degree) detail::require_order_in_range(*degree);
    for (const Point<F>& p : kernel)
      detail::require_one_curve(p.curve(), domain, "a kernel point is not on the domain, but on a different curve");
    for (std::size_t k = 0; k < kernel.size(); ++k) {
      if (kernel[k].is_zero()) continue;
      const Quotient quotient = quotient_by(kernel[k], walker, degree, progress);
      quotient->evaluate(std::span(kernel).subspan(k + 1), progress);
      append(quotient);
    }
    if (degree && *degree != degree_)
      throw Refusal(Cause::wrong_order,
                    "the kernel has the order " + detail::in_brief(degree_) + ", not " + detail::in_brief(*degree));
  }

  /// A known multiple of the order is tried as the order itself, since the traversal shows for free whether it is.
  static Quotient quotient_by(const Point<F>& kernel, const Walker& walker, const std::optional<Natural>& multiple,
                              const Progress& progress) {
    const auto with_order = [&](const std::vector<Factor>& order) {
      return std::make_shared<const detail::Quotient<F>>(kernel, order, walker, progress);
    };
    try {
      if (const detail::Annihilator& known = detail::Access::annihilator(kernel)) return with_order(*known);
    } catch (const detail::OrderFallsShort&) {
    }
    return with_order(detail::smooth_factors(detail::factored_order(kernel, multiple, progress), "the kernel's order"));
  }

  void append(const Leg& leg) {
    if (const auto* const quotient = std::get_if<Quotient>(&leg)) {
      degree_ = degree_ * (*quotient)->degree();
      codomain_ = (*quotient)->codomain();
      return legs_.push_back(leg);
    }
    const auto& isomorphism = std::get<Isomorphism<F>>(leg);
    codomain_ = isomorphism.codomain();
    if (auto* const last = legs_.empty() ? nullptr : std::get_if<Isomorphism<F>>(&legs_.back())) {
      *last = isomorphism * *last;
    } else {
      legs_.push_back(leg);
    }
  }

  /// The quotient by phi(E[degree]), and then the one isomorphism that makes e(phi(P), R) = e(P, dual(R)) on all of
  /// E[p + 1]. Comparing with [degree] would not do, since that may kill every point over Fp2.
  static Isogeny dual_of(const detail::Quotient<F>& phi, const Progress& progress) {
    auto basis = torsion_basis(phi.domain(), phi.degree(), progress);
    phi.evaluate(basis, progress);
    const Isogeny back(phi.codomain(), {basis[0], basis[1]}, phi.walker(), phi.degree(), progress);

    auto candidates = isomorphisms(back.codomain_, phi.domain());
    const Natural exponent = detail::characteristic(phi.domain().a()) + 1;
    detail::CurveRandom random("dual", phi.domain(), progress);
    return isowalk::detail::draw_until_accepted([&]() -> std::optional<Isogeny> {
      const Point<F> p = phi.domain().random_point(random), r = phi.codomain().random_point(random);
      Point<F> there = p;
      phi.evaluate({&there, 1}, progress);
      const F expected = detail::pairing_in_torsion(there, r, exponent);
      const Point<F> image = back(r, progress);
      std::erase_if(candidates, [&](const Isomorphism<F>& each) {
        progress("pairing", 0);
        return !equal_vartime(detail::pairing_in_torsion(p, each(image), exponent), expected);
      });
      return candidates.size() == 1 ? std::optional(Isogeny(candidates[0]) * back) : std::nullopt;
    });
  }

  Curve<F> domain_, codomain_;
  Natural degree_{1};
  std::vector<Leg> legs_;
};

}  // namespace isowalk::vartime
