// The points at which a value that came from a secret becomes public. docs/security.md lists each, with its reason.
//
// These do nothing unless ISOWALK_VALGRIND is defined. They then tell Memcheck, which reports every other branch or
// address that depends on memory marked as undefined.
#pragma once

#include <isowalk/ct/choice.hpp>

#ifdef ISOWALK_VALGRIND
#include <valgrind/memcheck.h>
#endif

namespace isowalk::ct {

/// From here on, no branch or address may depend on these bytes, or on what is computed from them.
inline void declare_secret([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef ISOWALK_VALGRIND
  (void)VALGRIND_MAKE_MEM_UNDEFINED(memory, bytes);
#endif
}

/// From here on, branches and addresses may depend on these bytes.
inline void declare_public([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef ISOWALK_VALGRIND
  (void)VALGRIND_MAKE_MEM_DEFINED(memory, bytes);
#endif
}

/// The truth value, on which the caller may now branch.
[[nodiscard]] inline bool declare_public(Choice choice) {
  declare_public(&choice, sizeof choice);
  return choice.reveal_vartime();
}

}  // namespace isowalk::ct
