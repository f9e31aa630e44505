// One chain on several curves. Where the backend has bundles and every step is small, they share one traversal.
#pragma once

#include <isowalk/field/detail/bundle.hpp>
#include <isowalk/isogeny/chain.hpp>

namespace isowalk::detail {

template <Field F>
using Codomains = Buffer<CheckedCodomain<F>>;

/// A `Traversal` in checked mode, for a curve in each lane.
template <CanBundle F>
class BundledTraversal {
  using B = typename Bundler<F>::Bundled;

 public:
  static bool serves(const Itinerary& itinerary) {
    return itinerary.steps().kinds.back().is_small() && !itinerary.steps().has_dummies &&
           itinerary.plan().multiplication() != Multiplication::by_table;
  }

  /// `points` has one point for each of the `count` curves, or none. They are replaced by their images.
  BundledTraversal(const Itinerary& itinerary, const Bundler<F>& bundler, std::size_t count, std::span<Point<F>> points)
      : itinerary_(itinerary),
        bundler_(bundler),
        points_(points),
        carried_(itinerary.plan().peak_points() + 2),
        carried_count_(points.empty() ? 0 : 1),
        checks_(count) {
    if (!points.empty()) carried_[0] = gather(points);
  }

  Codomains<F> run(std::span<const Curve<F>> curves, std::span<const Point<F>> kernels) {
    const Point<B> kernel = gather(kernels);
    return run(curves, std::span(&kernel, 1));
  }

  /// From the kernel points and any of their first multiples. One curve serves for all.
  Codomains<F> run(std::span<const Curve<F>> curves, std::span<const Point<B>> multiples) {
    curve_ = {gather(curves, &Curve<F>::a24), gather(curves, &Curve<F>::c24)};
    carried_[carried_count_] = multiples[0];
    itinerary_.plan().traverse([&](std::size_t index) { split(index, multiples); },
                               [&](std::size_t position, std::size_t stored) {
                                 step(position);
                                 if (stored > 0) --carried_count_;
                               });
    Codomains<F> codomains;
    for (std::size_t k = 0; k < checks_.size(); ++k) codomains.push_back({curve_in(k), checks_[k].is_valid()});
    for (std::size_t k = 0; k < points_.size(); ++k) points_[k] = point_in(k, carried_[0]);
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

  void split(std::size_t index, std::span<const Point<B>> multiples) {
    const Point<B>& stored = carried_[carried_count_];
    Point<B>& multiple = carried_[++carried_count_];
    const Plan::Split& range = itinerary_.plan().splits()[index];
    if (range.begin == 0 && index + 1 < multiples.size()) return overwrite(multiple, multiples[index + 1]);
    for (std::size_t k = range.middle; k < range.end; ++k)
      set_small_multiple(multiple, k == range.middle ? stored : multiple, itinerary_.kind(k).degree, curve_);
  }

  void step(std::size_t position) {
    const Point<B>& kernel = carried_[carried_count_];
    if (OrderCheck::tests(itinerary_, position)) {
      for (std::size_t k = 0; k < checks_.size(); ++k)
        checks_[k].test(itinerary_, position, point_in(k, kernel), curve_in(k));
    }
    with_small_isogeny(itinerary_.kind(position).degree, kernel, [&](const auto& isogeny) {
      isogeny.evaluate({carried_.data(), carried_count_});
      if (itinerary_.needs_codomain(position)) curve_ = isogeny.codomain();
    });
  }

  const Itinerary& itinerary_;
  const Bundler<F>& bundler_;
  std::span<Point<F>> points_;
  Buffer<Point<B>> carried_;
  std::size_t carried_count_;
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
    if (bundler.repays(curves.size()) && BundledTraversal<F>::serves(itinerary))
      return BundledTraversal<F>(itinerary, bundler, curves.size(), points).run(curves, kernels);
  }
  Codomains<F> codomains;
  for (std::size_t k = 0; k < curves.size(); ++k)
    codomains.push_back(chain.run_checked(curves[k], kernels[k], points.empty() ? points : points.subspan(k, 1)));
  return codomains;
}

}  // namespace isowalk::detail
