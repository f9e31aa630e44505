// One batch of two products in Fp2 for each backend and prime, between calls that mark it in an instruction trace.
// scripts/arm-estimate reads that trace. Each line printed names the next marked batch.
#include <cstdio>

#include <isowalk/field/fp2.hpp>
#include <isowalk/params/built_in.hpp>

extern "C" [[gnu::noinline]] void trace_marker(const void* keep) { asm volatile("" : : "r"(keep) : "memory"); }

namespace isowalk::bench {
namespace {

template <StaticParams P, class Backend>
void trace() {
  const Fp2Field<PrimeOf<P>, Backend> field;
  const std::array values{field.from_integer(2, 3), field.from_integer(5, 7), field.from_integer(11, 13)};
  std::printf("%zu %s\n", field.base().bits(), std::string(Backend::name()).c_str());
  trace_marker(&values);
  const auto products = Fp2<PrimeOf<P>, Backend>::products({values[0], values[1]}, {values[1], values[2]});
  trace_marker(&products);
}

template <StaticParams... P>
void trace_backends() {
  ((trace<P, backend::Generic>(), trace<P, backend::A64>(), trace<P, backend::Neon>()), ...);
}

}  // namespace
}  // namespace isowalk::bench

int main() {
  using namespace isowalk::params;
  isowalk::bench::trace_backends<SidhP434, SidhP751, MsidhP992, MsidhP2017, Msidh128>();
  return 0;
}
