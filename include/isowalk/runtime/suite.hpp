// Schemes by name, a scheme over a set, and its keys.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <isowalk/ct/text.hpp>
#include <isowalk/params/set.hpp>
#include <isowalk/protocols/detail/secret_record.hpp>
#include <isowalk/protocols/signature_values.hpp>
#include <isowalk/runtime/usage_error.hpp>

namespace isowalk::runtime {
namespace detail {
class Definition;
}

/// What a scheme does: agree on a key, encapsulate one, or sign.
enum class Purpose : std::uint8_t { key_exchange, encapsulation, signature };

/// What a scheme's secrets may do.
enum class Lifetime : std::uint8_t {
  one_exchange,  ///< A secret and its copies serve one peer key, and refuse any other.
  lasting,
};

/// How a secret is written as text.
enum class SecretSpelling : std::uint8_t {
  bytes,    ///< The scheme's own encoding, in hex.
  numbers,  ///< Integers, with commas between.
  digits,   ///< A string of digits for each of the key's roles, with a comma between.
};

/// What a scheme is and takes, over any of its sets.
struct SchemeInfo {
  /// Whether a key of this scheme can be asked for with this role, or with none.
  [[nodiscard]] bool accepts(std::optional<Role> role) const;

  std::string name;
  Purpose purpose = Purpose::key_exchange;
  Lifetime lifetime = Lifetime::lasting;
  std::string status = {};  ///< In a few words. `Suite::security` has it in full, for one set.
  /// The names of its sets. Empty for a scheme that runs over any ParameterSet.
  std::vector<std::string> sets = {};
  std::string key_type = name;   ///< Schemes with one key type share their keys.
  bool takes_role = false;       ///< A key is Alice's or Bob's, and meets one of the other role.
  std::vector<Role> roles = {};  ///< Otherwise, the role of each secret in a key, if it has any.
  bool takes_password = false;
  bool precomputes = false;    ///< It has `Exchange::precompute`, and takes a counter.
  bool has_levels = false;     ///< It has the weaker levels of validation. Otherwise it always validates in full.
  bool checks_images = false;  ///< It takes `Options::check_images`.
  bool is_baseline = false;    ///< It is here only to be compared with.
};

/// Most of them are BROKEN.
std::vector<SchemeInfo> schemes();

/// Throws a UsageError for an unknown name.
const SchemeInfo& find_scheme(std::string_view name);

/// The first scheme with this purpose that runs over `params`, a built-in name or a file. Throws a UsageError if there
/// is none.
const SchemeInfo& find_scheme(Purpose purpose, const std::string& params);

/// A scheme over a set. Making one takes no arithmetic, and copies are cheap.
class Suite {
 public:
  /// `params` is a built-in name or a file, and may be empty for a scheme that has only one set. The scheme defaults to
  /// the set's own. Throws a UsageError for names that are unknown or do not fit.
  explicit Suite(const std::string& params, const std::string& scheme = {});
  /// With the scheme that `find_scheme` gives for the purpose.
  Suite(const std::string& params, Purpose purpose);
  /// Throws a Refusal if the set's structure is wrong.
  explicit Suite(ParameterSet set, const std::string& scheme = {});

  [[nodiscard]] const SchemeInfo& scheme() const;
  /// What is known against the scheme over this set, in one line.
  [[nodiscard]] std::string security() const;

  [[nodiscard]] const std::string& set_name() const;
  /// Of the set's prime.
  [[nodiscard]] std::size_t bits() const;
  /// Whether its name alone finds the set again.
  [[nodiscard]] bool is_built_in() const;
  /// Whether its set is a ParameterSet, as those of files are. A scheme may have a kind of set of its own.
  [[nodiscard]] bool has_set() const;
  /// Throws a UsageError unless `has_set`.
  [[nodiscard]] const ParameterSet& set() const;
  /// The name of the two-role exchange that the scheme is, or runs over. Empty if there is none.
  [[nodiscard]] const std::string& exchange_name() const;

  /// Whether the other's public keys serve as this one's peers' although its scheme or set is another.
  [[nodiscard]] bool shares_public_keys(const Suite& other) const;

  /// What its secrets are marked with.
  [[nodiscard]] const std::shared_ptr<const isowalk::detail::KeyUse>& key_use() const;
  [[nodiscard]] SecretSpelling secret_spelling() const;
  [[nodiscard]] bool has_masks() const { return masks_per_secret() > 0; }
  [[nodiscard]] std::size_t masks_per_secret() const;
  /// The role of each secret in a key. Throws a UsageError unless the scheme accepts `role`.
  [[nodiscard]] std::vector<Role> roles(std::optional<Role> role = {}) const;

  /// In bytes.
  [[nodiscard]] std::size_t public_key_size() const;
  /// Why these bytes are too many or too few for a public key. Empty if they are not.
  [[nodiscard]] std::optional<Refusal> check_key_size(const Bytes& key) const;
  /// The same for a compressed key. Throws a UsageError if the scheme has none.
  [[nodiscard]] std::optional<Refusal> check_compressed_size(const Bytes& key, std::optional<Role> role = {}) const;
  /// In bytes, or 0 for a scheme that has no signatures. Throws a Refusal for a ParameterSet that cannot sign.
  [[nodiscard]] std::size_t largest_signature_size() const;
  /// Likewise, the rounds of the proof in a signature.
  [[nodiscard]] std::size_t proof_rounds() const;

  /// For the library's own use.
  [[nodiscard]] const detail::Definition& definition() const { return *definition_; }

 private:
  isowalk::detail::Shared<const detail::Definition> definition_;
};

/// A secret key of any scheme. It wipes itself. Any bytes will do: their user checks them. `SchemeInfo::lifetime` says
/// what it may do.
struct Secret {
  std::optional<Role> role = {};             ///< For a scheme that takes one.
  ct::WipedVector<std::uint8_t> bytes = {};  ///< In the scheme's own encoding.
  /// Its scheme and set, and the peer key that it has served.
  isowalk::detail::SecretRecord record = {};
  /// The public key that it was stored with. An exchange checks that before it uses the secret.
  std::optional<Bytes> stored_key = {};
  /// It reproduces a vector, so a key file spells it as vectors do. Any other is padded, to hide its size.
  bool is_from_vector = false;
};

/// A key pair of any scheme.
struct Keys {
  Secret secret;
  Bytes public_key;
};

/// For reproducing vectors: a secret from its text, which docs/cli.md gives for each scheme. Throws a UsageError or a
/// Refusal that names `what`.
Secret parse_secret_vartime(const Suite& suite, std::optional<Role> role, const std::string& text,
                            const std::string& what = "the secret");
/// The text that it reads back. The time of both shows the text's layout, and so its leading zeros and signs.
SecretText format_secret_vartime(const Suite& suite, const Secret& secret);

}  // namespace isowalk::runtime
