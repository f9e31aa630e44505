// One run of a theta chain over the walker, on one kind of pack.
#pragma once

#include <isowalk/strategy/walker.hpp>
#include <isowalk/theta/detail/gluing.hpp>
#include <isowalk/theta/detail/root_steps.hpp>
#include <isowalk/theta/detail/splitting.hpp>

namespace isowalk::detail {

/// The stored kernels that take no heap. The default plan needs fewer for any prime that has quads.
inline constexpr std::size_t inline_kernels = 15;

/// The walker's points are quads. Before the gluing it only counts the stored pairs, which `Descent` holds.
template <Packer P>
class ThetaWalk {
  using F = typename P::Element;
  using Q = typename P::template Pack<4>;
  using Stack = isowalk::Walker<Q, 2, 2 * inline_kernels + 2>;
  using Kernel = typename Stack::Kernel;

 public:
  ThetaWalk(const P& packer, const CurveProduct<F>& domain, const ProductPoint<F>& t1, const ProductPoint<F>& t2,
            std::span<ProductPoint<F>> points)
      : packer_(packer), points_(points), carried_(points.size()), start_(affine_start(domain, t1, t2)) {}

  /// The plan is for the steps that have points of order 8 above them: all, or all but two. It is null if none has.
  ThetaCodomain<F> run(const Plan* plan, bool has_spare_torsion) {
    has_spare_torsion_ = has_spare_torsion;
    if (plan != nullptr) {
      follow(*plan);
      if (!has_spare_torsion) {
        take(step_from_order_four(packer_, hadamard(surface_.null), hadamard(last_images_[0]),
                                  hadamard(last_images_[1]), false));
      }
    } else {
      glue_by_roots();
    }
    if (!has_spare_torsion) take(step_from_null(packer_, hadamard(surface_.null)));

    const Splitting<F> splitting(packer_.unpack(surface_.null));
    ct::Choice is_split = splitting.is_product();
    for (std::size_t k = 0; k < points_.size(); ++k)
      is_split = is_split & splitting.set_point(points_[k], packer_.unpack(carried_[k]));
    return {splitting.curves(), is_sound_, is_split, is_ordered_ & splitting.is_ordered(), sound_steps_};
  }

 private:
  struct Start {
    Point<Q> t;
    AffineCurve<Q> curves;
    Q first_unit;  ///< (1, 0, 0, 0).
  };

  /// One inversion here saves two products in each step of the descent.
  [[nodiscard]] Start affine_start(const CurveProduct<F>& domain, const ProductPoint<F>& t1,
                                   const ProductPoint<F>& t2) const {
    const auto field = domain.first.field();
    const F zero = field.zero(), one = field.one(), two = twice(one);
    std::array inverses{t1.first.z, t1.second.z, t2.first.z, t2.second.z, twice(two)};
    invert_all<F>(inverses);
    const auto xs = F::products({t1.first.x, inverses[0]}, {t1.second.x, inverses[1]}, {t2.first.x, inverses[2]},
                                {t2.second.x, inverses[3]});
    const auto [a24, other_a24] = F::products({domain.first + two, inverses[4]}, {domain.second + two, inverses[4]});
    const Q first_unit = packer_.pack(std::array{one, zero, zero, zero});
    return {{packer_.pack(xs), first_unit.permuted({0, 0, 0, 0})},
            AffineCurve<Q>::from_a24(packer_.pack(std::array{a24, other_a24, a24, other_a24})),
            first_unit};
  }

  void follow(const Plan& plan) {
    Descent<Q> descent(start_.t, {start_.t.z, start_.first_unit.permuted({1, 1, 1, 1})}, start_.curves);
    InlineBuffer<Translates<Q>, inline_kernels> translates(plan.peak_points());
    std::optional<ThetaDoubling<Q>> doubling;
    std::size_t taken = 0, made = 0;  // Steps, and splits.
    Stack(plan, std::array{start_.t.x, start_.t.z})
        .run(
            [&](std::size_t split, Kernel multiple, Kernel stored) {
              const std::size_t times = plan.splits()[split].end - plan.splits()[split].middle;
              ++made;
              if (taken == 0) {
                descent.descend(times);
                translates[split] = descent.translates();
                return;
              }
              if (!doubling) is_sound_ = is_sound_ & doubling.emplace(surface_, taken == 1).is_sound();
              for (const std::size_t k : {0U, 1U}) (*doubling)(multiple[k], stored[k], times);
            },
            [&](std::size_t position, Kernel kernel, std::span<Q> stored) {
              if (position == 0) {
                glue(descent.power(), translates.span().first(stored.size() / 2), stored);
              } else {
                step(kernel, stored, made < plan.splits().size() && plan.splits()[made].begin == position + 1);
              }
              doubling.reset();
              ++taken;
              sound_steps_ += is_sound_.bit();
            });
  }

