// Every backend that the target has, and the choice among them.
#pragma once

#include "generic.hpp"

#ifdef __x86_64__
#include "adx_or_generic.hpp"
#elif defined(__aarch64__)
#include "neon.hpp"
#endif

namespace isowalk::backend {

/// The fastest backend for the target. It is a type of its own, so that a later choice can depend on the prime's size.
#ifdef __x86_64__
struct Default : AdxOrGeneric {};
#elif defined(__aarch64__)
struct Default : A64 {};
#else
struct Default : Generic {};
#endif

}  // namespace isowalk::backend
