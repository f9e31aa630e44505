#include "catalog.hpp"

#include <isowalk/paramgen/json.hpp>
#include <isowalk/params/built_in.hpp>
#include <isowalk/params/csidh_512.hpp>

#include "exit.hpp"

namespace isowalk::tool {

std::vector<ParameterSet> built_in_sets() {
  std::vector<ParameterSet> sets;
  params::for_each_built_in([&]<class P>(P /*type*/) { sets.push_back(describe<P>()); });
  return sets;
}

std::optional<ParameterSet> built_in_set(std::string_view name) {
  std::optional<ParameterSet> set;
  params::for_each_built_in([&]<class P>(P /*type*/) {
    if (name == P::name) set = describe<P>();
  });
  return set;
}

ParameterSet find_set(const std::string& name_or_path) {
  if (auto set = built_in_set(name_or_path)) return *std::move(set);
  if (name_or_path == params::Csidh512::name && !std::filesystem::exists(name_or_path))
    throw UsageError("csidh-512 is no SIDH or M-SIDH set: it is for exchange, keygen and derive, with --scheme csidh");
  try {
    return load_parameters(name_or_path);
  } catch (const std::system_error& error) {
    throw UsageError(std::string(error.what()) + " (nor is it a built-in set: see `isowalk params list`)");
  } catch (const Refusal& refusal) {
    throw Refusal(refusal.cause(), name_or_path + ": " + refusal.what());
  }
}

}  // namespace isowalk::tool
