// The limb kernels for x86-64 with mulx, adcx and adox.
#pragma once

#include <isowalk/mp/detail/karatsuba.hpp>

#include "../../asm/x86_64/adx/routines.hpp"
#include "../../asm/x86_64/cpu.hpp"
#include "../montgomery.hpp"

#ifdef ISOWALK_USE_XBYAK
#include "../../asm/x86_64/adx/emitter.hpp"
#endif

namespace isowalk::backend::detail {

namespace x86 = isowalk::detail::x86_64;

/// The macros, expanded for the prime's size.
template <StaticModulus M>
class StaticAdxKernels : public mp::detail::MontgomeryLayout<M> {
  using Layout = mp::detail::MontgomeryLayout<M>;
  using Limb = mp::Limb;
  static constexpr std::size_t n = Layout::capacity;
  using Narrow = x86::Passes<n>;
  using Wide = x86::Passes<2 * n>;

 public:
  using Layout::constants;
  using Layout::Layout;

  static void add(Limb* r, const Limb* a, const Limb* b) { Narrow::add(r, a, b); }
  static void sub(Limb* r, const Limb* a, const Limb* b) { Narrow::sub(r, a, b); }
  static void add_wide(Limb* r, const Limb* a, const Limb* b) { Wide::add(r, a, b); }
  static void sub_wide(Limb* r, const Limb* a, const Limb* b) { Wide::sub(r, a, b); }
  static void add_prime_if(Limb* r, Limb bit) { Narrow::add_if(r, constants().prime.data(), bit); }

  static void add_mod(Limb* r, const Limb* a, const Limb* b) {
    Narrow::add_if(r, constants().twice.data(), Narrow::add_three(r, a, b, constants().minus_twice.data()));
  }
  static void sub_mod(Limb* r, const Limb* a, const Limb* b) {
    Narrow::add_if(r, constants().twice.data(), Narrow::sub(r, a, b));
  }

  static void mul(Limb* r, const Limb* a, const Limb* b) {
    constexpr std::size_t depth = mp::detail::karatsuba_depth(n, x86::largest_schoolbook);
    if constexpr (depth == 0) {
      schoolbook<n>(r, a, b);
    } else {
      const auto leaf = [](Limb* product, const Limb* x, const Limb* y, std::size_t size) {
        if (size == n >> depth) return schoolbook<(n >> depth)>(product, x, y);
        schoolbook<(n >> depth) + 1>(product, x, y);
      };
      mp::detail::karatsuba<n, x86::Passes<x86::looped>>(r, a, b, n, depth, leaf);
    }
  }

  static void reduce(Limb* r, Limb* t) {
    if constexpr (shape.single_strip) {
      constexpr std::size_t zeros = constants().zero_limbs;
      x86::short_reduction<n, zeros>(r, t, constants().successor.data() + zeros);
    } else {
      quotient_strips(t);
      add(r, t + n, t);
    }
  }

 private:
  static constexpr x86::ReductionShape shape{n, constants().zero_limbs};

  template <std::size_t Size, std::size_t Offset = 0>
  static void schoolbook(Limb* r, const Limb* a, const Limb* b) {
    constexpr std::size_t width = x86::strip_width(Size - Offset);
    x86::product_strip<width, Size, (Offset > 0)>(r + Offset, a + Offset, b, Size);
    if constexpr (Offset + width < Size) schoolbook<Size, Offset + width>(r, a, b);
  }

  template <std::size_t Offset = 0>
  static void quotient_strips(Limb* t) {
    constexpr std::size_t width = x86::strip_width(n - Offset, shape.widest);
    constexpr std::size_t rows = n - std::max(width, shape.skipped);
    const auto& modulus = shape.skipped > 0 ? constants().successor : constants().prime;
    x86::quotient_strip<width, rows, shape.skipped>(t + Offset, modulus.data(), constants().inverse, rows);
    if constexpr (Offset + width < n) quotient_strips<Offset + width>(t);
  }
};

/// Routines emitted for the prime's size, or loops where `Emit` is off, xbyak is absent or the host denies executable
/// memory.
template <Modulus M, bool Emit>
class RuntimeAdxKernels : public mp::detail::MontgomeryLayout<M> {
  using Layout = mp::detail::MontgomeryLayout<M>;
  using Limb = mp::Limb;

