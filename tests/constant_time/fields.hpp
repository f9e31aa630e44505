// Fields over a method that a case chooses, and work that runs all their kernels.
#pragma once

#include <isowalk/curve/ladder.hpp>
#include <isowalk/params/msidh_p2017.hpp>
#include <isowalk/params/verify.hpp>
#include <isowalk/protocols/detail/encode_element.hpp>
#include <isowalk/protocols/sidh/detail/secret_space.hpp>

#include "../support/portable_avx512.hpp"
#include "harness.hpp"

namespace isowalk::test {

using backend::detail::AnySize;

/// The run-time library's elements for large primes, whose words are on the heap, over the method that a case chooses.
struct Pooled : backend::Generic {
  static inline backend::detail::SharedMethod (*method)(const AnySize&);
  template <Modulus M>
  using For = backend::detail::DispatchedArithmetic<M, Pooled, backend::detail::PooledStorage>;

  template <Modulus M>
  static auto bundles(const backend::detail::Method& chosen) {
    return PortableAvx512::bundles<M>(chosen);
  }
};

/// The digits must be those of the backend's own instruction set.
template <class Backend>
void choose_digits() {
  Pooled::method = [](const AnySize& p) {
    auto method = Backend::method(p);
    require(method->facts().name == Backend::name(), "another backend runs");
    return method;
  };
}

/// A ladder and a sum of products, by default at a size where products use Karatsuba's method or the FFT.
template <class Backend, std::size_t Capacity = 2048>
void run_large_field(SecretRandom& random, const ParameterSet& set = describe<params::MsidhP2017>()) {
  const Fp2Field<RuntimeModulus<Capacity>, Backend> field{RuntimeModulus<Capacity>(set.p)};
  const auto basis = to_basis(field, set.bob);
  const auto x = ladder(basis.xp, detail::random_bits(random, 8), AffineCurve(basis.curve())).affine_x();
  typename decltype(x)::Sum sum;
  sum.add_product(x.prepare(), basis.xq.prepare());
  auto longer = sum;
  longer.add_product(x.prepare(), x.prepare());
  require_secret(detail::encode_element(((longer += sum) -= sum).reduce()));
}

}  // namespace isowalk::test
