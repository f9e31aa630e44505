#include "schemes.hpp"

#include "catalog.hpp"
#include "exit.hpp"

namespace isowalk::tool {

const std::map<std::string, SchemeInfo>& all_schemes() {
  static const std::map<std::string, SchemeInfo> schemes{
      {"sidh", {Family::two_role}},
      {"msidh", {Family::two_role}},
      {"pqdh", {Family::pqdh, {alice, bob}}},
      {"pake", {Family::pake, {alice}}},
      {"pake-p", {.family = Family::pake, .roles = {alice}, .precomputes = true}},
      {"pake-tb", {.family = Family::pake, .roles = {alice}, .textbook = true}},
      {"pake-tb-p", {.family = Family::pake, .roles = {alice}, .precomputes = true, .textbook = true}},
      {"sike", {Family::sike, {bob}}},
      {"signature", {Family::signature, {bob}}}};
  return schemes;
}

const std::map<std::string, validation::Level>& all_levels() {
  static const std::map<std::string, validation::Level> levels{{"full", validation::full},
                                                               {"basis", validation::basis},
                                                               {"kernel", validation::kernel},
                                                               {"none", validation::none}};
  return levels;
}

Scheme SchemeContext::base() const {
  if (info().family == Family::pqdh || info().family == Family::pake) return default_scheme(set);
  return scheme == name(Scheme::msidh) ? Scheme::msidh : Scheme::sidh;
}

SchemeContext find_context(const std::string& params, const std::string& scheme) {
  if (scheme == csidh_scheme) throw UsageError("csidh is for exchange, keygen and derive only");
  ParameterSet set = find_set(params);
  return {scheme.empty() ? std::string(name(default_scheme(set))) : scheme, std::move(set)};
}

}  // namespace isowalk::tool
