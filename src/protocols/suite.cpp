#include <isowalk/params/csidh_512.hpp>
#include <isowalk/protocols/detail/exchange_core.hpp>
#include <isowalk/protocols/detail/secret_text.hpp>
#include <isowalk/protocols/unruh.hpp>
#include <isowalk/runtime/sets.hpp>
#include <isowalk/runtime/text.hpp>

#include "schemes.hpp"

namespace isowalk::runtime {
namespace {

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

/// The secrets of a scheme with a secret degree. PQDH's two meet at the middle comma.
std::vector<Natural> parse_spelled(const Suite& suite, std::optional<Role> role, std::string_view text,
                                   const std::string& what) try {
  const auto& rules = detail::rules_under(suite);
  const std::vector<Role> roles = suite.roles(role);
  std::vector<Natural> values;
  for (const Role each : roles) {
    std::size_t end = each == roles.back() ? text.size() : text.find(',');
    if (rules.secret == isowalk::detail::SecretForm::divisor && end < text.size()) end = text.find(',', end + 1);
    if (end == std::string_view::npos)
      throw UsageError(what + " takes Alice's secret and then Bob's, with a comma between");
    values.push_back(isowalk::detail::parse_secret_vartime(rules, suite.set().side(each).factors, text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return values;
} catch (const Refusal& refusal) {
  throw refusal.about(what);
}

}  // namespace

bool SchemeInfo::accepts(std::optional<Role> role) const {
  return role ? takes_role || roles == std::vector{*role} : !takes_role;
}

Suite::Suite(const std::string& params, const std::string& scheme) : scheme_(scheme_with_own_set(params, scheme)) {
  if (scheme_ == nullptr) *this = Suite(find_set(params), scheme);
}

Suite::Suite(ParameterSet set, const std::string& scheme)
    : scheme_(&find_scheme(scheme.empty() ? name(default_scheme(set)) : scheme)), set_(std::move(set)) {
  if (!scheme_->own_set.empty())
    throw UsageError(scheme + " runs over " + scheme_->own_set + " only, not " + set_->name);
  check_structure(*set_);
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

Secret parse_secret_vartime(const Suite& suite, std::optional<Role> role, const std::string& text,
                            const std::string& what) {
  const std::size_t count = suite.roles(role).size();
  if (!suite.has_set()) return {.exponents = parse_exponents(text, what)};
  if (suite.scheme().purpose == Purpose::encapsulation) {
    const Bytes bytes = parse_hex(text, what);
    return {.encoded = {bytes.begin(), bytes.end()}};
  }
  Secret secret{.role = role};
  for (const Natural& value : detail::rules_under(suite).hides_degree() ? parse_spelled(suite, role, text, what)
                                                                        : parse_integers(text, count, what))
    secret.scalars.push_back(Scalar::from_natural_vartime(value, value.bit_length()));
  return secret;
}

std::vector<std::string> detail::spell_secret_vartime(const Suite& suite, const Secret& secret) {
  if (suite.scheme().purpose == Purpose::encapsulation) return {to_hex(secret.encoded)};
  const std::vector<Role> roles = suite.roles(secret.role);
  if (secret.scalars.size() != roles.size()) throw Refusal(Cause::bad_secret, "the secret is for another scheme");
  if (!suite.has_set()) return {format_exponents(secret.exponents)};
  std::vector<std::string> parts;
  parts.reserve(roles.size());
  for (const Role role : roles) {
    parts.push_back(isowalk::detail::format_secret_vartime(rules_under(suite), suite.set().side(role).factors,
                                                           secret.scalars[parts.size()].reveal_vartime()));
  }
  return parts;
}

std::string format_secret_vartime(const Suite& suite, const Secret& secret) {
  std::string text;
  for (const std::string& part : detail::spell_secret_vartime(suite, secret)) text += (text.empty() ? "" : ",") + part;
  return text;
}

}  // namespace isowalk::runtime
