// The backend boundary with Fp2 in signed digits, multiplied in lanes, as surds or by FFT. Fp stays in limbs, and so
// does everything on a CPU without AVX2. The branch between those always goes one way.
#pragma once

#include <atomic>
#include <memory>

#include "digit_kernels.hpp"
#include "digit_storage.hpp"

namespace isowalk::backend::detail {

constexpr DigitShape shape_for(std::size_t bits, std::size_t largest_lanes) {
  return bits <= largest_lanes ? lanes_shape(bits) : fft_shape(bits);
}

template <Modulus M>
constexpr std::size_t most_bits() {
  if constexpr (StaticModulus<M>)
    return mp::detail::bit_length_vartime(M::value);
  else
    return M::max_bits;
}

/// Within one method, storage grows with the prime.
template <Modulus M, std::size_t LargestLanes>
constexpr BlockWords block_words() {
  const DigitShape top = shape_for(most_bits<M>(), LargestLanes);
  const DigitShape lanes = StaticModulus<M> ? top : lanes_shape(std::min(most_bits<M>(), LargestLanes));
  return {std::max(top.length, lanes.length), std::max(top.prepared_words(), lanes.prepared_words()),
          std::max(top.sum_words(), lanes.sum_words())};
}

template <Modulus M, std::size_t LargestLanes>
class DigitArithmetic : public Montgomery<RoomyKernels<M, block_words<M, LargestLanes>()>> {
  using Limbs = Montgomery<RoomyKernels<M, block_words<M, LargestLanes>()>>;
  using Plain = std::array<mp::Limb, mp::detail::montgomery_limbs(most_bits<M>())>;

 public:
  using Limbs::add, Limbs::sub, Limbs::mul, Limbs::sqr, Limbs::swap_if;
  using typename Limbs::Base, typename Limbs::Element, typename Limbs::Prepared, typename Limbs::Sum;

  /// Void where no prime of this modulus takes the FFT.
  using Scaling = std::conditional_t<(most_bits<M>() > LargestLanes), DigitArithmetic, void>;
  using Scaled = DigitBlock<0, 6 * shape_for(most_bits<M>(), LargestLanes).length, false>;
  using Term = avx2::Term;

  DigitArithmetic() = default;
  explicit DigitArithmetic(const M& modulus) : Limbs(modulus) {
    if constexpr (!StaticModulus<M>) owned_ = make_digits();
  }

  [[nodiscard]] std::string_view name() const { return digits() != nullptr ? "avx2" : AdxOrGeneric::name(); }
  [[nodiscard]] std::size_t max_products() const {
    if (digits() == nullptr) return Limbs::max_products();
    return is_fft() ? shape().max_products : longest_lanes_sum(shape(), this->kernels().constants().bits);
  }

  [[nodiscard]] CostModel costs() const {
    if (digits() == nullptr) return Limbs::costs();
    if (is_fft())
      return {
          .sqr = 0.8, .product = 0.08, .reduce = 0.7, .invert = 70, .karatsuba_length = 1000, .paired_products = false};
    if (digits()->holds_surds()) return {.sqr = 0.73, .product = 2, .reduce = 0.1, .invert = 60};
    return {.sqr = 0.73, .product = 0.65, .reduce = 0.5, .invert = 60, .karatsuba_length = 4};
  }

  [[gnu::noinline]] void join(Element& r, const Base& real, const Base& imaginary) const {
    const Digits* const d = digits();
    if (d == nullptr) return Limbs::join(r, real, imaginary);
    const auto scaled = [&](const Base& part) {
      Base product;
      Plain limbs{};
      mul(product, part, d->factor);
      this->store(std::span(limbs).first(this->prime().size()), product);
      return limbs;
    };
    d->to_digits(out(r), scaled(real), scaled(imaginary));
  }

  [[gnu::noinline]] void split(Base& real, Base& imaginary, const Element& a) const {
    const Digits* const d = digits();
    if (d == nullptr) return Limbs::split(real, imaginary, a);
    for (const unsigned part : {0U, 1U}) {
      Base& r = part == 0 ? real : imaginary;
      Plain plain;
      const auto limbs = std::span(plain).first(this->kernels().limbs());
      d->to_limbs(limbs, a.data(), part);
      this->load(r, limbs);
      mul(r, r, d->inverse_factor);
    }
  }

