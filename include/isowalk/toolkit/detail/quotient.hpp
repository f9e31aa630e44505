// The isogeny whose kernel one point generates, on full points.
//
// The steps map only x-coordinates, and so fix the isogeny up to its sign. One anchor T, whose image has y != 0,
// settles that: x(phi(P)) and x(phi(P + T)) then give y(phi(P)). So any formula serves, and none needs a map for y.
//
// The codomain and the sign depend on the kernel alone, and not on the strategy or the formula. Stored isogenies rely
// on both, so no release may change them.
#pragma once

#include <isowalk/toolkit/detail/steps.hpp>
#include <isowalk/toolkit/torsion.hpp>

namespace isowalk::vartime::detail {

template <QuadraticField F>
class Quotient {
 public:
  /// The kernel point's order divides this one, which is above 1. Throws OrderFallsShort unless they are equal.
  Quotient(const Point<F>& kernel, std::vector<Factor> order, std::shared_ptr<const Walker<F>> walker,
           const Progress& progress)
      : kernel_(kernel), degree_(product(order)), walker_(std::move(walker)), codomain_(kernel.curve()) {
    XCurve<F> curve = domain().x_only();
    XPoint<F> rest = kernel.x_only();
    take_single_two_steps(curve, rest, order, progress);
    if (!order.empty()) curve = (*walker_)(curve, rest, order, steps_, progress);
    codomain_ = Curve<F>(curve.coefficient());
    find_anchor(progress);
  }

  [[nodiscard]] const Curve<F>& domain() const { return kernel_.curve(); }
  [[nodiscard]] const Curve<F>& codomain() const { return codomain_; }
  [[nodiscard]] const Point<F>& kernel() const { return kernel_; }
  [[nodiscard]] const Natural& degree() const { return degree_; }
  [[nodiscard]] const std::shared_ptr<const Walker<F>>& walker() const { return walker_; }

  /// Replaces points of the domain by their images.
  void evaluate(std::span<Point<F>> points, const Progress& progress) const {
    std::vector<XPoint<F>> xs;
    for (const Point<F>& p : points) {
      xs.push_back(p.x_only());
      if (anchor_) xs.push_back((p + anchor_->point).x_only());
    }
    push(xs, progress);
    for (std::size_t k = 0; k < points.size(); ++k) {
      if (anchor_) {
        points[k] =
            Access::point(codomain_, Access::group(codomain_).recover_vartime(anchor_->image, xs[2 * k], xs[2 * k + 1]),
                          Access::annihilator(points[k]));
      } else {
        points[k] = is_zero(xs[k].z) ? codomain_.zero() : Access::lift(codomain_, xs[k].affine_x());
      }
    }
  }

 private:
  struct Anchor {
    Point<F> point;
    SignedPoint<F> image;
  };

  /// Goes by 2-isogenies until the kernel is not above (0, 0) and its power of 2 is a power of 4. A strategy may put an
  /// odd power's 2-isogeny anywhere, and the codomain's model would show where.
  void take_single_two_steps(XCurve<F>& curve, XPoint<F>& kernel, std::vector<Factor>& order,
                             const Progress& progress) {
    while (!order.empty() && order[0].prime == 2) {
      std::vector<Factor> half = order;
      if (--half[0].exponent == 0) half.erase(half.begin());
      const XPoint<F> leaf = times_product(XMultiples<F>{curve}, kernel, half, progress);
      require_finite(leaf);
      const bool is_origin = is_zero(leaf.x);
      const bool was_even = order[0].exponent % 2 == 0;
      if (!is_origin && was_even) return;
      steps_.push_back(is_origin ? std::make_unique<OriginStep<F>>(curve.coefficient()) : small_step(2, leaf));
      steps_.back()->evaluate({&kernel, 1});
      curve = steps_.back()->codomain();
      order = half;
      if (!is_origin) return;  // (0, 0) now generates the dual's kernel, which a cyclic kernel avoids.
    }
  }

  void push(std::span<XPoint<F>> points, const Progress& progress) const {
    for (std::size_t k = 0; k < steps_.size(); ++k) {
      progress("images", static_cast<double>(k) / static_cast<double>(steps_.size()));
      steps_[k]->evaluate(points);
    }
  }

  /// On a supersingular curve the images have the exponent p + 1, so most points serve. On an ordinary one they may all
  /// have y = 0, and need no anchor; and the steps may have led to the quotient's twist, which any other image shows.
  void find_anchor(const Progress& progress) {
    constexpr int attempts = 128;
    CurveRandom random("anchor", domain(), progress);
    const F& a = domain().a();
    for (int attempt = 0; attempt < 2 * attempts; ++attempt) {
      const F x = attempt < attempts ? random_point(a, random) : random_element(a.field(), random);
      XPoint<F> image = XPoint<F>::affine(x);
      push({&image, 1}, progress);
      if (is_zero(Access::group(codomain_).y_squared(image.affine_x()))) continue;  // Infinity gives 0 too.

      const bool is_on_domain = domain().is_x_coordinate(x);
      if (is_on_domain != codomain_.is_x_coordinate(image.affine_x())) untwist(image);
      if (is_on_domain)
        anchor_ = {Access::lift(domain(), x), Access::coordinates(Access::lift(codomain_, image.affine_x()))};
      return;
    }
    throw no_model();
  }

  void untwist(XPoint<F>& image) {
    const auto model = find_model(codomain_.a(), [](const Model<F>& m) { return !is_square(m.s).reveal_vartime(); });
    if (!model) throw no_model();
    steps_.push_back(std::make_unique<ModelStep<F>>(*model));
    steps_.back()->evaluate({&image, 1});
    codomain_ = Curve<F>(model->a);
  }

  static Refusal no_model() {
    return {Cause::no_montgomery_model,
            "the curve is ordinary, and its quotient by a kernel point has no model y^2 = x^3 + Ax^2 + x over Fp2"};
  }

  Point<F> kernel_;
  Natural degree_;
  std::shared_ptr<const Walker<F>> walker_;
  Steps<F> steps_;
  Curve<F> codomain_;
  std::optional<Anchor> anchor_;
};

}  // namespace isowalk::vartime::detail
