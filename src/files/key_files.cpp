#include <isowalk/paramgen/json.hpp>
#include <isowalk/protocols/detail/secret_text.hpp>
#include <isowalk/runtime/key_files.hpp>
#include <isowalk/runtime/sets.hpp>
#include <isowalk/runtime/text.hpp>

#include "../protocols/schemes.hpp"

namespace isowalk::runtime {
namespace {

using isowalk::detail::Json;
using isowalk::detail::JsonField;

constexpr std::string_view secret_format = "isowalk-secret-key/1";
constexpr std::string_view public_format = "isowalk-public-key/1";

std::string key_text(std::string_view format, const Suite& suite, std::optional<Role> role, const Json& values) {
  Json document{{"format", format}, {"scheme", suite.scheme().name}};
  if (suite.scheme().takes_role) document["role"] = name(suite.roles(role)[0]);
  if (!suite.has_set()) document["params"] = suite.set_name();
  document.update(values);
  if (!suite.has_set()) return document.dump() + "\n";
  const ParameterSet& set = suite.set();
  document["fingerprint"] = to_hex(set_fingerprint(set));
  document["params"] = built_in_set(set.name) == set ? Json(set.name) : to_json(set);
  return document.dump(1) + "\n";
}

ParameterSet read_set(const JsonField& field) {
  if (field.json().is_object()) return isowalk::detail::read_parameters(field);
  auto set = built_in_set(field.text());
  if (!set) field.refuse("names no set that is built into this release");
  return *std::move(set);
}

const SchemeInfo& read_scheme(const JsonField& field) {
  try {
    return find_scheme(field.text());
  } catch (const UsageError&) {
    field.refuse("names no scheme of this release");
  }
}

/// All but the keys themselves.
KeyFile read_use(const JsonField& root, std::string_view format) {
  root["format"].expect_text(format);
  const SchemeInfo& scheme = read_scheme(root["scheme"]);
  if (!scheme.own_set.empty()) {
    root["params"].expect_text(scheme.own_set);
    return {Suite(scheme.own_set)};
  }
  KeyFile file{Suite(read_set(root["params"]), scheme.name)};
  if (scheme.takes_role) {
    file.role = role_named(root["role"].text());
    if (!file.role) root["role"].refuse("must be alice or bob");
  }
  if (!std::ranges::equal(parse_hex(root["fingerprint"].text(), "fingerprint"), set_fingerprint(file.suite.set())))
    root["fingerprint"].refuse("does not match the set in params");
  return file;
}

Bytes read_public_key(const JsonField& root) { return parse_hex(root["public_key"].text(), "public_key"); }

Secret read_secret(const JsonField& root, const KeyFile& file) {
  if (!file.suite.has_set()) return parse_secret_vartime(file.suite, {}, root["secret"].text(), "secret");
  if (file.suite.scheme().purpose == Purpose::encapsulation)
    return parse_secret_vartime(file.suite, {}, root["secret_key"].text(), "secret_key");
  Secret secret{.role = file.role};
  const std::vector<Role> roles = file.suite.roles(file.role);
  const auto& rules = detail::rules_under(file.suite);
  for (const JsonField& field : roles.size() == 2 ? root["secret"].pair() : std::vector{root["secret"]}) {
    const auto& factors = file.suite.set().side(roles[secret.scalars.size()]).factors;
    const Natural value =
        rules.hides_degree() ? isowalk::detail::parse_secret_vartime(rules, factors, field.text()) : field.natural();
    secret.scalars.push_back(Scalar::from_natural_vartime(value, value.bit_length()));
  }
  return secret;
}

}  // namespace

KeyFile parse_secret_key_vartime(const std::string& text) {
  const Json document = isowalk::detail::parse_json(text, Cause::bad_file);
  const JsonField root(document, Cause::bad_file);
  KeyFile file = read_use(root, secret_format);
  file.secret = read_secret(root, file);
  if (root.has("public_key")) file.public_key = read_public_key(root);
  return file;
}

KeyFile parse_public_key(const std::string& text) {
  const Json document = isowalk::detail::parse_json(text, Cause::bad_file);
  const JsonField root(document, Cause::bad_file);
  KeyFile file = read_use(root, public_format);
  file.public_key = read_public_key(root);
  return file;
}

KeyFile load_secret_key_vartime(const std::string& path) {
  return isowalk::detail::parse_file(path, parse_secret_key_vartime);
}
KeyFile load_public_key(const std::string& path) { return isowalk::detail::parse_file(path, parse_public_key); }

std::string format_secret_key_vartime(const Suite& suite, const Keys& keys) {
  const std::vector<std::string> parts = detail::spell_secret_vartime(suite, keys.secret);
  if (suite.scheme().purpose == Purpose::encapsulation)
    return key_text(secret_format, suite, {}, {{"secret_key", parts[0]}});
  return key_text(
      secret_format, suite, keys.secret.role,
      {{"secret", parts.size() == 1 ? Json(parts[0]) : Json(parts)}, {"public_key", to_hex(keys.public_key)}});
}

std::string format_public_key(const Suite& suite, const Keys& keys) {
  return key_text(public_format, suite, keys.secret.role, {{"public_key", to_hex(keys.public_key)}});
}

}  // namespace isowalk::runtime
