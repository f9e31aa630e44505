// A secret of any scheme, to and from text.
#include <isowalk/protocols/sidh/detail/secret_text.hpp>
#include <isowalk/runtime/text.hpp>

#include "schemes.hpp"

namespace isowalk::runtime {
namespace {

using isowalk::detail::Spelling;

/// In its role's width. Throws a Refusal if it is out of range.
Scalar in_range(const Suite& suite, Role role, const Scalar& value) {
  const isowalk::detail::SecretSpace space(
      isowalk::detail::secret_bound(detail::rules_under(suite).secret, suite.set().side(role).factors));
  if (auto scalar = space.fitted(value)) return *std::move(scalar);
  throw space.out_of_range();
}

bool is_one_string(const Suite& suite) { return !suite.has_set() || suite.scheme().purpose == Purpose::encapsulation; }

/// PQDH's two secrets meet at the middle comma.
std::vector<SecretText> parts_in(const Suite& suite, std::size_t count, std::string_view text,
                                 const std::string& what) {
  if (count < 2) return {SecretText(text)};
  std::size_t end = ct::find_layout(text, ",");
  if (detail::rules_under(suite).secret == isowalk::detail::SecretForm::divisor && end < text.size())
    end += 1 + ct::find_layout(text.substr(end + 1), ",");
  if (end == text.size()) throw UsageError(what + " takes Alice's secret and then Bob's, with a comma between, as N,N");
  return {SecretText(text.substr(0, end)), SecretText(text.substr(end + 1))};
}

}  // namespace

Secret detail::read_secret(const Suite& suite, std::optional<Role> role, std::span<const SecretText> parts,
                           const std::string& what) try {
  Secret secret{.record = isowalk::detail::SecretRecord(suite.key_use())};
  if (!suite.has_set()) {
    secret.exponents = isowalk::detail::parse_exponents(parts[0]);
  } else if (is_one_string(suite)) {
    secret.encoded = isowalk::detail::parse_bytes(parts[0]);
  } else {
    secret.role = role;
    const auto& rules = rules_under(suite);
    for (const Role each : suite.roles(role)) {
      const SecretText& text = parts[secret.scalars.size()];
      const Scalar value = rules.hides_degree()
                               ? isowalk::detail::parse_secret(rules, suite.set().side(each).factors, text)
                               : isowalk::detail::parse_scalar(text);
      secret.scalars.push_back(in_range(suite, each, value));
    }
  }
  return secret;
} catch (const Refusal& refusal) {
  throw refusal.about(what);
} catch (const std::invalid_argument& error) {
  throw UsageError(what + (suite.has_set() ? " " : ": an exponent ") + error.what());
}

std::vector<SecretText> detail::spell_secret(const Suite& suite, const Secret& secret, Spelling spelling) {
  if (const auto refusal = secret.record.check_use(*suite.key_use())) throw Refusal(*refusal);
  const std::vector<Role> roles = suite.roles(secret.role);
  const bool has_its_form = is_one_string(suite)
                                ? !(suite.has_set() ? secret.encoded.empty() : secret.exponents.empty())
                                : secret.scalars.size() == roles.size();
  if (!has_its_form) throw Refusal(Cause::bad_secret, "the secret is empty, or is for another scheme");
  if (!suite.has_set()) return {isowalk::detail::format_exponents(secret.exponents, spelling)};
  if (is_one_string(suite)) return {ct::hex_text(secret.encoded)};
  std::vector<SecretText> parts;
  parts.reserve(roles.size());
  for (const Role role : roles) {
    parts.push_back(isowalk::detail::format_secret(rules_under(suite), suite.set().side(role).factors,
                                                   in_range(suite, role, secret.scalars[parts.size()]), spelling));
  }
  return parts;
}

Secret parse_secret_vartime(const Suite& suite, std::optional<Role> role, const std::string& text,
                            const std::string& what) {
  Secret secret = detail::read_secret(suite, role, parts_in(suite, suite.roles(role).size(), text, what), what);
  secret.is_from_vector = true;
  return secret;
}

SecretText format_secret_vartime(const Suite& suite, const Secret& secret) {
  SecretText text;
  for (const SecretText& part : detail::spell_secret(suite, secret, Spelling::short_vartime))
    (text += text.empty() ? "" : ",") += part;
  return text;
}

}  // namespace isowalk::runtime
