// Fp2 operations, named operation/bits/backend/modulus.
#include <isowalk/isowalk.hpp>

#include "harness.hpp"

namespace isowalk::bench {
namespace {

template <Modulus M, BackendFor<M> B>
void add_field(const Fp2Field<M, B>& field) {
  using F = Fp2<M, B>;
  const std::string suffix = "/" + std::to_string(field.base().bits()) + "/" + std::string(B::name()) +
                             (StaticModulus<M> ? "/static" : "/runtime");
  SeededRandom random("field");
  const F a = random_element(field, random);
  const F b = random_element(field, random);
  // Each copy of `field` keeps the elements' context alive.
  const auto operation = [&](const std::string& name, auto work) {
    add(name + suffix, [field, work] { return work; });
  };

  operation("add", [=] { return a + b; });
  operation("mul", [=] { return a * b; });
  operation("mul_pair", [=] { return F::products({a, b}, {b, b}); });
  operation("sqr", [=] { return sqr(a); });
  operation("invert", [=] { return a.inverse(); });
  operation("sqrt", [=] { return sqrt(a).root; });
  operation("dot16", [x = a.prepare(), y = b.prepare()] {
    typename F::Sum sum;
    for (int k = 0; k < 16; ++k) sum.add_product(x, y);
    return sum.reduce();
  });
}

template <StaticParams... P>
void add_sets() {
  using AnySize = RuntimeModulus<max_prime_bits>;
  (add_field(Fp2Field<PrimeOf<P>>()), ...);
  for (const AnySize& modulus : {AnySize(Natural(PrimeOf<P>::value))...}) {
    add_field(Fp2Field<AnySize>(modulus));
    if (backend::Default::name() != backend::Generic::name()) add_field(Fp2Field<AnySize, backend::Generic>(modulus));
#ifdef __aarch64__
    add_field(Fp2Field<AnySize, backend::Neon>(modulus));
#endif
  }
}

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  using namespace isowalk::params;
  isowalk::bench::add_sets<SidhP434, SidhP751, MsidhP992, MsidhP2017, Msidh128, Msidh256>();
  return isowalk::bench::run(argc, argv);
}
