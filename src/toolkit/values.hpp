// What the run-time toolkit's handles hold: the headers' toolkit over the large engine's field, which takes any prime.
#pragma once

#include <isowalk/paramgen/detail/field.hpp>
#include <isowalk/runtime/toolkit.hpp>
#include <isowalk/toolkit.hpp>

namespace isowalk::runtime::vartime::detail {

namespace typed = isowalk::vartime;
using F = isowalk::detail::AnyElement;

struct FieldValue {
  isowalk::detail::AnyField value;
  Natural prime;
};

/// The field comes first, and so outlives the value.
template <class T>
struct OverField {
  Field field;
  T value;
};

struct ElementValue : OverField<F> {};
struct CurveValue : OverField<typed::Curve<F>> {};
struct PointValue : OverField<typed::Point<F>> {};
struct IsogenyValue : OverField<typed::Isogeny<F>> {};
struct ProductIsogenyValue : OverField<typed::ProductIsogeny<F>> {};
struct ModelValue : OverField<typed::MontgomeryModel<F>> {};

template <class T>
concept Handle =
    std::same_as<T, Element> || std::same_as<T, Curve> || std::same_as<T, Point> || std::same_as<T, Isogeny>;

struct Access {
  static const FieldValue& held(const Field& field) { return *field.value_; }
  static const auto& held(const Handle auto& handle) { return *handle.value_; }

  template <Handle H, class T>
  static H make(const Field& field, T value) {
    using Value = std::remove_const_t<typename decltype(H::value_)::element_type>;
    H handle;
    handle.value_ = std::make_shared<const Value>(Value{{field, std::move(value)}});
    return handle;
  }
};

inline const Field& field_of(const Handle auto& handle) { return Access::held(handle).field; }
inline const auto& value_of(const Handle auto& handle) { return Access::held(handle).value; }

/// Throws a Refusal unless the value is over that field. Two backends hold one prime's elements in different forms.
inline const auto& value_in(const Field& field, const Handle auto& handle) {
  const Field& own = field_of(handle);
  if (own == field) return value_of(handle);
  throw Refusal(Cause::different_fields, own.prime() == field.prime()
                                             ? "the operands are from fields with different backends"
                                             : "the operands are from two different fields");
}

inline Element wrap(const Field& field, F z) { return Access::make<Element>(field, std::move(z)); }
inline Curve wrap(const Field& field, typed::Curve<F> curve) { return Access::make<Curve>(field, std::move(curve)); }
inline Point wrap(const Field& field, typed::Point<F> point) { return Access::make<Point>(field, std::move(point)); }
inline Isogeny wrap(const Field& field, typed::Isogeny<F> map) { return Access::make<Isogeny>(field, std::move(map)); }
inline std::array<Point, 2> wrap(const Field& field, const std::array<typed::Point<F>, 2>& pair) {
  return {wrap(field, pair[0]), wrap(field, pair[1])};
}

}  // namespace isowalk::runtime::vartime::detail
