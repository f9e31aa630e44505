// Independent answers: textbook arithmetic on Boost.Multiprecision integers.
#pragma once

#include <optional>
#include <random>
#include <vector>

#include <boost/multiprecision/cpp_int.hpp>

#include <isowalk/mp/natural.hpp>

namespace isowalk::test {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
using Generator = std::mt19937_64;

Integer to_integer(std::span<const mp::Limb> limbs);
inline Integer to_integer(const Natural& value) { return to_integer(value.limbs()); }
std::vector<mp::Limb> to_limbs(const Integer& value, std::size_t count);
Natural to_natural(const Integer& value);

Integer power_of_two(std::size_t exponent);
Integer random_below(const Integer& bound, Generator& generator);
/// In [0, p), also for a negative value.
Integer reduce(const Integer& value, const Integer& p);
/// By Euclid's algorithm. Zero where there is no inverse.
Integer inverse_mod(const Integer& value, const Integer& p);
bool is_prime(const Integer& n);

/// An element of Fp(i).
struct Complex {
  Integer re;
  Integer im;
  Integer p;

  [[nodiscard]] Complex constant(int value) const { return {reduce(value, p), 0, p}; }
  friend bool operator==(const Complex&, const Complex&) = default;
};

Complex operator+(const Complex& a, const Complex& b);
Complex operator-(const Complex& a, const Complex& b);
Complex operator*(const Complex& a, const Complex& b);
Complex operator/(const Complex& a, const Complex& b);
std::ostream& operator<<(std::ostream& out, const Complex& z);

/// Elements whose parts, as they are or in Montgomery form, sit at the edges of the range and of limbs; then random
/// ones.
std::vector<Complex> edge_values(const Integer& p, std::size_t random_count);

/// The chord-and-tangent law on b y^2 = x^3 + a x^2 + x.
struct AffineGroup {
  using Point = std::optional<std::array<Complex, 2>>;  ///< Empty at infinity.

  [[nodiscard]] Complex right_side(const Complex& x) const { return ((x + a) * x + x.constant(1)) * x; }
  [[nodiscard]] Point add(const Point& p, const Point& q) const;
  [[nodiscard]] Point multiply(const Point& p, const Integer& k) const;

  Complex a;
  Complex b;
};

template <class F>
Complex to_complex(const F& z) {
  const auto [real, imaginary] = z.parts();
  return {to_integer(real.to_natural_vartime()), to_integer(imaginary.to_natural_vartime()),
          to_integer(z.field().base().prime())};
}

template <class Field>
typename Field::Element from_complex(const Field& field, const Complex& z) {
  return field.from_naturals(to_natural(z.re), to_natural(z.im));
}

}  // namespace isowalk::test
