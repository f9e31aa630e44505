// Strips of products (see shape.hpp) as assembler macros, for any width and length.
//
// Registers: r8 upwards is the window, rdx the row's multiplier, rax a low half, rbx the limb that leaves the window.
// rdi points to the sum, rsi to the strip's limbs, rcx to the rows' multipliers. With rsp and rbp that is all sixteen,
// so other arguments wait in vector registers. Inside .rept, Apple's assembler takes $0 for an argument, hence $(0).
#pragma once

#include <isowalk/mp/limbs.hpp>

#include "dialect.hpp"
#include "shape.hpp"

// clang-format off

/// Runs `step` for each window register, with the register as \w and its offset in memory as .Lk.
#define ISOWALK_EACH_WINDOW_LIMB(step)                    \
  ".set .Lk, 0\n"                                         \
  ".irp w, %%r8, %%r9, %%r10, %%r11, %%r12, %%r13, %%r14, %%r15\n" \
  ".if .Lk < 8 * %c[width]\n" step ".endif\n"             \
  ".set .Lk, .Lk + 8\n"                                   \
  ".endr\n"

/// Limb k's product. The low half joins `below` on the carry chain. The high half replaces `here` and takes in `above`
/// on the overflow chain, which slides the window. The last column closes both chains; the row cannot overflow, since
/// window + strip * rdx + one limb < 2^(64 (width + 1)). An empty window (.Lempty) needs no overflow chain.
#define ISOWALK_COLUMN(k, below, here, above)             \
  ".if " #k " < %c[width]\n"                              \
  "mulx 8 * " #k "(%%rsi), %%rax, %%" #here "\n"          \
  "adcx %%rax, %%" #below "\n"                            \
  ".if " #k " + 1 == %c[width]\n"                         \
  ".if .Lempty == 0\n"                                    \
  "adox %[zero], %%" #here "\n"                           \
  ".endif\n"                                              \
  "adc $(0), %%" #here "\n"                               \
  ".elseif .Lempty == 0\n"                                \
  "adox %%" #above ", %%" #here "\n"                      \
  ".endif\n"                                              \
  ".endif\n"

#define ISOWALK_COLUMNS                                   \
  ISOWALK_COLUMN(0, rbx, r8, r9)                          \
  ISOWALK_COLUMN(1, r8, r9, r10)                          \
  ISOWALK_COLUMN(2, r9, r10, r11)                         \
  ISOWALK_COLUMN(3, r10, r11, r12)                        \
  ISOWALK_COLUMN(4, r11, r12, r13)                        \
  ISOWALK_COLUMN(5, r12, r13, r14)                        \
  ISOWALK_COLUMN(6, r13, r14, r15)                        \
  ISOWALK_COLUMN(7, r14, r15, r15)

/// One row at offset .Lrow. With `absorb`, it adds the limb that it overwrites.
#define ISOWALK_ROW                                       \
  "mov .Lrow(%%rcx), %%rdx\n"                             \
  "xor %%ebx, %%ebx\n"                                    \
  ".if .Lempty == 0\n"                                    \
  "mov %%r8, %%rbx\n"                                     \
  ".if %c[absorb]\n adox .Lrow(%%rdi), %%rbx\n .endif\n"  \
  ".elseif %c[absorb]\n"                                  \
  "mov .Lrow(%%rdi), %%rbx\n"                             \
  ".endif\n"                                              \
  ISOWALK_COLUMNS                                         \
  "mov %%rbx, .Lrow(%%rdi)\n"                             \
  ".set .Lempty, 0\n"

/// All the rows: `rows` of them, or for rows < 0 a loop until rcx reaches `end`. The window then belongs at .Lrow(rdi).
#define ISOWALK_ROWS                                      \
  ".set .Lrow, 0\n"                                       \
  ".if %c[rows] >= 0\n"                                   \
  ".rept %c[rows]\n"                                      \
  ISOWALK_ROW                                             \
  ".set .Lrow, .Lrow + 8\n"                               \
  ".endr\n"                                               \
  ".else\n"                                               \
  ".if .Lempty\n"                                         \
  ISOWALK_EACH_WINDOW_LIMB("xor \\w, \\w\n")              \
  ".set .Lempty, 0\n"                                     \
  ".endif\n"                                              \
  "jmp 2f\n"                                              \
  ".p2align 4\n"                                          \
  "1:\n"                                                  \
  ISOWALK_ROW                                             \
  "add $8, %%rcx\n"                                       \
  "add $8, %%rdi\n"                                       \
  "2:\n"                                                  \
  "movq %[end], %%rax\n"                                  \
  "cmp %%rax, %%rcx\n"                                    \
  "jne 1b\n"                                              \
  ".endif\n"

#define ISOWALK_STRIP_CLOBBERS "rax", "rbx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "cc", "memory"

