// Parameter files, format isowalk-params/1. This header needs nlohmann-json.
#pragma once

#include <isowalk/paramgen/json_reader.hpp>
#include <isowalk/params/scheme.hpp>

namespace isowalk {
namespace detail {

inline constexpr std::string_view params_format = "isowalk-params/1";
inline constexpr std::array basis_keys{"xP", "xQ", "xPmQ"};
inline constexpr std::array<std::string_view, 4> walk_names{"unknown", "none", "secret", "public"};

inline Coordinates read_coordinates(const JsonField& field) {
  const auto parts = field.pair();
  return {parts[0].natural(), parts[1].natural()};
}

inline Side read_side(const JsonField& field) {
  Side side;
  for (const JsonField& item : field["factors"].items()) {
    const auto parts = item.pair();
    side.factors.push_back({static_cast<std::uint32_t>(parts[0].integer(max_degree)),
                            static_cast<std::uint32_t>(parts[1].integer(max_prime_bits))});
  }
  for (std::size_t k = 0; k < 3; ++k) side.basis[k] = read_coordinates(field["basis"][basis_keys[k]]);
  return side;
}

inline Origin read_origin(const JsonField& field) {
  const auto* const walk = std::ranges::find(walk_names, field["walk"].text());
  if (walk == walk_names.end()) field["walk"].refuse("must be unknown, none, secret or public");
  const auto optional_text = [&](const std::string& key) { return field.has(key) ? field[key].text() : ""; };
  return {static_cast<Origin::Walk>(walk - walk_names.begin()), optional_text("start"), optional_text("seed")};
}

inline ParameterSet read_parameters(const JsonField& root) {
  root["format"].expect_text(params_format);
  ParameterSet set{.name = root["name"].text(),
                   .p = root["p"].natural(),
                   .cofactor = root["cofactor"].integer(UINT64_MAX),
                   .curve_a = read_coordinates(root["curve"]["A"]),
                   .alice = read_side(root["alice"]),
                   .bob = read_side(root["bob"]),
                   .origin = root.has("origin") ? read_origin(root["origin"]) : Origin{}};
  if (root.has("default_scheme")) {
    set.default_scheme = scheme_named(root["default_scheme"].text());
    if (!set.default_scheme) root["default_scheme"].refuse("names no two-role exchange of this release");
  }
  check_structure(set);
  return set;
}

inline Json write_coordinates(const Coordinates& x) { return Json::array({x[0].hex(), x[1].hex()}); }

inline Json write_side(const Side& side) {
  Json out;
  for (const auto [prime, exponent] : side.factors) out["factors"].push_back({prime, exponent});
  for (std::size_t k = 0; k < 3; ++k) out["basis"][basis_keys[k]] = write_coordinates(side.basis[k]);
  return out;
}

}  // namespace detail

/// Throws a Refusal that names the field, unless the text is a set that passes check_structure. An exchange checks the
/// prime and the bases when it is built. Unknown fields are ignored.
inline ParameterSet parse_parameters(std::string_view text) {
  if (text.size() > max_file_bytes) detail::refuse_parameters("the text is over the limit of 4 MB");
  const detail::Json document = detail::parse_json(text, Cause::bad_parameters);
  return detail::read_parameters({document, Cause::bad_parameters});
}

/// The same for a file. Throws std::system_error if it cannot be read.
inline ParameterSet load_parameters(const std::filesystem::path& path) {
  return parse_parameters(detail::read_file(path, Cause::bad_parameters));
}

/// The set as a document of the format isowalk-params/1.
inline nlohmann::ordered_json to_json(const ParameterSet& set) {
  detail::Json out{
      {"format", detail::params_format}, {"name", set.name}, {"p", set.p.hex()}, {"cofactor", set.cofactor}};
  if (set.default_scheme) out["default_scheme"] = name(*set.default_scheme);
  if (set.origin != Origin{}) {
    out["origin"]["walk"] = detail::walk_names.at(static_cast<std::size_t>(set.origin.walk));
    if (!set.origin.start.empty()) out["origin"]["start"] = set.origin.start;
    if (!set.origin.seed.empty()) out["origin"]["seed"] = set.origin.seed;
  }
  out["curve"]["A"] = detail::write_coordinates(set.curve_a);
  out["alice"] = detail::write_side(set.alice);
  out["bob"] = detail::write_side(set.bob);
  return out;
}

/// The text of the set's file, a line for each top-level field.
inline std::string format_parameters(const ParameterSet& set) {
  const detail::Json document = to_json(set);
  std::string text;
  for (const auto& [key, value] : document.items())
    text += (text.empty() ? "{\n \"" : ",\n \"") + key + "\": " + value.dump();
  return text + "\n}\n";
}

}  // namespace isowalk
