// What flag_scenarios.cpp builds under each compiler and flag. It checks products of every method against integer
// arithmetic, in each state of the floating-point unit, and then prints the shared value of the exchange that it reads.
#include <array>
#include <cfenv>
#include <iostream>

#include <isowalk/field/detail/bundle.hpp>
#include <isowalk/field/detail/packers.hpp>
#include <isowalk/mp/natural_arithmetic.hpp>
#include <isowalk/params/msidh_128.hpp>
#include <isowalk/params/msidh_p2017.hpp>
#include <isowalk/params/msidh_p992.hpp>
#include <isowalk/params/sidh_p434.hpp>
#include <isowalk/params/sidh_p751.hpp>
#include <isowalk/protocols/msidh.hpp>

#include "small_stack.hpp"

#ifdef __x86_64__
#include <fpu_control.h>
#endif

namespace isowalk::test {
namespace {

#ifdef PROBE_GENERIC
using Probed = backend::Generic;
#else
using Probed = backend::Default;
#endif

void expect(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("wrong: " + what);
}

/// (u (1 + 2i))^40 / u^40, for a dense u, against (1 + 2i)^40 in integers.
template <Modulus M, BackendFor<M> B>
void check_products(const Fp2Field<M, B>& field) {
  const Natural p = field.base().prime();
  const auto u = field.from_naturals(p / 3, p / 7);
  std::int64_t re = 1, im = 0;
  for (int k = 0; k < 40; ++k) im += 2 * std::exchange(re, re - 2 * im);
  const auto residue = [&](std::int64_t n) {
    return n < 0 ? p - static_cast<mp::Limb>(-n) : Natural(static_cast<mp::Limb>(n));
  };
  const auto [real, imaginary] =
      (power(u * field.from_integer(1, 2), Natural(40)) * power(u.inverse(), Natural(40))).parts();
  expect(real.to_natural_vartime() == residue(re) && imaginary.to_natural_vartime() == residue(im),
         "a power at " + std::to_string(p.bit_length()) + " bits");
  const detail::Bundler<Fp2<M, B>> checks_its_own_kernels(u, 8);
}

/// The control words, without the flags that record an inexact result.
std::array<unsigned, 2> floating_point_state() {
#ifdef __x86_64__
  fpu_control_t x87 = 0;
  _FPU_GETCW(x87);
  return {x87, __builtin_ia32_stmxcsr() & ~0x20U};
#else
  return {static_cast<unsigned>(std::fegetround()), 0};
#endif
}

/// Sparse, as surds and dense. Each checks a known product as it is made.
void check_quads() {
  using Modulus = RuntimeModulus<max_prime_bits>;
  for (const Natural& p : {Natural::power_of_two(664) * 17 - 1, Natural(PrimeOf<params::SidhP434>::value),
                           Natural::power_of_two(128) * power(Factor{3, 76}) * 35 - 1})
    (void)detail::Packers<Fp2<Modulus, Probed>>(Fp2Field<Modulus, Probed>(Modulus(p)));
}

void check_in_this_state() {
  const auto before = floating_point_state();
  for (const Natural& p : {Natural(PrimeOf<params::SidhP434>::value), Natural(PrimeOf<params::SidhP751>::value),
                           Natural(PrimeOf<params::MsidhP992>::value), Natural(PrimeOf<params::MsidhP2017>::value),
                           Natural(PrimeOf<params::Msidh128>::value)})
    check_products(Fp2Field<RuntimeModulus<max_prime_bits>, Probed>(RuntimeModulus<max_prime_bits>(p)));
  check_products(Fp2Field<PrimeOf<params::SidhP434>, Probed>());
  expect(floating_point_state() == before, "the floating-point state has changed");
  std::fesetenv(FE_DFL_ENV);
}

void check_in_each_state() {
  check_in_this_state();
  std::fesetround(FE_UPWARD);
  check_in_this_state();
#ifdef __x86_64__
  __builtin_ia32_ldmxcsr(0xf040);  // Towards zero, with subnormals flushed, and a trap on all but an inexact result.
  check_in_this_state();
  fpu_control_t single = _FPU_DEFAULT & ~_FPU_EXTENDED;
  _FPU_SETCW(single);
  check_in_this_state();
#endif
}

Natural read_natural() {
  std::string text;
  std::cin >> text;
  return Natural::parse(text);
}

/// p, the cofactor, A, and for each side the count of its factors, those, and its basis.
ParameterSet read_set() {
  ParameterSet set;
  set.name = "probe";
  set.p = read_natural();
  std::cin >> set.cofactor;
  for (Natural& part : set.curve_a) part = read_natural();
  for (Side* side : {&set.alice, &set.bob}) {
    std::size_t count = 0;
    std::cin >> count;
    side->factors.resize(count);
    for (Factor& factor : side->factors) std::cin >> factor.prime >> factor.exponent;
    for (Coordinates& x : side->basis) x = {read_natural(), read_natural()};
  }
  return set;
}

void probe() {
  check_quads();
  check_in_each_state();
  const Msidh<params::Runtime<>, Probed> msidh(read_set(), {.threads = 2});
  const auto a = msidh.secret_from_vartime<alice>(read_natural());
  const auto b = msidh.secret_from_vartime<bob>(read_natural());
  std::cout << Natural::from_bytes(msidh.derive(a, msidh.public_key(b))->bytes()).hex() << '\n'
            << Natural::from_bytes(Shake256().absorb("abc").squeeze(8)).hex() << '\n';
}

}  // namespace
}  // namespace isowalk::test

int main() { return isowalk::test::run_in_small_stacks(isowalk::test::probe); }
