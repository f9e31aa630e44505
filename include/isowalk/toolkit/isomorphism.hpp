// Isomorphisms between curves, over their own field.
#pragma once

#include <isowalk/toolkit/detail/models.hpp>
#include <isowalk/toolkit/torsion.hpp>

namespace isowalk::vartime {

/// (x, y) -> ((x - r)/u^2, y/u^3).
template <QuadraticField F>
class Isomorphism {
 public:
  /// Throws a Refusal unless that takes the curve to one of the form y^2 = x^3 + Ax^2 + x.
  Isomorphism(const Curve<F>& domain, const F& u, const F& r) : Isomorphism(domain, u, r, plain_image(domain, u, r)) {}

  /// Throws a Refusal unless that takes the one curve to the other.
  [[gnu::noinline]] Isomorphism(const Curve<F>& domain, const F& u, const F& r, const Curve<F>& codomain)
      : Isomorphism(Trusted(), domain, codomain, u, r) {
    detail::require_one_field(domain, codomain);
    for (const F* const each : {&u, &r}) {
      detail::require_one_field(*each, domain.a());
      if (!detail::lies_in(domain.over(), *each)) throw detail::outside_prime_field();
    }
    const detail::Equation<F>&from = detail::Access::equation(domain), &to = detail::Access::equation(codomain);
    if (!detail::is_zero(from.y_squared(r)) || !equal_vartime(sqr(sqr(u)) * to.a4, from.slope_at(r)) ||
        !equal_vartime(sqr(u) * to.a2, from.a2 + twice(r) + r)) {
      throw wrong_form();
    }
  }

  /// P -> -P.
  static Isomorphism negation(const Curve<F>& curve) {
    return {Trusted(), curve, curve, -detail::ground_of(curve).one, detail::ground_of(curve).zero};
  }

  [[nodiscard]] const Curve<F>& domain() const { return domain_; }
  [[nodiscard]] const Curve<F>& codomain() const { return codomain_; }
  /// The scale.
  [[nodiscard]] const F& u() const { return u_; }
  /// The x-coordinate that goes to 0.
  [[nodiscard]] const F& r() const { return r_; }

  /// The image of a point. Throws a Refusal for one of another curve.
  [[nodiscard]] Point<F> operator()(const Point<F>& p) const {
    detail::require_one_curve(p.curve(), domain_, "the point is not on the domain, but on a different curve");
    return detail::Access::point(codomain_, (*this)(detail::Access::xyz(p)), detail::Access::annihilator(p));
  }
  /// The same on projective coordinates, over Fp2.
  [[nodiscard, gnu::noinline]] detail::Xyz<F> operator()(const detail::Xyz<F>& p) const {
    if (!p) return p;
    return detail::Projective<F>{(p->x - p->scaled(r_)) * u_, p->y, p->scaled(sqr(u_) * u_)};
  }

  [[nodiscard, gnu::noinline]] Isomorphism inverse() const {
    const F scale = detail::inverse(u_);
    return {Trusted(), codomain_, domain_, scale, -r_ * sqr(scale)};
  }

  /// `first`, and then `second`.
  [[gnu::noinline]] friend Isomorphism operator*(const Isomorphism& second, const Isomorphism& first) {
    detail::require_one_curve(first.codomain_, second.domain_,
                              "the maps do not compose: they meet at different curves");
    return {Trusted(), first.domain_, second.codomain_, first.u_ * second.u_, first.r_ + second.r_ * sqr(first.u_)};
  }

 private:
  struct Trusted {};
  Isomorphism(Trusted /*as they are*/, const Curve<F>& domain, const Curve<F>& codomain, const F& u, const F& r)
      : domain_(domain), codomain_(codomain), u_(u), r_(r) {}

  static Refusal wrong_form() {
    return {Cause::no_montgomery_model,
            "u and r do not take the curve to its codomain, by default y^2 = x^3 + Ax^2 + x"};
  }

  static Curve<F> plain_image(const Curve<F>& domain, const F& u, const F& r) {
    const detail::Equation<F>& e = detail::Access::equation(domain);
    for (const F* const each : {&u, &r}) detail::require_one_field(*each, e.a);
    if (!detail::is_zero(e.y_squared(r)) || !equal_vartime(sqr(sqr(u)), e.slope_at(r))) throw wrong_form();
    return detail::Access::relative(domain, (e.a2 + twice(r) + r) * detail::inverse(sqr(u)), e.ground->one, e.over);
  }

