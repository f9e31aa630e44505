// A secret-key file as JSON, with its secrets held apart.
#pragma once

#include <isowalk/paramgen/json_reader.hpp>
#include <isowalk/protocols/detail/secret_record.hpp>
#include <isowalk/runtime/text.hpp>

#include "secret_fields.hpp"

namespace isowalk::runtime::detail {

class KeyDocument {
 public:
  using Json = isowalk::detail::Json;
  using JsonField = isowalk::detail::JsonField;
  using PeerDigest = isowalk::detail::PeerDigest;

  KeyDocument() = default;
  explicit KeyDocument(std::string_view text) {
    json = isowalk::detail::parse_json(
        replace_secret_fields(text, [this](std::string_view secret) { return hold(secret); }), Cause::bad_file);
  }

  /// Returns what stands for the secret in the JSON.
  std::string hold(std::string_view secret) {
    secrets_.emplace_back(secret);
    return "#" + std::to_string(secrets_.size() - 1);
  }

  [[nodiscard]] JsonField root() const { return {json, Cause::bad_file}; }

  [[nodiscard]] SecretText secret(const JsonField& field) const {
    return field.json().is_number_unsigned() ? SecretText(field.json().dump()) : held(field.text());
  }

  [[nodiscard]] SecretText text() const {
    return replace_secret_fields(json.dump(1) + "\n", [this](std::string_view stand_in) { return held(stand_in); });
  }

  /// The peer key that the secret has served.
  [[nodiscard]] std::optional<PeerDigest> binding() const {
    if (!root().has("bound_to")) return std::nullopt;
    const Bytes bytes = hex("bound_to");
    PeerDigest digest{};
    if (bytes.size() != digest.size()) root()["bound_to"].refuse("is damaged: it must have 32 bytes");
    std::ranges::copy(bytes, digest.begin());
    return digest;
  }
  void bind(const PeerDigest& peer) { json["bound_to"] = to_hex(peer); }

  [[nodiscard]] Bytes hex(const std::string& name) const try {
    return parse_hex(root()[name].text(), name);
  } catch (const UsageError& error) {
    throw Refusal(Cause::bad_file, error.what());
  }

  Json json;

 private:
  [[nodiscard]] SecretText held(std::string_view stand_in) const {
    std::size_t index = secrets_.size();
    if (stand_in.starts_with('#')) std::from_chars(stand_in.data() + 1, stand_in.data() + stand_in.size(), index);
    return index < secrets_.size() ? secrets_[index] : SecretText(stand_in);
  }

  std::vector<SecretText> secrets_;
};

/// Records a binding in this file, for as long as `is_same_key` says that it holds the secret that was loaded.
std::shared_ptr<const isowalk::detail::Ledger> file_ledger(const std::string& path,
                                                           std::function<bool(const KeyDocument&)> is_same_key);

}  // namespace isowalk::runtime::detail
