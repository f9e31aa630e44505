// An isogeny between products of two curves as an object, from any kernel of type (2^n, 2^n).
#pragma once

#include <isowalk/toolkit/detail/product_legs.hpp>

namespace isowalk::vartime {

/// How a `ProductIsogeny` is computed. No choice here changes the map.
template <Strategy S = strategy::Optimal>
struct ProductOptions {
  S strategy = {};
  Progress progress = {};
};

/// A (2^n, 2^n)-isogeny from a product of supersingular curves, as a homomorphism on full points. Each call for images
/// runs its theta chains again. Immutable, cheap to copy, and safe to share among threads.
template <QuadraticField F>
class ProductIsogeny {
 public:
  /// The quotient by the 2^n-torsion of the subgroup that P and Q generate. Each has the order 2^n or 2^(n + 2). Throws
  /// a Refusal for any other order, for dependent generators, and for a kernel that is not isotropic.
  ///
  /// In Kani's lemma, take P and Q of order 2^(n + 2) of the form (R, [1/d1]tau(R)). The codomain's first curve is then
  /// that of the isogeny of degree d1, unless the chain meets a product on its way. In general the order of the curves
  /// is arbitrary, and so is the sign of the map onto each.
  template <Strategy S = strategy::Optimal>
  ProductIsogeny(const PointPair<F>& p, const PointPair<F>& q, std::size_t n, const ProductOptions<S>& options = {})
      : domain_{p[0].curve(), p[1].curve()},
        steps_(n),
        finder_(std::make_shared<const detail::LegFinder<F>>(
            p[0].curve().a(),
            [strategy = options.strategy](std::span<const Step> each) { return strategy.plan(each); })) {
    walk({p, q}, options.progress);
  }

  [[nodiscard]] const CurvePair<F>& domain() const { return domain_; }
  /// n.
  [[nodiscard]] std::size_t steps() const { return steps_; }
  /// Whether the codomain is a product of curves. Otherwise `codomain`, images and `dual` throw a Refusal.
  [[nodiscard]] bool splits() const { return legs_ != nullptr; }

  [[nodiscard]] CurvePair<F> codomain() const {
    return std::visit([](const auto& leg) { return leg.codomain(); }, legs().back());
  }

  /// The image of a point. Throws a Refusal for one of other curves.
  [[nodiscard]] PointPair<F> operator()(const Point<F>& first, const Point<F>& second,
                                        const Progress& progress = {}) const {
    return images({{first, second}}, progress)[0];
  }

  /// Several at once, which is much quicker.
  [[nodiscard]] std::vector<PointPair<F>> images(std::vector<PointPair<F>> points,
                                                 const Progress& progress = {}) const {
    for (const PointPair<F>& p : points)
      require_on_domain(p, "the point is not on the domain, but on different curves");
    constexpr std::size_t batch = 256;
    for (const detail::ProductLeg<F>& leg : legs()) {
      for (std::size_t at = 0; at < points.size(); at += batch) {
        progress("images", static_cast<double>(at) / static_cast<double>(points.size()));
        detail::evaluate(leg, std::span(points).subspan(at, std::min(batch, points.size() - at)));
      }
    }
    return points;
  }

  /// The isogeny back to the domain whose composition with this one is [2^n].
  [[nodiscard]] ProductIsogeny dual(const Progress& progress = {}) const {
    Legs reversed;
    for (auto leg = legs().rbegin(); leg != legs().rend(); ++leg)
      std::ranges::move(finder_->dual(*leg, progress), std::back_inserter(reversed));
    ProductIsogeny back = *this;
    back.domain_ = codomain();
    back.legs_ = std::make_shared<const Legs>(std::move(reversed));
    return back;
  }

 private:
  using Legs = std::vector<detail::ProductLeg<F>>;

