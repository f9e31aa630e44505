#include "vectors.hpp"

#include <isowalk/paramgen/json.hpp>

#include "catalog.hpp"

namespace isowalk::test {

std::filesystem::path vector_path(const std::string& relative) {
  return std::filesystem::path(ISOWALK_SOURCE_DIR) / "tests" / "vectors" / relative;
}

std::string read_text(const std::filesystem::path& path) { return detail::read_file(path, Cause::bad_file); }

nlohmann::json read_vector(const std::string& relative) {
  return nlohmann::json::parse(read_text(vector_path(relative)));
}

ParameterSet test_set(const std::string& name) {
  const auto path = vector_path("params/" + name + ".json");
  return tool::find_set(exists(path) ? path.string() : name);
}

}  // namespace isowalk::test
