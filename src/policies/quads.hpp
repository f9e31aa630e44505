// The quads' kernels are compiled once, in quads.cpp, for every field that is chosen at run time.
#pragma once

#include <isowalk/field/detail/quad_backends.hpp>

#ifdef __x86_64__
namespace isowalk::backend::detail {

extern template OwnedQuadMethod Avx2Quads::find<0, max_prime_bits>(const Natural&);
extern template OwnedQuadMethod IfmaQuads<avx512::native::QuadCode>::find<0, max_prime_bits>(const Natural&);

}  // namespace isowalk::backend::detail
#endif