  [[gnu::noinline]] void swap_if(ct::Choice choice, Element& a, Element& b) const {
    if (digits() == nullptr) return Limbs::swap_if(choice, a, b);
    const unsigned weight = std::max(a.weight(), b.weight());
    avx2::swap_masked(choice.mask(), out(a, weight), out(b, weight), shape().length);
  }

  void add(Element& r, const Element& a, const Element& b) const { combine<false>(r, a, b); }
  void sub(Element& r, const Element& a, const Element& b) const { combine<true>(r, a, b); }

  [[gnu::noinline]] void mul(Element& r, const Element& a, const Element& b) const {
    const Digits* const d = digits();
    if (d == nullptr) return Limbs::mul(r, a, b);
    if (is_fft()) return fft_product(r, &a, b, d->fft());
    if (d->holds_surds()) return d->multiply_two(out(r), out(r), a.data(), a.data(), b.data(), b.data());
    Sum columns;
    avx2::lanes_product<false>(columns.claim(0), a.data(), b.data(), d->lanes());
    avx2::lanes_reduce(out(r), out(r), columns.data(), columns.data(), d->lanes());
  }

  [[gnu::noinline]] void sqr(Element& r, const Element& a) const {
    const Digits* const d = digits();
    if (d == nullptr) return Limbs::sqr(r, a);
    if (is_fft()) return fft_product(r, nullptr, a, d->fft());
    d->square_two(out(r), out(r), a.data(), a.data());
  }

  template <std::size_t N>
  void mul_batch(const std::array<Element*, N>& r, const Lanes<Element, N>& a, const Lanes<Element, N>& b) const {
    for (std::size_t k = 0; k < N; k += 2) mul_pair(*r[k], *r[k + 1], *a[k], *a[k + 1], *b[k], *b[k + 1]);
  }
  template <std::size_t N>
  void sqr_batch(const std::array<Element*, N>& r, const Lanes<Element, N>& a) const {
    for (std::size_t k = 0; k < N; k += 2) sqr_pair(*r[k], *r[k + 1], *a[k], *a[k + 1]);
  }

  [[gnu::noinline]] void prepare(Prepared& r, const Element& a) const {
    const Digits* const d = digits();
    if (d == nullptr) return Limbs::prepare(r, a);
    mp::Limb* const words = r.claim(shape().prepared_words());
    Element normal;
    if (a.weight() > 1) d->normalize(is_fft() ? out(normal) : words, a.data());
    if (is_fft()) {
      const NearestRounding rounding;
      avx2::fft_prepare(words, a.weight() > 1 ? normal.data() : a.data(), d->fft());
    } else if (a.weight() == 1) {
      std::copy_n(a.data(), shape().length, words);
    }
  }

  void set_product(Sum& r, const Prepared& a, const Prepared& b) const { accumulate<false>(r, a, b); }
  void add_product(Sum& r, const Prepared& a, const Prepared& b) const { accumulate<true>(r, a, b); }
  void add(Sum& r, const Sum& a, const Sum& b) const { combine<false>(r, a, b); }
  void sub(Sum& r, const Sum& a, const Sum& b) const { combine<true>(r, a, b); }

  [[gnu::noinline]] void reduce(Element& r, const Sum& sum) const {
    const Digits* const d = digits();
    if (d == nullptr) return Limbs::reduce(r, sum);
    if (d->holds_surds()) return void(std::copy_n(sum.data(), shape().length, out(r)));
    if (!is_fft()) return avx2::lanes_reduce(out(r), out(r), sum.data(), sum.data(), d->lanes());
    Prepared work;
    const NearestRounding rounding;
    avx2::fft_reduce(out(r), sum.data(), work.claim(0), d->fft());
  }

  [[gnu::noinline]] void reduce_pair(Element& r, Element& s, const Sum& a, const Sum& b) const {
    const Digits* const d = digits();
    if (d != nullptr && !is_fft() && !d->holds_surds())
      return avx2::lanes_reduce(out(r), out(s), a.data(), b.data(), d->lanes());
    reduce(r, a);
    reduce(s, b);
  }

  [[nodiscard]] bool scales() const { return digits() != nullptr && is_fft(); }

  [[gnu::noinline]] void scale(Scaled& r, const Element& a) const {
    Element normal;
    if (a.weight() > 1) digits()->normalize(out(normal), a.data());
    const NearestRounding rounding;
    avx2::fft_scale(r.claim(6 * shape().length), (a.weight() > 1 ? normal : a).data(), digits()->fft());
  }

