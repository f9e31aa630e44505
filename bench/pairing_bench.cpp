// Pairings, logarithms and secret scalars at N = 2^324, where p = 3 N - 1, named work/backend.
#include <isowalk/curve/coordinates.hpp>
#include <isowalk/curve/tate_pairing.hpp>
#include <isowalk/mp/scalar_ring.hpp>

#include "harness.hpp"

namespace isowalk::bench {
namespace {

constexpr Factor twos{2, 324};
using Prime = SmoothPrime<twos, Factor{3}>;

/// None of this work depends on its values.
template <BackendFor<Prime> Backend>
void add_pairings() {
  using F = Fp2<Prime, Backend>;
  struct Start {
    Fp2Field<Prime, Backend> field;
    Torsion torsion{std::array{twos}};
    Basis<F> basis{field.from_integer(2, 3), field.from_integer(5, 7), field.from_integer(11, 13)};
    Curve<F> curve = basis.curve();
    AffineCurve<F> affine{curve};
  };
  if (!Backend::available()) return;
  const auto s = std::make_shared<const Start>();
  const auto add_work = [&](const std::string& name, const auto& work) {
    const std::string backend(s->field.backend_name());
    add(
        name + "/" + backend, backend, [work] { return work; }, benchmark::kMicrosecond);
  };
  add_work("pairing/weil", [s] { return weil_pairing(s->basis, s->torsion.order(), s->affine).value; });
  add_work("pairing/tate", [s] { return tate_pairing(s->basis, s->torsion.order(), s->affine).value; });
  for (const std::size_t count : {1U, 4U}) {
    add_work("logs/" + std::to_string(count), [s, targets = std::vector(count, s->basis.xq)] {
      return discrete_logs(s->basis.xp, targets, s->torsion);
    });
  }
  add_work("coordinates", [s] { return coordinates_in_basis(s->basis, s->basis, s->torsion, s->curve); });
}

void add_scalars(const std::string& name, const Natural& n) {
  const ScalarRing ring(n);
  const Scalar a(ring.bits());
  add("scalar/add/" + name, "generic", [=] { return [=] { return ring.add(a, a); }; });
  add("scalar/multiply/" + name, "generic", [=] { return [=] { return ring.multiply(a, a); }; });
  add("scalar/inverse/" + name, "generic", [=] { return [=] { return ring.inverse(a); }; });
}

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  using namespace isowalk;
  bench::add_pairings<backend::Default>();
  bench::add_pairings<backend::DefaultScalar>();
  const Natural n = power(bench::twos);
  bench::add_scalars("N", n);
  bench::add_scalars("3N", n * 3);
  bench::add_scalars("p", n * 3 - 1);
  return bench::run(argc, argv);
}
