// Products and quotients of whole Naturals. All take variable time.
#pragma once

#include <isowalk/mp/detail/long_division.hpp>
#include <isowalk/mp/natural.hpp>

namespace isowalk {

/// The sum, in variable time.
inline Natural operator+(Natural a, const Natural& b) { return std::move(a += b); }
/// Throws std::domain_error if it would be negative.
inline Natural operator-(Natural a, const Natural& b) { return std::move(a -= b); }

/// The schoolbook product, in variable time.
[[gnu::noinline]] inline Natural operator*(const Natural& a, const Natural& b) {
  detail::Buffer<mp::Limb> r(a.limbs().size() + b.limbs().size());
  mp::detail::mul_schoolbook(r.data(), a.limbs(), b.limbs());
  return Natural(r);
}

/// dividend = quotient * divisor + remainder, with the remainder below the divisor.
struct Division {
  Natural quotient;
  Natural remainder;
};

/// The quotient, rounded down, and the remainder. Throws std::domain_error for a divisor of zero.
[[gnu::noinline]] inline Division divide(const Natural& dividend, const Natural& divisor) {
  if (divisor.limbs().empty()) throw std::domain_error("division by zero");
  if (dividend < divisor) return {{}, dividend};
  const std::size_t n = divisor.limbs().size();
  detail::Buffer<mp::Limb> limbs(dividend.limbs().size() + 1), by(divisor.limbs().data(), n);
  std::copy_n(dividend.limbs().data(), dividend.limbs().size(), limbs.data());
  mp::detail::divide_vartime(limbs.data(), limbs.size(), by.data(), n);
  const std::span<const mp::Limb> both(limbs);
  return {Natural(both.subspan(n)), Natural(both.first(n))};
}

/// The quotient of `divide`.
inline Natural operator/(const Natural& a, const Natural& b) { return divide(a, b).quotient; }

/// The remainder of `divide`.
inline Natural operator%(const Natural& a, const Natural& b) { return divide(a, b).remainder; }

/// In base 10, with no leading zeros. Variable time.
[[gnu::cold]] inline std::string decimal(const Natural& value) {
  constexpr std::size_t group_digits = 19;
  constexpr mp::Limb group = 10'000'000'000'000'000'000U;
  std::string text;
  Natural rest = value;
  for (; rest >= Natural(group); rest = rest / group) {
    const std::string digits = detail::phrase({rest % group});
    text.insert(0, digits).insert(0, group_digits - digits.size(), '0');
  }
  return detail::phrase({rest % group, text});
}

namespace detail {

/// For a message: in decimal, or by its size if that would be long.
[[gnu::cold]] inline std::string in_brief(const Natural& value) {
  return value.bit_length() <= 256 ? decimal(value) : phrase({"a number of ", value.bit_length(), " bits"});
}

}  // namespace detail
}  // namespace isowalk
