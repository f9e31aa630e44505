// What POKE's key generation, its sender and its receiver share. All of it takes constant time.
#pragma once

#include <isowalk/curve/coordinates.hpp>
#include <isowalk/curve/linear_combination.hpp>
#include <isowalk/isogeny/small_degree.hpp>
#include <isowalk/protocols/poke/detail/scalars.hpp>
#include <isowalk/theta/chain.hpp>

namespace isowalk::detail {

/// [2^twos 3^threes 5^fives]P. A multiple by 5 of infinity or of (0, 0) is (0 : 0), so those come first.
template <Ring R>
[[gnu::noinline]] Point<R> smooth_multiple(const Point<R>& point, std::size_t twos, std::size_t threes,
                                           std::size_t fives, const Curve<R>& e) {
  Point<R> p = point;
  for (Point<R> doubled, sum; fives > 0; --fives) {
    xdbl(doubled, p, e);
    const PlusMinus<R> step(doubled);
    differential_add(sum, step, p, p);
    differential_add(sum, step, sum, p);
    p = sum;
  }
  for (; threes > 0; --threes) xtpl(p, p, e);
  for (; twos > 0; --twos) xdbl(p, p, e);
  return p;
}

/// Replaces the curve and the points by their images under the quotient by a point whose order is a power of 3. Every
/// curve that POKE publishes is the model that these steps give. The result is the first step's kernel.
template <Ring R>
[[gnu::noinline]] Point<R> three_isogenies(const Plan& plan, Curve<R>& curve, const Point<R>& kernel,
                                           std::span<Point<R>> points) {
  using Stack = isowalk::Walker<Point<R>, 1, 20>;
  std::optional<Point<R>> first;
  std::optional<Isogeny3<R>> last;  // Only a tripling needs its codomain.
  Stack stack(plan, {&kernel, 1}, points);
  stack.run(
      [&](std::size_t split, typename Stack::Kernel multiple, typename Stack::Kernel stored) {
        if (last) curve = last->codomain();
        last.reset();
        const Plan::Split& range = plan.splits()[split];
        for (std::size_t k = range.middle; k < range.end; ++k)
          xtpl(multiple[0], k == range.middle ? stored[0] : multiple[0], curve);
      },
      [&](std::size_t /*position*/, typename Stack::Kernel leaf, std::span<Point<R>> carried) {
        if (!first) first = leaf[0];
        last.emplace(leaf[0]).evaluate(carried);
      });
  curve = last->codomain();
  for (std::size_t k = 0; k < points.size(); ++k) points[k] = stack.image(k);
  return *first;
}

/// One curve in each lane.
template <Packer P, Field F>
Curve<typename P::template Pack<2>> packed(const P& packer, const Curve<F>& first, const Curve<F>& second) {
  return {packer.pack(std::array{first.a24, second.a24}), packer.pack(std::array{first.c24, second.c24})};
}

inline Scalar scalar_of(const mp::Integer& value) {
  WipedBytes bytes;
  append_integer(bytes, value, (value.bits() + 7) / 8);
  return Scalar::from_bytes(bytes, value.bits());
}

/// A curve, and two points that are each known up to sign.
template <Field F>
struct CurveWithPoints {
  F a;
  std::array<F, 2> xs;
};

template <Field F>
struct PokeContext {
  template <Strategy S>
  [[gnu::cold]] PokeContext(const FieldOf<F>& over, const PokeSet& of, const S& strategy, const CostModel& costs)
      : field(over),
        set(of),
        scalars(of),
        packers(over),
        coprime_basis(stored_basis(0)),
        three_basis(stored_basis(6)),
        start(Curve<F>::from_coefficient(over.zero())),
        start_kernel(three_basis, scalars.three_power().bits(), start.projective()),
        three_plan(strategy.plan(std::vector<Step>(of.b, {3, costs(tpl_cost), costs(isogeny3_cost.evaluate)}))),
        kani(over, packers, of.a, GeneratorOrder::with_spare_torsion, strategy, costs) {}

  /// The images of P and Q under a matrix whose entries are not negative.
  [[nodiscard, gnu::noinline]] std::array<Point<F>, 2> images(const IntegerMatrix& m, const PointTriple<F>& basis,
                                                              const F& a24) const {
    const std::array<F, 4> differences = chain_differences(basis);
    return column_sums(m, {differences, differences}, a24);
  }

