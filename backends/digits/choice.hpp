// The one place where a prime gets its method. An instruction set supplies kernels, and shares everything else.
#pragma once

#include "../dispatch/arithmetic.hpp"
#include "../dispatch/pooled_storage.hpp"
#include "fft.hpp"
#include "lanes.hpp"
#include "surds.hpp"

namespace isowalk::backend::detail {

/// The sizes that a modulus's primes can have. A method that none of them takes is not compiled.
struct BitRange {
  std::size_t least, most;
};

template <Modulus M>
constexpr BitRange bit_range() {
  if constexpr (StaticModulus<M>) {
    return {mp::detail::bit_length_vartime(M::value), mp::detail::bit_length_vartime(M::value)};
  } else {
    return {0, M::max_bits};
  }
}

/// `Schoolbook` takes primes of `smallest_schoolbook` to `largest_schoolbook` bits, and the FFT larger ones. `Surds`
/// may be void. It may also name `Bundles` of its surds.
template <class I>
concept InstructionSet = requires {
  { I::name } -> std::convertible_to<std::string_view>;
  { I::available() } -> std::same_as<bool>;
  typename std::integral_constant<std::size_t, I::smallest_schoolbook>;
  typename std::integral_constant<std::size_t, I::largest_schoolbook>;
  typename I::Schoolbook;
  typename I::Surds;
  typename I::Fft;
};

template <class Isa>
struct BundlesOf : std::type_identity<void> {};
template <class Isa>
  requires requires { typename Isa::Bundles; }
struct BundlesOf<Isa> : std::type_identity<typename Isa::Bundles> {};

/// The instruction set's best method for the prime. Null where it has none or the CPU lacks it.
template <InstructionSet Isa, BitRange Bits>
[[gnu::cold]] SharedMethod choose_method(const Method& limbs, const Natural& p) {
  if (!Isa::available()) return nullptr;
  if constexpr (Bits.most > Isa::largest_schoolbook) {
    if (p.bit_length() > Isa::largest_schoolbook) return FftMethod<typename Isa::Fft>::make(Isa::name, limbs, p);
  }
  if constexpr (Bits.least <= Isa::largest_schoolbook && Isa::largest_schoolbook > 0) {
    if constexpr (!std::is_void_v<typename Isa::Surds>) {
      using Surds = typename Isa::Surds;
      if constexpr (Surds::may_hold(Bits.least, Bits.most)) {
        if (auto kernels = Surds::template find<Bits.least, Bits.most>(p))
          return share(new SurdMethod<Surds>(Isa::name, limbs, *std::move(kernels)));
      }
    }
    if constexpr (Bits.most >= Isa::smallest_schoolbook) {
      using Schoolbook = typename Isa::Schoolbook;
      if (p.bit_length() >= Isa::smallest_schoolbook)
        return share(
            new SchoolbookMethod<Schoolbook>(Isa::name, limbs, Schoolbook::template make<Bits.least, Bits.most>(p)));
    }
  }
  return nullptr;
}

/// Room for whichever method that chooses. Within one method storage grows with the prime, and surds take no more than
/// the schoolbook method would.
template <InstructionSet Isa, BitRange Bits>
constexpr Footprint chosen_footprint() {
  Footprint room = limb_footprint(Bits.most);
  if constexpr (Bits.most > Isa::largest_schoolbook) room = room | Isa::Fft::footprint_for(Bits.most);
  if constexpr (Bits.least <= Isa::largest_schoolbook && Isa::largest_schoolbook > 0)
    room = room | Isa::Schoolbook::footprint_for(std::min(Bits.most, Isa::largest_schoolbook));
  return room;
}

/// A prime takes the first instruction set that has a method for it on this CPU, and else stays on limbs.
///
/// `Scalar` is the backend that keeps Fp, with its `Kernels` for a modulus. A concept on their parameter would make GCC
/// 12 confuse one modulus with another.
template <class Scalar, template <class> class Kernels, InstructionSet Best, InstructionSet... Others>
struct DigitBackend {
  static std::string_view name() { return Best::name; }
  static bool available() { return Best::available(); }

  template <Modulus M>
  [[gnu::cold]] static SharedMethod on_limbs(const M& modulus) {
    return limb_method<Montgomery<ViewKernels<Kernels<M>>>>(Scalar::name(), modulus);
  }

  template <Modulus M>
  [[gnu::cold]] static SharedMethod method(const M& modulus) {
    return in_digits<M>(on_limbs(modulus));
  }

  /// The best method over those limbs, or else they themselves.
  template <Modulus M>
  [[gnu::cold]] static SharedMethod in_digits(SharedMethod limbs) {
    const Natural p(limbs->base()->prime());
    for (const auto choose : {choose_method<Best, bit_range<M>()>, choose_method<Others, bit_range<M>()>...}) {
      if (SharedMethod digits = choose(*limbs, p)) return digits;
    }
    return limbs;
  }

  /// Empty unless the method is the best instruction set's surds. No `Method` offers this, since every program would
  /// then compile it.
  template <Modulus M, class Bundles = typename BundlesOf<Best>::type>
    requires BundleKernels<Bundles>
  [[gnu::cold]] static std::optional<Bundles> bundles(const Method& method) {
    if (method.facts().name != Best::name) return std::nullopt;
    auto found = Bundles::template find<bit_range<M>().least, bit_range<M>().most>(Natural(method.base()->prime()));
    if (found && found->footprint().sum != method.facts().words.sum) return std::nullopt;
    return found;
  }

  template <Modulus M>
  static constexpr Footprint room =
      (chosen_footprint<Best, bit_range<M>()>() | ... | chosen_footprint<Others, bit_range<M>()>());

  /// With that room, for any chooser of these methods.
  template <Modulus M, class Chooser>
  using Chosen = DispatchedArithmetic<M, Chooser,
                                      std::conditional_t<(room<M>.element > largest_stack_element), PooledStorage,
                                                         InlineStorage<room<M>, StaticModulus<M>>>>;
  template <Modulus M>
  using For = Chosen<M, DigitBackend>;
};

}  // namespace isowalk::backend::detail