 public:
  using Layout::constants;
  using Layout::limbs;

  explicit RuntimeAdxKernels(const M& modulus)
      : Layout(modulus), depth_(mp::detail::karatsuba_depth(limbs(), x86::largest_schoolbook)), routines_(build()) {}

  [[nodiscard]] bool is_emitted() const { return routines_.code != nullptr; }

  void add(Limb* r, const Limb* a, const Limb* b) const { routines_.add(r, a, b, limbs()); }
  void sub(Limb* r, const Limb* a, const Limb* b) const { routines_.sub(r, a, b, limbs()); }
  void add_wide(Limb* r, const Limb* a, const Limb* b) const { routines_.add_wide(r, a, b, 2 * limbs()); }
  void sub_wide(Limb* r, const Limb* a, const Limb* b) const { routines_.sub_wide(r, a, b, 2 * limbs()); }
  void add_prime_if(Limb* r, Limb bit) const { routines_.add_if(r, constants().prime.data(), bit, limbs()); }

  void add_mod(Limb* r, const Limb* a, const Limb* b) const {
    const Limb negative = routines_.add_three(r, a, b, constants().minus_twice.data(), limbs());
    routines_.add_if(r, constants().twice.data(), negative, limbs());
  }
  void sub_mod(Limb* r, const Limb* a, const Limb* b) const {
    routines_.add_if(r, constants().twice.data(), routines_.sub(r, a, b, limbs()), limbs());
  }

  [[gnu::always_inline]] void mul(Limb* r, const Limb* a, const Limb* b) const {
    if (depth_ > 0) return karatsuba(r, a, b);
    run_strips(routines_.products[0], r, a, b, limbs());
  }

  void reduce(Limb* r, Limb* t) const {
    if (routines_.short_reduction == nullptr) return reduce_by_strips(r, t);
    routines_.short_reduction(r, t, constants().successor.data() + constants().zero_limbs);
  }

 private:
  [[gnu::always_inline]] static void run_strips(const std::vector<x86::Routines::ProductStrip>& strips, Limb* r,
                                                const Limb* a, const Limb* b, std::size_t size) {
    strips.front().run(r, a, b, size);
    for (auto strip = strips.begin() + 1; strip != strips.end(); ++strip)
      strip->run(r + strip->offset, a + strip->offset, b, size);
  }

  // These two stay apart from their callers, so that a small prime goes straight to its one routine.
  [[gnu::noinline]] void karatsuba(Limb* r, const Limb* a, const Limb* b) const {
    const auto leaf = [this](Limb* product, const Limb* x, const Limb* y, std::size_t size) {
      run_strips(routines_.products[size - (limbs() >> depth_)], product, x, y, size);
    };
    mp::detail::karatsuba<Layout::capacity, x86::Passes<x86::looped>>(r, a, b, limbs(), depth_, leaf);
  }

  [[gnu::noinline]] void reduce_by_strips(Limb* r, Limb* t) const {
    const auto& modulus = routines_.skips_zero_limbs ? constants().successor : constants().prime;
    for (const auto& strip : routines_.quotients) {
      strip.run(t + strip.offset, modulus.data(), constants().inverse, strip.rows);
    }
    add(r, t + limbs(), t);
  }

  [[nodiscard]] x86::Routines build() const {
#ifdef ISOWALK_USE_XBYAK
    if constexpr (Emit) {
      const auto emitter = std::make_shared<x86::Emitter>();
      x86::Routines emitted(*emitter, limbs(), limbs() >> depth_, constants().zero_limbs);
      emitted.code = emitter;
      if (emitter->seal()) return emitted;
    }
#endif
    x86::LoopedRoutines loops;
    return {loops, limbs(), limbs() >> depth_, constants().zero_limbs};
  }

  std::size_t depth_;
  x86::Routines routines_;
};

template <Modulus M, bool Emit>
struct AdxKernelsFor : std::type_identity<RuntimeAdxKernels<M, Emit>> {};
template <Modulus M, bool Emit>
  requires StaticModulus<M>
struct AdxKernelsFor<M, Emit> : std::type_identity<StaticAdxKernels<M>> {};

}  // namespace isowalk::backend::detail
