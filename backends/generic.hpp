#pragma once

#include <isowalk/mp/karatsuba.hpp>

#include "montgomery.hpp"

namespace isowalk::backend {
namespace detail {

struct PortablePasses {
  static constexpr auto add = mp::detail::add;
  static constexpr auto sub = mp::detail::sub;
  static constexpr auto add_if = mp::detail::add_if;
};

template <Modulus M>
class PortableKernels : public mp::detail::MontgomeryLayout<M> {
  using Layout = mp::detail::MontgomeryLayout<M>;
  using Limb = mp::Limb;
  static constexpr std::size_t largest_schoolbook = 24;

 public:
  using Layout::constants;
  using Layout::Layout;
  using Layout::limbs;

  [[gnu::noinline]] void add(Limb* r, const Limb* a, const Limb* b) const { mp::detail::add(r, a, b, limbs()); }
  [[gnu::noinline]] void sub(Limb* r, const Limb* a, const Limb* b) const { mp::detail::sub(r, a, b, limbs()); }
  [[gnu::noinline]] void add_wide(Limb* r, const Limb* a, const Limb* b) const {
    mp::detail::add(r, a, b, 2 * limbs());
  }
  [[gnu::noinline]] void sub_wide(Limb* r, const Limb* a, const Limb* b) const {
    mp::detail::sub(r, a, b, 2 * limbs());
  }

  [[gnu::noinline]] void add_mod(Limb* r, const Limb* a, const Limb* b) const {
    mp::detail::add_mod(r, a, b, constants().twice.data(), limbs());
  }
  [[gnu::noinline]] void sub_mod(Limb* r, const Limb* a, const Limb* b) const {
    mp::detail::add_if(r, constants().twice.data(), mp::detail::sub(r, a, b, limbs()), limbs());
  }
  [[gnu::noinline]] void add_prime_if(Limb* r, Limb bit) const {
    mp::detail::add_if(r, constants().prime.data(), bit, limbs());
  }

  [[gnu::noinline]] void mul(Limb* r, const Limb* a, const Limb* b) const {
    if constexpr (Layout::capacity <= largest_schoolbook) {
      schoolbook(r, a, b, limbs());
    } else {
      const std::size_t depth = mp::detail::karatsuba_depth(limbs(), largest_schoolbook);
      mp::detail::karatsuba<Layout::capacity, PortablePasses>(r, a, b, limbs(), depth, schoolbook);
    }
  }

  /// Each row clears one limb of t, and parks its top limb there until the end. Where p + 1 has zero limbs,
  /// q p = q (p + 1) - q, with q the limb itself.
  [[gnu::noinline]] void reduce(Limb* r, Limb* t) const {
    const std::size_t n = limbs();
    const std::size_t zeros = constants().zero_limbs;
    const Limb* modulus = zeros > 0 ? constants().successor.data() + zeros : constants().prime.data();
    for (std::size_t k = 0; k < n; ++k) {
      t[k] = mp::detail::add_mul_word(t + k + zeros, modulus, t[k] * constants().inverse, n - zeros);
    }
    add(r, t + n, t);
  }

 private:
  static void schoolbook(Limb* r, const Limb* a, const Limb* b, std::size_t n) {
    r[n] = mp::detail::mul_word(r, a, b[0], n);
    for (std::size_t k = 1; k < n; ++k) r[n + k] = mp::detail::add_mul_word(r + k, a, b[k], n);
  }
};

}  // namespace detail

/// Portable C++, for any 64-bit target.
struct Generic {
  static std::string_view name() { return "generic"; }
  static bool available() { return true; }
  template <Modulus M>
  using For = Montgomery<detail::PortableKernels<M>>;
};

}  // namespace isowalk::backend
