// The one place where a field gets its quads.
#pragma once

#include "../dispatch/any_backend.hpp"
#include "quad_method.hpp"

#ifdef __x86_64__
#include "../../asm/x86_64/avx512/native_quads.hpp"
#include "avx2.hpp"
#include "avx512.hpp"
#endif

namespace isowalk::backend::detail {

/// Where the backend B gives a prime of the modulus M its quads. This one is for a backend that has none.
template <Modulus M, class B>
struct QuadChooser {
  static constexpr std::size_t most_words = 0;
};

#ifdef __x86_64__
/// Above this, no shape has room.
inline constexpr std::size_t largest_quad_prime = 2 * avx2::longest_quad_half * avx2::lane_bits + 2;

/// Quads follow the instruction set that holds single elements. A derived arithmetic, which may count or change
/// products, has none.
template <Modulus M, class B>
  requires std::same_as<typename B::template For<M>::Bundling, typename B::template For<M>> &&
           (bit_range<M>().least <= largest_quad_prime)
struct QuadChooser<M, B> {
  using Ifma = IfmaQuads<avx512::native::QuadCode>;
  static constexpr BitRange bits = bit_range<M>();
  static constexpr std::size_t most_words = std::max(Avx2Quads::most_words(bits.most), Ifma::most_words(bits.most));

  /// Null where the prime has none.
  [[gnu::cold]] static OwnedQuadMethod find(std::string_view backend, const Natural& p) {
    if constexpr (!std::derived_from<B, Avx2>) {
      if (backend == Avx512::name()) {
        if (auto method = Ifma::find<bits.least, bits.most>(p)) return method;
      }
    }
    if (backend != Avx2::name() && backend != Avx512::name()) return nullptr;
    return Avx2Quads::find<bits.least, bits.most>(p);
  }
};
#endif

}  // namespace isowalk::backend::detail
