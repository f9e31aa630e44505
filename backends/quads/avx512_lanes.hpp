// What AVX-512's quads over Fp2 and over Fp share: all that takes one vector at a time, with two words for each lane.
#pragma once

#include "../../asm/x86_64/avx512/rings.hpp"
#include "quad_method.hpp"

namespace isowalk::backend::detail {

namespace avx512 = isowalk::detail::avx512;

template <class Code>
class IfmaQuadLanes : public QuadMethod {
 public:
  using QuadMethod::QuadMethod;

  void add(Word* r, const Word* a, const Word* b) const noexcept final {
    Code::template combine<false>(r, a, b, facts().words);
  }
  void sub(Word* r, const Word* a, const Word* b) const noexcept final {
    Code::template combine<true>(r, a, b, facts().words);
  }
  void hadamard(Word* r, const Word* a) const noexcept final { Code::hadamard(r, a, facts().words); }

  void shuffle(Word* r, const Word* a, const Word* b, Shuffle which) const noexcept final {
    static constexpr std::array<Word, 4> choices{0x6240, 0x7351, 0x5410, 0x7632};
    Code::pick(r, a, b, choices[static_cast<std::size_t>(which)], facts().words);
  }
  void permute(Word* r, const Word* a, const std::array<int, 4>& from) const noexcept final {
    Code::pick(r, a, a, static_cast<Word>(from[0] | from[1] << 4 | from[2] << 8 | from[3] << 12), facts().words);
  }
  void blend(Word* r, const Masks& masks, const Word* a, const Word* b) const noexcept final {
    const Word digits = (masks[0] & 1U) | (masks[1] & 0x10U) | (masks[2] & 0x100U) | (masks[3] & 0x1000U);
    Code::blend(r, digits, a, b, facts().words);
  }

  void swap_masked(Word mask, Word* a, Word* b) const noexcept final { Code::swap(mask, a, b, facts().words); }
};

}  // namespace isowalk::backend::detail
