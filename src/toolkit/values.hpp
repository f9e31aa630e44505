// What the run-time toolkit's handles hold: the headers' toolkit over the large engine's field, which takes any prime.
#pragma once

#include <isowalk/paramgen/detail/field.hpp>
#include <isowalk/runtime/toolkit.hpp>
#include <isowalk/toolkit.hpp>

namespace isowalk::runtime::vartime::detail {

namespace typed = isowalk::vartime;
namespace inner = isowalk::vartime::detail;
using F = isowalk::detail::AnyElement;
using Base = F::Base;
using inner::Lazy;
using typed::Over;

/// Of Fp2 and its subfield.
struct FieldValue {
  isowalk::detail::AnyField value;
  std::shared_ptr<const inner::Ground<F>> ground;
  backend::detail::SharedMethod limbs;  ///< For `ElementValue`.
  std::array<Natural, 16> small;        ///< Montgomery's forms kR modulo p, from k = 0.
  std::vector<mp::Limb> zeros;
  bool is_default;
};

/// A lone element stays on limbs, in Montgomery's form, whatever the backend. A vector backend's digits pay only over a
/// run of products, and take a product to compare or to read.
class ElementValue {
 public:
  explicit ElementValue(const Field& its_field);

  /// The real part, and in Fp2 then the imaginary one.
  [[nodiscard]] backend::detail::In in() const { return backend::detail::In(words_); }
  [[nodiscard]] backend::detail::Out out() { return backend::detail::Out(words_); }

  Field field;
  Lazy<Coordinates> parts;

 private:
  std::array<mp::Limb, 17> few_words_;      ///< Like the others, they start with a header.
  std::unique_ptr<mp::Limb[]> many_words_;  // NOLINT(modernize-avoid-c-arrays)
  mp::Limb* words_;
};

/// The field comes first, and so outlives the value.
template <class T>
struct OverField {
  Field field;
  T value;
};

struct CurveValue : OverField<typed::Curve<F>> {
  Lazy<Element> a = {}, j_invariant = {};
  Lazy<Point> zero = {};
  Lazy<std::array<Element, 5>> a_invariants = {};
};
struct PointValue : OverField<typed::Point<F>> {
  Lazy<std::array<Element, 2>> xy = {};
  Lazy<Curve> curve = {};
};
struct IsogenyValue : OverField<typed::Isogeny<F>> {
  Lazy<Curve> domain = {}, codomain = {};
};
struct SumValue : OverField<typed::IsogenySum<F>> {};
struct ProductIsogenyValue : OverField<typed::ProductIsogeny<F>> {};
struct ModelValue : OverField<typed::MontgomeryModel<F>> {};

template <class T>
concept Handle = std::same_as<T, Element> || std::same_as<T, Curve> || std::same_as<T, Point> ||
                 std::same_as<T, Isogeny> || std::same_as<T, IsogenySum>;

struct Access {
  static const FieldValue& held(const Field& field) { return *field.value_; }
  static const auto& held(const Handle auto& handle) { return *handle.value_; }

  static Field over(Field field, Over which) {
    field.degree_ = which == Over::fp ? 1 : 2;
    return field;
  }

  template <Handle H, class T>
  [[gnu::noinline]] static H make(const Field& field, Over which, T value) {
    using Value = std::remove_const_t<typename decltype(H::value_)::element_type>;
    H handle;
    handle.value_ = std::make_shared<const Value>(Value{{over(field, which), std::move(value)}});
    return handle;
  }

  /// `write` gets the place for its words.
  template <std::invocable<backend::detail::Out> Write>
  static Element element(const Field& field, const Write& write) {
    auto value = std::make_shared<ElementValue>(field);
    write(value->out());
    Element z;
    static_cast<std::shared_ptr<const ElementValue>&>(z.value_) = std::move(value);
    return z;
  }
};

inline Over over(const Field& field) { return field.degree() == 1 ? Over::fp : Over::fp2; }
inline const Field& field_of(const Handle auto& handle) { return Access::held(handle).field; }
inline const auto& value_of(const Handle auto& handle) { return Access::held(handle).value; }
F value_of(const Element& z);

/// Whether they have one prime and one backend. Two backends hold one prime's elements in different forms.
inline bool mix(const Field& a, const Field& b) { return &Access::held(a) == &Access::held(b); }

/// Throws a Refusal unless they mix.
void require_mixing(const Field& a, const Field& b);

inline decltype(auto) value_in(const Field& field, const Handle auto& handle) {
  require_mixing(field, field_of(handle));
  return value_of(handle);
}

// An element goes to Fp2 if Fp lacks it. Any other value knows its own degree.
Element wrap(const Field& field, const Base& real);
Element wrap(const Field& field, const std::array<Base, 2>& parts);
inline Element wrap(const Field& field, const F& z) { return wrap(field, z.parts()); }
inline Curve wrap(const Field& field, const typed::Curve<F>& e) { return Access::make<Curve>(field, e.over(), e); }
inline Point wrap(const Field& field, const typed::Point<F>& p) {
  return Access::make<Point>(field, p.curve().over(), p);
}
inline Isogeny wrap(const Field& field, const typed::Isogeny<F>& map) {
  return Access::make<Isogeny>(field, map.domain().over(), map);
}
inline IsogenySum wrap(const Field& field, const typed::IsogenySum<F>& map) {
  return Access::make<IsogenySum>(field, map.domain().over(), map);
}
inline std::array<Point, 2> wrap(const Field& field, const std::array<typed::Point<F>, 2>& pair) {
  return {wrap(field, pair[0]), wrap(field, pair[1])};
}

template <class T>
auto wrap_each(const Field& field, const std::vector<T>& values) {
  std::vector<decltype(wrap(field, values[0]))> handles;
  handles.reserve(values.size());
  for (const T& value : values) handles.push_back(wrap(field, value));
  return handles;
}

}  // namespace isowalk::runtime::vartime::detail
