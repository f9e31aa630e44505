// Single passes over N limbs in A64 assembly: unrolled for a small N, and otherwise loops that take their length from
// n.
#pragma once

#include <isowalk/mp/limbs.hpp>

// clang-format off

/// Repeats `step` %[name] times: in place where the assembler knows the count, and else by a loop that leaves the flags
/// alone. Each step advances its own pointers.
#define ISOWALK_REPEAT(name, step)              \
  ".if %c[fixed_" name "] >= 0\n"               \
  ".rept %c[fixed_" name "]\n" step ".endr\n"   \
  ".else\n"                                     \
  "cbz %[" name "], 2f\n"                       \
  "1:\n" step                                   \
  "sub %[" name "], %[" name "], #1\n"          \
  "cbnz %[" name "], 1b\n"                      \
  "2:\n"                                        \
  ".endif\n"

/// The body of a function of (r, a, b, n), whose result is left in `carry`. x9 to x16 are scratch.
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are joined as string literals.
#define ISOWALK_PASS(block_size, begin, single, block, end, word)                                                 \
  std::size_t singles = n % (block_size);                                                                         \
  std::size_t blocks = n / (block_size);                                                                          \
  Limb carry;                                                                                                     \
  asm volatile(begin ISOWALK_REPEAT("singles", single) ISOWALK_REPEAT("blocks", block) end                        \
               : [r] "+&r"(r), [a] "+&r"(a), [b] "+&r"(b), [singles] "+&r"(singles), [blocks] "+&r"(blocks),      \
                 [carry] "=&r"(carry)                                                                             \
               : [w] "r"(word), [fixed_singles] "n"(fixed(N % (block_size))),                                     \
                 [fixed_blocks] "n"(fixed(N / (block_size)))                                                      \
               : "x9", "x10", "x11", "x12", "x13", "x14", "x15", "x16", "cc", "memory");                          \
  return carry
// NOLINTEND(bugprone-macro-parentheses)

/// r = a `op` b along the carry flag. `on_first` and `on_second` may change x11 and x12, which hold b's limbs.
#define ISOWALK_CHAIN(op, begin, end, on_first, on_second, word)                                                  \
  ISOWALK_PASS(2, begin,                                                                                          \
               "ldr x9, [%[a]], #8\n" "ldr x11, [%[b]], #8\n" on_first                                            \
               op " x9, x9, x11\n"                                                                                \
               "str x9, [%[r]], #8\n",                                                                            \
               "ldp x9, x10, [%[a]], #16\n" "ldp x11, x12, [%[b]], #16\n" on_first on_second                      \
               op " x9, x9, x11\n" op " x10, x10, x12\n"                                                          \
               "stp x9, x10, [%[r]], #16\n",                                                                      \
               end, word)

/// r = a * w, plus whatever the two `absorb` steps add from b. One limb, or four: the low halves are x9 to x12.
#define ISOWALK_ROW(absorb_single, absorb_block, word)                                                            \
  ISOWALK_PASS(4, "mov %[carry], xzr\n",                                                                          \
               "ldr x13, [%[a]], #8\n"                                                                            \
               "mul x9, x13, %[w]\n" "umulh x13, x13, %[w]\n"                                                     \
               "adds x9, x9, %[carry]\n" "adc %[carry], x13, xzr\n"                                               \
               absorb_single                                                                                      \
               "str x9, [%[r]], #8\n",                                                                            \
               "ldp x15, x16, [%[a], #16]\n" "ldp x13, x14, [%[a]], #32\n"                                        \
               "mul x9, x13, %[w]\n" "mul x10, x14, %[w]\n" "mul x11, x15, %[w]\n" "mul x12, x16, %[w]\n"         \
               "umulh x13, x13, %[w]\n" "umulh x14, x14, %[w]\n" "umulh x15, x15, %[w]\n" "umulh x16, x16, %[w]\n" \
               "adds x9, x9, %[carry]\n" "adcs x10, x10, x13\n" "adcs x11, x11, x14\n" "adcs x12, x12, x15\n"     \
               "adc %[carry], x16, xzr\n"                                                                         \
               absorb_block                                                                                       \
               "stp x11, x12, [%[r], #16]\n" "stp x9, x10, [%[r]], #32\n",                                        \
               "", word)

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through r.
namespace isowalk::detail::aarch64 {

using mp::Limb;

/// Longer passes are loops, to stay inside the instruction cache.
inline constexpr std::size_t longest_unrolled_pass = 48;

template <std::size_t N>
class Passes {
  /// The assembler's view of a count: negative for a loop.
  static constexpr int fixed(std::size_t count) { return N <= longest_unrolled_pass ? static_cast<int>(count) : -1; }

 public:
  /// r = a + b. Returns the carry.
  static Limb add(Limb* r, const Limb* a, const Limb* b, std::size_t n) {
    ISOWALK_CHAIN("adcs", "cmn xzr, xzr\n", "cset %[carry], cs\n", "", "", Limb{0});
  }

  /// r = a - b. Returns the borrow.
  static Limb sub(Limb* r, const Limb* a, const Limb* b, std::size_t n) {
    ISOWALK_CHAIN("sbcs", "cmp xzr, xzr\n", "cset %[carry], cc\n", "", "", Limb{0});
  }

  /// r += bit * b. Returns the carry.
  static Limb add_if(Limb* r, const Limb* b, Limb bit, std::size_t n) {
    const Limb* a = r;
    ISOWALK_CHAIN("adcs", "cmn xzr, xzr\n", "cset %[carry], cs\n", "and x11, x11, %[w]\n", "and x12, x12, %[w]\n", 0 - bit);
  }

  /// r = a * word. Returns the top limb.
  static Limb mul_word(Limb* r, const Limb* a, Limb word, std::size_t n) {
    const Limb* b = r;
    ISOWALK_ROW("", "", word);
  }

  /// r += a * word. Returns the top limb.
  static Limb add_mul_word(Limb* r, const Limb* a, Limb word, std::size_t n) {
    const Limb* b = r;
    ISOWALK_ROW("ldr x13, [%[b]], #8\n"
                "adds x9, x9, x13\n" "adc %[carry], %[carry], xzr\n",
                "ldp x15, x16, [%[b], #16]\n" "ldp x13, x14, [%[b]], #32\n"
                "adds x9, x9, x13\n" "adcs x10, x10, x14\n" "adcs x11, x11, x15\n" "adcs x12, x12, x16\n"
                "adc %[carry], %[carry], xzr\n",
                word);
  }
};

}  // namespace isowalk::detail::aarch64
// NOLINTEND(readability-non-const-parameter)

// clang-format on

#undef ISOWALK_ROW
#undef ISOWALK_CHAIN
#undef ISOWALK_PASS
#undef ISOWALK_REPEAT
