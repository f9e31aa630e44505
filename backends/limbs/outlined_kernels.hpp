#pragma once

#include "../montgomery.hpp"

namespace isowalk::backend::detail {

/// The same kernels, each as one call, and so compiled once.
template <LimbKernels Kernels>
struct OutlinedKernels : Kernels {
  using Kernels::Kernels;
  using Limb = mp::Limb;

  [[gnu::noinline]] void add(Limb* r, const Limb* a, const Limb* b) const { Kernels::add(r, a, b); }
  [[gnu::noinline]] void sub(Limb* r, const Limb* a, const Limb* b) const { Kernels::sub(r, a, b); }
  [[gnu::noinline]] void add_wide(Limb* r, const Limb* a, const Limb* b) const { Kernels::add_wide(r, a, b); }
  [[gnu::noinline]] void sub_wide(Limb* r, const Limb* a, const Limb* b) const { Kernels::sub_wide(r, a, b); }
  [[gnu::noinline]] void add_mod(Limb* r, const Limb* a, const Limb* b) const { Kernels::add_mod(r, a, b); }
  [[gnu::noinline]] void sub_mod(Limb* r, const Limb* a, const Limb* b) const { Kernels::sub_mod(r, a, b); }
  [[gnu::noinline]] void mul(Limb* r, const Limb* a, const Limb* b) const { Kernels::mul(r, a, b); }
  [[gnu::noinline]] void add_prime_if(Limb* r, Limb bit) const { Kernels::add_prime_if(r, bit); }
  [[gnu::noinline]] void reduce(Limb* r, Limb* t) const { Kernels::reduce(r, t); }
};

}  // namespace isowalk::backend::detail
