// The schemes and validation levels by the names that the command line and key files use.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <isowalk/params/scheme.hpp>
#include <isowalk/protocols/validation.hpp>

namespace isowalk::tool {

/// The schemes of one family share their keys, except that a two-role key is for `sidh` or for `msidh`.
enum class Family : std::uint8_t { two_role, pqdh, pake, sike, signature };

struct SchemeInfo {
  Family family;
  std::vector<Role> roles = {};  ///< The secrets in one key. Empty where --role chooses.
  bool precomputes = false;
  bool textbook = false;
};

/// The one scheme that runs over no ParameterSet, and so is not in all_schemes().
inline constexpr std::string_view csidh_scheme = "csidh";

const std::map<std::string, SchemeInfo>& all_schemes();
const std::map<std::string, validation::Level>& all_levels();

/// A scheme over a set.
struct SchemeContext {
  std::string scheme;
  ParameterSet set;

  [[nodiscard]] const SchemeInfo& info() const { return all_schemes().at(scheme); }
  /// The exchange underneath, which for PQDH and the PAKEs is the set's default.
  [[nodiscard]] Scheme base() const;
};

/// The named set with the named scheme, or for an empty name the set's default.
SchemeContext find_context(const std::string& params, const std::string& scheme);

}  // namespace isowalk::tool
