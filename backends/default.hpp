// Every backend that the target has, and the choice among them.
#pragma once

#include "generic.hpp"

#ifdef __x86_64__
#include "avx2.hpp"
#include "avx512.hpp"
#elif defined(__aarch64__)
#include "neon.hpp"
#endif

/// The policies that give a modulus its arithmetic.
namespace isowalk::backend {

#ifdef __x86_64__
/// The fastest backend on 64-bit limbs. The vector backends work on Fp2, so this is also the one for Fp alone.
struct DefaultScalar : AdxOrGeneric {};

/// The first of `Avx512`, `Avx2` and `DefaultScalar` that the CPU has, so a build without -march is both fast and safe.
struct Default : Avx512 {
  static std::string_view name() {
    if (Avx512::available()) return Avx512::name();
    return Avx2::available() ? Avx2::name() : DefaultScalar::name();
  }
  static bool available() { return true; }
};
#elif defined(__aarch64__)
/// The fastest backend on 64-bit limbs.
struct DefaultScalar : A64 {};

namespace detail {
template <Modulus M>
struct NamedA64 : A64::For<M> {
  NamedA64() = default;
  explicit NamedA64(const M& modulus) : A64::For<M>(modulus) {}
  static std::string_view name() { return A64::name(); }
};
}  // namespace detail

/// `Neon`, but `A64` for primes of 442 to 1584 bits. A field's `backend_name` says which it runs on.
struct Default : Neon {
  template <Modulus M>
  [[gnu::cold]] static detail::SharedMethod method(const M& modulus) {
    detail::SharedMethod limbs = on_limbs(modulus);
    return detail::favours_a64(mp::detail::bit_length_vartime(limbs->base()->prime())) ? limbs : in_digits<M>(limbs);
  }

  template <Modulus M>
  using For = std::conditional_t<StaticModulus<M> && detail::favours_a64(detail::bit_range<M>().most),
                                 detail::NamedA64<M>, Chosen<M, Default>>;
};
#else
/// The only backend on 64-bit limbs for this target.
struct DefaultScalar : Generic {};
/// What a field runs on unless it names a backend.
struct Default : DefaultScalar {};
#endif

}  // namespace isowalk::backend
