// Products and quotients of whole Naturals, which no exchange needs. All take variable time.
#pragma once

#include <bit>

#include <isowalk/mp/natural.hpp>

namespace isowalk {

inline Natural operator+(Natural a, const Natural& b) { return std::move(a += b); }
/// Throws std::domain_error if it would be negative.
inline Natural operator-(Natural a, const Natural& b) { return std::move(a -= b); }

[[gnu::noinline]] inline Natural operator*(const Natural& a, const Natural& b) {
  const std::size_t n = a.limbs().size();
  detail::Buffer<mp::Limb> r(n + b.limbs().size());
  for (std::size_t k = 0; k < b.limbs().size(); ++k)
    r[n + k] = mp::detail::add_mul_word(r.data() + k, a.limbs().data(), b.limbs()[k], n);
  return Natural(r);
}

struct Division {
  Natural quotient;
  Natural remainder;
};

/// Long division. With the divisor's top bit set, a digit estimated from the top limbs is at most 2 too large (Knuth,
/// The Art of Computer Programming, 4.3.1, Theorem B).
[[gnu::noinline]] inline Division divide(const Natural& dividend, const Natural& divisor) {
  if (divisor.limbs().empty()) throw std::domain_error("division by zero");
  if (dividend < divisor) return {{}, dividend};
  const std::size_t n = divisor.limbs().size();
  const mp::Limb scale = mp::Limb{1} << static_cast<unsigned>(std::countl_zero(divisor.limbs().back()));
  detail::Buffer<mp::Limb> rest(dividend.limbs().size() + 1), by(n + 1), taken(n + 1), digits(rest.size() - n);
  rest.back() = mp::detail::mul_word(rest.data(), dividend.limbs().data(), scale, rest.size() - 1);
  mp::detail::mul_word(by.data(), divisor.limbs().data(), scale, n);

  for (std::size_t k = digits.size(); k-- > 0;) {
    mp::Limb* const window = rest.data() + k;
    const auto top = mp::detail::DoubleLimb{window[n]} << mp::limb_bits | window[n - 1];
    digits[k] = window[n] >= by[n - 1] ? ~mp::Limb{0} : mp::detail::low(top / by[n - 1]);
    mp::detail::mul_word(taken.data(), by.data(), digits[k], n + 1);
    for (mp::Limb borrow = mp::detail::sub(window, window, taken.data(), n + 1); borrow != 0; --digits[k])
      borrow -= mp::detail::add(window, window, by.data(), n + 1);
  }
  return {Natural(digits), Natural(rest) / scale};
}

inline Natural operator/(const Natural& a, const Natural& b) { return divide(a, b).quotient; }
inline Natural operator%(const Natural& a, const Natural& b) { return divide(a, b).remainder; }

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
