// Every backend of the target, as a method for a prime of any size.
#pragma once

#include "../default.hpp"
#include "../limbs/limb_method.hpp"
#include "arithmetic.hpp"
#include "inline_storage.hpp"
#include "pooled_storage.hpp"

namespace isowalk::backend::detail {

using AnySize = RuntimeModulus<max_prime_bits>;

// These are templates so that only a program that calls one compiles its kernels.

template <std::same_as<AnySize> M>
SharedMethod method_of(Generic /*backend*/, const M& modulus) {
  return limb_method<Montgomery<ViewKernels<PortableKernels<M>>>>(Generic::name(), modulus);
}

#ifdef __x86_64__
template <std::same_as<AnySize> M>
SharedMethod method_of(DefaultScalar /*backend*/, const M& modulus) {
  return limb_method<Montgomery<ViewKernels<GuardedAdxKernels<M>>>>(DefaultScalar::name(), modulus);
}
#elif defined(__aarch64__)
template <std::same_as<AnySize> M>
SharedMethod method_of(A64 /*backend*/, const M& modulus) {
  return limb_method<Montgomery<ViewKernels<A64Kernels<M>>>>(A64::name(), modulus);
}
#endif

template <class Backend, std::same_as<AnySize> M>
  requires MethodChooser<Backend, M>
SharedMethod method_of(Backend /*backend*/, const M& modulus) {
  return Backend::method(modulus);
}

/// One element type for every backend. Its arithmetic is made from any method that `Storage` has room for, or from a
/// prime, which gets the default backend's.
template <ValueStorage Storage>
struct AnyBackend {
  static std::string_view name() { return Default::name(); }
  static bool available() { return true; }

  template <std::same_as<AnySize> M>
  static SharedMethod method(const M& modulus) {
    return method_of(Default(), modulus);
  }

  template <std::same_as<AnySize> M, class Backend = Default>
  static auto bundles(const Method& method) -> decltype(Backend::template bundles<M>(method)) {
    return Backend::template bundles<M>(method);
  }

  template <Modulus M>
  using For = DispatchedArithmetic<M, AnyBackend, Storage>;
};

}  // namespace isowalk::backend::detail