// Out of line and uninstrumented: a caller's frame or a sanitizer's would need a register.
#define ISOWALK_STRIP [[gnu::noinline, gnu::no_sanitize_address]]

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through the pointers.
namespace isowalk::detail::x86_64 {

using mp::Limb;

/// Closes the overflow chain. A load is cheaper than clearing a register, since the rows fill every arithmetic unit.
/// Hidden, so that its address needs no register in a shared library.
[[gnu::visibility("hidden")]] inline constexpr Limb zero_limb = 0;

/// A word on its way to a vector register.
template <class Word>
double parked(Word word) {
  return std::bit_cast<double>(word);
}

/// The assembler's view of a row count: negative for a loop.
template <std::size_t Rows>
inline constexpr int unrolled_rows = Rows <= longest_unrolled_strip ? static_cast<int>(Rows) : -1;

/// t[0, rows + Width) = a[0, Width) * b[0, rows), plus the old t[0, rows) with `Absorb`.
template <std::size_t Width, std::size_t Rows, bool Absorb>
ISOWALK_STRIP void product_strip(Limb* t, const Limb* a, const Limb* b, std::size_t rows) {
  asm volatile(ISOWALK_ATT_ONLY ".set .Lempty, 1\n"
               ISOWALK_ROWS
               ISOWALK_EACH_WINDOW_LIMB("mov \\w, .Lrow + .Lk(%%rdi)\n")
               : "+D"(t), "+S"(a), "+c"(b)
               : [width] "n"(Width), [rows] "n"(unrolled_rows<Rows>), [absorb] "n"(int{Absorb}),
                 [end] "x"(parked(b + rows)), [zero] "m"(zero_limb)
               : ISOWALK_STRIP_CLOBBERS);
}

/// Width limbs of a Montgomery reduction: adds to t[0, n) the multiple of p that clears t[0, Width). The limbs that
/// belong at t[n, n + Width) are left in the cleared place, for the caller to add.
///
/// With Skipped = 0, `modulus` is p and rows = n - Width. Otherwise it is p + 1, whose Skipped >= Width low limbs are
/// zero, and rows = n - Skipped: the quotient is then t[0, Width) as it stands.
template <std::size_t Width, std::size_t Rows, std::size_t Skipped>
ISOWALK_STRIP void quotient_strip(Limb* t, const Limb* modulus, Limb inverse, std::size_t rows) {
  constexpr std::size_t first_row = std::max(Skipped, Width);
  const Limb* multipliers = modulus + first_row;
  asm volatile(ISOWALK_ATT_ONLY ".set .Lempty, %c[skipped]\n"
               ".if .Lempty == 0\n"
               // The quotient, a limb at a time, against the low limbs of p.
               ISOWALK_EACH_WINDOW_LIMB("mov .Lk(%%rdi), \\w\n")
               ".set .Lrow, 0\n"
               ".rept %c[width]\n"
               "movq %[inverse], %%rdx\n"
               "imul %%r8, %%rdx\n"
               "mov %%rdx, .Lrow(%%rdi)\n"
               "xor %%ebx, %%ebx\n"
               "mov %%r8, %%rbx\n"
               ISOWALK_COLUMNS
               ".set .Lrow, .Lrow + 8\n"
               ".endr\n"
               ".endif\n"
               // The quotient is now the strip, and the rest of the modulus gives the rows.
               "mov %%rdi, %%rsi\n"
               "add $8 * %c[first_row], %%rdi\n"
               ISOWALK_ROWS
               ISOWALK_EACH_WINDOW_LIMB("mov \\w, .Lk(%%rsi)\n")
               : "+D"(t), "+S"(modulus), "+c"(multipliers)
               : [width] "n"(Width), [rows] "n"(unrolled_rows<Rows>), [absorb] "n"(1), [skipped] "n"(Skipped),
                 [first_row] "n"(first_row), [inverse] "x"(parked(inverse)),
                 [end] "x"(parked(multipliers + rows)), [zero] "m"(zero_limb)
               : ISOWALK_STRIP_CLOBBERS);
}

/// r = t / 2^(64 N) mod p, where p + 1 is `rest` above Zeros zero limbs. Limb k of t is itself the k-th quotient limb,
/// and is final Zeros rows before it is read.
template <std::size_t N, std::size_t Zeros>
ISOWALK_STRIP void short_reduction(Limb* r, Limb* t, const Limb* rest) {
  Limb* sum = t + Zeros;
  asm volatile(ISOWALK_ATT_ONLY ".set .Lempty, 1\n"
               ISOWALK_ROWS
               "movq %[r], %%rsi\n"
               ".set .Lk, 0\n"
               ".rept %c[zeros]\n"
               "mov .Lrow + .Lk(%%rcx), %%rax\n"
               "mov %%rax, .Lk(%%rsi)\n"
               ".set .Lk, .Lk + 8\n"
               ".endr\n"
               "xor %%eax, %%eax\n"
               ISOWALK_EACH_WINDOW_LIMB("adc .Lrow + .Lk(%%rdi), \\w\n"
                                        "mov \\w, 8 * %c[zeros] + .Lk(%%rsi)\n")
               : "+D"(sum), "+S"(rest), "+c"(t)
               : [width] "n"(N - Zeros), [rows] "n"(unrolled_rows<N>), [absorb] "n"(1), [zeros] "n"(Zeros),
                 [r] "x"(parked(r)), [end] "x"(parked(t + N)), [zero] "m"(zero_limb)
               : ISOWALK_STRIP_CLOBBERS);
}

}  // namespace isowalk::detail::x86_64
// NOLINTEND(readability-non-const-parameter)

// clang-format on

#undef ISOWALK_STRIP
#undef ISOWALK_STRIP_CLOBBERS
#undef ISOWALK_ROWS
#undef ISOWALK_ROW
#undef ISOWALK_COLUMNS
#undef ISOWALK_COLUMN
#undef ISOWALK_EACH_WINDOW_LIMB
