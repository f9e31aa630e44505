// Strategies, cost models and plans, as Python gives them.
#pragma once

#include "binding.hpp"

namespace isowalk::python {

/// A `Step`, which remembers its place among those that a strategy was given.
struct PlacedStep : Step {
  std::size_t place;
};

/// A name, or a function that splits a list of steps in two.
using Split = std::variant<Integer, std::pair<std::vector<PlacedStep>, std::vector<PlacedStep>>>;
using Splitter = nb::typed<nb::callable, Split(std::vector<PlacedStep>)>;
using AnyStrategy = std::variant<std::string, Splitter>;

/// It takes the GIL whenever it plans, and may outlive the call that made it.
lab::NamedStrategy strategy_from(const nb::callable& function);

/// For any options that have a `strategy` by name and a `plan` in its place.
template <class Options>
void choose_strategy(Options& options, const AnyStrategy& strategy) {
  if (const auto* const name = std::get_if<std::string>(&strategy)) {
    options.strategy = *name;
  } else {
    options.plan = strategy_from(std::get<Splitter>(strategy));
  }
}

/// A file's path, or its content as a dict. A cost model may also have a name.
struct PathOrRecord {
  nb::handle source;
};
using Source = std::optional<PathOrRecord>;

Record record_of(const std::string& json);
lab::SavedCosts costs_from(const PathOrRecord& costs, const runtime::Suite& suite, const std::string& backend);
lab::NamedStrategy plan_from(nb::handle plan, const runtime::Suite& suite);
/// The plan as a dict of its own.
Record plan_record(const PathOrRecord& plan, const runtime::Suite& suite);

}  // namespace isowalk::python

template <>
struct nanobind::detail::type_caster<isowalk::python::PathOrRecord> {
  NB_TYPE_CASTER(isowalk::python::PathOrRecord, const_name("dict[str, typing.Any] | str | os.PathLike[str]"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    value.source = source;
    return true;
  }
};