  [[gnu::noinline]] void dot(Element& r, std::span<const Term> terms) const {
    Prepared work;
    const NearestRounding rounding;
    avx2::fft_dot(out(r), terms, work.claim(0), digits()->fft());
  }

 private:
  /// x is held as the digits of x `factor`.
  struct Digits : DigitKernels {
    using DigitKernels::DigitKernels;
    Base factor, inverse_factor;
  };
  struct NotOwned {};

  /// Null where limbs are used.
  [[nodiscard]] const Digits* digits() const {
    if constexpr (StaticModulus<M>) {
      // Never freed, so that it outlives all statics.
      static const Digits* const shared = (published_ = make_digits().release());
      return shared;
    } else {
      return owned_.get();
    }
  }

  /// Null also before the first call of `digits()`. The hottest paths ask this, and so need no stack frame.
  [[nodiscard]] const Digits* known_digits() const {
    if constexpr (StaticModulus<M>)
      return published_.load(std::memory_order_acquire);
    else
      return owned_.get();
  }

  [[nodiscard]] const DigitShape& shape() const {
    if constexpr (StaticModulus<M>)
      return static_shape;
    else
      return owned_->shape();
  }
  [[nodiscard]] bool is_fft() const { return shape().method == Method::fft; }
  mp::Limb* out(Element& r, unsigned weight = 1) const { return r.claim(shape().length, weight); }

  [[nodiscard, gnu::cold]] std::unique_ptr<const Digits> make_digits() const {
    if (!x86::detect_avx2()) return nullptr;
    const Natural p(this->prime());
    const DigitShape chosen = shape_for(p.bit_length(), LargestLanes);
    const auto surd = chosen.method == Method::lanes ? surd_shape(p, chosen.length) : std::nullopt;

    Base one, factor, inverse, check;
    this->load(one, Natural(1).limbs());
    factor = one;
    const Natural radix_bits((surd ? surd->radix_digits : chosen.radix_digits) * static_cast<std::size_t>(chosen.bits));
    for (std::size_t k = radix_bits.bit_length(); k-- > 0;) {
      sqr(factor, factor);
      if (radix_bits.bit(k)) add(factor, factor, factor);
    }
    if (chosen.method == Method::fft) sub(factor, factor, one);
    this->invert(inverse, factor);
    mul(check, factor, inverse);
    sub(check, check, one);
    if (!this->is_zero(check).reveal_vartime()) return nullptr;  // p divides R.

    std::vector<mp::Limb> inverse_radix(p.limbs().size());
    this->store(inverse_radix, inverse);
    auto built = std::make_unique<Digits>(chosen, surd, p, Natural(inverse_radix));
    if (chosen.method == Method::fft) {  // From 1/R to -2/R.
      add(check, inverse, inverse);
      sub(inverse, inverse, check);
      add(inverse, inverse, inverse);
    }
    built->inverse_factor = inverse;
    this->invert(built->factor, inverse);
    if (surd) sqr(built->factor, built->factor);  // The way into surds divides by R.
    return built;
  }

  /// Carries, and reduces modulo p, only when the weight would pass its limit.
  template <bool Subtract>
  [[gnu::noinline]] void combine(Element& r, const Element& a, const Element& b) const {
    const unsigned weight = a.weight() + b.weight();
    const Digits* const d = known_digits();
    if (d == nullptr || weight > d->max_weight()) return combine_and_carry<Subtract>(r, a, b);
    if constexpr (StaticModulus<M>)
      avx2::combine_digits<Subtract, static_shape.length>(out(r, weight), a.data(), b.data());
    else
      avx2::combine<avx2::Ints, Subtract>(out(r, weight), a.data(), b.data(), shape().length);
  }

  template <bool Subtract>
  [[gnu::noinline]] void combine_and_carry(Element& r, const Element& a, const Element& b) const {
    const Digits* const d = digits();
    if (d == nullptr) return Subtract ? Limbs::sub(r, a, b) : Limbs::add(r, a, b);
    mp::Limb* const words = out(r);
    avx2::combine<avx2::Ints, Subtract>(words, a.data(), b.data(), shape().length);
    d->normalize(words, words);
  }

