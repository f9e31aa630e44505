#pragma once

#include <optional>

#include <isowalk/core/random.hpp>
#include <isowalk/core/result.hpp>
#include <isowalk/ct/public.hpp>
#include <isowalk/mp/scalar.hpp>

namespace isowalk::detail {

template <RandomSource Random>
Scalar random_bits(Random& random, std::size_t bits) {
  ct::WipedVector<std::uint8_t> bytes((bits + 7) / 8);
  random.fill(bytes);
  return Scalar::from_bytes(bytes, bits);
}

/// Timing shows only whether the value fits.
inline Result<Scalar> decode_scalar(std::span<const std::uint8_t> bytes, std::size_t bits) {
  Scalar scalar = Scalar::from_bytes(bytes, bits);
  auto again = scalar.bytes();
  again.resize(bytes.size());
  if (ct::declare_public(ct::equal(again.data(), bytes.data(), bytes.size()))) return scalar;
  return Refusal(Cause::bad_secret, phrase({"the secret has more than ", bits, " bits"}));
}

/// The secrets below a public bound.
class SecretSpace {
 public:
  [[gnu::cold]] explicit SecretSpace(const Natural& bound)
      : largest_(Scalar::from_natural_vartime(bound - 1, (bound - 1).bit_length())) {}

  [[nodiscard]] std::size_t bits() const { return largest_.bits(); }
  [[nodiscard]] Natural bound() const { return largest_.reveal_vartime() + 1; }

  /// Uniform, by rejection. The number of draws shows, and says nothing about the one that is kept.
  template <RandomSource Random>
  Scalar draw(Random& random) const {
    return draw_until_accepted([&] {
      const Scalar candidate = random_bits(random, bits());
      return contains(candidate) ? std::optional(candidate) : std::nullopt;
    });
  }

  /// Timing shows only the answer.
  [[nodiscard]] bool contains(const Scalar& value) const {
    return value.bits() == bits() && !ct::declare_public(largest_.is_below(value));
  }

  /// The value, which may have any width, in this one. Empty if it is out of range, and timing shows only that.
  [[nodiscard]] std::optional<Scalar> fitted(const Scalar& value) const {
    const auto scalar = decode_scalar(value.bytes(), bits());
    return scalar && contains(*scalar) && !value.is_empty() ? std::optional(*scalar) : std::nullopt;
  }

  [[nodiscard, gnu::cold]] Refusal out_of_range() const {
    return {Cause::bad_secret, phrase({"the secret is out of range for this set and role: the largest is ",
                                       largest_.reveal_vartime().hex()})};
  }

  [[nodiscard]] Scalar from_natural_vartime(const Natural& value) const {
    if (value > largest_.reveal_vartime()) throw out_of_range();
    return Scalar::from_natural_vartime(value, bits());
  }

 private:
  Scalar largest_;
};

}  // namespace isowalk::detail
