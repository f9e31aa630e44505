#include "key_file.hpp"

#include <isowalk/paramgen/json.hpp>
#include <isowalk/params/fingerprint.hpp>

#include "catalog.hpp"
#include "output.hpp"
#include "text.hpp"

namespace isowalk::tool {
namespace {

using detail::JsonField;
using Json = nlohmann::ordered_json;

constexpr std::string_view secret_format = "isowalk-secret-key/1";
constexpr std::string_view public_format = "isowalk-public-key/1";

/// A set that is not built in goes into the file whole, so that the key opens without it.
std::string key_text(std::string_view format, const KeyContext& context, const std::string& field,
                     const std::string& value) {
  const bool built_in = built_in_set(context.set.name) == context.set;
  const Json document{{"format", format},
                      {"scheme", context.scheme},
                      {"role", name(context.role)},
                      {field, value},
                      {"fingerprint", to_hex(fingerprint(context.set))},
                      {"params", built_in ? Json(context.set.name) : to_json(context.set)}};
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
  if (scheme != name(Scheme::sidh) && scheme != name(Scheme::msidh)) root["scheme"].refuse("must be sidh or msidh");
  const std::string role = root["role"].text();
  if (role != name(alice) && role != name(bob)) root["role"].refuse("must be alice or bob");

  KeyContext context{scheme, read_set(root["params"]), role == name(alice) ? alice : bob};
  if (!std::ranges::equal(parse_hex(root["fingerprint"].text(), "fingerprint"), fingerprint(context.set))) {
    root["fingerprint"].refuse("does not match the set in params");
  }
  return context;
}

/// Adds the file's name to any refusal.
template <class Read>
auto from_file(const std::filesystem::path& path, const Read& read) {
  try {
    return read(detail::read_file(path, Cause::bad_file));
  } catch (const Refusal& refusal) {
    throw Refusal(refusal.cause(), path.string() + ": " + refusal.what());
  }
}

}  // namespace

void require_new_key_files(const std::string& name) {
  for (const char* const suffix : {".key", ".pub"}) require_writable(name + suffix);
}

void write_key_files(const std::string& name, const KeyContext& context, const Scalar& secret,
                     const Bytes& public_key) {
  write_new_files({{name + ".key", key_text(secret_format, context, "secret", secret.reveal_vartime().hex()), 0600},
                   {name + ".pub", key_text(public_format, context, "public_key", to_hex(public_key))}});
}

SecretKeyFile read_secret_key(const std::filesystem::path& path) {
  return from_file(path, [](const std::string& text) {
    const Json document = detail::parse_json(text, Cause::bad_file);
    const JsonField root(document, Cause::bad_file);
    return SecretKeyFile{read_context(root, secret_format), root["secret"].natural()};
  });
}

Bytes read_public_key(const std::string& argument, const KeyContext& expected) {
  if (!argument.starts_with('@')) return parse_hex(argument, "the peer's key (write @FILE for a file)");
  const std::string path = argument.substr(1);
  return from_file(path, [&](const std::string& text) {
    if (text.find("\"format\"") == std::string::npos) return parse_hex(text, path);
    const Json document = detail::parse_json(text, Cause::bad_file);
    const JsonField root(document, Cause::bad_file);
    require_same_context("the key", read_context(root, public_format), expected);
    return parse_hex(root["public_key"].text(), path + ": public_key");
  });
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
  if (found.scheme != expected.scheme) refuse("scheme", found.scheme, expected.scheme);
  if (found.role != expected.role) refuse("role", name(found.role), name(expected.role));
}

}  // namespace isowalk::tool
