// The one place where a field gets its quads.
#pragma once

#include "../dispatch/any_backend.hpp"
#include "quad_method.hpp"

#ifdef __x86_64__
#include "../../asm/x86_64/avx512/native_quads.hpp"
#include "avx2.hpp"
#include "avx2_base.hpp"
#include "avx512.hpp"
#include "avx512_base.hpp"
#endif

namespace isowalk::backend::detail {

/// Quads follow the instruction set that holds single elements. A derived arithmetic, which may count or change
/// products, has none.
template <class B, class M>
concept ChoosesItsMethod = std::same_as<typename B::template For<M>::Bundling, typename B::template For<M>>;

/// Where the backend B gives a prime of the modulus M its quads. This one is for a backend that has none.
template <Modulus M, class B>
struct QuadChooser {
  static constexpr std::size_t most_words = 0;
};

#ifdef __x86_64__
/// Above this, no shape has room.
inline constexpr std::size_t largest_quad_prime = 2 * avx2::longest_quad_half * avx2::lane_bits + 2;

template <Modulus M, class B>
  requires ChoosesItsMethod<B, M> && (bit_range<M>().least <= largest_quad_prime)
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

/// The most words of the quads that the backend has for Fp, or 0 if it has none.
template <Modulus M, class B>
constexpr std::size_t base_quad_words() {
#ifdef __x86_64__
  constexpr std::size_t bits = std::min(bit_range<M>().most, largest_base_quad_prime);
  if (ChoosesItsMethod<B, M> && bit_range<M>().least <= largest_base_quad_prime)
    return 4 * std::max(base_quad_shape(bits).half, ifma_base_quad_shape(bits).digits());
#endif
  return 0;
}

/// The backend whose kernels multiply a pack of Fp.
template <StaticModulus M, class B>
std::string_view base_quad_backend() {
#ifdef __x86_64__
  if (base_quad_words<M, B>() > 0) return B::name();
#endif
  return std::derived_from<B, Default> || ChoosesItsMethod<B, M> ? DefaultScalar::name() : B::name();
}

/// Those of the backend of that name, which this CPU must have. Null where it has none for this prime.
template <StaticModulus M, class B>
OwnedQuadMethod find_base_quads([[maybe_unused]] std::string_view backend) {
#ifdef __x86_64__
  if constexpr (base_quad_words<M, B>() > 0) {
    constexpr std::size_t bits = bit_range<M>().most;
    if constexpr (!std::derived_from<B, Avx2>) {
      using Ifma = IfmaBaseQuads<avx512::native::BaseQuadCode, ifma_base_quad_shape(bits)>;
      if (backend == Avx512::name()) return OwnedQuadMethod(new Ifma(Natural(M::value)));
    }
    if (backend == Avx2::name()) return OwnedQuadMethod(new Avx2BaseQuads<base_quad_shape(bits)>(Natural(M::value)));
  }
#endif
  return nullptr;
}

}  // namespace isowalk::backend::detail
