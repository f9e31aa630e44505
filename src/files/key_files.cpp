#include <isowalk/paramgen/json.hpp>
#include <isowalk/runtime/key_files.hpp>
#include <isowalk/runtime/sets.hpp>
#include <isowalk/runtime/text.hpp>

#include "../secrets.hpp"
#include "draft.hpp"
#include "key_document.hpp"

namespace isowalk::runtime {
namespace {

using detail::KeyDocument;
using isowalk::detail::Json;
using isowalk::detail::JsonField;
using isowalk::detail::Spelling;

constexpr std::string_view secret_format = "isowalk-secret-key/1";
constexpr std::string_view public_format = "isowalk-public-key/1";

Json key_fields(std::string_view format, const Suite& suite, std::optional<Role> role, const Json& values) {
  Json document{{"format", format}, {"scheme", suite.scheme().name}};
  if (suite.scheme().takes_role) document["role"] = name(suite.roles(role)[0]);
  document.update(values);
  if (suite.has_set()) document["fingerprint"] = to_hex(suite.key_use()->fingerprint);
  document["params"] = suite.is_built_in() ? Json(suite.set_name()) : to_json(suite.set());
  return document;
}

const char* secret_field(const Suite& suite) {
  return suite.secret_spelling() == SecretSpelling::bytes ? "secret_key" : "secret";
}

constexpr std::size_t checksum_half = 16;

/// Its first half is of the secret and its use. The second is of the public key too, which a file may leave out.
Bytes checksum_of(const Suite& suite, const Secret& secret, const Bytes& public_key) {
  Shake256 hash;
  hash.absorb("isowalk-key-checksum/1");
  const auto absorb = [&](std::string_view field) { hash.absorb(" ").absorb(field); };
  absorb(suite.scheme().key_type);
  absorb(suite.exchange_name());
  absorb(suite.scheme().takes_role ? name(*secret.role) : "");
  absorb(to_hex(suite.key_use()->fingerprint));
  for (const SecretText& part : detail::spell_secret(suite, secret, Spelling::fixed)) absorb(part);
  const auto first = Shake256(hash).squeeze(checksum_half);
  absorb(to_hex(public_key));
  return isowalk::detail::join<Bytes>(first, hash.squeeze(checksum_half));
}

Suite read_suite(const JsonField& field, const SchemeInfo& scheme) {
  if (!scheme.sets.empty()) {
    if (std::ranges::count(scheme.sets, field.text()) == 0) field.refuse("names no set of " + scheme.name);
    return Suite(field.text(), scheme.name);
  }
  if (field.json().is_object()) return Suite(isowalk::detail::read_parameters(field), scheme.name);
  auto set = built_in_set(field.text());
  if (!set) field.refuse("names no set that is built into this release");
  return Suite(*std::move(set), scheme.name);
}

const SchemeInfo& read_scheme(const JsonField& field) {
  try {
    return find_scheme(field.text());
  } catch (const UsageError&) {
    field.refuse("names no scheme of this release");
  }
}

/// All but the keys themselves.
KeyFile read_use(const KeyDocument& document, std::string_view format) {
  const JsonField root = document.root();
  root["format"].expect_text(format);
  const SchemeInfo& scheme = read_scheme(root["scheme"]);
  KeyFile file{read_suite(root["params"], scheme)};
  if (scheme.takes_role) {
    file.role = role_named(root["role"].text());
    if (!file.role) root["role"].refuse("must be alice or bob");
  }
  if (file.suite.has_set() && !std::ranges::equal(document.hex("fingerprint"), file.suite.key_use()->fingerprint))
    root["fingerprint"].refuse("does not match the set in params");
  return file;
}

Secret secret_in(const KeyDocument& document, const KeyFile& file) try {
  const std::string name = secret_field(file.suite);
  const JsonField field = document.root()[name];
  std::vector<SecretText> parts;
  for (const JsonField& part : file.suite.roles(file.role).size() == 2 ? field.pair() : std::vector{field})
    parts.push_back(document.secret(part));
  return detail::read_secret(file.suite, file.role, parts, name);
} catch (const std::invalid_argument& error) {
  throw Refusal(Cause::bad_file, std::string("the key is damaged: ") + error.what());
}

/// Throws a Refusal if the file's checksum is wrong. Returns whether it has one, which then vouches for its public key.
bool passes_checksum(const KeyDocument& document, const KeyFile& file) {
  if (!document.root().has("checksum")) return false;
  const Bytes found = document.hex("checksum");
  const Bytes expected = checksum_of(file.suite, *file.secret, file.public_key.value_or(Bytes()));
  const std::size_t compared = file.public_key ? expected.size() : checksum_half;
  if (found.size() == expected.size() && ct::declare_public(ct::equal(found.data(), expected.data(), compared)))
    return true;
  throw Refusal(Cause::bad_file, "the key is damaged: its secret and its public key do not match its checksum");
}

KeyFile read_secret_key(const KeyDocument& document) {
  KeyFile file = read_use(document, secret_format);
  Secret& secret = file.secret.emplace(secret_in(document, file));
  if (document.root().has("public_key")) file.public_key = document.hex("public_key");
  if (auto held = file.suite.definition().public_key_in(secret.bytes)) file.public_key = std::move(held);
  const bool is_checked = passes_checksum(document, file);
  if (const auto peer = document.binding()) secret.record.restore(*peer);
  secret.stored_key = file.public_key;
  if (is_checked && file.public_key) secret.record.remember(*file.public_key);
  return file;
}

void keep_binding_in(const std::string& path, const Suite& suite, const Secret& secret) {
  if (suite.scheme().lifetime == Lifetime::lasting) return;
  secret.record.keep_in(detail::file_ledger(path, [own = checksum_of(suite, secret, {})](const KeyDocument& now) {
    const KeyFile other = read_secret_key(now);
    return checksum_of(other.suite, *other.secret, {}) == own;
  }));
}

}  // namespace

KeyFile parse_secret_key_vartime(const std::string& text) { return read_secret_key(KeyDocument(text)); }

KeyFile parse_public_key(const std::string& text) {
  const KeyDocument document(text);
  KeyFile file = read_use(document, public_format);
  file.public_key = document.hex("public_key");
  return file;
}

KeyFile load_secret_key_vartime(const std::string& path) {
  KeyFile file = isowalk::detail::parse_file(path, parse_secret_key_vartime);
  keep_binding_in(path, file.suite, *file.secret);
  if (file.secret->record.peer()) detail::sync_folder_of(path);  // The run that bound it may not have come so far.
  return file;
}
KeyFile load_public_key(const std::string& path) { return isowalk::detail::parse_file(path, parse_public_key); }

SecretText format_secret_key_vartime(const Suite& suite, const Keys& keys) {
  KeyDocument document;
  Json parts;
  const Spelling spelling = keys.secret.is_from_vector ? Spelling::short_vartime : Spelling::fixed;
  for (const SecretText& part : detail::spell_secret(suite, keys.secret, spelling))
    parts.push_back(document.hold(part));
  if (const auto refusal = suite.check_key_size(keys.public_key)) throw Refusal(*refusal);
  Json values{{secret_field(suite), parts.size() == 1 ? parts[0] : parts}};
  if (!suite.definition().public_key_in(keys.secret.bytes)) values["public_key"] = to_hex(keys.public_key);
  // Without a checksum, the reader computes whether the two belong together.
  if (keys.secret.record.knows(keys.public_key))
    values["checksum"] = to_hex(checksum_of(suite, keys.secret, keys.public_key));
  document.json = key_fields(secret_format, suite, keys.secret.role, values);
  if (const auto peer = keys.secret.record.peer()) document.bind(*peer);
  return document.text();
}

std::string format_public_key(const Suite& suite, const Keys& keys) {
  if (const auto refusal = keys.secret.record.check_use(*suite.key_use())) throw Refusal(*refusal);
  if (const auto refusal = suite.check_key_size(keys.public_key)) throw Refusal(*refusal);
  return key_fields(public_format, suite, keys.secret.role, {{"public_key", to_hex(keys.public_key)}}).dump(1) + "\n";
}

void save_keys(const std::string& name, const Suite& suite, const Keys& keys) {
  write_files(
      {{name + ".key", format_secret_key_vartime(suite, keys), true}, {name + ".pub", format_public_key(suite, keys)}});
  keep_binding_in(name + ".key", suite, keys.secret);
}

}  // namespace isowalk::runtime
