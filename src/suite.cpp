#include <isowalk/params/fingerprint.hpp>
#include <isowalk/params/scheme.hpp>
#include <isowalk/runtime/sets.hpp>

#include "schemes/registry.hpp"

namespace isowalk::runtime {
namespace {

std::optional<Refusal> check_size(const Bytes& bytes, const char* what, std::size_t size) {
  if (bytes.size() == size) return std::nullopt;
  return isowalk::detail::wrong_length(bytes.size(), what, size);
}

[[noreturn]] void refuse_set(const SchemeInfo& scheme, const std::string& params) {
  std::string sets;
  for (const std::string& name : scheme.sets) sets.append(sets.empty() ? "" : ", ").append(name);
  throw UsageError(scheme.name + " runs over " + sets + " only" + (params.empty() ? "" : ", not " + params));
}

detail::SharedDefinition define_over(ParameterSet set, const std::string& scheme) {
  const auto& [info, define, suits] = detail::registered(scheme.empty() ? name(default_scheme(set)) : scheme);
  if (!info.sets.empty()) refuse_set(info, set.name);
  check_structure(set);
  std::string set_name = set.name;
  return define(info, {std::move(set_name), std::move(set)});
}

detail::SharedDefinition define_over(const std::string& params, const std::string& scheme) {
  const SchemeInfo* const owner = detail::owner_of_set(params);
  if (scheme.empty() && owner == nullptr) return define_over(find_set(params), scheme);
  const auto& [info, define, suits] = detail::registered(scheme.empty() ? owner->name : scheme);
  if (std::ranges::count(info.sets, params) > 0) return define(info, {params});
  if (owner != nullptr) throw UsageError(params + " is for the scheme " + owner->name + ", not " + scheme);
  if (info.sets.empty()) return define_over(find_set(params), scheme);
  if (!params.empty() || info.sets.size() > 1) refuse_set(info, params);
  return define(info, {info.sets[0]});
}

detail::SharedDefinition define_over(const std::string& params, Purpose purpose) {
  if (detail::owner_of_set(params) != nullptr)
    return define_over(params, detail::first_scheme(purpose, params, nullptr).name);
  const ParameterSet set = find_set(params);
  return define_over(set, detail::first_scheme(purpose, params, &set).name);
}

/// A built-in set that is no ParameterSet has its name in place of a fingerprint.
isowalk::detail::KeyUse use_of(const SchemeInfo& scheme, const detail::Definition::Facts& facts) {
  const bool names_exchange = !scheme.takes_role && !facts.exchange_name.empty();
  return {scheme.key_type + (names_exchange ? " on " + facts.exchange_name : ""), facts.set_name,
          facts.set ? isowalk::detail::join<Bytes>(fingerprint(*facts.set))
                    : Bytes(facts.set_name.begin(), facts.set_name.end())};
}

}  // namespace

detail::Definition::Definition(const SchemeInfo& scheme, Facts facts)
    : scheme_(scheme),
      facts_(std::move(facts)),
      key_use_(std::make_shared<const isowalk::detail::KeyUse>(use_of(scheme_, facts_))) {}

bool SchemeInfo::accepts(std::optional<Role> role) const {
  return role ? takes_role || roles == std::vector{*role} : !takes_role;
}

const SchemeInfo& find_scheme(Purpose purpose, const std::string& params) {
  return params.empty() ? detail::first_scheme(purpose, params, nullptr) : Suite(params, purpose).scheme();
}

Suite::Suite(const std::string& params, const std::string& scheme) : definition_(define_over(params, scheme)) {}
Suite::Suite(const std::string& params, Purpose purpose) : definition_(define_over(params, purpose)) {}
Suite::Suite(ParameterSet set, const std::string& scheme) : definition_(define_over(std::move(set), scheme)) {}

const SchemeInfo& Suite::scheme() const { return definition_->scheme(); }
std::string Suite::security() const { return definition_->status(); }
const std::string& Suite::set_name() const { return definition_->facts().set_name; }
std::size_t Suite::bits() const { return definition_->facts().prime.bit_length(); }
bool Suite::is_built_in() const { return !has_set() || built_in_set(set_name()) == set(); }
bool Suite::has_set() const { return definition_->facts().set.has_value(); }

const ParameterSet& Suite::set() const {
  if (const auto& own = definition_->facts().set) return *own;
  throw UsageError(set_name() + " is a set of the scheme " + scheme().name + ", and has no parameter file");
}

const std::string& Suite::exchange_name() const { return definition_->facts().exchange_name; }
const std::shared_ptr<const isowalk::detail::KeyUse>& Suite::key_use() const { return definition_->key_use(); }
bool Suite::shares_public_keys(const Suite& other) const {
  const std::string& curves = definition_->facts().curves;
  return !curves.empty() && curves == other.definition_->facts().curves;
}
SecretSpelling Suite::secret_spelling() const { return definition_->facts().spelling; }
std::size_t Suite::masks_per_secret() const { return definition_->facts().masks_per_secret; }

std::vector<Role> Suite::roles(std::optional<Role> role) const {
  if (!scheme().accepts(role)) throw UsageError(scheme().name + (role ? " takes no such role" : " needs a role"));
  return role ? std::vector{*role} : scheme().roles;
}

std::size_t Suite::public_key_size() const { return definition_->facts().public_key_size; }

std::optional<Refusal> Suite::check_key_size(const Bytes& key) const {
  return check_size(key, "a key", public_key_size());
}

std::optional<Refusal> Suite::check_compressed_size(const Bytes& key, std::optional<Role> role) const {
  const Result<std::size_t> size = definition_->compressed_key_size(role);
  if (!size) return size.refusal();
  if (*size == 0) throw UsageError("the scheme " + scheme().name + " has no compressed keys");
  return check_size(key, "a compressed key", *size);
}

std::size_t Suite::largest_signature_size() const { return definition_->largest_signature_size(); }
std::size_t Suite::proof_rounds() const { return definition_->proof_rounds(); }

}  // namespace isowalk::runtime
