#include "secrets.hpp"

namespace isowalk::runtime {
namespace {

/// What `read` gives, or else its error with the secret's name.
template <std::invocable Read>
std::invoke_result_t<Read> naming_secret(const std::string& what, const Read& read) try {
  return read();
} catch (const Refusal& refusal) {
  throw refusal.about(what);
} catch (const std::invalid_argument& error) {
  throw UsageError(what + " " + error.what());
}

}  // namespace

Secret detail::read_secret(const Suite& suite, std::optional<Role> role, std::span<const SecretText> parts,
                           const std::string& what) {
  return secret_of(suite, role, naming_secret(what, [&] { return suite.definition().parse_secret(role, parts); }));
}

std::vector<SecretText> detail::spell_secret(const Suite& suite, const Secret& secret, Spelling spelling) {
  if (const auto refusal = secret.record.check_use(*suite.key_use())) throw Refusal(*refusal);
  (void)suite.roles(secret.role);
  if (secret.bytes.empty()) throw Refusal(Cause::bad_secret, "the secret is empty");
  return suite.definition().spell_secret(secret, spelling);
}

Secret parse_secret_vartime(const Suite& suite, std::optional<Role> role, const std::string& text,
                            const std::string& what) {
  (void)suite.roles(role);
  const auto parts = naming_secret(what, [&] { return suite.definition().split_secret(text); });
  Secret secret = detail::read_secret(suite, role, parts, what);
  secret.is_from_vector = true;
  return secret;
}

SecretText format_secret_vartime(const Suite& suite, const Secret& secret) {
  SecretText text;
  for (const SecretText& part : detail::spell_secret(suite, secret, detail::Spelling::short_vartime))
    (text += text.empty() ? "" : ",") += part;
  return text;
}

}  // namespace isowalk::runtime
