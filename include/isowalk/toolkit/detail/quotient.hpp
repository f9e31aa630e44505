// The isogeny with a cyclic kernel, on full points.
//
// The steps map only x-coordinates, and so fix the isogeny up to its sign. The rest waits for the first image.
//
//  - A short isogeny has its steps in explicit form, whose derivative gives y.
//  - A long one has an anchor T, whose image has y != 0. Then x(phi(P)) and x(phi(P + T)) give y(phi(P)).
//    So any formula serves, and none needs a map for y.
//
// The sign makes phi keep `square_root`'s y on the anchor. Over a large prime that root would be most of a short
// isogeny's cost, so there the sign is the explicit form's own. Stored isogenies rely on both, so no release may change
// them.
#pragma once

#include <isowalk/toolkit/detail/line_walk.hpp>

namespace isowalk::vartime::detail {

/// An isogeny is short if the primes of its degree, with repetition, add up to at most this.
inline constexpr std::size_t longest_short_isogeny = 1024;
/// Up to this many bits of p, every isogeny has its anchor's sign.
inline constexpr std::size_t largest_anchored_prime = 768;

template <QuadraticField F>
class Quotient {
 public:
  /// As `LineWalk`. The kernel may lie on the twist, and `generator` is the same point if it does not.
  Quotient(const Curve<F>& domain, const XPoint<F>& kernel, const std::vector<Factor>& order,
           std::shared_ptr<const Walker<F>> walker, const Progress& progress, std::optional<Point<F>> generator = {})
      : Quotient(domain, kernel, order, LineWalk<F>(domain, kernel, order, *walker, progress)) {
    walker_ = std::move(walker);
    generator_ = std::move(generator);
  }

  [[nodiscard]] const Curve<F>& domain() const { return domain_; }
  [[nodiscard]] const Curve<F>& codomain() const { return codomain_; }
  [[nodiscard]] const XPoint<F>& kernel() const { return kernel_; }
  [[nodiscard]] const std::optional<Point<F>>& generator() const { return generator_; }
  [[nodiscard]] const std::vector<Factor>& order() const { return order_; }
  [[nodiscard]] const Natural& degree() const { return degree_; }
  [[nodiscard]] const std::shared_ptr<const Walker<F>>& walker() const { return walker_; }

  [[nodiscard]] bool has_own_sign() const {
    return is_short() && ground_of(domain_).prime.bit_length() > largest_anchored_prime;
  }
  /// Whether it keeps the anchor's y.
  [[nodiscard]] bool keeps_anchor(const Progress& progress) const {
    return !has_own_sign() || keeps_anchor(explicit_map(progress), progress);
  }

  [[nodiscard]] bool is_short() const {
    std::size_t length = 0;
    for (const auto [prime, exponent] : order_) length += std::size_t{prime} * exponent;
    return length <= longest_short_isogeny;
  }

  /// Elkies's method takes about l^2 products, and a search for the dual's kernel about 32 for each bit of p.
  [[nodiscard]] bool has_explicit_dual() const {
    std::size_t squares = 0;
    for (const auto [prime, exponent] : order_) squares += prime > 3 ? std::size_t{prime} * prime * exponent : 0;
    return is_short() && squares <= 32 * ground_of(domain_).prime.bit_length();
  }

  /// On the line.
  [[gnu::noinline]] void push(std::span<XPoint<F>> points, const Progress& progress) const {
    for (std::size_t k = 0; k < steps_.size() && !points.empty(); ++k) {
      progress("images", static_cast<double>(k) / static_cast<double>(steps_.size()));
      steps_[k]->evaluate(points);
    }
  }

  /// Replaces points of the domain, over Fp2, by their images.
  [[gnu::noinline]] void evaluate(std::span<Xyz<F>> points, const Progress& progress) const {
    if (is_short()) return evaluate_by(explicit_map(progress), points, progress);
    const Equation<F>&from = Access::equation(domain_), &to = Access::equation(codomain_);
    const std::optional<Anchor>& anchor = anchor_([&] { return find_anchor(progress); });
    std::vector<XPoint<F>> xs;
    for (const Xyz<F>& p : points) {
      xs.push_back(from.x_only(p));
      if (anchor) xs.push_back(from.x_only(from.add(p, anchor->point)));
    }
    push(xs, progress);
    for (std::size_t k = 0; k < points.size(); ++k) {
      if (anchor) {
        points[k] = to.recover(anchor->image, xs[2 * k], xs[2 * k + 1]);
      } else {
        points[k] = is_zero(xs[k].z) ? Xyz<F>() : to.affine(to.abscissa(xs[k]), to.ground->zero);
      }
    }
  }

