// Plans and cost models as JSON, which docs/formats.md lays out. It needs isowalk::paramgen.
#pragma once

#include <isowalk/lab/detail/plan_file.hpp>
#include <isowalk/lab/exchange_plan.hpp>
#include <isowalk/lab/results.hpp>

namespace isowalk {
namespace detail {

inline constexpr std::string_view costs_format = "isowalk-costs/1";

}  // namespace detail

namespace lab {

/// The content of a plan file.
inline nlohmann::ordered_json to_json(const ExchangePlan& plan) {
  detail::Json document{{"format", detail::plan_format}};
  for (const Role role : {alice, bob})
    document[std::string(name(role))] = detail::write_plan(plan.of(role), plan.degrees(role));
  return document;
}

/// Throws a Refusal that names the fault, unless the text is a whole traversal of exactly the set's steps.
inline ExchangePlan parse_plan(std::string_view text, const ParameterSet& set) {
  const detail::Json document = detail::parse_plan_file(text);
  const auto read = [&](Role role) {
    return detail::read_plan(detail::JsonField(document, Cause::bad_plan)[std::string(name(role))],
                             step_degrees(set.side(role).factors), set.name);
  };
  return {set, read(alice), read(bob)};
}

/// The content of a cost file.
inline nlohmann::ordered_json to_json(const SavedCosts& costs) {
  const CostModel& model = costs.model;
  return {{"format", detail::costs_format},
          {"bits", costs.bits},
          {"backend", costs.backend},
          {"sqr", model.sqr},
          {"product", model.product},
          {"reduce", model.reduce},
          {"invert", model.invert},
          {"add", model.add},
          {"karatsuba_length", model.karatsuba_length},
          {"paired_products", model.paired_products}};
}

/// Throws a Refusal that names the fault.
inline SavedCosts parse_costs(std::string_view text) {
  const detail::Json document = detail::parse_json(text, Cause::bad_file);
  const detail::JsonField root(document, Cause::bad_file);
  root["format"].expect_text(detail::costs_format);
  // The last four say where it was measured.
  root.allow_only({"format", "bits", "backend", "sqr", "product", "reduce", "invert", "add", "karatsuba_length",
                   "paired_products", "cpu", "compiler", "flags", "version"});
  const auto weight = [&](const char* key) { return root[key].number(0, 1'000'000); };
  const CostModel model{weight("sqr"),
                        weight("product"),
                        weight("reduce"),
                        weight("invert"),
                        root["karatsuba_length"].integer(max_degree),
                        root["paired_products"].boolean(),
                        root.has("add") ? weight("add") : 0};
  return {model, root["bits"].integer(max_prime_bits), root["backend"].text()};
}

}  // namespace lab
}  // namespace isowalk
