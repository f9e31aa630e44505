// The headers under their users' compilers and flags. docs/compilers.md has the table that these hold.
#include "catch.hpp"
#include "command.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {
namespace {

constexpr const char* newest_clang = ISOWALK_NEWEST_CLANG;

std::string compiling(const std::string& compiler, const std::string& source, const std::string& flags) {
  return compiler + " -std=c++20 -pthread -I\"$SOURCE/include\" \"$SOURCE/tests/flags/" + source + ".cpp\" " + flags;
}

/// False, and a skipped test, unless the command is installed.
bool has_command(const std::string& command) {
  if (Sandbox().shell("command -v " + command).status == 0) return true;
  skip(command + " is not installed");
  return false;
}

/// `then` runs what the compiler wrote to a.out.
void check_probe(const std::string& compiler, const std::string& flags, const std::string& then = "./a.out") {
  const ParameterSet set = test_set("msidh-l16");  // Smaller sets lie below IFMA's lanes.
  const json c = read_vector("exchange/msidh-l16.json").at("cases").at(0);
  std::ostringstream input;
  input << set.p.hex() << ' ' << set.cofactor << ' ' << set.curve_a[0].hex() << ' ' << set.curve_a[1].hex();
  for (const Side& side : {set.alice, set.bob}) {
    input << ' ' << side.factors.size();
    for (const auto [prime, exponent] : side.factors) input << ' ' << prime << ' ' << exponent;
    for (const Coordinates& x : side.basis) input << ' ' << x[0].hex() << ' ' << x[1].hex();
  }
  input << ' ' << text_of(c["alice"]["secret"]) << ' ' << text_of(c["bob"]["secret"]);

  const Sandbox sandbox;
  sandbox.write("input", input.str());
  // The second line is the start of SHAKE256("abc"), little-endian.
  CHECK(succeed(sandbox, compiling(compiler, "probe", flags) + " && " + then + " <input") ==
        Natural::from_bytes(bytes_of(c["shared"])).hex() + "\n0x77a8601360663348\n");
}

void check_levels(const std::string& compiler) {
  for (const char* flags : {"-O0", "-O1", "-O2 -flto", "-O3", "-Os", "-Ofast"}) check_probe(compiler, flags);
}

TEST_CASE("GCC is right from -O0 to -Ofast, and with LTO", "[slow]") { check_levels("g++"); }
TEST_CASE("The newest Clang is right from -O0 to -Ofast, and with LTO", "[slow]") {
  if (has_command(newest_clang)) check_levels(newest_clang);
}
TEST_CASE("The oldest Clang is right with fast mathematics and the system's assembler", "[slow]") {
  if (has_command("clang++-16")) check_probe("clang++-16", "-O2 -ffast-math -fno-integrated-as");
}
TEST_CASE("A shared library needs no text relocation", "[slow]") {
  if (!has_command(newest_clang)) return;
  for (const std::string compiler : {"g++", newest_clang})
    check_probe(compiler, "-O2 -fPIC -shared -Wl,-z,text -o libprobe.so", "g++ ./libprobe.so && ./a.out");
}
TEST_CASE("A big-endian target is right", "[slow]") {
  if (has_command("s390x-linux-gnu-g++") && has_command("qemu-s390x"))
    check_probe("s390x-linux-gnu-g++", "-O1 -static", "qemu-s390x a.out");
}

TEST_CASE("Without exceptions the build stops with the reason", "[host]") {
  check_fails(Sandbox().shell(compiling("g++", "probe", "-E -fno-exceptions")), 1, "remove -fno-exceptions");
}

#ifdef __x86_64__
TEST_CASE("Constants in single precision, x87 arithmetic and the host's own instructions are right", "[slow]") {
  check_probe("g++", "-O2 -fsingle-precision-constant -mfpmath=387 -funsigned-char -fno-rtti");
  check_probe("g++", "-O2 -march=native");
}

TEST_CASE("Intel's syntax stops the build with the reason, and leaves the portable backend right", "[slow]") {
  if (!has_command(newest_clang)) return;
  for (const std::string compiler : {"g++", newest_clang})
    check_fails(Sandbox().shell(compiling(compiler, "two_targets", "-c -masm=intel")), 1, "remove -masm=intel");
  check_probe("g++", "-O1 -masm=intel -DPROBE_GENERIC");
}

TEST_CASE("A 32-bit target stops the build with the reason", "[slow]") {
  const Sandbox sandbox;
  const std::string flags =
      " -E -m32 -idirafter /usr/include/x86_64-linux-gnu";  // The kernel's headers serve both widths.
  if (sandbox.shell("echo '#include <string>' | g++ -x c++ -" + flags).status != 0)
    return skip("g++ has no 32-bit headers");
  check_fails(sandbox.shell(compiling("g++", "probe", flags)), 1, "needs a 64-bit target");
}

TEST_CASE("One program may have files built for different -march", "[slow]") {
  const Sandbox sandbox;
  succeed(sandbox, compiling("g++", "two_targets", "-O2 -c -o plain.o") + " && " +
                       compiling("g++", "two_targets", "-O2 -c -o wide.o -DWIDE -march=broadwell"));
  succeed(sandbox, "g++ wide.o plain.o && qemu-x86_64 -cpu Broadwell a.out");
  succeed(sandbox, "g++ plain.o wide.o && qemu-x86_64 -cpu Broadwell a.out && qemu-x86_64 -cpu Nehalem a.out narrow");
}
#endif

/// The largest capacity whose elements lie on the stack, and the largest of all.
void check_stacks(const std::string& backend, int largest_on_stack) {
  for (const auto& [bits, level] : {std::pair{largest_on_stack, "-O0"}, {largest_on_stack, "-O2"}, {16384, "-O0"}}) {
    const std::string choice = " -DDEEP_BACKEND=" + backend + " -DDEEP_BITS=" + std::to_string(bits);
    succeed(Sandbox(), compiling("g++", "deep_calls", level + choice) + " && ./a.out");
  }
}

TEST_CASE("The default backend's deepest calls fit a stack of 512 kB", "[slow]") { check_stacks("Default", 1584); }
TEST_CASE("The portable backend's deepest calls fit a stack of 512 kB", "[slow]") { check_stacks("Generic", 3192); }

}  // namespace
}  // namespace isowalk::test
