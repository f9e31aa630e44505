// Isomorphisms over Fp2 between curves y^2 = x^3 + Ax^2 + x.
#pragma once

#include <isowalk/toolkit/curve.hpp>
#include <isowalk/toolkit/detail/models.hpp>

namespace isowalk::vartime {

/// (x, y) -> ((x - r)/u^2, y/u^3).
template <QuadraticField F>
class Isomorphism {
 public:
  /// Throws a Refusal unless that takes the curve to another of the same form.
  Isomorphism(const Curve<F>& domain, const F& u, const F& r)
      : domain_(domain), codomain_(coefficient(domain, u, r)), u_(u), r_(r), u_inverse_(u.inverse()) {}

  [[nodiscard]] const Curve<F>& domain() const { return domain_; }
  [[nodiscard]] const Curve<F>& codomain() const { return codomain_; }
  /// The scale.
  [[nodiscard]] const F& u() const { return u_; }
  /// The x-coordinate that goes to 0.
  [[nodiscard]] const F& r() const { return r_; }

  /// The image of a point. Throws a Refusal for one of another curve.
  [[nodiscard]] Point<F> operator()(const Point<F>& p) const {
    detail::require_one_curve(p.curve(), domain_, "the point is not on the domain, but on a different curve");
    if (p.is_zero()) return codomain_.zero();
    const F scale = sqr(u_inverse_);
    return detail::Access::point(codomain_, {{(p.x() - r_) * scale, p.y() * scale * u_inverse_}},
                                 detail::Access::annihilator(p));
  }

  [[nodiscard]] Isomorphism inverse() const { return {codomain_, u_inverse_, -r_ * sqr(u_inverse_)}; }

  /// `first`, and then `second`.
  friend Isomorphism operator*(const Isomorphism& second, const Isomorphism& first) {
    detail::require_one_curve(first.codomain_, second.domain_,
                              "the maps do not compose: they meet at different curves");
    return {first.domain_, first.u_ * second.u_, first.r_ + second.r_ * sqr(first.u_)};
  }

 private:
  static F coefficient(const Curve<F>& domain, const F& u, const F& r) {
    const F& a = domain.a();
    for (const F* const each : {&u, &r}) detail::require_one_field(*each, a);
    if (!detail::is_zero(detail::Access::group(domain).y_squared(r)) ||
        !equal_vartime(sqr(sqr(u)), (twice(r + a) + r) * r + a.field().one())) {
      throw Refusal(Cause::no_montgomery_model, "u and r do not take the curve to the form y^2 = x^3 + Ax^2 + x");
    }
    return (a + twice(r) + r) * sqr(u).inverse();
  }

  Curve<F> domain_, codomain_;
  F u_, r_, u_inverse_;
};

/// All of them: none, or two, or more where j is 0 or 1728. From a curve to itself, the first is the identity.
template <QuadraticField F>
std::vector<Isomorphism<F>> isomorphisms(const Curve<F>& from, const Curve<F>& to) {
  detail::require_one_field(from.a(), to.a());
  std::vector<Isomorphism<F>> found;
  detail::find_model(from.a(), [&](const detail::Model<F>& model) {
    if (const auto u = equal_vartime(model.a, to.a()) ? square_root(model.s) : std::nullopt) {
      for (const F& each : {*u, -*u}) found.emplace_back(from, each, model.t);
    }
    return false;
  });
  return found;
}

/// The first of them. Throws a Refusal if there is none.
template <QuadraticField F>
Isomorphism<F> isomorphism(const Curve<F>& from, const Curve<F>& to) {
  const auto all = isomorphisms(from, to);
  if (!all.empty()) return all[0];
  throw Refusal(Cause::not_isomorphic, equal_vartime(from.j_invariant(), to.j_invariant())
                                           ? "the curves are not isomorphic over Fp2, but twists of each other"
                                           : "the curves are not isomorphic: their j-invariants differ");
}

}  // namespace isowalk::vartime
