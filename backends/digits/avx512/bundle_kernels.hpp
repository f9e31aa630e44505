// Bundles of eight IFMA surds: their bounds, their tables, and the way in and out of a lane.
//
// Each lane holds the integers u and v that surd_kernels.hpp would, with the same bias, and so has its bounds on
// values.
//  - A normal bundle's digits are carried, and so below the base. A factor's digit sums four of weight up to 16, and
//    two of the bias: under 66 base.
//  - A factor u + v is below 66 (n + 1) g. A prime for which that does not fit the digits has no bundles.
//  - A column sums at most 30 halves of products, and u takes four such columns: under 132 base with the reduction's.
#pragma once

#include "surd_kernels.hpp"

namespace isowalk::backend::detail {

/// `Code` is a namespace's `Code`.
template <class Code>
class IfmaBundles {
  using Surds = IfmaSurds<typename Code::Surds>;

 public:
  static constexpr std::size_t lanes = avx512::bundle_lanes;
  static constexpr std::size_t most_words = lanes * Surds::most_words;

  /// Compiles the code for primes of those sizes alone.
  template <std::size_t LeastBits, std::size_t MostBits>
  [[gnu::cold]] static std::optional<IfmaBundles> find(const Natural& p) {
    if constexpr (Surds::may_hold(LeastBits, MostBits)) {
      const auto shape = ifma_surd_shape(p);
      if (!shape || ifma_digits_for((shape->g * 66 * (shape->n + 1)).bit_length()) > shape->digits) return std::nullopt;
      return IfmaBundles(
          *Surds::template find<LeastBits, MostBits>(p),
          Code::Bundles::template routines<Surds::fewest_digits(LeastBits), Surds::most_digits(MostBits)>(
              shape->digits));
    } else {
      return std::nullopt;
    }
  }

  /// Of one number.
  [[nodiscard]] Footprint footprint() const { return surds_.footprint(); }
  [[nodiscard]] std::size_t words() const { return lanes * 4 * digits_; }
  static unsigned max_weight() { return Surds::max_weight(); }

  /// The lane becomes normal, whatever the number's weight.
  void insert(Word* r, std::size_t lane, In a) const {  // NOLINT(readability-non-const-parameter)
    std::array<Word, Surds::most_words> normal;
    if (a.weight() > 1) surds_.normalize(normal.data(), a.data());
    surds_.carry(normal.data(), a.weight() > 1 ? normal.data() : a.data());
    for (std::size_t k = 0; k < 4 * digits_; ++k) r[place_of(k) + lane] = normal[k];
  }

  /// The number has the bundle's weight.
  void extract(Word* r, const Word* a, std::size_t lane) const {
    for (std::size_t k = 0; k < 4 * digits_; ++k) r[k] = a[place_of(k) + lane];
  }

  void add(Word* r, const Word* a, const Word* b) const { Code::Bundles::template combine<false>(r, a, b, words()); }
  void sub(Word* r, const Word* a, const Word* b) const { Code::Bundles::template combine<true>(r, a, b, words()); }
  void mul(Word* r, const Word* a, const Word* b) const { routines_.multiply(ring_, r, a, b); }
  void sqr(Word* r, const Word* a) const { routines_.square(ring_, r, a); }
  /// For up to twice the heaviest weight.
  void normalize(Word* r, const Word* a) const { mul(r, a, one_.data()); }
  void pick(Word* r, const Word* low, const Word* high, const Word* choices) const {
    Code::Bundles::pick(r, low, high, choices, words());
  }

 private:
  [[gnu::cold]] IfmaBundles(Surds surds, const avx512::BundleRoutines& routines)
      : surds_(std::move(surds)), routines_(routines), digits_(surds_.footprint().element / 4), one_(words()) {
    const avx512::SurdRing& ring = surds_.ring_;
    for (std::size_t k = 0; k < digits_; ++k) {
      for (const std::size_t which : {0U, 1U}) {
        ring_.moduli[which][k] = ring.modulus[8 * k + which];
        ring_.biases[which][k] = ring.bias[8 * k + which];
        ring_.biases[2][k] += ring.bias[8 * k + which];
      }
    }
    ring_.n_is_three = ring.n == 3 ? ~Word{0} : 0;
    ring_.has_long_radix = ring.has_long_radix;

    std::array<Word, Surds::most_words> one;
    surds_.carry(one.data(), surds_.one_);
    for (std::size_t k = 0; k < 4 * digits_; ++k) std::fill_n(one_.data() + place_of(k), lanes, one[k]);
  }

  /// Where the vector for word k of a number lies.
  [[nodiscard]] std::size_t place_of(std::size_t k) const {
    const std::size_t coefficient = k % 2, part = k / 2 % 2;
    return ((2 * coefficient + part) * digits_ + k / 4) * lanes;
  }

  Surds surds_;
  avx512::BundleRoutines routines_;
  std::size_t digits_;
  AlignedWords one_;
  avx512::BundleRing ring_{};
};

}  // namespace isowalk::backend::detail
