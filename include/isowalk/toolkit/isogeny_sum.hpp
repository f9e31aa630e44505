// Sums and multiples of isogenies, as maps on points.
#pragma once

#include <isowalk/toolkit/isogeny.hpp>

namespace isowalk::vartime {

/// P -> [k1]phi1(P) + [k2]phi2(P) + ..., for isogenies between the same two curves. Immutable, and safe to share among
/// threads.
template <QuadraticField F>
class IsogenySum {
 public:
  /// [multiplier]map.
  struct Term {
    Natural multiplier;
    Isogeny<F> map;
  };
  /// A composition of sums is multiplied out, and refused beyond this.
  static constexpr std::size_t most_terms = std::size_t{1} << 16U;

  /// [k]phi. With the identity for phi, it is a scalar multiplication.
  IsogenySum(const Isogeny<F>& phi, const Natural& k = Natural(1)) : terms_{{k, phi}} {}

  [[nodiscard]] const Curve<F>& domain() const { return terms_[0].map.domain(); }
  [[nodiscard]] const Curve<F>& codomain() const { return terms_[0].map.codomain(); }
  /// There is at least one.
  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }

  /// The image of a point. Throws a Refusal for one of another curve.
  [[nodiscard]] Point<F> operator()(const Point<F>& p, const Progress& progress = {}) const {
    detail::require_one_curve(p.curve(), domain(), "the point is not on the domain, but on a different curve");
    return detail::Access::point(codomain(), image(detail::Access::xyz(p), progress), detail::Access::annihilator(p));
  }

  /// The sum of the duals.
  [[nodiscard]] IsogenySum dual(const Progress& progress = {}) const {
    IsogenySum back = *this;
    for (Term& term : back.terms_) term.map = term.map.dual(progress);
    return back;
  }

  /// Throws a Refusal unless they have one domain and one codomain.
  friend IsogenySum operator+(IsogenySum a, const IsogenySum& b) {
    detail::require_one_curve(a.domain(), b.domain(), "the maps do not add: they start from different curves");
    detail::require_one_curve(a.codomain(), b.codomain(), "the maps do not add: they lead to different curves");
    require_terms(a.terms_.size() + b.terms_.size());
    a.terms_.insert(a.terms_.end(), b.terms_.begin(), b.terms_.end());
    return a;
  }
  friend IsogenySum operator-(IsogenySum a) {
    for (Term& term : a.terms_) term.map = -term.map;
    return a;
  }
  friend IsogenySum operator-(const IsogenySum& a, const IsogenySum& b) { return a + -b; }

  /// `first`, and then `second`. Throws a Refusal unless they meet at one curve.
  friend IsogenySum operator*(const IsogenySum& second, const IsogenySum& first) {
    require_terms(first.terms_.size() * second.terms_.size());
    IsogenySum both = first;
    both.terms_.clear();
    for (const Term& later : second.terms_) {
      for (const Term& earlier : first.terms_)
        both.terms_.push_back({later.multiplier * earlier.multiplier, later.map * earlier.map});
    }
    return both;
  }

  /// Whether they are one map. The square root of the degree is a norm, which bounds that of their difference. Throws a
  /// Refusal if they agree on every point over Fp2, and that bound reaches (p - 1)^2.
  [[nodiscard]] bool equals(const IsogenySum& other, const Progress& progress = {}) const {
    if (domain() != other.domain() || codomain() != other.codomain()) return false;
    const IsogenySum difference = *this - other;
    Natural bound;
    for (const auto& [k, map] : difference.terms_) bound += k * k * map.degree() * difference.terms_.size();
    const auto is_killed = [&](const detail::Xyz<F>& p) { return !difference.image(p, progress); };
    if (const auto verdict = detail::compare_on_points<F>(domain(), bound, is_killed, progress)) return *verdict;
    throw detail::not_comparable();
  }
  friend bool operator==(const IsogenySum& a, const IsogenySum& b) { return a.equals(b); }

 private:
  static void require_terms(std::size_t count) {
    if (count > most_terms)
      throw Refusal(Cause::too_large, detail::phrase({"a sum has at most ", most_terms, " terms"}));
  }

  [[nodiscard, gnu::noinline]] detail::Xyz<F> image(const detail::Xyz<F>& p, const Progress& progress) const {
    Point<F> sum = codomain().zero();
    for (const auto& [k, map] : terms_)
      sum = sum + detail::Access::point(codomain(), map.path()(p, progress)).times(k, progress);
    return detail::Access::xyz(sum);
  }

  std::vector<Term> terms_;
};

/// Throws a Refusal unless they have one domain and one codomain.
template <QuadraticField F>
IsogenySum<F> operator+(const Isogeny<F>& a, const Isogeny<F>& b) {
  return IsogenySum<F>(a) + IsogenySum<F>(b);
}

/// Throws a Refusal unless they have one domain and one codomain.
template <QuadraticField F>
IsogenySum<F> operator-(const Isogeny<F>& a, const Isogeny<F>& b) {
  return a + -b;
}

/// [k]phi.
template <QuadraticField F>
IsogenySum<F> operator*(mp::SignedWord k, const Isogeny<F>& phi) {
  return {k.is_negative ? -phi : phi, Natural(k.magnitude)};
}

}  // namespace isowalk::vartime
