// The powers of w for each pass of one transform.
#pragma once

#include "shape.hpp"

namespace isowalk::backend::detail {

class FftTable {
 public:
  [[gnu::cold]] FftTable(std::size_t length, FftWidth width, bool negacyclic)
      : length_(length), negacyclic_(negacyclic), joins_passes_(width.joins_passes), words_(2 * length) {
    // Each block's modulus is x^size - e^(i pi angle / length). The first angle gives an odd radix w = -1,
    // and twice one w = i.
    Buffer<std::size_t> angles{negacyclic ? length * (length >> std::countr_zero(length)) : 0};
    const std::size_t lanes = width.lanes, cell_words = 2 * lanes;
    Word* next = words_.data() + length / lanes * 2 * (lanes - 1);
    for (std::size_t cells = length / lanes; cells > 1;) {
      const std::size_t radix = next_radix(cells, width);
      cells /= radix;
      passes_.push_back({radix, cells * cell_words, next});
      Buffer<std::size_t> split;
      for (const std::size_t angle : angles) {
        for (std::size_t t = 1; t < radix; ++t, next += 2) write_root(next, next + 1, t * angle / radix);
        for (std::size_t k = 0; k < radix; ++k) split.push_back((angle + 2 * length * k) / radix);
      }
      angles = split;
    }
    for (std::size_t block = 0; block < angles.size(); ++block) {
      for (std::size_t t = 1; t < lanes; ++t) {
        Word* const lane = words_.data() + (block / lanes * (lanes - 1) + t - 1) * cell_words + block % lanes;
        write_root(lane, lane + lanes, t * angles[block] / lanes);
      }
    }
  }

  /// It points into this table, and stays valid when that is moved.
  [[nodiscard]] isowalk::detail::FftTransform transform() {
    return {2 * length_, !negacyclic_, std::span(passes_).first(passes_.size() - (joins_passes_ ? 1 : 0)),
            passes_.back().powers, words_.data()};
  }

 private:
  /// e^(i pi angle / length).
  void write_root(Word* re, Word* im, std::size_t angle) const {
    const auto root = isowalk::detail::unit_root(angle, 2 * length_);
    *re = std::bit_cast<Word>(root.re);
    *im = std::bit_cast<Word>(root.im);
  }

  std::size_t length_;
  bool negacyclic_, joins_passes_;
  AlignedWords words_;
  Buffer<isowalk::detail::FftPass> passes_;
};

}  // namespace isowalk::backend::detail
