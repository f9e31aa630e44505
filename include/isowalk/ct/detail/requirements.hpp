// What the headers need of a compiler and its flags. docs/compilers.md has the table.
#pragma once

#if __cplusplus < 202002L
#error "isowalk needs C++20: pass -std=c++20"
#endif

#if !defined(__SIZEOF_INT128__) || __SIZEOF_POINTER__ != 8
#error "isowalk needs a 64-bit target, since it multiplies 64-bit limbs: -m32 and -mx32 are not supported"
#endif

#ifndef __cpp_exceptions
#error "isowalk reports bad input by exceptions: remove -fno-exceptions"
#endif
