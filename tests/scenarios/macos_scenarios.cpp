// What can be tested of macOS on Linux: building for it, and running with its standard library.
#include "catch.hpp"
#include "command.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {
namespace {

/// False, and a skipped test, without what cmake/macos.cmake needs.
bool has_darwin_tools(const Sandbox& sandbox) {
  const char* const probe =
      "command -v clang++-16 ld64.lld-16 && ls /usr/lib/llvm-16/include/c++/v1/version "
      "\"$SOURCE\"/build/python/lib/*/site-packages/ziglang";
  if (sandbox.shell(probe).status == 0) return true;
  skip("Clang 16, its libc++, lld or Darwin's headers are missing: scripts/test --slow installs them");
  return false;
}

TEST_CASE("The examples, the shared library and the command build and install for macOS", "[slow]") {
  const Sandbox sandbox;
  if (!has_darwin_tools(sandbox)) return;
  const std::string processor = GENERATE("x86_64", "arm64");
  succeed(sandbox,
          "cmake -G Ninja -S \"$SOURCE\" -B . --toolchain \"$SOURCE/cmake/macos.cmake\" -DISOWALK_MAC_PROCESSOR=" +
              processor +
              " -DCMAKE_CXX_FLAGS_RELEASE=-O1 -DBUILD_SHARED_LIBS=ON -DISOWALK_WERROR=ON && cmake --build . && "
              "cmake --install . --prefix \"$PWD/prefix\"");
  check_mentions(succeed(sandbox, "llvm-objdump-16 --macho --rpaths prefix/bin/isowalk"), "@loader_path/../lib");
  // Of the symbols that stay open, none is the C library's.
  CHECK(sandbox
            .shell("llvm-nm-16 -m isowalk src/*.dylib examples/quickstart | grep 'dynamically looked up' | "
                   "grep -vE ' (__Z|___cxa_|___gxx_|___dynamic_cast|___cpu_)'")
            .out.empty());
}

TEST_CASE("With Clang and libc++ the command reproduces a vector through key files", "[slow]") {
  const Sandbox sandbox;
  if (!has_darwin_tools(sandbox)) return;
  succeed(sandbox,
          "cmake -G Ninja -S \"$SOURCE\" -B . -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_CXX_FLAGS=-stdlib=libc++ "
          "-DCMAKE_CXX_FLAGS_RELEASE=-O2 && cmake --build . --target isowalk_tool && cp "
          "\"$SOURCE\"/tests/vectors/keys/* .");
  const json expected = read_vector("keys/session-keys.json").at("cases").at(0).at("session_key");
  CHECK(sandbox.shell("./isowalk derive --json --key tersidh-one.key --peer-key @tersidh-two.pub")
            .json()["session_key"] == expected);
}

#ifdef __x86_64__
// The kernels' macros mean something else to Apple's assembler if they have $0 or the like.
TEST_CASE("Apple's assembler makes the same code of the strips as Linux's", "[host]") {
  const Sandbox sandbox;
  if (sandbox.shell("command -v clang++-16 llvm-objdump-16").status != 0) return skip("LLVM 16 is not installed");
  sandbox.write("strips.cpp", R"(#include <algorithm>
      #include "asm/x86_64/adx/passes.hpp"
      #include "asm/x86_64/adx/strips.hpp"
      namespace isowalk::detail::x86_64 {
      template void product_strip<8, 8, true>(Limb*, const Limb*, const Limb*, std::size_t);
      template void product_strip<3, looped, false>(Limb*, const Limb*, const Limb*, std::size_t);
      template void quotient_strip<4, 4, 0>(Limb*, const Limb*, Limb, std::size_t);
      template void short_reduction<7, 3>(Limb*, Limb*, const Limb*);
      template struct Passes<7>;
      template struct Passes<looped>;
      })");
  // One preprocessing serves both, so this needs no Darwin headers.
  succeed(sandbox, "clang++-16 -std=c++20 -I\"$SOURCE\" -I\"$SOURCE/include\" -E strips.cpp -o strips.ii");
  const auto code_for = [&](const std::string& target) {
    return succeed(sandbox, "clang++-16 -std=c++20 -O2 -fomit-frame-pointer -c strips.ii --target=" + target +
                                " && llvm-objdump-16 -d --no-show-raw-insn --no-leading-addr strips.o | "
                                "grep -E 'mulx|ad[co]|sbb' | grep -v -e rip -e '>:'");
  };
  const std::string on_linux = code_for("x86_64-linux-gnu");
  check_mentions(on_linux, "adcq\t$0x0");
  CHECK(code_for("x86_64-apple-macos13") == on_linux);
}
#endif

}  // namespace
}  // namespace isowalk::test
