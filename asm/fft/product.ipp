// The transforms of McLaughlin's Montgomery product, which backends/digits/fft.hpp derives. A prepared factor or a sum
// is two spectra, first modulo R = base^n - 1 and then modulo Q = base^n + 1. A scaled factor has a third, modulo R.
//
//   word   0                 2n                4n                  6n
//          +-----------------+-----------------+-------------------+
//          | x modulo R      | x modulo Q      | -x/p modulo R     |     each as a spectrum
//          +-----------------+-----------------+-------------------+
//          |<------- prepared, or a sum ------>|
//          |<---------------------- scaled ----------------------->|

/// Turns the coefficients of a convolution modulo R into the spectrum, by `transform`, of that number's normal digits.
inline void carry_and_transform(Word* data, const FftRing& ring, const FftTransform& transform) {
  carry_coefficients<ToCells>(data, data, ring, ring.unit, 1);
  forward(data, transform);
}

inline void carry_result(Word* r, const Word* coefficients, const FftRing& ring) {
  carry_coefficients<ToDigits>(r, coefficients, ring, ring.unit, -1);
}

/// r = a b, or with `Adds` r = a b + c, value by value.
template <bool Adds>
ISOWALK_KERNEL void multiply_spectra(Word* r, const Word* a, const Word* b, const Word* c, std::size_t words) {
  for (std::size_t k = 0; k < words; k += cell_words) {
    const Cell term = load_cell(a + k) * load_cell(b + k);
    store_cell(r + k, Adds ? term + load_cell(c + k) : term);
  }
}

template <bool Subtract>
ISOWALK_KERNEL void combine_spectra(Word* r, const Word* a, const Word* b, std::size_t words) {
  for (std::size_t k = 0; k < words; k += cell_words)
    store_cell(r + k, Subtract ? load_cell(a + k) - load_cell(b + k) : load_cell(a + k) + load_cell(b + k));
}

/// The spectrum a b, plus the terms' products. Their spectra start at the two offsets.
struct DotSquares {
  ISOWALK_STEP Square operator()(std::size_t at) const {
    Square x;
#pragma GCC unroll 8
    for (std::size_t t = 0; t < lanes; ++t) x[t] = product_at(a + at, b + at, t);
    for (const ProductTerm& term : terms) {
#pragma GCC unroll 8
      for (std::size_t t = 0; t < lanes; ++t)
        x[t] =
            scale_add(term.sign, product_at(term.prepared + prepared_at + at, term.scaled + scaled_at + at, t), x[t]);
    }
    return x;
  }

  ISOWALK_STEP static Cell product_at(const Word* left, const Word* right, std::size_t cell) {
    return load_cell(left + cell * cell_words) * load_cell(right + cell * cell_words);
  }

  const Word *a, *b;
  std::span<const ProductTerm> terms = {};
  std::size_t prepared_at = 0, scaled_at = 0;
};

/// Two transforms, into 4 length words.
ISOWALK_KERNEL void fft_prepare(Word* spectra, const Word* digits, const FftRing& ring) {
  const std::size_t length = ring.length;
  for (std::size_t k = 0; k < length; k += lanes) store_cell(spectra + 2 * k, to_cell(load<Words>(digits + k)));
  forward(spectra + 2 * length, ring.negacyclic, -static_cast<std::ptrdiff_t>(2 * length));
  forward(spectra, ring.cyclic);
}

/// Four transforms, into 6 length words, of which the first 4 length are the prepared factor.
inline void fft_scale(Word* spectra, const Word* digits, const FftRing& ring) {
  Word* const scaled = spectra + 4 * ring.length;
  fft_prepare(spectra, digits, ring);
  inverse(scaled, DotSquares{spectra, ring.inverse_spectrum}, ring.cyclic);
  carry_and_transform(scaled, ring, ring.cyclic);
}

/// Three transforms, in 2 length words of `work`, which may be a prepared factor. The first sign is 1. The parts of m
/// are below 0.52 R, so the result is within 1.04 p of the dot product over -R/2.
inline void fft_dot(Word* r, std::span<const ProductTerm> terms, Word* work, const FftRing& ring) {
  const std::size_t words = 2 * ring.length;
  inverse(work, DotSquares{terms[0].prepared, terms[0].scaled + 2 * words, terms.subspan(1), 0, 2 * words},
          ring.cyclic);
  carry_and_transform(work, ring, ring.negacyclic);
  inverse(work, DotSquares{work, ring.prime_spectrum, terms, words, words}, ring.negacyclic);
  carry_result(r, work, ring);
}

/// The same for a sum of products of prepared factors, which takes five transforms.
inline void fft_reduce(Word* r, const Word* sum, Word* work, const FftRing& ring) {
  const std::size_t words = 2 * ring.length;
  inverse(work, StoredSquares{sum}, ring.cyclic);
  carry_and_transform(work, ring, ring.cyclic);
  inverse(work, DotSquares{work, ring.inverse_spectrum}, ring.cyclic);
  carry_and_transform(work, ring, ring.negacyclic);
  multiply_spectra<true>(work, work, ring.prime_spectrum, sum + words, words);
  inverse(work, StoredSquares{work}, ring.negacyclic);
  carry_result(r, work, ring);
}
