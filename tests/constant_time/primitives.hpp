// The cases below any scheme.
#pragma once

#include "fields.hpp"
#include "native_avx512.hpp"

namespace isowalk::test {

/// Portable doubles are too slow under Valgrind for an exchange. A ladder and a sum run every kernel.
inline void run_portable_fft() {
  SecretRandom random;
  choose_digits<PortableAvx512Fft>();
  run_large_field<Pooled, max_prime_bits>(random);
}

inline Cases primitive_cases() {
  return {{"avx512-portable-fft", run_portable_fft}, {"avx512-native", run_native_avx512}};
}

}  // namespace isowalk::test
