// isowalk in other people's builds.
#include <algorithm>

#include "catch.hpp"
#include "command.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {
namespace {

constexpr const char* strict_flags = " -std=c++20 -Wall -Wextra -Wconversion -Werror -I\"$SOURCE/include\" ";
constexpr const char* install_here = "cmake --install '" ISOWALK_BINARY_DIR "' --prefix \"$PWD/prefix\" >&2 && ";
constexpr const char* link_by_pkg_config =
    "export PKG_CONFIG_PATH=moved/share/pkgconfig && '" ISOWALK_COMPILER
    "' -std=c++20 \"$SOURCE/examples/any_set.cpp\" $(pkg-config --cflags --libs isowalk-runtime) && ";
constexpr const char* no_dependencies =
    " $(printf -- '-DCMAKE_DISABLE_FIND_PACKAGE_%s=ON ' Boost nlohmann_json CLI11 GTest Catch2 OpenSSL benchmark)";

std::vector<std::string> both_compilers() { return {"g++", "\"$(command -v clang++-16 || echo clang++)\""}; }

/// Builds tests/package/ outside the checkout, and runs its program.
std::string run_consumer(const Sandbox& sandbox, const std::string& options) {
  return succeed(sandbox,
                 "rm -rf app && cp -r \"$SOURCE/tests/package\" app && cp \"$SOURCE\"/examples/quickstart.cpp "
                 "\"$SOURCE\"/examples/any_set.cpp app && "
                 "cmake -G Ninja -S app -B app/build -DCMAKE_CXX_COMPILER='" ISOWALK_COMPILER "' " +
                     options + " >&2 && cmake --build app/build >&2 && app/build/program " + set_file("msidh-l8"));
}

TEST_CASE("An installed isowalk is found by CMake, wherever it is moved", "[host]") {
  const Sandbox sandbox;
  succeed(sandbox,
          std::string(install_here) + "mv prefix 'moved prefix' && ! grep -rF \"$SOURCE/\" 'moved prefix/share'");
  const std::string found = "-DROUTE=find_package -DCMAKE_PREFIX_PATH=\"$PWD/moved prefix\"";
  check_mentions(run_consumer(sandbox, found + no_dependencies), "Both sides hold the same");
  check_mentions(run_consumer(sandbox, found + " -DCOMPONENTS=paramgen"), "msidh-l8 is valid");
  check_fails(sandbox.shell("cmake -S app -B other " + found + " -DCOMPONENTS=absent"), 1, "no component absent");
}

TEST_CASE("The installed run-time library needs no other package, by CMake or by pkg-config", "[host]") {
  const Sandbox sandbox;
  succeed(sandbox, std::string(install_here) + "mv prefix moved");
  const std::string found = "-DROUTE=find_package -DCMAKE_PREFIX_PATH=\"$PWD/moved\" -DCOMPONENTS=runtime";
  check_mentions(run_consumer(sandbox, found + no_dependencies), "Both sides hold the same session key");
  for (const char* other :
       {" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=riscv64", " -DCMAKE_SYSTEM_NAME=FreeBSD"})
    check_fails(sandbox.shell("rm -rf other && cmake -S app -B other " + found + other), 1, "(for Linux on ");
  check_mentions(succeed(sandbox, std::string(link_by_pkg_config) + "./a.out csidh-512"), "the same session key");
}

/// Makes a repository of the checkout, and returns the options that fetch from it.
std::string fetch_from_git(const Sandbox& sandbox) {
  succeed(
      sandbox,
      "mkdir repo && tar -C \"$SOURCE\" --exclude=./build --exclude=./.git -cf - . | tar -C repo -xf - && cd repo && "
      "git init -qb main && git add . && git -c user.name=test -c user.email=test@example.invalid commit -qm all");
  return "-DROUTE=FetchContent -DFROM=\"file://$PWD/repo\"";
}

TEST_CASE("FetchContent builds the run-time library, here shared, and it installs with its tool", "[slow]") {
  const Sandbox sandbox;
  const std::string options =
      " -DISOWALK_RUNTIME=ON -DBUILD_SHARED_LIBS=ON -DISOWALK_BUILD_TOOL=ON -DISOWALK_INSTALL=ON";
  check_mentions(run_consumer(sandbox, fetch_from_git(sandbox) + options), "Both sides hold the same session key");
  succeed(sandbox, "cmake --install app/build --prefix \"$PWD/prefix\" && mv prefix moved && rm -r app/build");
  check_mentions(succeed(sandbox, "ldd moved/bin/isowalk"), "/moved/");
  check_mentions(succeed(sandbox, "moved/bin/isowalk exchange --threads 2 --params " + set_file("msidh-l8")),
                 "Both parties agreed");
  check_mentions(succeed(sandbox, std::string(link_by_pkg_config) +
                                      "LD_LIBRARY_PATH=$(pkg-config --variable=libdir isowalk-runtime) ./a.out absent "
                                      "2>&1 || true"),
                 "absent");
}

TEST_CASE("FetchContent from a git URL brings the library and nothing else", "[host]") {
  const Sandbox sandbox;
  check_mentions(run_consumer(sandbox, fetch_from_git(sandbox) + no_dependencies), "the real part 0x5");
  CHECK(succeed(sandbox, "find app/build -name '*.o' | wc -l") == "1\n");
}

TEST_CASE("add_subdirectory can opt in to parameter files, without xbyak", "[host]") {
  check_mentions(
      run_consumer(Sandbox(), "-DROUTE=add_subdirectory -DFROM=\"$SOURCE\" -DISOWALK_PARAMGEN=ON -DISOWALK_XBYAK=OFF"),
      "msidh-l8 is valid, without xbyak");
}

TEST_CASE("The archive has the tool, and its pkg-config data builds several primes into one shared library", "[slow]") {
  const Sandbox sandbox;
  succeed(sandbox, "cpack --config '" ISOWALK_BINARY_DIR
                   "/CPackConfig.cmake' -B \"$PWD/pack\" && tar -xf pack/isowalk-*.tar.gz --strip-components=1");
  check_mentions(succeed(sandbox, "bin/isowalk params list"), "msidh-128");

  sandbox.write("main.cpp",
                "extern \"C\" unsigned long SidhP434(), SidhP751();\nint main() { return SidhP434() != 434 || "
                "SidhP751() != 751; }\n");
  succeed(sandbox,
          "export PKG_CONFIG_PATH=share/pkgconfig; for set in SidhP434 SidhP751; do "
          "'" ISOWALK_COMPILER
          "' -std=c++20 -O1 -fPIC $(pkg-config --cflags isowalk) -DCHOSEN_SET=$set -c "
          "\"$SOURCE/tests/package/one_prime.cpp\" -o $set.o || exit; done; "
          "'" ISOWALK_COMPILER
          "' -shared -Wl,-z,defs,-z,text Sidh*.o $(pkg-config --libs isowalk) -o libprimes.so && "
          "'" ISOWALK_COMPILER "' main.cpp ./libprimes.so && ./a.out");
}

/// Compiles each listed header as the only include of a source file, and returns how many there were.
std::size_t compile_alone(const std::string& compiler, const std::string& list_headers) {
  return succeed(Sandbox(), "for header in $(cd \"$SOURCE/include\" && " + list_headers +
                                "); do echo \"#include <$header>\" | " + compiler + strict_flags +
                                "-fsyntax-only -x c++ - || exit; echo; done")
      .size();
}

TEST_CASE("The umbrella header is silent on both compilers", "[host]") {
  for (const std::string& compiler : both_compilers()) CHECK(compile_alone(compiler, "echo isowalk/isowalk.hpp") == 1);
}
TEST_CASE("Every public header compiles alone and silently on both compilers", "[slow]") {
  for (const std::string& compiler : both_compilers())
    CHECK(compile_alone(compiler, "find isowalk -name '*.hpp'") > 90);
}

// -Werror lets a note through, such as GCC's on the ABI of an aligned element that is passed by value.
TEST_CASE("The examples compile without a note on both compilers", "[slow]") {
  for (const std::string& compiler : both_compilers())
    CHECK(succeed(Sandbox(), compiler + strict_flags + "-S \"$SOURCE\"/examples/*.cpp 2>&1").empty());
}

TEST_CASE("A type that fails a concept gives a short error that names it", "[slow]") {
  const Sandbox sandbox;
  const auto [type, name] = GENERATE(table<std::string, std::string>(
      {{"Sidh<Wrong>", "Params"},
       {"Sidh<params::SidhP434, Wrong>", "BackendFor"},
       {"Sidh<params::SidhP434, backend::Default, Wrong>", "Strategy"},
       {"Sidh<params::SidhP434, backend::Default, strategy::Optimal, Wrong>", "FormulaPolicy"}}));
  sandbox.write("wrong.cpp",
                "#include <isowalk/params/sidh_p434.hpp>\n#include <isowalk/protocols/sidh.hpp>\nusing namespace "
                "isowalk;\nstruct Wrong {};\n" +
                    type + " exchange;\n");
  for (const std::string& compiler : both_compilers()) {
    const Outcome outcome = sandbox.shell(compiler + strict_flags + "-fsyntax-only wrong.cpp");
    check_fails(outcome, 1, name);
    CHECK(std::ranges::count(outcome.err, '\n') <= 40);
  }
}

}  // namespace
}  // namespace isowalk::test
