// What users have written against a release still compiles, and so does today's manual. tests/released/ has the former.
#include <regex>
#include <set>

#include "catch.hpp"
#include "command.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {
namespace {

const std::filesystem::path checkout = ISOWALK_SOURCE_DIR;

std::set<std::string> snippets_in(const std::string& text) {
  std::set<std::string> snippets;
  for (std::size_t at = 0; (at = text.find("```cpp\n", at)) != std::string::npos;) {
    at += 7;
    snippets.insert(text.substr(at, text.find("```", at) - at));
  }
  return snippets;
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

TEST_CASE("The snippets in the manual compile, and so do those of the release", "[host]") {
  std::string manual = read_text(checkout / "README.md");
  for (const auto& page : std::filesystem::directory_iterator(checkout / "docs")) {
    if (page.is_regular_file()) manual += read_text(page);
  }
  const std::string released = read_text(checkout / "tests/released/snippets.md");
  CHECK(snippets_in(manual).size() >= 12);
  CHECK(snippets_in(released).size() >= 12);

  std::string source = "#include <fstream>\n#include <iostream>\n#include <isowalk/isowalk.hpp>\n";
  int number = 0;
  for (const std::string& snippet : snippets_in(manual + released)) source += snippet_as_source(snippet, ++number);
  const Sandbox sandbox;
  sandbox.write("snippets.cpp", source);
  succeed(sandbox, "'" ISOWALK_COMPILER "' -std=c++20 -I\"$SOURCE/include\" -fsyntax-only snippets.cpp");
}

}  // namespace
}  // namespace isowalk::test
