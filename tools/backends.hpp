// The backends that this build has, by the names that the command line takes.
#pragma once

#include <string>

#include <isowalk/field/backends.hpp>

#include "exit.hpp"

namespace isowalk::tool {

/// Calls use(B{}) for each backend that this CPU runs, the default first, and for no name twice.
template <class Use>
void for_each_backend(const Use& use) {
  use(backend::Default{});
  if (backend::Default::name() != backend::Generic::name()) use(backend::Generic{});
#ifdef __aarch64__
  use(backend::Neon{});
#endif
}

/// Calls use(B{}) for the named one. Throws a UsageError if there is none.
template <class Use>
void with_backend(const std::string& name, const Use& use) {
  bool found = false;
  for_each_backend([&]<class B>(B backend) {
    if (found || (name != "auto" && name != B::name())) return;
    found = true;
    use(backend);
  });
  if (!found) {
    throw UsageError("the " + name + " backend is not available: this build runs " +
                     std::string(backend::Default::name()) + " on this CPU");
  }
}

}  // namespace isowalk::tool
