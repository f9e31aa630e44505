// Backends, strategies and formulas from their names, and the fields that are chosen with them at run time.
#pragma once

#include <isowalk/lab/policies.hpp>
#include <isowalk/runtime/policies.hpp>
#include <isowalk/runtime/usage_error.hpp>

namespace isowalk::runtime::detail {

using backend::detail::SharedMethod;

/// The named backend's method for a prime.
SharedMethod find_method(const std::string& backend, const Natural& p);

/// The best method that keeps all of Fp2 on limbs.
SharedMethod scalar_method(const Natural& p);

/// The name that `wanted` stands for, or a UsageError. "auto" is the first.
std::string choose_backend(const std::string& wanted, const std::vector<std::string>& available);
lab::NamedStrategy strategy_of(const Options& options);
lab::NamedFormula formula_of(const Options& options);

template <backend::detail::ValueStorage Storage>
using EngineField = Fp2Field<backend::detail::AnySize, backend::detail::AnyBackend<Storage>>;

template <backend::detail::ValueStorage Storage>
EngineField<Storage> field_of(SharedMethod method) {
  using Backend = backend::detail::AnyBackend<Storage>;
  using A = typename Backend::template For<backend::detail::AnySize>;
  const auto arithmetic = std::make_shared<const A>(std::move(method));
  isowalk::detail::check_kernels(*arithmetic, arithmetic->name());
  return EngineField<Storage>(FpField<backend::detail::AnySize, Backend>(arithmetic));
}

/// Room for SIDH's and POKE's primes, where a product takes tens of nanoseconds and reaching words on the heap would
/// show. More room would show too, in the cache.
using SmallStorage =
    backend::detail::InlineStorage<backend::detail::Footprint{.base = 14, .element = 40, .prepared = 80, .sum = 256},
                                   false>;

}  // namespace isowalk::runtime::detail
