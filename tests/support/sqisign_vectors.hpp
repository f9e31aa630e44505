#pragma once

#include <isowalk/runtime.hpp>

#include "vectors.hpp"

namespace isowalk::test {

struct Verdict {
  Bytes key, message;
  Signature signature;
  bool is_valid;
};

inline std::vector<std::string> sqisign_sets() { return {"sqisign-128", "sqisign-192", "sqisign-256"}; }

/// Thirty honest signatures, and then fifty altered copies.
inline std::vector<Verdict> sqisign_verdicts(const std::string& set) {
  const json file = read_vector("sqisign/" + set + ".json");
  std::vector<Verdict> all;
  for (const char* group : {"cases", "altered"}) {
    for (const json& c : file.at(group))
      all.push_back(
          {bytes_of(c["public_key"]), bytes_of(c["message"]), {bytes_of(c["signature"])}, c.value("valid", true)});
  }
  return all;
}

}  // namespace isowalk::test
