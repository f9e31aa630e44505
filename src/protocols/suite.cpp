#include <isowalk/params/csidh_512.hpp>
#include <isowalk/protocols/sidh/detail/exchange_core.hpp>
#include <isowalk/protocols/sidh/unruh.hpp>
#include <isowalk/runtime/sets.hpp>

#include "schemes.hpp"

namespace isowalk::runtime {
namespace {

using isowalk::detail::KeyUse;

std::optional<Refusal> check_size(const Bytes& bytes, const char* what, std::size_t size) {
  if (bytes.size() == size) return std::nullopt;
  return isowalk::detail::wrong_length(bytes.size(), what, size);
}

/// The scheme that these names ask for, if it is one with a set of its own.
const SchemeInfo* scheme_with_own_set(const std::string& params, const std::string& scheme) {
  for (const SchemeInfo& each : schemes()) {
    if (each.own_set.empty() || (params != each.own_set && scheme != each.name)) continue;
    if (!params.empty() && params != each.own_set)
      throw UsageError(each.name + " runs over " + each.own_set + " only, not " + params);
    if (!scheme.empty() && scheme != each.name)
      throw UsageError(each.own_set + " is for the scheme " + each.name + ", not " + scheme);
    return &find_scheme(each.name);
  }
  return nullptr;
}

}  // namespace

bool SchemeInfo::accepts(std::optional<Role> role) const {
  return role ? takes_role || roles == std::vector{*role} : !takes_role;
}

Suite::Suite(const std::string& params, const std::string& scheme) : scheme_(scheme_with_own_set(params, scheme)) {
  if (scheme_ == nullptr) {
    *this = Suite(find_set(params), scheme);
  } else {
    const std::string& own = scheme_->own_set;
    key_use_ = std::make_shared<const KeyUse>(KeyUse{scheme_->family, own, Bytes(own.begin(), own.end())});
  }
}

Suite::Suite(ParameterSet set, const std::string& scheme)
    : scheme_(&find_scheme(scheme.empty() ? name(default_scheme(set)) : scheme)), set_(std::move(set)) {
  if (!scheme_->own_set.empty())
    throw UsageError(scheme + " runs over " + scheme_->own_set + " only, not " + set_->name);
  check_structure(*set_);
  const std::string use = scheme_->family + (scheme_->takes_role ? "" : " on " + exchange_name());
  key_use_ = std::make_shared<const KeyUse>(KeyUse{use, set_->name, isowalk::detail::join<Bytes>(fingerprint(*set_))});
}

const ParameterSet& Suite::set() const {
  if (set_) return *set_;
  throw UsageError(set_name() + " is no SIDH or M-SIDH set: it is for exchange, keygen and derive, with the scheme " +
                   scheme_->name);
}

std::size_t Suite::bits() const {
  return set_ ? set_->p.bit_length() : mp::detail::bit_length_vartime(CsidhPrime<params::Csidh512>::value);
}

std::string Suite::exchange_name() const { return std::string(detail::rules_under(*this).name); }
std::size_t Suite::masks_per_secret() const { return set_ ? detail::rules_under(*this).mask_count() : 0; }

std::vector<Role> Suite::roles(std::optional<Role> role) const {
  if (!scheme_->accepts(role)) throw UsageError(scheme_->name + (role ? " takes no such role" : " needs a role"));
  return role ? std::vector{*role} : scheme_->roles;
}

std::size_t Suite::public_key_size() const {
  return set_ ? std::max<std::size_t>(scheme_->roles.size(), 1) * set_->public_key_size() : (bits() + 7) / 8;
}

std::optional<Refusal> Suite::check_key_size(const Bytes& key) const {
  return check_size(key, "a key", public_key_size());
}

std::optional<Refusal> Suite::check_compressed_size(const Bytes& key, std::optional<Role> role) const {
  const ParameterSet& own = set();
  if (const auto& rules = detail::rules_under(*this); rules.hides_degree())
    return isowalk::detail::cannot_compress(rules);
  std::size_t size = 0;
  for (const Role sender : roles(role)) size += compressed_key_size(own, sender);
  return check_size(key, "a compressed key", size);
}

std::size_t Suite::proof_rounds() const { return isowalk::proof_rounds(set()); }
std::size_t Suite::largest_signature_size() const { return isowalk::largest_signature_size(set()); }

}  // namespace isowalk::runtime