  /// The same with a basis for each column, as its `chain_differences`.
  [[nodiscard]] std::array<Point<F>, 2> column_sums(const IntegerMatrix& m,
                                                    const std::array<std::array<F, 4>, 2>& bases, const F& a24) const {
    const std::size_t bits = std::max({m[0].bits(), m[1].bits(), m[2].bits(), m[3].bits()});
    return column_images(packers, bases, a24, bits, [&](std::size_t entry, std::size_t k) { return m[entry].bit(k); });
  }

  /// `smooth_multiple` of two points, side by side.
  [[nodiscard, gnu::noinline]] std::array<Point<F>, 2> multiples(const std::array<Point<F>, 2>& points,
                                                                 std::size_t twos, std::size_t threes,
                                                                 std::size_t fives, const Curve<F>& e) const {
    return packers.visit([&](const auto& packer) {
      const auto both = packed(packer, e, e);
      return unpacked(packer, smooth_multiple(packed(packer, points), twos, threes, fives, both));
    });
  }

  struct Coordinates {
    IntegerMatrix matrix;  ///< A column for each point.
    ct::Choice is_valid;
  };

  /// For an isogeny phi of the degree q (2^a - q) from E to E': the coordinates of phi(X)/(2^a - q) and phi(Y)/(2^a -
  /// q) in a basis of odd order. The generators are (P, phi(P)/q) for a basis of E[T]. With X - Y as a third point the
  /// columns have one common sign, and otherwise each its own.
  ///
  /// Let phi be phi1 of degree q, and then phi2. By Kani's lemma the chain's first curve is that between them, and
  /// there it gives phi1 on E and the dual of phi2 on E'.
  [[nodiscard, gnu::noinline]] Coordinates coordinates(const CurveProduct<F>& curves,
                                                       const std::array<Point<F>, 2>& own,
                                                       const std::array<Point<F>, 2>& far,
                                                       std::span<const Point<F>> points, const Basis<F>& basis,
                                                       const Torsion& torsion) const {
    const Point<F> infinity{field.one(), field.zero()};
    Buffer<ProductPoint<F>> pushed;
    for (const Point<F>& point : basis.points()) pushed.push_back({infinity, point});
    for (const Point<F>& point : points) pushed.push_back({point, infinity});
    const ThetaCodomain<F> codomain = kani(curves, {own[0], far[0]}, {own[1], far[1]}, pushed);

    const auto affine = [&](std::size_t first, std::size_t last) {
      return Basis<F>::from_points({pushed[first].first, pushed[first + 1].first, pushed[last].first});
    };
    const TorsionBasis<F> between(codomain.curves.first, affine(0, 2), torsion);
    const Basis<F> xs = affine(3, pushed.size() - 1);
    const std::vector<Scalar> logs =
        between.coordinates(points.size() == 3 ? between.group().lift(xs)
                                               : std::array{between.group().lift(xs.xp), between.group().lift(xs.xq)},
                            torsion);
    // By rows, with a column for each point.
    return {array_of<4>([&](std::size_t k) { return mp::Integer::from_bytes(logs[k % 2 * 2 + k / 2].bytes()); }),
            codomain.is_valid() & codomain.is_ordered};
  }

  FieldOf<F> field;
  PokeSet set;
  PokeScalars scalars;
  Packers<F> packers;
  Basis<F> coprime_basis, three_basis;  // Of E0[TC] and of E0[B].
  AffineCurve<F> start;
  FixedBaseLadder<F> start_kernel;
  Plan three_plan;
  ThetaChain<F> kani;
  std::array<std::array<F, 4>, 2> mask_bases = partner_bases();

 private:
  [[nodiscard, gnu::cold]] std::array<std::array<F, 4>, 2> partner_bases() const {
    const PointTriple<F> own = coprime_basis.points();
    const auto partners = images(scalars.partners(0), own, start.a24),
               differences = images(scalars.partners(1), own, start.a24);
    return array_of<2>([&](std::size_t k) { return chain_differences<F>({own[k], partners[k], differences[k]}); });
  }

  [[nodiscard]] Basis<F> stored_basis(std::size_t first) const {
    const auto x = [&](std::size_t k) {
      return field.from_naturals(Natural::parse(set.start_bases[first + 2 * k]),
                                 Natural::parse(set.start_bases[first + 2 * k + 1]));
    };
    return {x(0), x(1), x(2)};
  }
};

}  // namespace isowalk::detail