  template <bool Subtract>
  [[gnu::noinline]] void combine(Sum& r, const Sum& a, const Sum& b) const {
    if (digits() == nullptr) return Subtract ? Limbs::sub(r, a, b) : Limbs::add(r, a, b);
    if (digits()->holds_surds()) return combine_surds<Subtract>(r, a.data(), b.data());
    const std::size_t size = shape().sum_words();
    if (!is_fft()) {
      avx2::combine<avx2::Words, Subtract>(r.claim(size, a.weight() + b.weight()), a.data(), b.data(), size);
      return carry_if_full(r);
    }
    const NearestRounding rounding;
    avx2::combine<avx2::Doubles, Subtract>(r.claim(size), a.data(), b.data(), size);
  }

  template <bool Adds>
  [[gnu::noinline]] void accumulate(Sum& r, const Prepared& a, const Prepared& b) const {
    const Digits* const d = digits();
    if (d == nullptr) return Adds ? Limbs::add_product(r, a, b) : Limbs::set_product(r, a, b);
    if (d->holds_surds()) {
      Element product;
      mp::Limb* const words = Adds ? out(product) : r.claim(shape().length);
      d->multiply_two(words, words, a.data(), a.data(), b.data(), b.data());
      if (Adds) combine_surds<false>(r, r.data(), words);
      return;
    }
    mp::Limb* const sum = r.claim(shape().sum_words(), Adds ? r.weight() + 1 : 1);
    if (!is_fft()) {
      avx2::lanes_product<Adds>(sum, a.data(), b.data(), d->lanes());
      return carry_if_full(r);
    }
    const NearestRounding rounding;
    avx2::multiply_spectra<Adds>(sum, a.data(), b.data(), sum, shape().sum_words());
  }

  /// Surds have too little room for a lazy sum, so theirs is a normal number.
  template <bool Subtract>
  void combine_surds(Sum& r, const mp::Limb* a, const mp::Limb* b) const {
    mp::Limb* const words = r.claim(shape().length);
    avx2::combine<avx2::Ints, Subtract>(words, a, b, shape().length);
    digits()->normalize(words, words);
  }

  /// In lanes, a sum's weight is the products in its columns.
  void carry_if_full(Sum& sum) const {
    if (sum.weight() > shape().max_products) avx2::lanes_carry(sum.claim(shape().sum_words(), 0), digits()->lanes());
  }

  /// Nine transforms, or with no a seven for a square.
  [[gnu::noinline]] void fft_product(Element& r, const Element* a, const Element& b, const avx2::FftRing& ring) const {
    Prepared left;
    Scaled right;
    const NearestRounding rounding;
    avx2::fft_scale(right.claim(0), b.data(), ring);
    if (a != nullptr) avx2::fft_prepare(left.claim(0), a->data(), ring);
    const Term term{a != nullptr ? left.data() : right.data(), right.data(), 1};
    avx2::fft_dot(out(r), {&term, 1}, left.claim(0), ring);
  }

  [[gnu::noinline]] void mul_pair(Element& r0, Element& r1, const Element& a0, const Element& a1, const Element& b0,
                                  const Element& b1) const {
    const Digits* const d = known_digits();
    if (d == nullptr || is_fft()) return mul_each(r0, r1, a0, a1, b0, b1);
    d->multiply_two(out(r0), out(r1), a0.data(), a1.data(), b0.data(), b1.data());
  }

  [[gnu::noinline]] void sqr_pair(Element& r0, Element& r1, const Element& a0, const Element& a1) const {
    const Digits* const d = known_digits();
    if (d == nullptr || is_fft()) return sqr_each(r0, r1, a0, a1);
    d->square_two(out(r0), out(r1), a0.data(), a1.data());
  }

  [[gnu::noinline]] void mul_each(Element& r0, Element& r1, const Element& a0, const Element& a1, const Element& b0,
                                  const Element& b1) const {
    mul(r0, a0, b0);
    mul(r1, a1, b1);
  }

  [[gnu::noinline]] void sqr_each(Element& r0, Element& r1, const Element& a0, const Element& a1) const {
    sqr(r0, a0);
    sqr(r1, a1);
  }

  static inline std::atomic<const Digits*> published_;
  static constexpr DigitShape static_shape = shape_for(most_bits<M>(), LargestLanes);
  [[no_unique_address]] std::conditional_t<StaticModulus<M>, NotOwned, std::shared_ptr<const Digits>> owned_;
};

}  // namespace isowalk::backend::detail
