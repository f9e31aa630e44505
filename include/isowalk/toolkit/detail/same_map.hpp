// Whether two isogenies are one map.
//
// Below a high degree the points over Fp2 tell. Above it, psi = phi exactly if psi factors through each part of phi in
// turn, and the identity is left. To divide psi by a cyclic f, move f past each part g of psi by the square
// g' f = f' g, where f' has the kernel g(ker f) and g' has the kernel f(ker g). psi factors through f if f has the
// degree 1 at the end.
#pragma once

#include <isowalk/toolkit/detail/duals.hpp>

namespace isowalk::vartime::detail {

/// Whether two maps are one, if their difference has a degree of at most `bound`. That bounds the share of the points
/// over Fp2 that it kills, so this errs with probability below 2^-64. Empty if it may kill them all, and does.
template <QuadraticField F>
[[gnu::noinline]] std::optional<bool> compare_on_points(const Curve<F>& domain, const Natural& bound,
                                                        isowalk::detail::Callback<bool, const Xyz<F>&> agree_on,
                                                        const Progress& progress, bool are_explicit = false) {
  const Natural& p = ground_of(domain).prime;
  const std::size_t group_bits = 2 * p.bit_length();
  const std::size_t bits_per_point = group_bits - std::min(group_bits - 1, bound.bit_length() + 3);
  TestPoints<F> draw("equality", domain, progress, are_explicit);
  for (std::size_t bits = 0; bits < 64; bits += bits_per_point) {
    if (!agree_on(draw())) return false;
  }
  return bound < (p - 1) * (p - 1) ? std::optional(true) : std::nullopt;
}

template <QuadraticField F>
class MapComparison {
  using Map = Path<F>;

 public:
  explicit MapComparison(const Progress& progress) : progress_(progress) {}

  /// For two maps with one domain, one codomain and one degree.
  [[nodiscard]] bool are_equal(const Map& first, const Map& second) const {
    const std::vector<Leg<F>> own = legs_by_kernels(first, progress_), other = legs_by_kernels(second, progress_);
    std::span<const Leg<F>> phi(own), rest(other);
    // Frobenius maps cancel only at either end.
    const auto is_frobenius = [](const Leg<F>& leg) { return leg.index() == 3; };
    for (; !phi.empty() && !rest.empty() && is_frobenius(phi.front()) && is_frobenius(rest.front());
         rest = rest.subspan(1))
      phi = phi.subspan(1);
    for (; !phi.empty() && !rest.empty() && is_frobenius(phi.back()) && is_frobenius(rest.back());
         rest = rest.first(rest.size() - 1))
      phi = phi.first(phi.size() - 1);
    if (std::ranges::any_of(phi, is_frobenius) || std::ranges::any_of(rest, is_frobenius)) throw not_comparable();
    if (phi.empty() && rest.empty()) return true;

    Map psi(ends_of(phi.empty() ? rest[0] : phi[0])[0]);
    for (const Leg<F>& leg : rest) psi.append(leg);
    for (const Leg<F>& leg : phi) {
      const auto quotient = divide(psi, leg);
      if (!quotient) return false;
      psi = *quotient;
    }
    const std::vector<Leg<F>> left = psi.legs();
    if (left.empty()) return true;
    const auto& last = std::get<Isomorphism<F>>(left[0]);
    return equal_vartime(last.u(), ground_of(psi.domain()).one) && is_zero(last.r());
  }

 private:
  /// g' and f'.
  struct Square {
    Map after_f, after_g;
  };

  static bool is_isomorphism(const Map& f) { return f.degree() == Natural(1); }

  /// Of a map that starts with its one quotient.
  static SharedQuotient<F> quotient_in(const Map& f) { return std::get<0>(f.legs()[0]); }

  /// The quotient by g(ker f).
  [[nodiscard]] Map moved_past(const Map& f, const Map& g) const {
    const SharedQuotient<F> model = quotient_in(f);
    XPoint<F> kernel = model->kernel();
    for (const Leg<F>& leg : g.legs()) {
      if (const auto* const map = std::get_if<Isomorphism<F>>(&leg)) {
        kernel = {kernel.x * map->domain().b() - map->r() * kernel.z, kernel.z * sqr(map->u()) * map->codomain().b()};
      } else {
        std::get<0>(leg)->push({&kernel, 1}, progress_);
      }
    }
    const SharedQuotient<F> moved = quotient_within(g.codomain(), kernel, model->order(), model->walker(), progress_);
    return moved ? Map(moved) : Map(g.codomain());
  }

  /// The rest of psi after f, if psi factors through it. f is an isomorphism, or starts with its one quotient.
  [[nodiscard]] std::optional<Map> divide(const Map& psi, const Map& whole) const {
    Map f = whole, rest(whole.codomain());
    for (const Leg<F>& leg : psi.legs()) {
      progress_("comparing", 0);
      const auto square = complete(f, leg);
      if (!square) return divide_in_two(psi, whole);
      rest.append(square->after_f);
      f = square->after_g;
    }
    if (!is_isomorphism(f)) return std::nullopt;
    return dual_of(f, progress_) * rest;
  }

  /// With a step of prime degree l for f, a square's images on a supersingular curve reach the order (p + 1)/l. For
  /// p > 3 that is at least 4, and only the identity fixes such a point.
  [[nodiscard]] std::optional<Map> divide_in_two(const Map& psi, const Map& f) const {
    const SharedQuotient<F> whole = quotient_in(f);
    const std::uint32_t prime = whole->order()[0].prime;
    if (f.degree() == Natural(prime)) throw not_comparable();
    const XPoint<F> kernel = XMultiples<F>{f.domain().x_only()}.times(whole->kernel(), f.degree() / prime);
    const Map step(quotient_within(f.domain(), kernel, {Factor{prime}}, whole->walker(), progress_));
    const auto square = complete(f, step);
    if (!square) throw not_comparable();
    const auto rest = divide(psi, step);
    return rest ? divide(*rest, dual_of(square->after_f, progress_) * square->after_g) : rest;
  }

  /// Empty if the points over Fp2 leave open which isomorphism closes the square.
  [[nodiscard]] std::optional<Square> complete(const Map& f, const Map& g) const {
    if (is_isomorphism(f)) return Square{g * dual_of(f, progress_), Map(g.codomain())};
    const Map after_g = moved_past(f, g), after_f = is_isomorphism(g) ? Map(f.codomain()) : moved_past(g, f);
    if (is_isomorphism(after_f) && is_isomorphism(after_g)) {
      // A quotient depends on its kernel alone, so f is g and then perhaps an isomorphism.
      const std::vector<Leg<F>> legs = f.legs();
      return Square{legs.size() == 1 ? after_f : dual_of<F>(legs[1], progress_), after_g};
    }
    const auto candidates = closing_isomorphisms(after_f * f, after_g * g, progress_);
    if (candidates.size() != 1) return std::nullopt;
    return Square{Map(candidates[0]) * after_f, after_g};
  }

  const Progress& progress_;
};

}  // namespace isowalk::vartime::detail
