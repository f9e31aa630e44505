#pragma once

#include <isowalk/field/counting.hpp>
#include <isowalk/params/verify.hpp>

#include "support/reference.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {

/// A set's start curve over the counting field.
struct TestCurve {
  using Modulus = RuntimeModulus<640>;
  using F = CountingField<Modulus>::Element;

  explicit TestCurve(const std::string& name) : set(test_set(name)) {}

  [[nodiscard]] Basis<F> basis(Role role) const { return to_basis(field, set.side(role)); }
  [[nodiscard]] Operations take_operations() const { return take_tally(field).fp2; }

  ParameterSet set;
  CountingField<Modulus> field{Modulus(set.p)};
  F a = to_element(field, set.curve_a);
  Curve<F> curve = Curve<F>::from_coefficient(a);
  AffineCurve<F> affine{curve};
};

using F = TestCurve::F;

inline Complex x_of(const Point<F>& p) { return to_complex(p.affine_x()); }

}  // namespace isowalk::test
