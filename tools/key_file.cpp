#include "key_file.hpp"

#include <isowalk/paramgen/json.hpp>
#include <isowalk/params/csidh_512.hpp>
#include <isowalk/params/fingerprint.hpp>

#include "catalog.hpp"
#include "exit.hpp"
#include "output.hpp"
#include "text.hpp"

namespace isowalk::tool {
namespace {

using detail::Json;
using detail::JsonField;

constexpr std::string_view secret_format = "isowalk-secret-key/1";
constexpr std::string_view public_format = "isowalk-public-key/1";

bool has_role(const SchemeContext& context) { return context.info().family == Family::two_role; }

/// A set that is not built in goes into the file whole, so that the key opens without it.
std::string key_text(std::string_view format, const KeyContext& context, const Json& values) {
  Json document{{"format", format}, {"scheme", context.scheme}};
  if (has_role(context)) document["role"] = name(context.roles[0]);
  document.update(values);
  document["fingerprint"] = to_hex(fingerprint(context.set));
  document["params"] = built_in_set(context.set.name) == context.set ? Json(context.set.name) : to_json(context.set);
  return document.dump(1) + "\n";
}

ParameterSet read_set(const JsonField& field) {
  if (field.json().is_object()) return detail::read_parameters(field);
  auto set = built_in_set(field.text());
  if (!set) field.refuse("names no set that is built into this release");
  return *std::move(set);
}

KeyContext read_context(const JsonField& root, std::string_view format) {
  root["format"].expect_text(format);
  const std::string scheme = root["scheme"].text();
  if (scheme == csidh_scheme) root["scheme"].refuse("is csidh, which is not the scheme in use here");
  if (!all_schemes().contains(scheme)) root["scheme"].refuse("names no scheme of this release");
  const SchemeContext without_role{scheme, read_set(root["params"])};
  const std::string role = has_role(without_role) ? root["role"].text() : "";
  if (has_role(without_role) && role != name(alice) && role != name(bob)) root["role"].refuse("must be alice or bob");

  KeyContext context = with_role(without_role, role);
  if (!std::ranges::equal(parse_hex(root["fingerprint"].text(), "fingerprint"), fingerprint(context.set))) {
    root["fingerprint"].refuse("does not match the set in params");
  }
  return context;
}

std::string csidh_key_text(std::string_view format, const Json& values) {
  Json document{{"format", format}, {"scheme", csidh_scheme}, {"params", params::Csidh512::name}};
  document.update(values);
  return document.dump() + "\n";
}

CsidhPublicKey csidh_public_key(const JsonField& root, std::string_view format) {
  root["format"].expect_text(format);
  root["scheme"].expect_text(csidh_scheme);
  root["params"].expect_text(params::Csidh512::name);
  return {parse_hex(root["public_key"].text(), "public_key")};
}

std::string write_pair(const std::string& name, const std::string& secret_text, const std::string& public_text) {
  write_new_files({{name + ".key", secret_text, 0600}, {name + ".pub", public_text}});
  return "Wrote " + name + ".key (secret) and " + name + ".pub.\n";
}

SecretKeyFile parse_secret_key(const std::string& text) {
  const Json document = detail::parse_json(text, Cause::bad_file);
  const JsonField root(document, Cause::bad_file);
  SecretKeyFile key{read_context(root, secret_format)};
  if (key.context.info().family == Family::sike) {
    key.sike_secret = parse_hex(root["secret_key"].text(), "secret_key");
    return key;
  }
  for (const JsonField& secret : key.context.roles.size() == 2 ? root["secret"].pair() : std::vector{root["secret"]}) {
    key.secrets.push_back(secret.natural());
  }
  if (root.has("public_key")) key.public_key = parse_hex(root["public_key"].text(), "public_key");
  return key;
}

KeyBytes parse_public_key(const std::string& text) {
  const Json document = detail::parse_json(text, Cause::bad_file);
  const JsonField root(document, Cause::bad_file);
  KeyContext context = read_context(root, public_format);
  return {parse_hex(root["public_key"].text(), "public_key"), std::move(context)};
}

/// `parse_key_file` reads a file that is not plain hex.
template <class Parse>
KeyBytes read_argument(const std::string& argument, const std::string& option, const Parse& parse_key_file) {
  if (!argument.starts_with('@')) return {parse_hex(argument, option + " (write @FILE for a file)")};
  const std::string path = argument.substr(1);
  return detail::parse_file(path, [&](const std::string& text) {
    return text.find("\"format\"") == std::string::npos ? KeyBytes{parse_hex(text, path)} : parse_key_file(text);
  });
}

}  // namespace

KeyContext with_role(const SchemeContext& context, const std::string& role) {
  const std::vector given{role == name(alice) ? alice : bob};
  if (has_role(context)) {
    if (role.empty()) throw UsageError("--role is required for " + context.scheme);
    return {context, given};
  }
  if (!role.empty() && given != context.info().roles) throw UsageError(context.scheme + " takes no --role");
  return {context, context.info().roles};
}

void require_new_key_files(const std::string& name) {
  for (const char* const suffix : {".key", ".pub"}) require_writable(name + suffix);
}

std::string write_key_files(const std::string& name, const SecretKeyFile& key) {
  const Json public_values{{"public_key", to_hex(key.public_key.value())}};
  Json secret_values;
  if (key.context.info().family == Family::sike) {
    secret_values["secret_key"] = to_hex(key.sike_secret);
  } else {
    const std::string first = key.secrets.at(0).hex();
    secret_values["secret"] = key.secrets.size() == 1 ? Json(first) : Json::array({first, key.secrets[1].hex()});
    secret_values.update(public_values);
  }
  return write_pair(name, key_text(secret_format, key.context, secret_values),
                    key_text(public_format, key.context, public_values));
}

std::string write_key_files(const std::string& name, const CsidhKeyPair& pair) {
  const std::string key = to_hex(pair.public_key.bytes);
  return write_pair(name,
                    csidh_key_text(secret_format, {{"secret", format_exponents(pair.secret)}, {"public_key", key}}),
                    csidh_key_text(public_format, {{"public_key", key}}));
}

std::variant<SecretKeyFile, CsidhKeyPair> read_any_secret_key(const std::filesystem::path& path) {
  return detail::parse_file(path, [](const std::string& text) -> std::variant<SecretKeyFile, CsidhKeyPair> {
    const Json document = detail::parse_json(text, Cause::bad_file);
    const JsonField root(document, Cause::bad_file);
    if (!root.has("scheme") || root["scheme"].text() != csidh_scheme) return parse_secret_key(text);
    const CsidhPublicKey key = csidh_public_key(root, secret_format);
    return CsidhKeyPair{parse_exponents(root["secret"].text(), "secret"), key};
  });
}

SecretKeyFile read_secret_key(const std::filesystem::path& path) { return detail::parse_file(path, parse_secret_key); }

KeyBytes read_public_key(const std::string& argument, const std::string& option) {
  return read_argument(argument, option, parse_public_key);
}

CsidhPublicKey read_csidh_public_key(const std::string& argument, const std::string& option) {
  const auto parse = [](const std::string& text) {
    const Json document = detail::parse_json(text, Cause::bad_file);
    return KeyBytes{csidh_public_key({document, Cause::bad_file}, public_format).bytes};
  };
  return {read_argument(argument, option, parse).bytes};
}

KeyBytes read_sike_secret(const std::string& argument, const std::string& option) {
  return read_argument(argument, option, [](const std::string& text) {
    const SecretKeyFile key = parse_secret_key(text);
    return KeyBytes{key.sike_secret, key.context};
  });
}

Bytes read_bytes(const std::string& argument, const std::string& option) {
  const auto refuse = [&](const std::string& /*text*/) -> KeyBytes {
    throw UsageError(option + " takes hex, and " + argument.substr(1) + " is a key or parameter file");
  };
  return read_argument(argument, option, refuse).bytes;
}

void require_same_context(const std::string& what, const KeyContext& found, const KeyContext& expected) {
  const auto refuse = [&](const std::string& kind, std::string_view has, std::string_view needs) {
    throw Refusal(Cause::bad_file,
                  what + " is for the " + kind + " " + std::string(has) + ", not " + std::string(needs));
  };
  if (fingerprint(found.set) != fingerprint(expected.set)) {
    refuse("set", found.set.name,
           found.set.name == expected.set.name ? "this other set of that name" : expected.set.name);
  }
  const bool both_pake = found.info().family == Family::pake && expected.info().family == Family::pake;
  if (found.scheme != expected.scheme && !both_pake) refuse("scheme", found.scheme, expected.scheme);
  if (found.roles != expected.roles) refuse("role", name(found.roles[0]), name(expected.roles[0]));
}

KeyContext agreed_context(const std::string& what, const std::optional<KeyContext>& found, const std::string& params,
                          const std::string& scheme, const std::string& role) {
  if (!found) {
    if (params.empty()) throw UsageError("--params is required, since no key file names the set");
    return with_role(find_context(params, scheme), role);
  }
  KeyContext asked = *found;
  if (!params.empty()) asked.set = find_set(params);
  if (scheme == csidh_scheme)
    throw Refusal(Cause::bad_file, what + " is for the scheme " + found->scheme + ", not csidh");
  if (!scheme.empty()) asked.scheme = scheme;
  require_same_context(what, *found, asked);
  if (!role.empty()) require_same_context(what, *found, with_role(asked, role));
  asked.set = found->set;
  return asked;
}

}  // namespace isowalk::tool
