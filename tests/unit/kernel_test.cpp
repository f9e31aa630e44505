// The limb kernels at every size, on operands that fill their whole range.
#include <gtest/gtest.h>

#include <isowalk/field/fp2.hpp>

#include "support/reference.hpp"

namespace isowalk::test {
namespace {

using AnySize = RuntimeModulus<max_prime_bits>;

/// An odd modulus for which p + 1 ends in exactly `zeros` zero limbs. The kernels need no prime.
Integer modulus_with(std::size_t bits, std::size_t zeros, Generator& generator) {
  const std::size_t shift = std::max<std::size_t>(64 * zeros, 2);
  const Integer top = power_of_two(bits - shift - 1);
  return (((top + random_below(top, generator)) | 1) << shift) - 1;
}

template <class Kernels>
void check_kernels(const Integer& p, Generator& generator) {
  const Kernels kernels{AnySize(to_natural(p))};
  const std::size_t n = kernels.limbs();
  const Integer radix = power_of_two(64 * n);
  ASSERT_EQ(to_integer(kernels.constants().radix_squared), radix * radix % p);

  std::vector<mp::Limb> narrow(n);
  std::vector<mp::Limb> wide(2 * n);
  for (const Integer& a : {radix - 1, random_below(radix, generator)}) {
    for (const Integer& b : {radix - 1, random_below(radix, generator)}) {
      kernels.mul(wide.data(), to_limbs(a, n).data(), to_limbs(b, n).data());
      ASSERT_EQ(to_integer(wide), a * b);
    }
  }
  for (const Integer& t : {Integer(0), radix - 1, p * radix - 1, random_below(p * radix, generator)}) {
    kernels.reduce(narrow.data(), to_limbs(t, 2 * n).data());
    ASSERT_LT(to_integer(narrow), 2 * p);
    ASSERT_EQ(to_integer(narrow) * radix % p, t % p);
  }
  for (const Integer& a : {Integer(0), 2 * p - 1, random_below(2 * p, generator)}) {
    for (const Integer& b : {Integer(1), 2 * p - 1, random_below(2 * p, generator)}) {
      kernels.add_mod(narrow.data(), to_limbs(a, n).data(), to_limbs(b, n).data());
      ASSERT_EQ(to_integer(narrow), (a + b) % (2 * p));
      kernels.sub_mod(narrow.data(), to_limbs(a, n).data(), to_limbs(b, n).data());
      ASSERT_EQ(to_integer(narrow), reduce(a - b, 2 * p));
    }
  }
}

template <class Kernels>
class RuntimeKernels : public testing::Test {
  void SetUp() override {
#ifdef __x86_64__
    constexpr bool portable = std::same_as<Kernels, backend::detail::PortableKernels<AnySize>>;
    if (!portable && !backend::Adx::available()) GTEST_SKIP() << "this CPU lacks ADX";
#endif
  }
};

using KernelTypes = testing::Types<
#ifdef __x86_64__
    backend::detail::RuntimeAdxKernels<AnySize, true>, backend::detail::RuntimeAdxKernels<AnySize, false>,
#elif defined(__aarch64__)
    backend::detail::A64Kernels<AnySize>,
#endif
    backend::detail::PortableKernels<AnySize>>;
TYPED_TEST_SUITE(RuntimeKernels, KernelTypes);

TYPED_TEST(RuntimeKernels, MatchBoostAtEveryLimbCount) {
  Generator generator(1);
  for (std::size_t limbs = 1; limbs <= max_prime_bits / 64; ++limbs) {
    for (const std::size_t bits : {64 * limbs - 7, 64 * limbs}) {  // The least headroom, and no spare bit.
      SCOPED_TRACE(bits);
      ASSERT_NO_FATAL_FAILURE(check_kernels<TypeParam>(modulus_with(bits, 0, generator), generator));
    }
  }
}

TYPED_TEST(RuntimeKernels, MatchBoostWithAnyNumberOfZeroLimbs) {
  Generator generator(2);
  for (const std::size_t limbs : {2U, 3U, 7U, 8U, 9U, 10U, 12U, 13U, 16U, 17U, 25U, 41U}) {
    for (std::size_t zeros = 1; zeros < limbs; ++zeros) {
      SCOPED_TRACE(std::to_string(zeros) + " of " + std::to_string(limbs));
      ASSERT_NO_FATAL_FAILURE(check_kernels<TypeParam>(modulus_with(64 * limbs - 8, zeros, generator), generator));
    }
  }
  ASSERT_NO_FATAL_FAILURE(check_kernels<TypeParam>(power_of_two(max_prime_bits) - 1, generator));
}

#if defined(__x86_64__) && defined(ISOWALK_USE_XBYAK)
TEST(Emitter, ServesRuntimePrimesUnlessTurnedOff) {
  const AnySize modulus(Natural::power_of_two(521) - 1);
  EXPECT_TRUE((backend::detail::RuntimeAdxKernels<AnySize, true>(modulus).is_emitted()));
  EXPECT_FALSE((backend::detail::RuntimeAdxKernels<AnySize, false>(modulus).is_emitted()));
}
#endif

/// As a miscompiled product might be: off in one bit, or all zero.
template <bool AllZero>
struct BrokenBackend : backend::Generic {
  template <Modulus M>
  struct Kernels : backend::detail::PortableKernels<M> {
    using backend::detail::PortableKernels<M>::PortableKernels;
    void mul(mp::Limb* r, const mp::Limb* a, const mp::Limb* b) const {
      backend::detail::PortableKernels<M>::mul(r, a, b);
      r[this->limbs()] ^= 1U;
      if (AllZero) std::fill_n(r, 2 * this->limbs(), 0);
    }
  };
  template <Modulus M>
  using For = backend::Montgomery<Kernels<M>>;
};

TEST(KernelCheck, AFieldWithBrokenKernelsCannotBeMade) {
  const RuntimeModulus<128> prime(Natural::power_of_two(127) - 1);
  EXPECT_THROW((FpField<RuntimeModulus<128>, BrokenBackend<false>>(prime)), std::runtime_error);
  EXPECT_THROW((FpField<RuntimeModulus<128>, BrokenBackend<true>>(prime)), std::runtime_error);
  for (const mp::Limb p : {3U, 7U, 11U, 19U, 431U})
    EXPECT_NO_THROW((FpField<RuntimeModulus<128>, backend::Generic>(RuntimeModulus<128>(Natural(p))))) << p;
}

}  // namespace
}  // namespace isowalk::test
