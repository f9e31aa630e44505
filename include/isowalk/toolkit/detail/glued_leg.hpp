// One theta chain between two products, on full points.
//
// It is a matrix of four isogenies between curves, each of which the chain gives only on x-coordinates. As far as the
// first product their degrees are odd, so a generator (A, A') of the kernel anchors all their signs: the images of (A,
// 0) and (0, A') are opposite points, whose components have an order above 2.
#pragma once

#include <isowalk/theta/chain.hpp>
#include <isowalk/toolkit/point.hpp>

namespace isowalk::vartime {

/// E x E'.
template <QuadraticField F>
using CurvePair = std::array<Curve<F>, 2>;

/// A point of E x E'.
template <QuadraticField F>
using PointPair = std::array<Point<F>, 2>;

namespace detail {

/// Two generators of a kernel.
template <QuadraticField F>
using ProductKernel = std::array<PointPair<F>, 2>;

template <QuadraticField F>
PointPair<F> multiple(const Natural& k, const PointPair<F>& p) {
  return {k * p[0], k * p[1]};
}

template <QuadraticField F>
ProductKernel<F> doubled(const ProductKernel<F>& kernel, std::size_t times) {
  if (times == 0) return kernel;
  return {multiple(Natural::power_of_two(times), kernel[0]), multiple(Natural::power_of_two(times), kernel[1])};
}

template <QuadraticField F>
class GluedLeg {
 public:
  /// Runs the chain. `generators` are what it takes, and `kernel` are their multiples of order 2^steps.
  GluedLeg(ThetaChain<F> chain, std::size_t steps, const ProductKernel<F>& generators, const ProductKernel<F>& kernel)
      : chain_(std::move(chain)),
        steps_(steps),
        t1_(x_only(generators[0])),
        t2_(x_only(generators[1])),
        kernel_(kernel),
        probes_{on_first(kernel[0][0]), on_first(kernel[1][0]), on_first(kernel[0][0] + kernel[1][0])},
        outcome_(run(probes_)) {}

  [[nodiscard]] const ThetaCodomain<F>& outcome() const { return outcome_; }
  [[nodiscard]] std::size_t steps() const { return steps_; }
  [[nodiscard]] const ProductKernel<F>& kernel() const { return kernel_; }

  /// For a valid outcome, before any image. Returns false if a curve of the codomain has come out as its twist.
  bool lift() {
    const CurvePair<F> curves{Curve<F>(outcome_.curves.first), Curve<F>(outcome_.curves.second)};
    const std::array xs{probes_[0].first.affine_x(), probes_[0].second.affine_x()};
    if (!curves[0].is_x_coordinate(xs[0]) || !curves[1].is_x_coordinate(xs[1])) return false;
    anchor_images_ = {Access::lift(curves[0], xs[0]), Access::lift(curves[1], xs[1])};
    return true;
  }

  [[nodiscard]] CurvePair<F> codomain() const { return {anchor_image(0).curve(), anchor_image(1).curve()}; }

  /// The images of (A, 0) and (B, 0), which span the kernel of the dual if the degrees are odd.
  [[nodiscard]] ProductKernel<F> first_images() const {
    const Point<F> zero = kernel_[0][1].curve().zero();
    ProductKernel<F> images{PointPair<F>{kernel_[0][0], zero}, PointPair<F>{kernel_[1][0], zero}};
    evaluate(images);
    return images;
  }

  /// False where the chain has gone on past a product, by an isogeny on each curve.
  [[nodiscard]] bool has_odd_degrees() const {
    const XCurve<F> curve = anchor_image(0).curve().x_only();
    return std::ranges::none_of(probes_, [&](ProductPoint<F> p) {
      for (std::size_t k = 1; k < steps_; ++k) p.first = dbl(p.first, curve);
      return is_zero(p.first.z);
    });
  }

  /// Each component R goes through beside R + A, which fixes the sign of its images.
  void evaluate(std::span<PointPair<F>> points) const {
    const XPoint<F> zero = anchor_image(0).curve().zero().x_only();
    std::vector<ProductPoint<F>> pushed;
    for (const PointPair<F>& p : points) {
      for (const Point<F>& each : {p[0], p[0] + kernel_[0][0]}) pushed.push_back({each.x_only(), zero});
      for (const Point<F>& each : {p[1], p[1] + kernel_[0][1]}) pushed.push_back({zero, each.x_only()});
    }
    if (!pushed.empty()) (void)run(pushed);
    for (std::size_t k = 0; k < points.size(); ++k) {
      const auto image = [&](std::size_t to, std::size_t from) {
        const auto x = [&](std::size_t at) { return to == 0 ? pushed[at].first : pushed[at].second; };
        const Point<F> anchor = from == 0 ? anchor_image(to) : -anchor_image(to);
        const auto xy = Access::equation(anchor.curve())
                            .recover(*Access::xyz(anchor), x(4 * k + 2 * from), x(4 * k + 2 * from + 1));
        return Access::point(anchor.curve(), xy, Access::annihilator(points[k][from]));
      };
      points[k] = {image(0, 0) + image(0, 1), image(1, 0) + image(1, 1)};
    }
  }

 private:
  static ProductPoint<F> x_only(const PointPair<F>& p) { return {p[0].x_only(), p[1].x_only()}; }

  static ProductPoint<F> on_first(const Point<F>& p) { return {p.x_only(), p.curve().zero().x_only()}; }

  [[nodiscard]] const Point<F>& anchor_image(std::size_t k) const { return anchor_images_.at(k); }

  [[nodiscard]] ThetaCodomain<F> run(std::span<ProductPoint<F>> points) const {
    return chain_({kernel_[0][0].curve().a(), kernel_[0][1].curve().a()}, t1_, t2_, points);
  }

  ThetaChain<F> chain_;
  std::size_t steps_;
  ProductPoint<F> t1_, t2_;
  ProductKernel<F> kernel_;
  std::array<ProductPoint<F>, 3> probes_;  ///< The images of (A, 0), (B, 0) and (A + B, 0), for the two generators.
  ThetaCodomain<F> outcome_;
  std::vector<Point<F>> anchor_images_;
};

}  // namespace detail
}  // namespace isowalk::vartime
