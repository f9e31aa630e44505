// Discrete logarithms among the N-th roots of unity, for any smooth N that divides p + 1.
#pragma once

#include <isowalk/curve/torsion.hpp>

namespace isowalk {
namespace detail {

/// Pohlig and Hellman's method, by halves. With N = N1 N2, a logarithm is x1 + N1 x2: raising to N2 isolates x1, and
/// dividing that out leaves x2. The digits are in the mixed radix of N's primes, with repetition. Every root has norm
/// 1, so its inverse is its conjugate.
template <Field F>
class LogSolver {
  using Roots = ct::WipedVector<F>;

 public:
  LogSolver(const F& base, std::span<const F> targets, const Torsion& torsion) {
    for (const auto [prime, exponent] : torsion.factors()) primes_.insert(primes_.end(), exponent, Factor{prime});
    digits_.assign(targets.size(), ct::WipedVector<mp::Limb>(primes_.size()));
    solve(base, Roots(targets.begin(), targets.end()), 0, primes_.size());
  }

  [[nodiscard]] Scalar logarithm(std::size_t target) const { return value(target, 0, primes_.size()); }

 private:
  [[nodiscard]] Natural order(std::size_t begin, std::size_t end) const {
    return product(std::span(primes_).subspan(begin, end - begin));
  }

  [[nodiscard]] Scalar value(std::size_t target, std::size_t begin, std::size_t end) const {
    Scalar sum((order(begin, end) - 1).bit_length());
    for (std::size_t k = end; k-- > begin;) sum.multiply_add(primes_[k].prime, digits_[target][k]);
    return sum;
  }

  void solve(const F& base, Roots targets, std::size_t begin, std::size_t end) {
    if (end - begin == 1) return solve_digit(base, targets, begin);
    const std::size_t middle = (begin + end) / 2;
    const Natural upper = order(middle, end);
    Roots lower_targets = targets;
    for (F& target : lower_targets) target = power(target, upper);
    solve(power(base, upper), std::move(lower_targets), begin, middle);
    for (std::size_t t = 0; t < targets.size(); ++t) targets[t] *= power(base, value(t, begin, middle)).conjugate();
    solve(power(base, order(begin, middle)), std::move(targets), middle, end);
  }

  /// The real parts of base^k follow c(k + 1) = 2 c(1) c(k) - c(k - 1), and fix k up to its sign.
  void solve_digit(const F& base, const Roots& targets, std::size_t position) {
    const mp::Limb prime = primes_[position].prime;
    ct::WipedVector<typename F::Base> reals;
    for (const F& target : targets) reals.push_back(target.parts()[0]);
    auto current = base.parts()[0];
    const auto trace = twice(current);
    auto previous = current.field().one();
    for (mp::Limb k = 1; k <= prime / 2; ++k) {
      for (std::size_t t = 0; t < reals.size(); ++t) digits_[t][position] |= k & equal(reals[t], current).mask();
      previous = std::exchange(current, trace * current - previous);
    }
    for (std::size_t t = 0; t < targets.size(); ++t) {
      const ct::Choice is_negative = !equal(power(base, value(t, position, position + 1)), targets[t]);
      mp::Limb& digit = digits_[t][position];
      digit ^= is_negative.mask() & (digit ^ (prime - digit));
    }
  }

  std::vector<Factor> primes_;
  std::vector<ct::WipedVector<mp::Limb>> digits_;
};

}  // namespace detail

/// For each target, the x below N with base^x = target. The base has order N, and each target is a power of it. Timing
/// depends on neither.
template <Field F>
std::vector<Scalar> discrete_logs(const F& base, std::span<const std::type_identity_t<F>> targets,
                                  const Torsion& torsion) {
  const detail::LogSolver<F> solver(base, targets, torsion);
  std::vector<Scalar> logarithms;
  while (logarithms.size() < targets.size()) logarithms.push_back(solver.logarithm(logarithms.size()));
  return logarithms;
}

}  // namespace isowalk
