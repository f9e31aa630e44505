// Operations in Fp and Fp2, named operation/bits/backend/modulus, with GMP as the baseline for products.
#include <gmpxx.h>

#include <isowalk/curve/ladder.hpp>
#include <isowalk/field/detail/bundle.hpp>
#include <isowalk/field/random_element.hpp>
#include <isowalk/field/square_root.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/params/built_in.hpp>

#include "harness.hpp"

namespace isowalk::bench {
namespace {

template <Modulus M, BackendFor<M> B>
void add_field(const Fp2Field<M, B>& field, const std::string& method = {}) {
  using F = Fp2<M, B>;
  const std::string backend = std::string(field.backend_name()) + method;
  const std::string suffix =
      "/" + std::to_string(field.base().bits()) + "/" + backend + (StaticModulus<M> ? "/static" : "/runtime");
  SeededRandom random("field");
  const F a = random_element(field, random);
  const F b = random_element(field, random);
  // Each copy of `field` keeps the elements' context alive.
  const auto operation = [&](const std::string& name, const auto& work) {
    add(name + suffix, backend, [field, work] { return work; });
  };

  operation("fp_add", [x = a.parts()] { return x[0] + x[1]; });
  operation("fp_mul", [x = a.parts()] { return x[0] * x[1]; });
  operation("add", [=] { return a + b; });
  operation("mul", [=] { return a * b; });
  operation("mul_pair", [=] { return F::products({a, b}, {b, b}); });
  operation("sqr", [=] { return sqr(a); });
  operation("sqr_pair", [=] { return F::squares(a, b); });
  operation("ladder_step", [x = a, e = AffineCurve<F>::from_a24(b)] {
    std::array<Point<F>, 2> points{{{x, e.a24}, {e.a24, x}}};
    detail::AffineLadderStep(x, e)(points[0], points[1]);
    return points;
  });
  operation("invert", [=] { return a.inverse(); });
  operation("sqrt", [=] { return sqrt(a).root; });
  operation("dot16", [x = a.prepare(), y = b.prepare()] {
    typename F::Sum sum;
    for (int k = 0; k < 16; ++k) sum.add_product(x, y);
    return sum.reduce();
  });

  if constexpr (detail::CanBundle<F>) {
    const auto bundler = std::make_shared<const detail::Bundler<F>>(a, 8);
    if (bundler->lanes() == 1) return;
    operation("mul_bundle", [bundler, x = bundler->broadcast(a), y = bundler->broadcast(b)] { return x * y; });
    operation("sqr_bundle", [bundler, x = bundler->broadcast(a)] { return sqr(x); });
  }
}

/// In variable time, with one division for each part of a result.
struct GmpProducts {
  explicit GmpProducts(const Natural& prime) : p(prime.hex(), 0) {
    gmp_randclass random(gmp_randinit_default);
    for (mpz_class* value : {&a, &b, &c, &d}) *value = random.get_z_range(p);
  }

  mpz_srcptr fp_mul() {
    real = a * c;
    real %= p;
    return real.get_mpz_t();
  }

  /// (a + bi)(c + di), by three products.
  mpz_srcptr mul() {
    real = a + b;
    other = c + d;
    imaginary = real * other;
    real = a * c;
    other = b * d;
    imaginary -= real;
    imaginary -= other;
    imaginary %= p;
    real -= other;
    real %= p;
    return real.get_mpz_t();
  }

  mpz_class p, a, b, c, d, real, imaginary, other;
};

template <class Backend>
void add_if_available(const Natural& p, const std::string& method = {}) {
  using AnySize = RuntimeModulus<max_prime_bits>;
  if (Backend::available()) add_field(Fp2Field<AnySize, Backend>(AnySize(p)), method);
}

void add_run_time_prime(const Natural& p) {
#ifdef __x86_64__
  if (p.bit_length() >= backend::detail::smallest_ifma_lanes) add_if_available<backend::Avx512>(p);
  add_if_available<backend::Avx2>(p);
  add_if_available<backend::Adx>(p);
  if (p.bit_length() < 1500) add_if_available<backend::Avx2Fft>(p, "-fft");
  if (p.bit_length() > 1500 && p.bit_length() < 4000) add_if_available<backend::Avx512Fft>(p, "-fft");
#elif defined(__aarch64__)
  add_if_available<backend::A64>(p);
  add_if_available<backend::Neon>(p);
  if (p.bit_length() <= backend::detail::largest_schoolbook) add_if_available<backend::NeonFft>(p, "-fft");
#endif
  add_if_available<backend::Generic>(p);
  const std::string suffix = "/" + std::to_string(p.bit_length()) + "/gmp/runtime";
  add("fp_mul" + suffix, "gmp", [=] { return [gmp = GmpProducts(p)]() mutable { return gmp.fp_mul(); }; });
  add("mul" + suffix, "gmp", [=] { return [gmp = GmpProducts(p)]() mutable { return gmp.mul(); }; });
}

template <StaticParams... P>
void add_static_primes() {
  (add_field(Fp2Field<PrimeOf<P>>()), ...);
}

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  using namespace isowalk::params;
  isowalk::bench::add_static_primes<SidhP434, SidhP751, MsidhP992, MsidhP2017, Msidh128, Msidh256>();
  for (const isowalk::ParameterSet& set : isowalk::runtime::built_in_sets()) isowalk::bench::add_run_time_prime(set.p);
  return isowalk::bench::run(argc, argv);
}