  /// The same for an explicit dual. The two maps' scales multiply to 1/degree, as that of [degree] is.
  [[gnu::noinline]] void evaluate_dual(std::span<Xyz<F>> points, const Progress& progress) const {
    const auto make = [&] {
      const F& scale = explicit_map(progress).scale;
      const F degree = scale.field().from_naturals(degree_ % ground_of(domain_).prime, {});
      return RationalMap<F>{dual_steps(progress), inverse(scale * degree)};
    };
    evaluate_by(dual_map_(make), points, progress);
  }

  /// From the domain's x to the codomain's.
  [[nodiscard, gnu::noinline]] RationalSteps<F> rational_steps(const Progress& progress) const {
    const Ground<F>& ground = ground_of(domain_);
    RationalSteps<F> all;
    if (!Access::equation(domain_).scale.is_one) all.emplace_back(LinearStep<F>{ground.one, ground.zero, domain_.b()});
    for (const auto& step : steps_) {
      progress("images", 0);
      step->describe(all);
    }
    if (!Access::equation(codomain_).scale.is_one)
      all.emplace_back(LinearStep<F>{codomain_.b(), ground.zero, ground.one});
    return all;
  }

  [[nodiscard, gnu::noinline]] RationalSteps<F> dual_steps(const Progress& progress) const {
    const RationalSteps<F> forward = rational_steps(progress);
    RationalSteps<F> back;
    for (auto step = forward.rbegin(); step != forward.rend(); ++step) {
      progress("images", 0);
      back.push_back(dual_step(*step));
    }
    return back;
  }

 private:
  struct Anchor {
    Projective<F> point, image;
  };
  /// On a supersingular curve the images have the exponent p + 1, so most points serve. On an ordinary one they may all
  /// have y = 0, and need no anchor.
  static constexpr int anchor_attempts = 128;

  Quotient(const Curve<F>& domain, const XPoint<F>& kernel, const std::vector<Factor>& order, LineWalk<F> walk)
      : domain_(domain),
        codomain_(walk.codomain),
        kernel_(kernel),
        order_(order),
        degree_(product(order)),
        steps_(std::move(walk.steps)) {}

  static void evaluate_by(const RationalMap<F>& map, std::span<Xyz<F>> points, const Progress& progress) {
    for (Xyz<F>& p : points) {
      progress("images", 0);
      map(p);
    }
  }

  /// The first candidate whose image has y != 0, with that image's x.
  [[nodiscard, gnu::noinline]] std::optional<std::array<F, 2>> anchor_abscissas(const Progress& progress) const {
    const Curve<F> extended = domain_.base_extend();
    const Equation<F>& to = Access::equation(codomain_);
    CurveRandom random("anchor", domain_, progress);
    for (int attempt = 0; attempt < anchor_attempts; ++attempt) {
      const F x = Access::random_x(extended, random);
      XPoint<F> pushed{x, domain_.b()};
      push({&pushed, 1}, progress);
      const F image = to.abscissa(pushed);  // Infinity gives 0.
      if (!is_zero(to.y_squared(image))) return std::array{x, image};
    }
    return std::nullopt;
  }

  static Projective<F> lift(const Curve<F>& curve, const F& x) {
    const Equation<F>& e = Access::equation(curve);
    return e.affine(x, square_root(e.y_squared(x)).value());
  }

  [[nodiscard]] std::optional<Anchor> find_anchor(const Progress& progress) const {
    const auto xs = anchor_abscissas(progress);
    return xs ? std::optional(Anchor{lift(domain_, (*xs)[0]), lift(codomain_, (*xs)[1])}) : std::nullopt;
  }

