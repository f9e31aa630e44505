// Whether two isogenies are one map, where their degree is too high for the points over Fp2 to tell.
//
// psi = phi exactly if psi factors through each part of phi in turn, and the identity is left. To divide psi by a
// cyclic f, move f past each part g of psi by the square g' f = f' g, where f' has the kernel g(ker f) and g' has the
// kernel f(ker g). Those kernels are over Fp2. psi factors through f if f has the degree 1 at the end.
#pragma once

#include <isowalk/toolkit/detail/quotient.hpp>
#include <isowalk/toolkit/isomorphism.hpp>

namespace isowalk::vartime::detail {

/// `Map` is `Isogeny<F>`, whose friend this is.
template <QuadraticField F, class Map>
class MapComparison {
 public:
  explicit MapComparison(const Progress& progress) : progress_(progress) {}

  /// For two maps with one domain, one codomain and one degree.
  [[nodiscard]] bool are_equal(const Map& phi, Map psi) const {
    for (const auto& leg : phi.legs_) {
      const auto rest = divide(psi, Map::of_leg(leg));
      if (!rest) return false;
      psi = *rest;
    }
    if (psi.legs_.empty()) return true;
    const auto& last = std::get<Isomorphism<F>>(psi.legs_[0]);
    return equal_vartime(last.u(), last.u().field().one()) && is_zero(last.r());
  }

 private:
  /// g' and f'.
  struct Square {
    Map after_f, after_g;
  };

  /// Of a map whose kernel is cyclic and not trivial.
  static const Quotient<F>& quotient_in(const Map& f) { return *std::get<0>(f.legs_[0]); }

  static Map quotient_like(const Map& model, const Point<F>& kernel, const Natural& multiple,
                           const Progress& progress) {
    Map map(kernel.curve());
    if (!kernel.is_zero()) map.append(Map::quotient_by(kernel, quotient_in(model).walker(), multiple, progress));
    return map;
  }

  /// The rest of psi after f, if psi factors through it. f is an isomorphism, or starts with its one quotient.
  [[nodiscard]] std::optional<Map> divide(const Map& psi, const Map& whole) const {
    Map f = whole, rest(whole.codomain());
    for (const auto& leg : psi.legs_) {
      progress_("comparing", 0);
      const auto square = complete(f, Map::of_leg(leg));
      if (!square) return divide_in_two(psi, whole);
      rest = square->after_f * std::move(rest);
      f = square->after_g;
    }
    if (f.degree() != Natural(1)) return std::nullopt;
    return f.dual() * std::move(rest);
  }

  /// With a step of prime degree l for f, a square's images on a supersingular curve reach the order (p + 1)/l. For
  /// p > 3 that is at least 4, and only the identity fixes such a point.
  [[nodiscard]] std::optional<Map> divide_in_two(const Map& psi, const Map& f) const {
    const Natural prime(factor_smooth_part(f.degree()).smooth[0].prime);
    const Map step = quotient_like(f, (f.degree() / prime) * quotient_in(f).kernel(), prime, progress_);
    const auto square = prime == f.degree() ? std::nullopt : complete(f, step);
    if (!square) {
      throw Refusal(
          Cause::not_comparable,
          "the isogenies agree on every point over Fp2, and there are too few of those to compare their steps");
    }
    const auto rest = divide(psi, step);
    return rest ? divide(*rest, square->after_f.dual() * square->after_g) : rest;
  }

  /// Empty if the points over Fp2 leave open which isomorphism closes the square.
  [[nodiscard]] std::optional<Square> complete(const Map& f, const Map& g) const {
    if (f.degree() == Natural(1)) return Square{g * f.dual(), Map(g.codomain())};
    const Map after_g = quotient_like(f, g(quotient_in(f).kernel(), progress_), f.degree(), progress_);
    const Map after_f = g.degree() == Natural(1)
                            ? Map(f.codomain())
                            : quotient_like(g, f(quotient_in(g).kernel(), progress_), g.degree(), progress_);
    if (after_f.degree() == Natural(1) && after_g.degree() == Natural(1)) {
      // A quotient depends on its kernel alone, so f is g and then perhaps an isomorphism.
      return Square{f.legs_.size() == 1 ? after_f : Map::of_leg(f.legs_[1]).dual(), after_g};
    }

    auto candidates = isomorphisms(after_f.codomain(), after_g.codomain());
    CurveRandom random("square", f.domain(), progress_);
    for (int draw = 0; draw < 64 && candidates.size() > 1; ++draw) {
      const Point<F> p = f.domain().random_point(random);
      const Point<F> by_f = after_f(f(p, progress_), progress_), by_g = after_g(g(p, progress_), progress_);
      std::erase_if(candidates, [&](const Isomorphism<F>& each) { return each(by_f) != by_g; });
    }
    if (candidates.size() != 1) return std::nullopt;
    return Square{Map(candidates[0]) * after_f, after_g};
  }

  const Progress& progress_;
};

}  // namespace isowalk::vartime::detail