  Curve<F> domain_, codomain_;
  F u_, r_;
};

namespace detail {

/// Calls `accept` with the r and u^2 of each pair of opposite isomorphisms, until it returns true. Returns whether it
/// did.
///
/// Unless j is 0 or 1728, just one model has the coefficient A'. Its root t is 0 if A' is A or -A. Otherwise
/// t^2 + At + 1 = 0 and A'^2 (t^2 - 1) = (A + 3t)^2 leave an equation that is linear in t.
template <QuadraticField F>
[[gnu::noinline]] bool find_isomorphism(const Curve<F>& from, const Curve<F>& to,
                                        isowalk::detail::Callback<bool, const F&, const F&> accept) {
  require_one_field(from, to);
  const Equation<F>& e = Access::equation(from);
  const auto is_found = [&](const Model<F>& model) {
    if (!equal_vartime(model.a, to.a())) return false;
    const F r = e.times_b(model.t), square = e.times_b(model.s) * inverse(to.b());
    return lies_in(e.over, r) && has_root(square, e.over) && accept(r, square);
  };
  const F& one = e.ground->one;
  const F three = twice(one) + one, nine = twice(three) + three;
  const auto [own, other] = F::squares(from.a(), to.a());
  const auto j_side = [&](const F& first, const F& second) {
    return sqr(first - three) * (first - three) * (second - three - one);
  };
  if (!equal_vartime(j_side(own, other), j_side(other, own))) return false;
  if (is_zero(own * (own - three) * (twice(own) - nine))) return find_model(from.a(), is_found).has_value();
  if (equal_vartime(own, other))
    return is_found({e.ground->zero, equal_vartime(from.a(), to.a()) ? one : -one, to.a()});
  const F t = (own + twice(other) - nine) * inverse(from.a() * (three - other));
  return is_found({t, (from.a() + three * t) * inverse(to.a()), to.a()});
}

template <QuadraticField F>
[[gnu::noinline]] std::vector<Isomorphism<F>> first_isomorphisms(const Curve<F>& from, const Curve<F>& to, bool all) {
  std::vector<Isomorphism<F>> found;
  find_isomorphism<F>(from, to, [&](const F& r, const F& square) {
    const F u = square_root(square).value();
    for (const F& each : {u, -u}) found.emplace_back(from, each, r, to);
    return !all;
  });
  return found;
}

}  // namespace detail

/// Whether there is an isomorphism over their field.
template <QuadraticField F>
bool is_isomorphic(const Curve<F>& from, const Curve<F>& to) {
  return detail::find_isomorphism<F>(from, to, [](const F& /*r*/, const F& /*square*/) { return true; });
}

/// All of them: none, or two, or more where j is 0 or 1728. From a curve to itself, the first is the identity.
template <QuadraticField F>
std::vector<Isomorphism<F>> isomorphisms(const Curve<F>& from, const Curve<F>& to) {
  return detail::first_isomorphisms(from, to, true);
}

/// The first of them. Throws a Refusal if there is none.
template <QuadraticField F>
Isomorphism<F> isomorphism(const Curve<F>& from, const Curve<F>& to) {
  const auto found = detail::first_isomorphisms(from, to, false);
  if (!found.empty()) return found[0];
  throw Refusal(Cause::not_isomorphic, equal_vartime(from.j_invariant(), to.j_invariant())
                                           ? "the curves are not isomorphic over their field, but twists of each other"
                                           : "the curves are not isomorphic: their j-invariants differ");
}

/// The isomorphic curve y^2 = x^3 + Ax^2 + x that Sage chooses, which over Fp2 need not be this one. Throws a Refusal
/// if there is none.
///
/// Sage scales x by 36 on its way to a short model, unless the curve is one. There it tries the roots r of the cubic,
/// and then the roots s of its derivative at r, each by ascending -r and -s.
template <QuadraticField F>
Curve<F> montgomery_model(const Curve<F>& curve) {
  const detail::Equation<F>& e = detail::Access::equation(curve);
  const bool is_short = detail::is_zero(e.a2);
  const F scale = e.a.field().from_integer(is_short ? 1 : 36), shift = e.a.field().from_integer(12) * e.a2;
  const auto by_opposite = [&](const std::vector<F>& roots, const F& offset) {
    return detail::sorted(roots, e.ground->prime, [&](const F& z) { return std::array{-(scale * z + offset)}; });
  };
  for (const F& r : by_opposite(detail::two_torsion(curve), shift)) {
    const auto root = square_root(e.slope_at(r), e.over);
    for (const F& s : root ? by_opposite({*root, -*root}, e.ground->zero) : std::vector<F>()) {
      if (detail::has_root(s, e.over))
        return detail::Access::relative(curve, (e.a2 + twice(r) + r) * detail::inverse(s), e.ground->one, e.over);
    }
  }
  throw Refusal(Cause::no_montgomery_model, "the curve has no model y^2 = x^3 + Ax^2 + x over its field");
}

}  // namespace isowalk::vartime