  [[nodiscard, gnu::noinline]] bool keeps_anchor(const RationalMap<F>& map, const Progress& progress) const {
    const auto xs = anchor_abscissas(progress);
    if (!xs) return true;
    Xyz<F> image = lift(domain_, (*xs)[0]);
    map(image);
    return is_positive(image->y * inverse(image->z));
  }

  /// As `square_root` gives it. If B is 1, a point H of order 4 has x(2H) = a = ((x^2 - 1)/2y)^2. Up to sign,
  /// the leading coefficient is a in the degree 2, and a x^2 in the degree 4.
  [[nodiscard, gnu::noinline]] F root_of(const F& leading) const {
    const bool is_four = degree_ == Natural(4);
    if (generator_ && (is_four || degree_ == Natural(2))) {
      if (const Xyz<F>& above = is_four ? Access::xyz(*generator_) : Access::state(*generator_).half) {
        const Projective<F> h = Access::equation(domain_).normalised(*above);
        const F root =
            (sqr(h.x) - ground_of(domain_).one) * (is_four ? h.x : ground_of(domain_).one) * inverse(twice(h.y));
        const F square = sqr(root);
        if (const bool is_own = equal_vartime(square, leading); is_own || equal_vartime(square, -leading)) {
          const F found = is_own ? root : root * root.field().i();
          return is_positive(found) ? found : -found;
        }
      }
    }
    return square_root(leading).value();
  }

  /// In an odd degree, the roots of the kernel polynomial multiply to a square root of the leading coefficient.
  [[nodiscard, gnu::noinline]] const RationalMap<F>& explicit_map(const Progress& progress) const {
    return explicit_map_([&] {
      const F& one = ground_of(domain_).one;
      RationalMap<F> map{rational_steps(progress), one};
      Fraction<F> root{one, one};
      std::optional<Fraction<F>> square;
      for (const RationalStep<F>& step : map.steps) {
        if (const auto* const by_roots = std::get_if<RootStep<F>>(&step); by_roots != nullptr && !degree_.is_even()) {
          scale_by(root, by_roots->root_product());
        } else {
          scale_by(square ? *square : square.emplace(Fraction<F>{one, one}), leading_coefficient(step));
        }
      }
      if (!degree_.is_even()) map.scale = value_of(root);
      if (square) map.scale *= root_of(value_of(*square));
      if (!has_own_sign() && !keeps_anchor(map, progress)) map.scale = -map.scale;
      return map;
    });
  }

  Curve<F> domain_, codomain_;
  XPoint<F> kernel_;
  std::optional<Point<F>> generator_;
  std::vector<Factor> order_;
  Natural degree_;
  std::shared_ptr<const Walker<F>> walker_;
  Steps<F> steps_;
  Lazy<std::optional<Anchor>> anchor_;
  Lazy<RationalMap<F>> explicit_map_, dual_map_;
};

template <QuadraticField F>
using SharedQuotient = std::shared_ptr<const Quotient<F>>;

/// The quotient by a point whose order divides the product of `multiple`. Null for zero.
///
/// A long multiple is first tried as the order itself, since the traversal shows for free whether it is.
template <QuadraticField F>
[[gnu::noinline]] SharedQuotient<F> quotient_within(const Curve<F>& domain, const XPoint<F>& kernel,
                                                    const std::vector<Factor>& multiple,
                                                    const std::shared_ptr<const Walker<F>>& walker,
                                                    const Progress& progress,
                                                    const std::optional<Point<F>>& generator = {}) {
  if (is_zero(kernel.z)) return nullptr;
  const auto with_order = [&](const std::vector<Factor>& order) {
    return std::make_shared<const Quotient<F>>(domain, kernel, order, walker, progress, generator);
  };
  if (multiple.size() == 1 && multiple[0].exponent == 1) return with_order(multiple);
  const XMultiples<F> line{domain.x_only()};
  constexpr std::size_t few_multiples = 7;
  try {
    if (product(multiple).limbs().size() > 1 && !line.small_order(kernel, few_multiples)) return with_order(multiple);
  } catch (const OrderFallsShort&) {
  }
  return with_order(smooth_order(line, kernel, multiple, progress).value());
}

}  // namespace isowalk::vartime::detail
