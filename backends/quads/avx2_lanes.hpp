// What AVX2's quads over Fp2 and over Fp share: all that takes one vector at a time, whatever its digits mean.
#pragma once

#include "../../asm/x86_64/avx2/quads.hpp"
#include "quad_method.hpp"

namespace isowalk::backend::detail {

namespace avx2 = isowalk::detail::avx2;

/// `Size` holds the words of a quad, as a number or as a type.
template <std::convertible_to<std::size_t> Size>
class Avx2QuadLanes : public QuadMethod {
 public:
  void add(Word* r, const Word* a, const Word* b) const noexcept final { map<avx2::QuadSum>(r, a, b); }
  void sub(Word* r, const Word* a, const Word* b) const noexcept final { map<avx2::QuadDifference>(r, a, b); }

  void shuffle(Word* r, const Word* a, const Word* b, Shuffle which) const noexcept final {
    if (which == Shuffle::even_lanes) return map<avx2::QuadShuffle<0, 4, 2, 6>>(r, a, b);
    if (which == Shuffle::odd_lanes) return map<avx2::QuadShuffle<1, 5, 3, 7>>(r, a, b);
    if (which == Shuffle::low_halves) return map<avx2::QuadShuffle<0, 1, 4, 5>>(r, a, b);
    map<avx2::QuadShuffle<2, 3, 6, 7>>(r, a, b);
  }
  void permute(Word* r, const Word* a, const std::array<int, 4>& from) const noexcept final {
    avx2::permute_lanes(r, a, from, words_);
  }
  void blend(Word* r, const Masks& masks, const Word* a, const Word* b) const noexcept final {
    avx2::blend_lanes(r, masks, a, b, words_);
  }

  void swap_masked(Word mask, Word* a, Word* b) const noexcept final { avx2::swap_masked(mask, a, b, words_); }

 protected:
  Avx2QuadLanes(Size words, std::size_t radix_bits, unsigned heaviest)
      : QuadMethod({words, radix_bits, heaviest}), words_(words) {}

 private:
  template <class Operation>
  void map(Word* r, const Word* a, const Word* b) const {
    avx2::map_digits<Operation>(r, a, b, words_);
  }

  Size words_;
};

}  // namespace isowalk::backend::detail
