// Finding, reading and writing sets.
#include <isowalk/paramgen/json.hpp>
#include <isowalk/params/built_in.hpp>
#include <isowalk/runtime/sets.hpp>

#include "../schemes/registry.hpp"

namespace isowalk::runtime {
namespace {

struct BuiltInSet {
  std::string_view name;
  ParameterSet (*describe)();
};

constexpr auto catalog = std::apply(
    []<class... P>(P... /*types*/) {
      return std::array{BuiltInSet{P::name, describe<P>}...};
    },
    params::BuiltIn());

}  // namespace

std::vector<ParameterSet> built_in_sets() {
  std::vector<ParameterSet> sets;
  sets.reserve(catalog.size());
  for (const BuiltInSet& each : catalog) sets.push_back(each.describe());
  return sets;
}

std::optional<ParameterSet> built_in_set(std::string_view name) {
  for (const BuiltInSet& each : catalog) {
    if (each.name == name) return each.describe();
  }
  return std::nullopt;
}

ParameterSet find_set(const std::string& name_or_path) {
  if (auto set = built_in_set(name_or_path)) return *std::move(set);
  if (detail::owner_of_set(name_or_path) != nullptr && !std::filesystem::exists(name_or_path))
    return Suite(name_or_path).set();  // Throws, with the reason.
  try {
    return load_parameters(name_or_path);
  } catch (const std::system_error& error) {
    throw UsageError(std::string(error.what()) + " (nor is it a built-in set: see `isowalk params list`)");
  } catch (const Refusal& refusal) {
    throw refusal.about(name_or_path);
  }
}

ParameterSet parse_set(std::string_view text) { return parse_parameters(text); }
std::string format_set(const ParameterSet& set) { return format_parameters(set); }

}  // namespace isowalk::runtime
