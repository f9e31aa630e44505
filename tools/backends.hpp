// The backends that this build has, by the names that the command line takes.
#pragma once

#include <set>
#include <string>

#include <isowalk/field/backends.hpp>

#include "exit.hpp"

namespace isowalk::tool {

template <class... Backends>
struct BackendList {
  /// Calls use(B{}) for each backend that this CPU runs, the default first, and for no name twice.
  template <class Use>
  static void for_each(const Use& use) {
    std::set<std::string_view> seen;
    ((Backends::available() && seen.insert(Backends::name()).second ? use(Backends{}) : void()), ...);
  }

  /// Calls use(B{}) for the named one. Throws a UsageError if there is none.
  template <class Use>
  static void with(const std::string& name, const Use& use) {
    bool found = false;
    std::string others;
    for_each([&]<class B>(B backend) {
      others.append(others.empty() ? "" : ", ").append(B::name());
      if (found || (name != "auto" && name != B::name())) return;
      found = true;
      use(backend);
    });
    if (!found)
      throw UsageError("the " + name + " backend is not available: this build runs " + others +
                       " for this scheme on this CPU");
  }
};

#ifdef __x86_64__
using Backends = BackendList<backend::Default, backend::DefaultScalar, backend::Generic>;
#elif defined(__aarch64__)
using Backends = BackendList<backend::Default, backend::Neon, backend::Generic>;
#else
using Backends = BackendList<backend::Default, backend::Generic>;
#endif

/// For CSIDH, which works in Fp.
using ScalarBackends = BackendList<backend::DefaultScalar, backend::Generic>;

}  // namespace isowalk::tool
