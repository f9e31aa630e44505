// The toolkit's fields and elements. <isowalk/runtime/toolkit.hpp> has the rules that all its values follow.
#pragma once

#include <optional>

#include <isowalk/core/detail/shared.hpp>
#include <isowalk/mp/natural_arithmetic.hpp>
#include <isowalk/runtime/exchange.hpp>

/// The toolkit over a prime that is chosen at run time. All of it takes variable time.
namespace isowalk::runtime::vartime {
namespace detail {

struct FieldValue;
class ElementValue;
struct Access;

}  // namespace detail

class Element;

/// Fp2 = Fp(i), or its subfield Fp. Fields are equal if they have the same prime and degree, and run the same backend.
class Field {
 public:
  /// Fp2, for a prime p = 3 mod 4, which is tested.
  explicit Field(const Natural& p, const std::string& backend = "auto", const Progress& progress = {});

  [[nodiscard]] const Natural& prime() const;
  /// 1 or 2.
  [[nodiscard]] unsigned degree() const { return degree_; }
  /// The number of its elements.
  [[nodiscard]] Natural order() const;
  /// Fp.
  [[nodiscard]] Field prime_subfield() const;
  /// Fp2.
  [[nodiscard]] Field extension() const;
  /// The one that runs for this prime on this CPU.
  [[nodiscard]] std::string backend() const;
  /// Whether "auto" chooses that one.
  [[nodiscard]] bool has_default_backend() const;
  /// Of an encoded element.
  [[nodiscard]] std::size_t byte_size() const;

  /// Each part is taken modulo p. Fp throws a Refusal for an imaginary part.
  [[nodiscard]] Element from_naturals(const Natural& real, const Natural& imaginary = {}) const;
  [[nodiscard]] Element from_integer(mp::SignedWord real, mp::SignedWord imaginary = 0) const;
  /// The same element in this field. Throws a Refusal unless it lies here.
  [[nodiscard]] Element convert(const Element& z) const;
  /// The inverse of `Element::encode`. Throws a Refusal for any other bytes.
  [[nodiscard]] Element decode(std::span<const std::uint8_t> bytes) const;
  /// Uniform.
  [[nodiscard]] Element random_element() const;
  /// The same bytes give the same element.
  [[nodiscard]] Element random_element(const Random& random) const;

  bool operator==(const Field&) const = default;

 private:
  friend detail::Access;
  isowalk::detail::Shared<const detail::FieldValue> value_;
  unsigned degree_ = 2;
};

/// a + bi, with its field. Elements of Fp and of its Fp2 mix, and give one of Fp2. Any other two throw a Refusal.
class Element {
 public:
  [[nodiscard]] const Field& field() const;
  /// The real and the imaginary part.
  [[nodiscard]] Coordinates parts() const;
  /// Below p. It lasts as long as the element.
  [[nodiscard]] const Natural& real() const;
  /// The coefficient of i, in the same way.
  [[nodiscard]] const Natural& imaginary() const;
  /// Over Fp: itself, or its real and its imaginary part.
  [[nodiscard]] std::vector<Element> coefficients() const;
  /// As in public keys and shared values. One of Fp has half the bytes.
  [[nodiscard]] Bytes encode() const;
  [[nodiscard]] bool is_zero() const;
  /// Throws std::domain_error for zero.
  [[nodiscard]] Element inverse() const;
  /// a - bi, which is also the p-th power.
  [[nodiscard]] Element conjugate() const;
  /// The product of its conjugates over Fp, in Fp.
  [[nodiscard]] Element norm() const;
  /// Their sum.
  [[nodiscard]] Element trace() const;

  Element operator+(const Element& other) const;
  Element operator-(const Element& other) const;
  Element operator*(const Element& other) const;
  Element operator*(mp::SignedWord k) const;
  Element operator/(const Element& other) const;
  Element operator-() const;
  bool operator==(const Element& other) const;
  /// Sage's ordering.
  std::strong_ordering operator<=>(const Element& other) const;

 private:
  friend detail::Access;
  Element() = default;
  isowalk::detail::Shared<const detail::ElementValue> value_;
};

/// Of n >= 1, ascending. Throws a Refusal if it has a prime above max_degree.
std::vector<Factor> smooth_factors(const Natural& n);

/// z^exponent, where 0^0 = 1.
Element power(const Element& z, const Natural& exponent);
/// Whether z has a root in its field. Zero has.
bool is_square(const Element& z);
/// Of the two roots, the one with the smaller real part, or else the smaller imaginary part. Empty for a non-square.
std::optional<Element> square_root(const Element& z);
/// An n-th root in its field, the same each time, if there is one. Throws a Refusal unless their number is smooth.
std::optional<Element> nth_root(const Element& z, const Natural& n, const Progress& progress = {});
/// All of them, in ascending order. Throws a Refusal for more than 2^20.
std::vector<Element> nth_roots(const Element& z, const Natural& n, const Progress& progress = {});
/// The least k > 0 with z^k = 1. Throws a Refusal for zero, and where `order` would for a point.
Natural multiplicative_order(const Element& z, const Progress& progress = {});
/// The least k with z = base^k, for a base of smooth order. Throws a Refusal if there is none.
Natural log(const Element& z, const Element& base, const Progress& progress = {});

}  // namespace isowalk::runtime::vartime
