// The digits of digit_ring.hpp in NEON, and the floating-point state that they and the FFT run in.
#pragma once

#include <arm_neon.h>

#include "../digit_ring.hpp"

#define ISOWALK_NEON_KERNEL [[gnu::noinline]] inline
#define ISOWALK_NEON_STEP [[gnu::always_inline]] inline

namespace isowalk::detail::neon {

using Word = std::uint64_t;

template <class Vector>
struct [[gnu::packed, gnu::may_alias]] Unaligned {
  Vector value;
};

template <class Vector>
ISOWALK_NEON_STEP Vector load_register(const Word* from) {
  return reinterpret_cast<const Unaligned<Vector>*>(from)->value;
}
template <class Vector>
ISOWALK_NEON_STEP void store_register(Word* to, Vector value) {  // NOLINT(readability-non-const-parameter)
  reinterpret_cast<Unaligned<Vector>*>(to)->value = value;
}

/// Rounds to nearest with no traps, and afterwards gives the caller its own mode and flags again. Whether a flag has
/// been raised depends on the numbers, so they are always written.
class NearestRounding {
 public:
  NearestRounding() {
    asm volatile("mrs %0, fpcr\n mrs %1, fpsr" : "=r"(control_), "=r"(status_) : : "memory");
    if ((control_ & rounding_and_traps) != 0) [[unlikely]]
      set_control(control_ & ~rounding_and_traps);
  }
  NearestRounding(const NearestRounding&) = delete;
  NearestRounding& operator=(const NearestRounding&) = delete;
  ~NearestRounding() {
    asm volatile("msr fpsr, %0" : : "r"(status_) : "memory");
    if ((control_ & rounding_and_traps) != 0) [[unlikely]]
      set_control(control_);
  }

 private:
  static constexpr Word rounding_and_traps = 0xc0'9f00;

  static void set_control(Word control) { asm volatile("msr fpcr, %0" : : "r"(control) : "memory"); }

  Word control_, status_;
};

/// As AVX2's: it subtracts the nearest multiple of p from each part, and carries once.
ISOWALK_NEON_KERNEL void normalize(Word* r, const Word* a, const DigitRing& ring) {
  const auto top = load_register<int32x4_t>(a + ring.used - 2);
  const float64x2_t low = vcvtq_f64_s64(vmovl_s32(vget_low_s32(top))), high = vcvtq_f64_s64(vmovl_high_s32(top));
  const int32x2_t parts = vmovn_s64(vcvtnq_s64_f64(low * ring.shares[0] + high * ring.shares[1]));
  const DigitRing local = ring;
  const int32x4_t quotient = vcombine_s32(parts, parts), up = vdupq_n_s32(local.bits);
  int32x4_t below = vdupq_n_s32(0);
  for (std::size_t k = 0; k < local.length; k += 2) {
    const int32x4_t digits =
        vmlsq_s32(load_register<int32x4_t>(a + k), quotient, load_register<int32x4_t>(local.prime + k));
    const int32x4_t carries = vrshlq_s32(digits, -up);
    store_register(r + k, digits - vshlq_s32(carries, up) + vextq_s32(below, carries, 2));
    below = carries;
  }
}

/// Digit by digit, or in 64 bits column by column. The words are a multiple of 4.
template <class Vector, bool Subtract>
ISOWALK_NEON_KERNEL void combine(Word* r, const Word* a, const Word* b, std::size_t words) {
  for (std::size_t k = 0; k < words; k += 4) {
    const auto x0 = load_register<Vector>(a + k), x1 = load_register<Vector>(a + k + 2);
    const auto y0 = load_register<Vector>(b + k), y1 = load_register<Vector>(b + k + 2);
    store_register(r + k, Subtract ? x0 - y0 : x0 + y0);
    store_register(r + k + 2, Subtract ? x1 - y1 : x1 + y1);
  }
}

/// How a backend names these kernels.
struct DigitCode {
  using Rounding = NearestRounding;
  template <bool Subtract>
  static constexpr auto combine = neon::combine<int32x4_t, Subtract>;

  static void normalize(Word* r, const Word* a, const DigitRing& ring) {
    const NearestRounding rounding;
    neon::normalize(r, a, ring);
  }

  ISOWALK_NEON_KERNEL static void swap_masked(Word mask, Word* a, Word* b, std::size_t words) {
    const uint64x2_t masks = vdupq_n_u64(mask);
    for (std::size_t k = 0; k < words; k += 2) {
      const auto x = load_register<uint64x2_t>(a + k), y = load_register<uint64x2_t>(b + k);
      store_register(a + k, vbslq_u64(masks, y, x));
      store_register(b + k, vbslq_u64(masks, x, y));
    }
  }
};

}  // namespace isowalk::detail::neon