  /// The first stored pair is T, and the others are its multiples. Entry k of the translates is around the multiple
  /// that follows stored pair k, so the last is around the kernel.
  void glue(const Point<Q>& kernel, std::span<const Translates<Q>> translates, std::span<Q> stored) {
    Point<Q> w;
    xdbl(w, PlusMinus(kernel), start_.curves);
    const ProductCoordinates<Q> coordinates(w, start_.first_unit);
    const Gluing<Q> gluing(coordinates, kernel);
    is_sound_ = spans_four_torsion(w, start_.curves) & gluing.is_sound();
    surface_ = gluing.surface();
    last_images_ = gluing.kernel_images();
    glue_points(coordinates);

    std::array inverses{last_images_[0].permuted({2, 2, 0, 0}), last_images_[1].permuted({1, 0, 1, 0})};
    for (std::size_t k = 0; k < translates.size(); ++k) {
      const std::array<Q, 2> images = gluing.images(k == 0 ? translates.back() : translates[k - 1], inverses);
      for (const std::size_t j : {0U, 1U}) {
        stored[2 * k + j] = images[j];
        if (k > 0 || translates.size() == 1) continue;
        inverses[j] = inverse_coordinates(images[j]);
        is_sound_ = is_sound_ & none_of(inverses[j].zeros());
      }
    }
  }

  /// For a chain of two steps.
  void glue_by_roots() {
    const ProductCoordinates<Q> coordinates(start_.t, start_.first_unit);
    const auto [t1, t2] = coordinates.theta(start_.t);
    const RootStep<P> gluing = step_from_order_four(packer_, coordinates.null(), t1, t2, true);
    is_sound_ = spans_four_torsion(start_.t, start_.curves) & gluing.is_sound;
    surface_ = gluing.surface;
    glue_points(coordinates);
    sound_steps_ += is_sound_.bit();
  }

  /// The image of a point with a zero component has a zero where the gluing's formula misses a coordinate.
  void glue_points(const ProductCoordinates<Q>& coordinates) {
    for (std::size_t k = 0; k < points_.size(); ++k) {
      const auto& [first, second] = points_[k];
      const Q square = squared_dual(coordinates.theta(packer_.pack(std::array{first.x, first.z, second.x, second.z})));
      is_sound_ = is_sound_ & (first.is_infinity() | second.is_infinity());
      carried_[k] = square * surface_.inverse;
    }
  }

  /// The doubles of the last step's points need not pair to 1, since they are beyond the kernel.
  void step(Kernel kernel, std::span<Q> stored, bool doubles_next) {
    const GenericStep<Q> generic(kernel[0], kernel[1]);
    if (stored.empty() && has_spare_torsion_) {
      const auto last = generic.last_codomain();
      surface_ = last.surface;
      is_sound_ = is_sound_ & (points_.empty() ? !all_of(surface_.null.zeros()) : none_of(surface_.inverse.zeros()));
      is_ordered_ = !last.needs_y;
    } else {
      generic.set_codomain(surface_, doubles_next || stored.empty());
      is_sound_ = is_sound_ & generic.is_sound(surface_);
      if (stored.empty()) last_images_ = {generic.u * surface_.inverse, generic.v * surface_.inverse};
    }
    for (Q& point : stored) surface_.push(point);
    for (Q& point : carried_.span()) surface_.push(point);
  }

  void take(const RootStep<P>& step) {
    surface_ = step.surface;
    is_sound_ = is_sound_ & step.is_sound;
    sound_steps_ += is_sound_.bit();
    for (Q& point : carried_.span()) surface_.push(point);
  }

  const P& packer_;
  std::span<ProductPoint<F>> points_;
  InlineBuffer<Q, 0> carried_;
  Start start_;
  bool has_spare_torsion_ = true;
  Surface<Q> surface_;
  std::array<Q, 2> last_images_;  ///< Of the points above the latest kernel.
  ct::Choice is_sound_ = ct::Choice::from_bit(0), is_ordered_ = ct::Choice::from_bit(0);
  std::size_t sound_steps_ = 0;
};

}  // namespace isowalk::detail