  [[nodiscard]] const Legs& legs() const {
    if (!legs_)
      throw Refusal(Cause::not_split, "the codomain is no product of curves, but the Jacobian of a curve of genus 2");
    return *legs_;
  }

  void require_on_domain(const PointPair<F>& p, const char* fault) const {
    for (const std::size_t k : {0U, 1U}) detail::require_one_curve(p[k].curve(), domain_[k], fault);
  }

  using Bottom = std::array<detail::XPoint<F>, 2>;

  /// Whether the generator has the spare 4-torsion, and its multiple of order 2, on the two lines.
  [[nodiscard]] std::pair<bool, Bottom> bottom_of(const PointPair<F>& generator, const char* which) const {
    const auto times = [&](const Natural& k, Bottom p) {
      for (const std::size_t side : {0U, 1U}) p[side] = detail::XMultiples<F>{domain_[side].x_only()}.times(p[side], k);
      return p;
    };
    const auto is_zero = [](const Bottom& p) { return detail::is_zero(p[0].z) && detail::is_zero(p[1].z); };
    Bottom bottom = times(Natural::power_of_two(steps_ - 1), {generator[0].x_only(), generator[1].x_only()});
    for (const bool has_spare : {false, true}) {
      const Bottom next = times(Natural(2), bottom);
      if (!is_zero(bottom) && is_zero(next)) return {has_spare, bottom};
      bottom = times(Natural(2), next);
    }
    throw Refusal(Cause::wrong_kernel_order, detail::phrase({"the ", which, " generator has neither the order 2^",
                                                             steps_, " nor 2^", steps_ + 2}));
  }

  void walk(const detail::ProductKernel<F>& generators, const Progress& progress) {
    detail::require_one_field(domain_[0], domain_[1]);
    for (const Curve<F>& curve : domain_) detail::require_plain(curve);
    require_on_domain(generators[1], "the two generators are on different products of curves");
    if (steps_ == 0 || steps_ > detail::characteristic(domain_[0].a()).bit_length())
      throw Refusal(Cause::wrong_kernel_order, "n must be at least 1, and at most the length of p");
    const auto [p_has_spare, p_bottom] = bottom_of(generators[0], "first");
    const auto [q_has_spare, q_bottom] = bottom_of(generators[1], "second");
    if ((equal(p_bottom[0], q_bottom[0]) & equal(p_bottom[1], q_bottom[1])).reveal_vartime())
      throw Refusal(Cause::dependent_points, "the two generators are not independent");
    detail::ProductKernel<F> kernel{detail::multiple(Natural(p_has_spare ? 4U : 1U), generators[0]),
                                    detail::multiple(Natural(q_has_spare ? 4U : 1U), generators[1])};

    const auto pairing = [&](std::size_t k, std::size_t n) {
      progress("pairing", 0);
      return detail::pairing_in_torsion(kernel[0][k], kernel[1][k], Natural::power_of_two(n));
    };
    F first_pairing = pairing(0, steps_);
    if (!equal_vartime(first_pairing * pairing(1, steps_), first_pairing.field().one()))
      throw Refusal(Cause::not_isotropic, "the kernel is not isotropic: the Weil pairing of its generators is not 1");

    Legs found;
    for (std::size_t left = steps_;; first_pairing = pairing(0, left)) {
      const bool has_spare = p_has_spare && q_has_spare && found.empty();
      auto next = finder_->first_leg(kernel, left, first_pairing, has_spare ? &generators : nullptr, progress);
      if (!next) return;
      found.push_back(std::move(next->first));
      left -= next->second;
      if (left == 0) break;
      detail::evaluate(found.back(), kernel);
    }
    legs_ = std::make_shared<const Legs>(std::move(found));
  }

  CurvePair<F> domain_;
  std::size_t steps_;
  isowalk::detail::Shared<const detail::LegFinder<F>> finder_;
  std::shared_ptr<const Legs> legs_;  ///< Null if it does not split.
};

}  // namespace isowalk::vartime
