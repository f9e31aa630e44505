// The fields that the sets of CSIDH and CTIDH run in.
#pragma once

#include <isowalk/protocols/csidh.hpp>

#include "../../policies/policies.hpp"
#include "../laboratory.hpp"

namespace isowalk::runtime::detail {

using CsidhBackend =
    backend::detail::AnyBackend<backend::detail::InlineStorage<backend::detail::limb_footprint(2048), false>>;
using CsidhField = FpField<backend::detail::AnySize, CsidhBackend>;

struct CsidhChoice {
  const CsidhSet& set;
  backend::detail::OwnedQuadMethod (*find_quads)(std::string_view backend);

  [[nodiscard]] Natural prime() const { return product(set.primes) * 4 - 1; }
};

template <Field F>
struct CsidhArithmetic {
  std::string backend;
  isowalk::detail::FieldOf<F> field;
  isowalk::detail::Packers<F> packers;
};

/// The name that `wanted` stands for. Throws a UsageError if this scheme has no such backend here.
std::string csidh_backend(const std::string& wanted);
CsidhField csidh_field(const std::string& backend, const Natural& p);

/// Calls `use` with the set's arithmetic on that backend. One field type serves all but the shortest products on limbs,
/// beside which its calls and copies would cost half as much again.
template <std::invocable<CsidhArithmetic<CsidhField::Element>> Use>
auto with_arithmetic(const CsidhChoice& choice, const std::string& wanted, const Use& use) {
  const std::string name = csidh_backend(wanted);
  if (name == backend::DefaultScalar::name() && choice.set.curves == params::Csidh512::name) {
    const FpField<CsidhPrime<params::Csidh512>, backend::DefaultScalar> field;
    return use(CsidhArithmetic<decltype(field)::Element>{name, field, {field, nullptr}});
  }
  const CsidhField field = csidh_field(name, choice.prime());
  return use(CsidhArithmetic<CsidhField::Element>{name, field, {field, choice.find_quads(name)}});
}

inline isowalk::detail::LaneFormula lane_formula_of(const lab::NamedFormula& formula) {
  using enum isowalk::detail::LaneFormula;
  if (formula.name() == "auto") return automatic;
  if (formula.name() == "velu") return velu;
  if (formula.name() == "sqrt-velu") return square_root;
  throw UsageError("this scheme runs only the library's formulas by name, and not " + formula.name());
}

/// The choice must outlive it.
std::unique_ptr<const Laboratory> csidh_laboratory(const CsidhChoice& choice);

}  // namespace isowalk::runtime::detail
