// One chain on several curves. Where the backend has bundles and every step is small, they share one walk.
#pragma once

#include <isowalk/field/detail/bundle.hpp>
#include <isowalk/isogeny/chain.hpp>

namespace isowalk::detail {

template <Field F>
using Codomains = Buffer<CheckedCodomain<F>>;

/// `ChainSteps` in checked mode, for a curve in each lane.
template <CanBundle F>
class BundledChain {
  using B = typename Bundler<F>::Bundled;

 public:
  static bool can_follow(const Itinerary& itinerary) {
    return itinerary.steps().kinds.back().is_small() && !itinerary.steps().has_dummies &&
           itinerary.plan().multiplication() != Multiplication::by_table;
  }

  /// `points` has one point for each of the `count` curves, or none. They are replaced by their images.
  BundledChain(const Itinerary& itinerary, const Bundler<F>& bundler, std::size_t count, std::span<Point<F>> points)
      : itinerary_(itinerary), bundler_(bundler), points_(points), checks_(count) {}

  Codomains<F> run(std::span<const Curve<F>> curves, std::span<const Point<F>> kernels) {
    const Point<B> kernel = gather(kernels);
    return run(curves, std::span(&kernel, 1));
  }

  /// From the kernel points and any of their first multiples. One curve serves for all.
  Codomains<F> run(std::span<const Curve<F>> curves, std::span<const Point<B>> multiples) {
    curve_ = {gather(curves, &Curve<F>::a24), gather(curves, &Curve<F>::c24)};
    Buffer<Point<B>> pushed;
    if (!points_.empty()) pushed.push_back(gather(points_));
    Walker<Point<B>> walker(itinerary_.plan(), multiples.first(1), pushed);
    walker.run(
        [&](std::size_t split, auto multiple, auto stored) { multiply_at(split, multiple[0], stored[0], multiples); },
        [&](std::size_t position, auto leaf, std::span<Point<B>> carried) { step(position, leaf[0], carried); });
    Codomains<F> codomains;
    for (std::size_t k = 0; k < checks_.size(); ++k) codomains.push_back({curve_in(k), checks_[k].is_valid()});
    for (std::size_t k = 0; k < points_.size(); ++k) points_[k] = point_in(k, walker.image(0));
    return codomains;
  }

 private:
  template <class Pair>
  [[nodiscard]] B gather(std::span<const Pair> pairs, F Pair::*part) const {
    return bundler_.gather(pairs.size(), [&](std::size_t k) -> const F& { return pairs[k].*part; });
  }
  [[nodiscard]] Point<B> gather(std::span<const Point<F>> points) const {
    return {gather(points, &Point<F>::x), gather(points, &Point<F>::z)};
  }
  [[nodiscard]] Point<F> point_in(std::size_t lane, const Point<B>& p) const {
    return {bundler_.lane(p.x, lane), bundler_.lane(p.z, lane)};
  }
  [[nodiscard]] Curve<F> curve_in(std::size_t lane) const {
    return {bundler_.lane(curve_.a24, lane), bundler_.lane(curve_.c24, lane)};
  }

  void multiply_at(std::size_t split, Point<B>& multiple, const Point<B>& stored,
                   std::span<const Point<B>> multiples) const {
    const Plan::Split& range = itinerary_.plan().splits()[split];
    if (range.begin == 0 && split + 1 < multiples.size()) return overwrite(multiple, multiples[split + 1]);
    for (std::size_t k = range.middle; k < range.end; ++k)
      set_small_multiple(multiple, k == range.middle ? stored : multiple, itinerary_.kind(k).degree, curve_);
  }

  void step(std::size_t position, const Point<B>& kernel, std::span<Point<B>> carried) {
    if (OrderCheck::tests(itinerary_, position)) {
      for (std::size_t k = 0; k < checks_.size(); ++k)
        checks_[k].test(itinerary_, position, point_in(k, kernel), curve_in(k));
    }
    with_small_isogeny(itinerary_.kind(position).degree, kernel, [&](const auto& isogeny) {
      isogeny.evaluate(carried);
      if (itinerary_.needs_codomain(position)) curve_ = isogeny.codomain();
    });
  }

  const Itinerary& itinerary_;
  const Bundler<F>& bundler_;
  std::span<Point<F>> points_;
  Buffer<OrderCheck> checks_;
  Curve<B> curve_;
};

/// `run_checked` on each curve. `points` has one point for each, or none.
template <Field F, FormulaFor<F> Formula>
Codomains<F> run_on_each(const Chain<Formula>& chain, [[maybe_unused]] const Bundler<F>& bundler,
                         std::span<const Curve<F>> curves, std::span<const Point<F>> kernels,
                         std::span<Point<F>> points = {}) {
  if constexpr (CanBundle<F>) {
    const Itinerary& itinerary = ChainAccess::itinerary(chain);
    if (bundler.repays(curves.size()) && BundledChain<F>::can_follow(itinerary))
      return BundledChain<F>(itinerary, bundler, curves.size(), points).run(curves, kernels);
  }
  Codomains<F> codomains;
  for (std::size_t k = 0; k < curves.size(); ++k)
    codomains.push_back(chain.run_checked(curves[k], kernels[k], points.empty() ? points : points.subspan(k, 1)));
  return codomains;
}

}  // namespace isowalk::detail
