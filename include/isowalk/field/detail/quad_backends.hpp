// The way into backends/quads/, which lies where field/backends.hpp says. Only dimension 2 compiles it.
#pragma once

#if __has_include("../../backends/default.hpp")
#include "../../backends/quads/choice.hpp"
#else
#include "../../../../backends/quads/choice.hpp"
#endif
