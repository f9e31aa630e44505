// A cyclic subgroup whose order N is a prime power, as one scalar and one bit in a basis (P, Q). It is generated
// by P + [s]Q, or else by Q + [s]P with s a multiple of the prime. The bit follows s, whose width is that of N - 1. For
// even N the second kind holds (0, 0), so it is no kernel.
#pragma once

#include <isowalk/curve/canonical_basis.hpp>
#include <isowalk/protocols/detail/bytes.hpp>

namespace isowalk::detail {

inline std::size_t compressed_kernel_size(const Natural& order) { return (order - 1).bit_length() / 8 + 1; }

/// The subgroup of the point at x, whose order is N. Timing does not depend on that point.
template <Field F>
WipedBytes compress_kernel(const F& a, const Basis<F>& basis, const F& x, const Torsion& torsion) {
  const TorsionBasis lifted(a, basis, torsion);
  auto [base, target] = lifted.powers_of(lifted.group().lift(x));
  const ct::Choice swapped = equal(power(base, torsion.order() / torsion.factors()[0].prime), a.field().one());
  swap_if(swapped, base, target);

  const Scalar s = discrete_logs(base, std::array{target}, torsion)[0];
  WipedBytes bytes = s.bytes();
  bytes.resize(compressed_kernel_size(torsion.order()));
  bytes.back() |= static_cast<std::uint8_t>(swapped.bit() << (s.bits() % 8));
  return bytes;
}

/// A generator of the subgroup. The length has been checked.
template <Field F>
Result<Point<F>> decompress_kernel_vartime(const F& a, ByteView bytes, const Torsion& torsion) {
  const std::size_t bits = (torsion.order() - 1).bit_length();
  const Natural packed = Natural::from_bytes(bytes);
  const bool swapped = packed.bit(bits);
  const Scalar s = Scalar::from_bytes(bytes, bits);
  if (packed.bit_length() > bits + 1 || s.reveal_vartime() >= torsion.order() ||
      (swapped && (torsion.order().is_even() || s.reveal_vartime() % torsion.factors()[0].prime != 0))) {
    return Refusal(Cause::bad_compression, "the compressed kernel is not in its one canonical form");
  }
  const auto basis = canonical_basis_vartime(a, torsion);
  if (!basis) return basis.refusal();
  return three_point_ladder(swapped ? Basis<F>{basis->xq, basis->xp, basis->xpmq} : *basis, s,
                            AffineCurve(Curve<F>::from_coefficient(a)));
}

}  // namespace isowalk::detail
