// POKE's points as coordinates in their curve's canonical basis. All of it is public, and takes variable time.
//
//   key          as in key_compressor.hpp | 1 if its pairing at 5 is the square of the start's, and else 0
//   ciphertext   for each curve, A and two coordinates for each point | the masked message
#pragma once

#include <isowalk/protocols/detail/key_compressor.hpp>
#include <isowalk/protocols/poke/encryption.hpp>

namespace isowalk::detail {

template <Field F>
class PokeCompressor {
 public:
  explicit PokeCompressor(const PokeContext<F>& context)
      : context_(context),
        whole_(context.set.factors()),
        sides_{Torsion(std::array{context.set.factors()[0], context.set.factors()[2]}),
               Torsion(std::array{context.set.factors()[0]})} {}

  Result<Bytes> compress_key(ByteView key) const {
    const auto basis = decode_basis(context_.field, key);
    if (!basis) return basis.refusal();
    const std::array<F, 2> expected = pairings();
    for (const std::uint8_t kind : {std::uint8_t{0}, std::uint8_t{1}}) {
      const auto bytes = compressor(expected[kind]).compress_vartime(*basis);
      if (bytes) return join<Bytes>(*bytes, std::array{kind});
      if (bytes.refusal().cause() != Cause::wrong_pairing) return bytes.refusal();
    }
    return Refusal(Cause::wrong_pairing, "the key's Weil pairing is not one that key generation gives");
  }

  Result<Bytes> decompress_key(ByteView bytes) const {
    const std::size_t size = context_.set.compressed_key_size();
    if (bytes.size() != size) return wrong_length(bytes.size(), "a compressed key", size);
    if (bytes.back() > 1)
      return Refusal(Cause::bad_compression, "it is no compressed key: its last byte is not 0 or 1");
    return compressor(pairings()[bytes.back()]).decompress_vartime(bytes.first(size - 1));
  }

  /// For an honest one.
  [[nodiscard]] Bytes compress_ciphertext(ByteView ciphertext) const {
    const PokeTransfer<F> transfer = *decode_transfer(context_.field, ciphertext);
    Bytes bytes;
    for (const std::size_t k : {0U, 1U}) {
      const auto& [a, xs] = k == 0 ? transfer.near : transfer.far;
      const Natural& n = sides_[k].order();
      const TorsionBasis<F> basis(a, *canonical_basis_vartime(a, sides_[k]), sides_[k]);
      const std::vector<Scalar> logs =
          basis.coordinates({basis.group().lift(xs[0]), basis.group().lift(xs[1])}, sides_[k]);
      append(bytes, encode_element(a));
      for (std::size_t j = 0; j < 4; ++j) {
        const bool keeps_sign =
            has_canonical_sign(logs[j / 2 * 2].reveal_vartime(), logs[j / 2 * 2 + 1].reveal_vartime(), n);
        const Natural value = logs[j].reveal_vartime();
        append(bytes, Scalar::from_natural_vartime(keeps_sign ? value : (n - value) % n, logs[j].bits()).bytes());
      }
    }
    return join<Bytes>(bytes, ciphertext.last(context_.set.sizes().message));
  }

  /// Empty unless the bytes, whose length is right, are the one compressed form of something.
  [[nodiscard]] Bytes decompress_ciphertext(ByteView bytes) const {
    Bytes ciphertext;
    for (const Torsion& torsion : sides_) {
      const Natural& n = torsion.order();
      const auto a = context_.field.decode(take(bytes, context_.field.byte_size()));
      if (!a) return {};
      const auto canonical = canonical_basis_vartime(*a, torsion);
      if (!canonical) return {};
      const TorsionBasis<F> basis(*a, *canonical, torsion);
      append(ciphertext, encode_element(*a));
      for (int point = 0; point < 2; ++point) {
        const std::size_t size = ((n - 1).bit_length() + 7) / 8;
        const Natural u = Natural::from_bytes(take(bytes, size)), v = Natural::from_bytes(take(bytes, size));
        const auto sum = u < n && v < n && has_canonical_sign(u, v, n) ? basis.point_vartime(u, v) : std::nullopt;
        if (!sum) return {};
        append(ciphertext, encode_element(sum->x));
      }
    }
    return join<Bytes>(ciphertext, bytes);
  }

 private:
  /// That of (G, H), and the same with its part of order C squared.
  [[nodiscard]] std::array<F, 2> pairings() const {
    const auto [t, b, c] = array_of<3>([&](std::size_t k) { return power(context_.set.factors()[k]); });
    const F coprime = power(weil_pairing(context_.coprime_basis, t * c, context_.start).value, b);
    const F start = coprime * power(weil_pairing(context_.three_basis, b, context_.start).value, t * c);
    return {start,
            start * power(coprime, t * inverse_modulo(mp::Integer(t), mp::Integer(c)).value.magnitude_vartime())};
  }

  [[nodiscard]] KeyCompressor<F> compressor(const F& pairing) const { return {whole_, pairing, silent_, false}; }

  const PokeContext<F>& context_;
  Torsion whole_;
  std::array<Torsion, 2> sides_;
  Progress silent_;
};

}  // namespace isowalk::detail
