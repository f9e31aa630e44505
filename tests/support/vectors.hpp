#pragma once

#include <filesystem>
#include <string>

#include <nlohmann/json.hpp>

#include <isowalk/params/parameter_set.hpp>

namespace isowalk::test {

/// A path under tests/vectors/.
std::filesystem::path vector_path(const std::string& relative);
std::string read_text(const std::filesystem::path& path);
nlohmann::json read_vector(const std::string& relative);

/// The set in tests/vectors/params/, or else the built-in set of that name.
ParameterSet test_set(const std::string& name);

}  // namespace isowalk::test
