// Boost's integers, and the ways between them and the library's own.
#pragma once

#include <boost/config.hpp>

// Boost 1.74 does not know that libc++ has dropped std::unary_function.
#ifndef BOOST_NO_CXX98_FUNCTION_BASE
#define BOOST_NO_CXX98_FUNCTION_BASE
#endif

#include <boost/multiprecision/cpp_int.hpp>

#include <isowalk/mp/integer.hpp>

namespace isowalk::vartime {

/// A public integer of any size.
using BigInteger =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// In lowest terms, where the library gives one.
struct Rational {
  BigInteger numerator;        ///< With the sign.
  BigInteger denominator = 1;  ///< Positive.

  bool operator==(const Rational&) const = default;
};

/// The same number.
[[gnu::noinline]] inline BigInteger big_integer(const Natural& n) {
  BigInteger value;
  if (!n.limbs().empty()) import_bits(value, n.limbs().begin(), n.limbs().end(), mp::limb_bits, false);
  return value;
}

/// |n|.
[[gnu::noinline]] inline Natural magnitude(const BigInteger& n) {
  std::vector<mp::Limb> limbs;
  export_bits(n, std::back_inserter(limbs), mp::limb_bits, false);
  return Natural(limbs);
}

namespace detail {

inline BigInteger revealed(const mp::Integer& n) {
  const BigInteger value = big_integer(n.magnitude_vartime());
  return n.is_negative().reveal_vartime() ? -value : value;
}

/// Of the least width that holds it.
inline mp::Integer with_width(const BigInteger& n) {
  const mp::Integer value(magnitude(n));
  return n < 0 ? -value : value;
}

[[gnu::noinline]] inline BigInteger common_divisor(const BigInteger& a, const BigInteger& b) {
  return gcd(abs(a), abs(b));
}

/// From 0 to n - 1.
[[gnu::noinline]] inline BigInteger residue(const BigInteger& a, const BigInteger& n) {
  const BigInteger rest = a % n;
  return rest < 0 ? rest + n : rest;
}

inline Rational in_lowest_terms(const BigInteger& numerator, const BigInteger& denominator) {
  const BigInteger common = common_divisor(numerator, denominator);
  return {numerator / common, denominator / common};
}

}  // namespace detail
}  // namespace isowalk::vartime
