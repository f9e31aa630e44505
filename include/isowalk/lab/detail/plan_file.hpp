// A plan file, which has a named part for each of a scheme's chains.
#pragma once

#include <map>

#include <isowalk/mp/factor.hpp>
#include <isowalk/paramgen/json_reader.hpp>
#include <isowalk/strategy/plan.hpp>

namespace isowalk::detail {

inline constexpr std::string_view plan_format = "isowalk-plan/1";

inline Json parse_plan_file(std::string_view text) {
  Json document = parse_json(text, Cause::bad_plan, 2 * max_prime_bits);
  JsonField(document, Cause::bad_plan)["format"].expect_text(plan_format);
  return document;
}

/// The step at each position. Steps of one degree keep their order.
inline std::vector<std::size_t> read_order(const JsonField& degrees, std::span<const std::uint32_t> steps,
                                           const std::string& set_name) {
  std::multimap<std::uint64_t, std::size_t> unused;
  for (const std::uint32_t degree : steps) unused.emplace(degree, unused.size());
  std::vector<std::size_t> order;
  for (const JsonField& item : degrees.items()) {
    const std::uint64_t degree = item.integer(max_degree);
    const auto step = unused.lower_bound(degree);
    if (step == unused.end() || step->first != degree)
      item.refuse("is " + std::to_string(degree) + ", one step of that degree more than " + set_name + " has");
    order.push_back(unused.extract(step).mapped());
  }
  if (!unused.empty())
    degrees.refuse("lacks a step of degree " + std::to_string(unused.begin()->first) + ", which " + set_name + " has");
  return order;
}

/// Throws a Refusal unless it is a whole traversal of exactly these steps, which are by ascending prime.
inline Plan read_plan(const JsonField& chain, std::span<const std::uint32_t> steps, const std::string& set_name) {
  const auto order = read_order(chain["degrees"], steps, set_name);
  const auto splits = chain["splits"].items();
  if (splits.size() + 1 != order.size()) chain["splits"].refuse("must have one item fewer than degrees");
  const std::string multiplication = chain["multiplication"].text();
  if (multiplication != "chains" && multiplication != "table")
    chain["multiplication"].refuse("must be chains or table");

  auto next = splits.begin();
  const auto choose_middle = [&](std::size_t begin, std::size_t end) {
    const JsonField& split = *next++;
    const std::size_t middle = split.integer(max_prime_bits);
    if (middle <= begin || middle >= end)
      split.refuse("must be from " + std::to_string(begin + 1) + " to " + std::to_string(end - 1));
    return middle;
  };
  return {order, choose_middle, multiplication == "table" ? Multiplication::by_table : Multiplication::by_chains};
}

/// The degrees are in the order in which they run.
inline Json write_plan(const Plan& plan, const std::vector<std::uint32_t>& degrees) {
  std::vector<std::size_t> middles;
  for (const Plan::Split& split : plan.splits()) middles.push_back(split.middle);
  const bool by_table = plan.multiplication() == Multiplication::by_table;
  return {{"degrees", degrees}, {"splits", middles}, {"multiplication", by_table ? "table" : "chains"}};
}

}  // namespace isowalk::detail
