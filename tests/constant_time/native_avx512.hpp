// The AVX-512 kernels themselves, which Valgrind cannot run.
#pragma once

#include <cstdio>

#include <isowalk/field/detail/quad_backends.hpp>
#include <isowalk/params/msidh_p992.hpp>
#include <isowalk/params/sidh_p434.hpp>
#include <isowalk/params/sidh_p610.hpp>
#include <isowalk/params/sidh_p751.hpp>

#include "fields.hpp"
#include "single_step.hpp"

namespace isowalk::test {

using NativeArithmetic =
    backend::detail::AnyBackend<backend::detail::InlineStorage<backend::Avx512Fft::room<AnySize>, false>>::For<AnySize>;

/// Every kernel that works in vectors alone. The rest are plain C++, and Memcheck sees them in the portable cases.
template <bool Leaks>
struct NativeWork {
  static void run() {
    field->sub(r, a, b);
    field->mul_batch<2>({&r, &s}, {&a, &b}, {&b, &b});
    field->add(s, r, s);
    field->sqr_batch<2>({&a, &b}, {&r, &s});
    field->prepare(prepared, a);
    field->set_product(sum, prepared, prepared);
    field->reduce(r, sum);
    if (bundles) {
      bundles->sub(y.data(), x.data(), y.data());
      bundles->mul(y.data(), x.data(), y.data());
      bundles->add(x.data(), x.data(), y.data());
      bundles->sqr(x.data(), x.data());
      bundles->pick(x.data(), x.data(), y.data(), choices.data());
    }
    quads->hadamard(v.data(), u.data());
    quads->sqr(v.data(), v.data(), 1);
    quads->sub(v.data(), v.data(), u.data());
    quads->mul(u.data(), u.data(), 1, v.data(), 2);
    quads->shuffle(v.data(), u.data(), v.data(), backend::detail::Shuffle::odd_lanes);
    if (Leaks) table[r.data()[0] % table.size()] = 1;
  }

  static Trace trace(const NativeArithmetic& arithmetic, std::span<const mp::Limb> secret) {
    field = &arithmetic;
    NativeArithmetic::Base part;
    field->load(part, secret);
    field->join(a, part, part);
    field->sqr(b, a);
    for (std::size_t lane = 0; bundles && lane < choices.size(); ++lane) {
      bundles->insert(x.data(), lane, a.in());
      bundles->insert(y.data(), lane, b.in());
      choices[lane] = (a.data()[0] >> lane) % 16;
    }
    std::vector limbs(secret.begin(), secret.end());
    quads->load(u.data(), {limbs, limbs, limbs, limbs, limbs, limbs, limbs, limbs});
    return trace_of(run);
  }

  static inline const NativeArithmetic* field;
  static inline decltype(field->bundles()) bundles;
  static inline backend::detail::OwnedQuadMethod quads;
  static inline std::array<mp::Limb, 256> x, y, u, v;
  static inline std::array<mp::Limb, 8> choices;
  static inline NativeArithmetic::Element a, b, r, s;
  static inline NativeArithmetic::Prepared prepared;
  static inline NativeArithmetic::Sum sum;
  static inline std::array<volatile int, 256> table;
};

/// The least prime takes those of Fp2, and the others those of Fp in one strip and in two.
inline backend::detail::OwnedQuadMethod native_quads(const Natural& p) {
  using backend::detail::ifma_base_quad_shape, backend::detail::IfmaBaseQuads, detail::avx512::native::BaseQuadCode;
  if (p.bit_length() < 450) return backend::detail::IfmaQuads<detail::avx512::native::QuadCode>::find<434, 434>(p);
  if (p.bit_length() < 800) return std::make_unique<const IfmaBaseQuads<BaseQuadCode, ifma_base_quad_shape(800)>>(p);
  return std::make_unique<const IfmaBaseQuads<BaseQuadCode, ifma_base_quad_shape(1200)>>(p);
}

template <bool Leaks>
bool traces_agree(const NativeArithmetic& arithmetic) {
  require(arithmetic.name() == "avx512", "another backend runs");
  const Natural p(arithmetic.prime());
  NativeWork<Leaks>::bundles = arithmetic.bundles();
  require(NativeWork<Leaks>::bundles.has_value() == (p.bit_length() < 800), "an SIDH prime has no bundles");
  NativeWork<Leaks>::quads = native_quads(p);
  std::vector<Trace> traces;
  // The first run also binds the library's symbols.
  for (const Natural& secret : {p / 3, Natural(), Natural(1), p - 1, p / 7})
    traces.push_back(NativeWork<Leaks>::trace(arithmetic, secret.limbs()));
  require(traces.back().steps > 1000, "the kernels were not stepped through");
  return std::count(traces.begin() + 1, traces.end(), traces.back()) == 4;
}

inline void run_native_avx512() {
  if (!backend::Avx512::available()) return void(std::puts("test skipped: this CPU has no AVX-512 with IFMA"));
  const AnySize middle(describe<params::MsidhP992>().p);
  std::vector<NativeArithmetic> fields{NativeArithmetic(middle), NativeArithmetic(backend::Avx512Fft::method(middle))};
  for (const ParameterSet& set :
       {describe<params::SidhP434>(), describe<params::SidhP610>(), describe<params::SidhP751>()})
    fields.emplace_back(AnySize(set.p));
  for (const NativeArithmetic& field : fields) require(traces_agree<false>(field), "a register depends on a secret");
  require(!traces_agree<true>(fields.back()), "the control's secret address went unseen");
}

}  // namespace isowalk::test
