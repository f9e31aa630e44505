#pragma once

#include <nlohmann/json.hpp>

namespace isowalk::tool {

/// `cpu`, `compiler`, `flags` and `version`: what every timing carries, so that results from several machines merge.
nlohmann::ordered_json machine_record();

}  // namespace isowalk::tool
