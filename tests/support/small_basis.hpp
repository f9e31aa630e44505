#pragma once

#include <isowalk/curve/ladder.hpp>
#include <isowalk/params/verify.hpp>

namespace isowalk::test {

/// The basis of a side whose degree is a power of one prime, multiplied down to the order prime^exponent.
template <Modulus M, BackendFor<M> B>
Basis<Fp2<M, B>> small_basis(const Fp2Field<M, B>& field, const Side& side, std::size_t exponent) {
  const auto [prime, whole] = side.factors.at(0);
  Natural cofactor(1);
  for (std::size_t k = exponent; k < whole; ++k) cofactor = cofactor * prime;
  const auto basis = to_basis(field, side);
  const auto curve = basis.curve();
  auto points = basis.points();
  for (auto& point : points) point = multiply(point, cofactor, curve);
  return Basis<Fp2<M, B>>::from_points(points);
}

}  // namespace isowalk::test
