// Four elements of Fp2 or Fp in the lanes of a vector, behind virtual functions. The four coordinates of a theta point
// go through the same operations, so no lane waits for another, and only the Hadamard transform crosses them.
//
// A quad has digits of its own, whichever method holds single elements. Weights are as in digits/digit_method.hpp.
#pragma once

#include <memory>

#include "../digits/conversion.hpp"
#include "../digits/shape.hpp"

namespace isowalk::backend::detail {

/// Rearrangements that are cheaper than any permutation. The lanes of a are 0 to 3, and those of b are 4 to 7.
enum class Shuffle : std::uint8_t {
  even_lanes,  ///< 0, 4, 2, 6.
  odd_lanes,   ///< 1, 5, 3, 7.
  low_halves,  ///< 0, 1, 4, 5.
  high_halves  ///< 2, 3, 6, 7.
};

/// In constant time, and immutable. A result may be an operand.
class QuadMethod {
 public:
  /// Of the Hadamard transform of a normal quad.
  static constexpr unsigned transform_weight = 4;
  /// Lane j takes word j.
  using Masks = std::array<Word, 4>;
  /// The real and the imaginary part of each lane in turn, as integers.
  using Parts = std::array<std::span<mp::Limb>, 8>;

  struct Facts {
    std::size_t words;
    std::size_t radix_bits;                ///< A lane holds x R, where R is 2 to this power.
    unsigned heaviest = transform_weight;  ///< The weight of any operand.
  };

  explicit QuadMethod(const Facts& facts) : facts_(facts) {}
  QuadMethod(const QuadMethod&) = delete;
  QuadMethod& operator=(const QuadMethod&) = delete;
  virtual ~QuadMethod() = default;

  [[nodiscard]] const Facts& facts() const { return facts_; }

  /// Integers below p, divided by R, as a normal quad.
  virtual void load(Word* r, const Parts& parts) const noexcept = 0;
  /// One of the eight parts of a normal quad, as some integer in [0, 128 p) that stands for it.
  virtual void store(std::span<mp::Limb> limbs, const Word* a, std::size_t part) const noexcept = 0;
  /// All ones for each lane that is zero.
  [[nodiscard]] virtual Masks zero_lanes(const Word* a) const noexcept = 0;

  /// The results are normal.
  virtual void mul(Word* r, const Word* a, unsigned a_weight, const Word* b, unsigned b_weight) const noexcept = 0;
  virtual void sqr(Word* r, const Word* a, unsigned weight) const noexcept = 0;

  /// With no carry.
  virtual void add(Word* r, const Word* a, const Word* b) const noexcept = 0;
  virtual void sub(Word* r, const Word* a, const Word* b) const noexcept = 0;
  /// Of a normal quad. As a factor the result counts as normal, for it has had what carries a product needs.
  virtual void hadamard(Word* r, const Word* a) const noexcept = 0;

  virtual void shuffle(Word* r, const Word* a, const Word* b, Shuffle which) const noexcept = 0;
  /// Lane j becomes lane `from[j]`, which is public.
  virtual void permute(Word* r, const Word* a, const std::array<int, 4>& from) const noexcept = 0;
  /// The lanes of a whose secret masks are set, and those of b elsewhere.
  virtual void blend(Word* r, const Masks& masks, const Word* a, const Word* b) const noexcept = 0;

  /// Exchanges two quads if the secret mask is set.
  virtual void swap_masked(Word mask, Word* a, Word* b) const noexcept = 0;

 private:
  Facts facts_;
};

using OwnedQuadMethod = std::unique_ptr<const QuadMethod>;

/// The digits of a modulus from its first that is not zero to its last.
struct DigitSpan {
  DigitSpan(const Natural& modulus, std::size_t digits, int bits) {
    const auto size = static_cast<std::size_t>(bits);
    while (zeros + 1 < digits && unsigned_digit(modulus.limbs(), zeros, bits) == 0) ++zeros;
    width = std::min(digits, modulus.bit_length() / size + 1) - zeros;
  }

  std::size_t zeros = 0, width;
};

}  // namespace isowalk::backend::detail
