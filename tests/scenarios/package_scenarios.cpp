// isowalk in other people's builds.
#include <regex>

#include "catch.hpp"
#include "command.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {
namespace {

constexpr const char* strict_flags = " -std=c++20 -Wall -Wextra -Wconversion -Werror -I\"$SOURCE/include\" ";
constexpr const char* install_here = "cmake --install '" ISOWALK_BINARY_DIR "' --prefix \"$PWD/prefix\" >&2 && ";
constexpr const char* no_dependencies =
    " $(printf -- '-DCMAKE_DISABLE_FIND_PACKAGE_%s=ON ' Boost nlohmann_json CLI11 GTest Catch2 OpenSSL benchmark)";

std::vector<std::string> both_compilers() { return {"g++", "\"$(command -v clang++-16 || echo clang++)\""}; }

/// The output of a command that must succeed.
std::string succeed(const Sandbox& sandbox, const std::string& command) {
  const Outcome outcome = sandbox.shell(command);
  CAPTURE(command, outcome.out, outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

/// Builds tests/package/ outside the checkout, and runs its program.
std::string run_consumer(const Sandbox& sandbox, const std::string& options) {
  return succeed(sandbox,
                 "rm -rf app && cp -r \"$SOURCE/tests/package\" app && cp \"$SOURCE/examples/quickstart.cpp\" app && "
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

TEST_CASE("FetchContent from a git URL brings the library and nothing else", "[host]") {
  const Sandbox sandbox;
  succeed(
      sandbox,
      "mkdir repo && tar -C \"$SOURCE\" --exclude=./build --exclude=./.git -cf - . | tar -C repo -xf - && cd repo && "
      "git init -qb main && git add . && git -c user.name=test -c user.email=test@example.invalid commit -qm all");
  check_mentions(
      run_consumer(sandbox, std::string("-DROUTE=FetchContent -DFROM=\"file://$PWD/repo\"") + no_dependencies),
      "Both sides hold the same");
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

/// Definitions go at namespace scope. Statements go in a function, where `received` and `text` stand for the user's
/// input.
std::string snippet_as_source(const std::string& snippet, int number) {
  const std::regex include("#include .*\n");
  std::string source;
  for (std::sregex_iterator line(snippet.begin(), snippet.end(), include), end; line != end; ++line)
    source += line->str();
  const std::string body = std::regex_replace(snippet, include, "");
  const bool defines = std::regex_search(body, std::regex("^\\s*(struct|template)"));
  source += "namespace snippet" + std::to_string(number) + " {\nusing namespace isowalk;\n";
  return source + (defines ? body : "void run(const Bytes& received, std::string_view text) {\n" + body + "}\n") +
         "}\n";
}

TEST_CASE("The snippets in the manual compile", "[host]") {
  const std::filesystem::path root = ISOWALK_SOURCE_DIR;
  std::string text = read_text(root / "README.md");
  for (const auto& page : std::filesystem::directory_iterator(root / "docs")) {
    if (page.is_regular_file()) text += read_text(page);
  }
  std::string source = "#include <fstream>\n#include <iostream>\n#include <isowalk/isowalk.hpp>\n";
  int snippets = 0;
  for (std::size_t at = 0; (at = text.find("```cpp\n", at)) != std::string::npos;) {
    at += 7;
    source += snippet_as_source(text.substr(at, text.find("```", at) - at), ++snippets);
  }
  CHECK(snippets >= 12);
  const Sandbox sandbox;
  sandbox.write("snippets.cpp", source);
  succeed(sandbox, "'" ISOWALK_COMPILER "' -std=c++20 -I\"$SOURCE/include\" -fsyntax-only snippets.cpp");
}

}  // namespace
}  // namespace isowalk::test
