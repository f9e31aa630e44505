// Storage that can hold either a backend's limbs or the AVX2 kernels' words.
#pragma once

#include <algorithm>
#include <array>

#include "adx_or_generic.hpp"

namespace isowalk::backend::detail {

/// `Count` is the numbers that it holds as limbs. Unless `IsFixed`, a copy takes only the words in use.
template <std::size_t Count, std::size_t Capacity, bool IsFixed>
class DigitBlock {
 public:
  DigitBlock() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the whole capacity.
  DigitBlock(const DigitBlock& other) { *this = other; }
  DigitBlock& operator=(const DigitBlock& other) {
    if (this != &other) std::copy_n(other.data(), other.size_, claim(other.size_, other.weight_));
    return *this;
  }
  ~DigitBlock() = default;

  [[nodiscard]] const mp::Limb* data() const { return words_.data(); }
  /// It follows from the order of the operations, and from no value.
  [[nodiscard]] unsigned weight() const { return weight_; }
  mp::Limb* claim(std::size_t size, unsigned weight = 1) {
    size_ = size;
    weight_ = weight;
    return words_.data();
  }

 private:
  std::size_t size_ = 0;
  unsigned weight_ = 1;
  alignas(32) std::array<mp::Limb, Capacity> words_;
};

template <std::size_t Count, std::size_t Capacity>
class DigitBlock<Count, Capacity, true> {
 public:
  [[nodiscard]] const mp::Limb* data() const { return words_.data(); }
  [[nodiscard]] unsigned weight() const { return weight_; }
  mp::Limb* claim(std::size_t /*size*/, unsigned weight = 1) {
    weight_ = weight;
    return words_.data();
  }

 private:
  alignas(32) std::array<mp::Limb, Capacity> words_;
  unsigned weight_;
};

struct BlockWords {
  std::size_t element, prepared, sum;
};

/// The scalar kernels, with room in each block of Fp2 for `Words` too.
template <Modulus M, BlockWords Words>
class RoomyKernels : public GuardedAdxKernels<M> {
  using Inner = GuardedAdxKernels<M>;

 public:
  using Inner::Inner;

  template <std::size_t Count>
  using Block = std::conditional_t<Count == 1, typename Inner::template Block<1>,
                                   DigitBlock<Count,
                                              std::max(Count* Inner::capacity, Count == 2   ? Words.element
                                                                               : Count == 3 ? Words.prepared
                                                                                            : Words.sum),
                                              StaticModulus<M>>>;

  mp::Limb* writable(Block<1>& block) const { return Inner::writable(block); }
  template <std::size_t Count, std::size_t Capacity, bool IsFixed>
  mp::Limb* writable(DigitBlock<Count, Capacity, IsFixed>& block) const {
    return block.claim(Count * this->limbs());
  }
};

}  // namespace isowalk::backend::detail
