#pragma once

#include <isowalk/core/random.hpp>
#include <isowalk/field/fp2.hpp>

namespace isowalk {

/// Uniform, by rejection. The number of draws shows, and says nothing about the one that is kept.
template <Modulus M, BackendFor<M> B, RandomSource Random>
Fp<M, B> random_element(const FpField<M, B>& field, Random& random) {
  ct::WipedVector<std::uint8_t> bytes(field.byte_size());
  return detail::draw_until_accepted([&] {
    random.fill(bytes);
    bytes.back() &= static_cast<std::uint8_t>(0xffU >> (8 * bytes.size() - field.bits()));
    return field.decode(bytes);
  });
}

/// Uniform: the real part is drawn first, and then the imaginary part.
template <Modulus M, BackendFor<M> B, RandomSource Random>
Fp2<M, B> random_element(const Fp2Field<M, B>& field, Random& random) {
  return {random_element(field.base(), random), random_element(field.base(), random)};
}

}  // namespace isowalk
