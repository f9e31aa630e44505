// Schemes by name, a scheme over a set, and its keys.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <isowalk/ct/text.hpp>
#include <isowalk/mp/scalar.hpp>
#include <isowalk/params/set.hpp>
#include <isowalk/protocols/detail/secret_record.hpp>
#include <isowalk/runtime/usage_error.hpp>

namespace isowalk::runtime {

enum class Purpose : std::uint8_t { key_exchange, encapsulation, signature };

struct SchemeInfo {
  /// Whether a key of this scheme can be asked for with this role, or with none.
  [[nodiscard]] bool accepts(std::optional<Role> role) const;

  std::string name;
  std::string family = name;  ///< The schemes of one family share their keys.
  Purpose purpose = Purpose::key_exchange;
  bool takes_role = false;       ///< A key is Alice's or Bob's, and meets one of the other role.
  std::vector<Role> roles = {};  ///< Otherwise, the role of each secret in a key.
  bool takes_password = false;
  bool precomputes = false;  ///< It has `Exchange::precompute`, and takes a counter.
  std::string own_set = {};  ///< For a scheme that runs over no ParameterSet, the name of its one set.
};

/// Most of them are BROKEN. `Exchange::security` says what is known.
std::vector<SchemeInfo> schemes();

/// Throws a UsageError for an unknown name.
const SchemeInfo& find_scheme(std::string_view name);

/// A scheme over a set. Making one takes no arithmetic.
class Suite {
 public:
  /// `params` is a built-in name or a file. The scheme defaults to the set's own: the one that it names, or sidh where
  /// each degree is a prime power, or else msidh; and csidh for csidh-512. Throws a UsageError for names that are
  /// unknown or do not fit.
  explicit Suite(const std::string& params, const std::string& scheme = {});
  explicit Suite(ParameterSet set, const std::string& scheme = {});

  [[nodiscard]] const SchemeInfo& scheme() const { return *scheme_; }
  [[nodiscard]] bool has_set() const { return set_.has_value(); }
  /// Throws a UsageError if there is none.
  [[nodiscard]] const ParameterSet& set() const;
  [[nodiscard]] const std::string& set_name() const { return set_ ? set_->name : scheme_->own_set; }
  [[nodiscard]] std::size_t bits() const;
  /// The name of the two-role exchange that the scheme is, or runs over. Throws a UsageError if there is no set.
  [[nodiscard]] std::string exchange_name() const;
  /// What its secrets are marked with.
  [[nodiscard]] const std::shared_ptr<const isowalk::detail::KeyUse>& key_use() const { return key_use_; }
  [[nodiscard]] bool has_masks() const { return masks_per_secret() > 0; }
  [[nodiscard]] std::size_t masks_per_secret() const;

  /// The role of each secret in a key. Throws a UsageError unless the scheme accepts `role`.
  [[nodiscard]] std::vector<Role> roles(std::optional<Role> role = {}) const;

  [[nodiscard]] std::size_t public_key_size() const;
  /// Why these bytes are too many or too few for a public key, or for a compressed one. Empty if they are not.
  [[nodiscard]] std::optional<Refusal> check_key_size(const Bytes& key) const;
  [[nodiscard]] std::optional<Refusal> check_compressed_size(const Bytes& key, std::optional<Role> role = {}) const;

  // These throw a Refusal for a set that cannot sign.
  [[nodiscard]] std::size_t proof_rounds() const;
  [[nodiscard]] std::size_t largest_signature_size() const;

 private:
  const SchemeInfo* scheme_;
  std::optional<ParameterSet> set_;
  isowalk::detail::Shared<const isowalk::detail::KeyUse> key_use_;
};

/// A secret key of any scheme. It wipes itself. Any values will do: their user checks them. In a key exchange other
/// than CSIDH, it and its copies serve one peer key.
struct Secret {
  std::optional<Role> role = {};                ///< For a scheme that takes one.
  std::vector<Scalar> scalars = {};             ///< One for each of the key's roles, in any width. Or else:
  ct::WipedVector<std::uint8_t> encoded = {};   ///< SIKE's whole secret key, or
  ct::WipedVector<std::int8_t> exponents = {};  ///< CSIDH's.
  isowalk::detail::SecretRecord record = {};
  /// The public key that it was stored with. An exchange checks that before it uses the secret.
  std::optional<Bytes> stored_key = {};
  /// It reproduces a vector, so a key file spells it as vectors do. Any other is padded, to hide its size.
  bool is_from_vector = false;
};

struct Keys {
  Secret secret;
  Bytes public_key;
};

/// For reproducing vectors: for each of the key's roles an integer, terSIDH's or binSIDH's digits, or MD-SIDH's "d,s",
/// with commas between; or CSIDH's exponents; or SIKE's key in hex. Throws a UsageError or a Refusal that names `what`.
Secret parse_secret_vartime(const Suite& suite, std::optional<Role> role, const std::string& text,
                            const std::string& what = "the secret");
/// The text that it reads back. The time of both shows the text's layout, and so its leading zeros and signs.
SecretText format_secret_vartime(const Suite& suite, const Secret& secret);

}  // namespace isowalk::runtime
