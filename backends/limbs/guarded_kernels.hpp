#pragma once

#include "adx_kernels.hpp"
#include "outlined_kernels.hpp"
#include "portable_kernels.hpp"

namespace isowalk::backend::detail {

/// Both sets of kernels hold numbers alike, so each call can choose. The branch always goes one way.
template <Modulus M>
class GuardedAdxKernels : public OutlinedKernels<PortableKernels<M>> {
  using Slow = OutlinedKernels<PortableKernels<M>>;
  using Limb = mp::Limb;

 public:
  GuardedAdxKernels() = default;
  explicit GuardedAdxKernels(const M& modulus) : Slow(modulus), fast_(modulus) {}

  // These four use no instruction that an x86-64 CPU may lack.
  void add(Limb* r, const Limb* a, const Limb* b) const { fast_.add(r, a, b); }
  void sub(Limb* r, const Limb* a, const Limb* b) const { fast_.sub(r, a, b); }
  void add_wide(Limb* r, const Limb* a, const Limb* b) const { fast_.add_wide(r, a, b); }
  void sub_wide(Limb* r, const Limb* a, const Limb* b) const { fast_.sub_wide(r, a, b); }

  void add_mod(Limb* r, const Limb* a, const Limb* b) const {
    if (adx()) return fast_.add_mod(r, a, b);
    Slow::add_mod(r, a, b);
  }
  void sub_mod(Limb* r, const Limb* a, const Limb* b) const {
    if (adx()) return fast_.sub_mod(r, a, b);
    Slow::sub_mod(r, a, b);
  }
  void add_prime_if(Limb* r, Limb bit) const {
    if (adx()) return fast_.add_prime_if(r, bit);
    Slow::add_prime_if(r, bit);
  }
  [[gnu::always_inline]] void mul(Limb* r, const Limb* a, const Limb* b) const {
    if (adx()) return fast_.mul(r, a, b);
    Slow::mul(r, a, b);
  }
  void reduce(Limb* r, Limb* t) const {
    if (adx()) return fast_.reduce(r, t);
    Slow::reduce(r, t);
  }

 private:
  static bool adx() { return __builtin_expect(static_cast<long>(x86::has_adx), 1) != 0; }

  [[no_unique_address]] typename AdxKernelsFor<M, true>::type fast_;
};

}  // namespace isowalk::backend::detail
