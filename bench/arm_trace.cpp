// Some work for each backend and prime, between calls that mark it in an instruction trace. scripts/arm-estimate reads
// that trace. Each line printed names the next marked piece.
#include <cstdio>

#include <isowalk/curve/ladder.hpp>
#include <isowalk/field/fp2.hpp>
#include <isowalk/params/built_in.hpp>

extern "C" [[gnu::noinline]] void trace_marker(const void* keep) { asm volatile("" : : "r"(keep) : "memory"); }

namespace isowalk::bench {
namespace {

using AnySize = RuntimeModulus<6000>;

/// The works have the names of bench_field's.
template <BackendFor<AnySize> Backend>
void trace(const Natural& p, const std::string& work) {
  using F = Fp2<AnySize, Backend>;
  const Fp2Field<AnySize, Backend> field{AnySize(p)};
  const std::array values{field.from_integer(2, 3), field.from_integer(5, 7), field.from_integer(11, 13)};
  std::array<Point<F>, 2> points{{{values[0], values[1]}, {values[1], values[2]}}};
  const auto curve = AffineCurve<F>::from_a24(values[2]);
  const detail::AffineLadderStep step(values[0], curve);
  const auto x = values[0].prepare(), y = values[1].prepare();
  const bool is_ladder = work == "ladder_step", is_dot = work == "dot16";
  std::printf("%s %zu %s\n", work.c_str(), p.bit_length(), std::string(Backend::name()).c_str());
  trace_marker(&points);
  if (is_ladder) {
    step(points[0], points[1]);
  } else if (is_dot) {
    typename F::Sum sum;
    for (int k = 0; k < 16; ++k) sum.add_product(x, y);
    points[0].x = sum.reduce();
  } else {
    detail::PairOf<F>::set_products(points[0].x, points[0].z, {values[0], values[1]}, {values[1], values[2]});
  }
  trace_marker(&points);
}

template <StaticModulus... M>
void trace_backends(const std::string& work) {
  ((trace<backend::A64>(Natural(M::value), work), trace<backend::Neon>(Natural(M::value), work)), ...);
}

}  // namespace
}  // namespace isowalk::bench

int main() {
  using namespace isowalk;
  using namespace params;
  bench::trace_backends<SmoothPrime<Factor{2, 324}, Factor{3, 1}>, PrimeOf<SidhP434>, PrimeOf<SidhP751>,
                        PrimeOf<MsidhP992>, PrimeOf<Tersidh128>, PrimeOf<MsidhP2017>>("ladder_step");
  bench::trace_backends<PrimeOf<MsidhP2017>>("dot16");
  bench::trace_backends<PrimeOf<Msidh128>>("mul_pair");
  return 0;
}
