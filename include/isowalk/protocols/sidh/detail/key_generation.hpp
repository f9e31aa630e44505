// The points of a public key: the other party's basis, masked, and pushed through the secret isogeny.
#pragma once

#include <isowalk/core/detail/team.hpp>
#include <isowalk/curve/detail/scaled_basis.hpp>
#include <isowalk/protocols/sidh/detail/party.hpp>

namespace isowalk::detail {

/// One mask scales P and Q. Two scale P and P - Q, whose difference is Q. Masks commute with the isogeny, and cost less
/// before it, where the points are affine. Their two ladders and the kernel's can each take a thread.
template <Field F, FormulaFor<F> Formula, bool MayHideDegree>
Basis<F> masked_images(const Party<F, Formula, MayHideDegree>& own, const Scalar& secret, const Basis<F>& other,
                       std::span<const Scalar> masks, const AffineCurve<F>& start, const Progress& progress) {
  progress("ladders", 0);
  Basis<F> basis = other;
  const bool masks_difference = MayHideDegree && masks.size() == 2;
  if (masks_difference) std::swap(basis.xq, basis.xpmq);
  Point<F> kernel;
  std::array<std::array<Point<F>, 2>, 2> masked;
  Team::run(masks.empty() ? 1 : 3, own.chain().threads(), [&](std::size_t k) {
    if (k == 0) {
      kernel = own.start_kernel(secret);
    } else {
      masked[k - 1] = ladder_pair(k == 1 ? basis.xp : basis.xq, k == 1 ? masks.front() : masks.back(), start);
    }
  });
  PointTriple<F> images = masks.empty() ? basis.points() : scaled_basis(basis, masked[0], masked[1], start);
  if (masks_difference) std::swap(images[1], images[2]);
  own.push(kernel, images, progress);
  return Basis<F>::from_points(images);
}

}  // namespace isowalk::detail
