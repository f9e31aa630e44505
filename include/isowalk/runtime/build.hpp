#pragma once

#include <string>

namespace isowalk::runtime {

/// What every timing should carry, so that results from several machines merge.
struct BuildFacts {
  std::string cpu;
  std::string compiler;
  std::string flags;  ///< Those of this library's arithmetic.
  std::string version;
};

/// Those of this library, on the CPU that runs it.
BuildFacts build_facts();

}  // namespace isowalk::runtime
