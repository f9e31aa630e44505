// The boundaries that docs/architecture.md describes.
#include <regex>

#include "catch.hpp"
#include "support/vectors.hpp"

namespace isowalk::test {
namespace {

namespace fs = std::filesystem;

const fs::path source_root = ISOWALK_SOURCE_DIR;
const fs::path header_root = source_root / "include" / "isowalk";

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  return files;
}

/// The project's own files that this one includes.
std::vector<fs::path> included_by(const fs::path& file) {
  static const std::regex include(R"re(#include (?:<isowalk/(.+)>|"(.+)"))re");
  const std::string text = read_text(file);
  std::vector<fs::path> files;
  for (std::sregex_iterator match(text.begin(), text.end(), include), end; match != end; ++match) {
    const bool is_relative = (*match)[2].matched;
    files.push_back(
        (is_relative ? file.parent_path() / match->str(2) : header_root / match->str(1)).lexically_normal());
  }
  return files;
}

std::string layer_of(const fs::path& file) {
  const fs::path in_headers = file.lexically_relative(header_root);
  return *(*in_headers.begin() == ".." ? file.lexically_relative(source_root) : in_headers).begin();
}

bool includes_third_party(const fs::path& file) {
  static const std::regex third_party("#include <(boost|nlohmann|xbyak|CLI)/");
  return std::regex_search(read_text(file), third_party);
}

TEST_CASE("Includes point only at earlier layers") {
  const std::vector<std::string> layers{"ct",     "core",      "mp",       "hash",    "asm",    "backends",   "field",
                                        "poly",   "curve",     "strategy", "isogeny", "theta",  "quaternion", "toolkit",
                                        "params", "protocols", "paramgen", "lab",     "runtime"};
  int includes = 0;
  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    for (const fs::path& file : files_under((exists(source_root / *layer) ? source_root : header_root) / *layer)) {
      const bool plans = *layer == "strategy";
      for (const fs::path& included : included_by(file)) {
        CAPTURE(file.string(), included.string());
        ++includes;
        CHECK(std::find(layers.begin(), layer + 1, layer_of(included)) != layer + 1);
        if (plans) CHECK((layer_of(included) == "strategy" || layer_of(included) == "ct"));  // They know no curves.
      }
      CAPTURE(file.string());
      const bool needs_boost = file.string().find("toolkit/quaternions/") != std::string::npos;
      if (*layer != "paramgen" && file.filename() != "emitter.hpp" && !needs_boost) CHECK(!includes_third_party(file));
    }
  }
  CHECK(includes > 100);
}

/// With all that those include in turn.
std::set<fs::path> reached_from(const fs::path& header) {
  std::set<fs::path> reached;
  for (std::vector pending{header}; !pending.empty();) {
    const fs::path file = pending.back();
    pending.pop_back();
    if (reached.insert(file).second && exists(file)) std::ranges::copy(included_by(file), std::back_inserter(pending));
  }
  return reached;
}

TEST_CASE("The run-time library's header has no template, and reaches no field and no third party") {
  for (const fs::path& file : files_under(header_root / "runtime")) {
    CAPTURE(file.string());
    CHECK(read_text(file).find("template") == std::string::npos);
  }
  const std::set<fs::path> reached = reached_from(header_root / "runtime.hpp");
  for (const fs::path& file : reached) {
    CAPTURE(file.string());
    CHECK(!includes_third_party(file));
    CHECK(layer_of(file) != "backends");
  }
  CHECK(reached.size() > 10);
}

TEST_CASE("Only quaternion.hpp reaches Boost") {
  for (const char* header : {"isowalk.hpp", "toolkit.hpp", "quaternion/ideal_to_isogeny.hpp", "quaternion.hpp"}) {
    const auto names_boost = [](const fs::path& file) {
      return exists(file) && read_text(file).find("<boost/") != std::string::npos;
    };
    CAPTURE(header);
    CHECK(std::ranges::any_of(reached_from(header_root / header), names_boost) ==
          (header == std::string("quaternion.hpp")));
  }
}

TEST_CASE("The Python binding uses the run-time library's header, and reaches no arithmetic") {
  const std::set<fs::path> reached = reached_from(source_root / "python" / "binding" / "module.cpp");
  CHECK(reached.contains(header_root / "runtime.hpp"));
  for (const fs::path& source : files_under(source_root / "python" / "binding")) {
    for (const fs::path& file : reached_from(source)) {
      CAPTURE(source.string(), file.string());
      CHECK(layer_of(file) != "backends");
    }
  }
}

TEST_CASE("The command uses the run-time library's header, and nothing from detail") {
  const std::vector<fs::path> files = files_under(source_root / "tools");
  const std::set<fs::path> offered = reached_from(header_root / "runtime.hpp");
  CHECK(files.size() > 20);
  for (const fs::path& file : files) {
    CAPTURE(file.string());
    CHECK(!std::regex_search(read_text(file), std::regex("detail(::|/)")));
    for (const fs::path& included : included_by(file)) {
      CAPTURE(included.string());
      CHECK((layer_of(included) == "tools" || offered.contains(included)));
    }
  }
}

TEST_CASE("Only a family's own files name it, and neither key files nor options name a scheme") {
  const std::regex csidh("c[st]idh", std::regex::icase);
  const std::regex single_scheme(R"re("(sike|signature|pqdh|pake)")re");
  int files = 0;
  for (const char* folder : {"include", "src", "tools", "python", "bench"}) {
    for (const fs::path& file : files_under(source_root / folder)) {
      if (file.extension() != ".hpp" && file.extension() != ".cpp") continue;
      const std::string path = file.lexically_relative(source_root);
      const std::string text = read_text(file);
      CAPTURE(path);
      ++files;
      const bool lists_families = path == "include/isowalk/isowalk.hpp" || path.starts_with("src/schemes/registry.");
      if (!lists_families && !std::regex_search(path, csidh)) CHECK(!std::regex_search(text, csidh));
      if (path.starts_with("src/files") || path.starts_with("tools/arguments"))
        CHECK(!std::regex_search(text, single_scheme));
      if (!std::regex_search(path, csidh)) continue;
      for (const fs::path& reached : reached_from(file)) CHECK(reached.parent_path().filename() != "sidh");
    }
  }
  CHECK(files > 200);
}

}  // namespace
}  // namespace isowalk::test
