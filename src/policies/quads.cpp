#include "quads.hpp"

#ifdef __x86_64__
namespace isowalk::backend::detail {

template OwnedQuadMethod Avx2Quads::find<0, max_prime_bits>(const Natural&);
template OwnedQuadMethod IfmaQuads<avx512::native::QuadCode>::find<0, max_prime_bits>(const Natural&);

}  // namespace isowalk::backend::detail
#endif
