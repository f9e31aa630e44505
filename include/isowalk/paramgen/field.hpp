#pragma once

#include <isowalk/field/fp2.hpp>
#include <isowalk/params/parameter_set.hpp>

namespace isowalk::detail {

/// Generation and checking use one field type for every size, so that they compile once.
using AnyModulus = RuntimeModulus<max_prime_bits>;
using AnyField = Fp2Field<AnyModulus>;
using AnyElement = AnyField::Element;

inline Coordinates to_coordinates(const AnyElement& x) {
  const auto [real, imaginary] = x.parts();
  return {real.to_natural_vartime(), imaginary.to_natural_vartime()};
}

}  // namespace isowalk::detail
