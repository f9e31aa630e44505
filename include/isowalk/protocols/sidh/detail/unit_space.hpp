#pragma once

#include <isowalk/mp/factor.hpp>
#include <isowalk/protocols/sidh/detail/secret_space.hpp>

namespace isowalk::detail {

/// The units modulo a smooth N: the masks of the schemes with a secret degree. It has the members of `MaskSpace`.
class UnitSpace {
 public:
  [[gnu::cold]] explicit UnitSpace(std::span<const Factor> factors)
      : factors_(factors.data(), factors.size()), residues_(product(factors)) {}

  /// Uniform, by rejection. One residue in 20 at least is a unit, and the rejected say nothing about the one kept.
  template <RandomSource Random>
  Scalar draw(Random& random) const {
    return draw_until_accepted(
        [&] {
          const Scalar candidate = residues_.draw(random);
          return contains(candidate) ? std::optional(candidate) : std::nullopt;
        },
        4096);
  }

  /// Timing shows only the answer.
  [[nodiscard]] bool contains(const Scalar& mask) const {
    ct::Choice is_unit = ct::Choice::from_bit(1);
    for (const Factor& factor : factors_) is_unit = is_unit & !ct::Choice::is_zero(Scalar(mask).divide(factor.prime));
    return residues_.contains(mask) && ct::declare_public(is_unit);
  }

  [[nodiscard]] static Refusal not_a_mask() {
    return {Cause::bad_mask, "each mask must be below the other party's degree, and a unit modulo it"};
  }

  [[nodiscard]] Scalar from_natural_vartime(const Natural& value) const {
    if (value.bit_length() > residues_.bits()) throw not_a_mask();
    Scalar mask = Scalar::from_natural_vartime(value, residues_.bits());
    if (!contains(mask)) throw not_a_mask();
    return mask;
  }

 private:
  Buffer<Factor> factors_;
  SecretSpace residues_;
};

}  // namespace isowalk::detail
