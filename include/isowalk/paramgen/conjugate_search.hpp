// A search for a short isogeny from a curve to its Frobenius conjugate, which breaks M-SIDH (Castryck and Vercauteren,
// ePrint 2023/1433). The conjugate's neighbours are the conjugates of the curve's, so one list of j-invariants meets
// itself in the middle.
#pragma once

#include <map>

#include <isowalk/isogeny/chain.hpp>
#include <isowalk/paramgen/detail/field.hpp>
#include <isowalk/paramgen/report.hpp>
#include <isowalk/params/verify.hpp>
#include <isowalk/strategy/fixed.hpp>

namespace isowalk::detail {

class ConjugateSearch {
  using F = AnyElement;

 public:
  ConjugateSearch(const ParameterSet& set, const AnyField& field, const paramgen::SearchReach& reach,
                  const Progress& progress)
      : field_(field), a_(to_element(field, set.curve_a)), curve_(Curve<F>::from_coefficient(a_)) {
    constexpr std::string_view task = "searching for the conjugate";
    const F j = curve_.j_invariant();
    record(j, 1);
    for (const Role role : {alice, bob}) {
      progress(task, role == alice ? 0 : 0.25);
      odd_neighbours(set.side(role), reach.largest_prime);
    }
    progress(task, 0.5);
    if (reach.two_depth == 0) return;
    // The quotient by (0, 0) starts the list of 2-neighbours; the modular polynomial gives all the others.
    const F shifted = sqr(a_) + constant(12);
    const F first = constant(16) * shifted * sqr(shifted) * sqr(sqr(a_) - constant(4)).inverse();
    record(first, 2);
    two_neighbours(j, first, 2, reach.two_depth - 1);
    two_neighbours(first, j, 1, reach.two_depth);
  }

  /// The least degree found.
  [[nodiscard]] std::optional<std::uint64_t> degree() const {
    std::optional<std::uint64_t> least;
    for (const auto& [j, degree] : degrees_) {
      const auto match = degrees_.find(to_coordinates(to_element(field_, j).conjugate()));
      if (match != degrees_.end()) least = std::min(least.value_or(UINT64_MAX), degree * match->second);
    }
    return least;
  }

 private:
  [[nodiscard]] F constant(std::uint64_t value) const { return field_.from_integer(value); }

  void record(const F& j, std::uint64_t degree) {
    std::uint64_t& known = degrees_.try_emplace(to_coordinates(j), degree).first->second;
    known = std::min(known, degree);
  }

  /// Phi_2(X, j) = X^3 + c2 X^2 + c1 X + c0 has the root `from`, which leaves a quadratic.
  void two_neighbours(const F& from, const F& j, std::uint64_t degree, std::size_t depth) {
    if (depth == 0) return;
    const F c2 = (constant(1488) - j) * j - constant(162'000);
    const F c1 = (constant(1488) * j + constant(40'773'375)) * j + constant(8'748'000'000);
    const F linear = c2 + from;
    const F root = sqrt(sqr(linear) - twice(twice(c1 + linear * from))).root;
    for (const F& doubled : {root - linear, -root - linear}) {
      const F next = doubled * half_;
      record(next, 2 * degree);
      two_neighbours(j, next, 2 * degree, depth - 1);
    }
  }

  /// The subgroups of order l are those of Q and of each P + [k]Q.
  void odd_neighbours(const Side& side, std::uint32_t largest_prime) {
    std::vector<Factor> primes;
    for (const Factor& factor : side.factors) {
      if (factor.prime != 2 && factor.prime <= largest_prime) primes.push_back({factor.prime, 1});
    }
    if (primes.empty()) return;
    const auto small = multiples(to_basis(field_, side).points(), quotient(product(side.factors), primes));
    for (const Factor& factor : primes) {
      const auto [p, q, difference] = multiples(small, product(primes) / factor.prime);
      const Progression sums(difference, p, q, factor.prime);
      ct::WipedVector<Point<F>> kernels(sums.points().begin(), sums.points().end());
      kernels.push_back(q);
      const Chain chain(std::span(&factor, 1), strategy::Balanced{}, field_.costs());
      for (const Point<F>& kernel : kernels) record(chain.run(curve_, kernel).j_invariant(), factor.prime);
    }
  }

  [[nodiscard]] PointTriple<F> multiples(const PointTriple<F>& start, const Natural& k) const {
    PointTriple<F> points = start;
    for (Point<F>& point : points) point = multiply(point, k, curve_);
    return points;
  }

  AnyField field_;
  F a_;
  Curve<F> curve_;
  F half_ = constant(2).inverse();
  std::map<Coordinates, std::uint64_t> degrees_;
};

}  // namespace isowalk::detail
