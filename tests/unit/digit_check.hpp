// Numbers in the signed digits that the schoolbook method and the FFT share, at the worst that their bounds allow.
#pragma once

#include <gtest/gtest.h>

#include <complex>

#include <isowalk/field/backends.hpp>

#include "support/reference.hpp"

namespace isowalk::test {

using backend::detail::DigitShape;
using AnyPrime = RuntimeModulus<max_prime_bits>;
using Digits = std::vector<std::array<std::int32_t, 2>>;

/// Digits as large as they get: all alike, alternating, turning as a root of unity does, and of random signs.
inline std::vector<Digits> worst_digits(std::size_t count, int bits, Generator& generator) {
  const std::int32_t largest = (1 << (bits - 1)) + isowalk::detail::digit_slack;
  const auto sign = [&](bool positive) { return positive ? largest : -largest; };
  std::vector<Digits> patterns(5);
  for (std::size_t k = 0; k < count; ++k) {
    const auto turn = std::polar(1.0, std::numbers::pi * static_cast<double>(k) / static_cast<double>(count));
    patterns[0].push_back({largest, largest});
    patterns[1].push_back({-largest, largest});
    patterns[2].push_back({sign(k % 2 == 0), sign(k % 2 == 0)});
    patterns[3].push_back({sign(turn.real() > 0), sign(turn.imag() < 0)});
    patterns[4].push_back({sign(generator() % 2 == 0), sign(generator() % 2 == 0)});
  }
  return patterns;
}

/// Checks products of numbers that are given by their digits, by the integers that those stand for.
class DigitCheck {
  using A = backend::Default::For<AnyPrime>;
  using Element = A::Element;

 public:
  /// The modulus is near 2^bits, and p + 1 ends in `zero_bits` zeros. The kernels need no prime.
  template <class Backend>
  DigitCheck(Backend /*backend*/, std::size_t bits, std::size_t zero_bits, const DigitShape& shape,
             Generator& generator)
      : shape_(shape) {
    do {
      p_ = power_of_two(bits) - ((random_below(power_of_two(bits - zero_bits - 8), generator) | 1) << zero_bits) - 1;
      arithmetic_.emplace(Backend::method(AnyPrime(to_natural(p_))));
    } while (arithmetic_->name() != Backend::name());  // It shares a factor with R.
  }

  void run(Generator& generator) const {
    const auto patterns = worst_digits(shape_.used - 1, shape_.bits, generator);
    for (std::size_t k = 0; k < patterns.size(); ++k) {
      for (const Digits& other : {patterns[k], patterns[(k + 1) % patterns.size()]})
        check(element(patterns[k]), element(other));
    }
  }

 private:
  /// The top digit brings each part near p.
  [[nodiscard]] Element element(Digits digits) const {
    const auto top = static_cast<std::int32_t>(p_ >> (digits.size() * static_cast<std::size_t>(shape_.bits)));
    const std::int32_t room = std::clamp(top - 1, 0, 1 << (shape_.bits - 1));
    digits.push_back({digits[0][0] > 0 ? room : -room, room});
    digits.resize(shape_.length);
    Element r;
    std::memcpy(r.out(shape_.length).claim(shape_.length), digits.data(), 8 * shape_.length);
    return r;
  }

  [[nodiscard]] Complex value(const Element& a, bool is_normal = false) const {
    Digits digits(shape_.length);
    std::memcpy(digits.data(), a.data(), 8 * shape_.length);
    std::array<Integer, 2> parts;
    for (std::size_t k = digits.size(); k-- > 0;) {
      for (const std::size_t part : {0U, 1U}) {
        parts[part] = parts[part] * (1 << shape_.bits) + digits[k][part];
        EXPECT_TRUE(!is_normal || std::abs(digits[k][part]) <=
                                      (k < shape_.used ? (1 << (shape_.bits - 1)) + isowalk::detail::digit_slack : 0));
      }
    }
    EXPECT_TRUE(!is_normal || 10 * std::max(abs(parts[0]), abs(parts[1])) <= 11 * p_);
    return {reduce(parts[0], p_), reduce(parts[1], p_), p_};
  }

  void expect_product(const Element& r, const Complex& product) const {
    const Integer radix = power_of_two(shape_.radix_digits * static_cast<std::size_t>(shape_.bits));
    const bool by_fft = shape_.bits != backend::detail::lane_bits;
    const Complex factor{reduce(by_fft ? radix - 1 : radix, p_), 0, p_};
    EXPECT_EQ(value(r, true) * factor, product * product.constant(by_fft ? -2 : 1));
  }

  void check(const Element& a, const Element& b) const {
    const A& field = *arithmetic_;
    Element heavy_a = a;
    Element heavy_b = b;
    while (heavy_a.in().weight() < shape_.max_weight()) {
      field.add(heavy_a, heavy_a, a);
      field.add(heavy_b, heavy_b, b);
    }
    Element r;
    Element s;
    field.add(r, heavy_a, heavy_a);
    EXPECT_EQ(value(r, true), value(heavy_a) + value(heavy_a));
    field.mul(r, heavy_a, heavy_b);
    expect_product(r, value(heavy_a) * value(heavy_b));
    field.mul_batch<2>({&r, &s}, {&b, &heavy_a}, {&a, &heavy_b});
    expect_product(r, value(a) * value(b));
    expect_product(s, value(heavy_a) * value(heavy_b));
    field.sqr_batch<2>({&r, &s}, {&heavy_a, &b});
    expect_product(r, value(heavy_a) * value(heavy_a));
    expect_product(s, value(b) * value(b));

    A::Prepared x;
    A::Prepared y;
    A::Sum sum;
    A::Sum half;
    field.prepare(x, a);
    field.prepare(y, b);
    field.set_product(sum, x, y);
    for (std::size_t count = 2; count <= field.max_products(); ++count) {
      field.add_product(sum, x, y);
      if (count == std::min(shape_.max_products, field.max_products() / 2)) half = sum;
    }
    field.add(half, half, half);
    field.reduce_pair(r, s, sum, half);
    const auto times = [&](std::size_t count) { return value(a) * value(b) * Complex{count, 0, p_}; };
    expect_product(r, times(field.max_products()));
    expect_product(s, times(2 * std::min(shape_.max_products, field.max_products() / 2)));
    if (field.scales()) check_dot(x, value(a), b);
  }

  /// The longest dot product, with every term added and then with all but the first subtracted.
  void check_dot(const A::Prepared& left, const Complex& left_value, const Element& right) const {
    const A& field = *arithmetic_;
    A::Scaled scaled;
    field.scale(scaled, right);
    const Complex product = left_value * value(right);
    const Complex others = product * Complex{field.max_products() - 1, 0, p_};
    for (const double sign : {1, -1}) {
      std::vector terms(field.max_products(), backend::detail::Term{left.data(), scaled.data(), sign});
      terms[0].sign = 1;
      Element r;
      field.dot(r, terms);
      expect_product(r, sign > 0 ? product + others : product - others);
    }
  }

  DigitShape shape_;
  Integer p_;
  std::optional<A> arithmetic_;
};

}  // namespace isowalk::test
