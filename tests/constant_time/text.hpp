// The text of every family's secrets, and of passwords.
#pragma once

#include <isowalk/params/verify.hpp>
#include <isowalk/protocols/csidh/detail/exponent_text.hpp>
#include <isowalk/protocols/ctidh.hpp>
#include <isowalk/protocols/pake.hpp>
#include <isowalk/protocols/sidh.hpp>

#include "../../src/files/secret_fields.hpp"
#include "harness.hpp"
#include "mixed_set.hpp"

namespace isowalk::test {

/// Each secret goes to text and back, and through a key file's reader.
inline void run_text() {
  SecretRandom random;
  const ParameterSet set = describe<Mixed>();
  for (const detail::SchemeRules& rules : detail::scheme_rules) {
    const detail::SecretSpace space(detail::secret_bound(rules.secret, set.alice.factors));
    const Scalar secret = space.draw(random);
    SecretText file("{\"secret\": \"");
    (file += detail::format_secret(rules, set.alice.factors, secret, detail::Spelling::fixed)) += "\"}";
    Scalar read;
    (void)runtime::detail::replace_secret_fields(file, [&](std::string_view text) {
      read = space.fitted(detail::parse_secret(rules, set.alice.factors, text)).value();
      return "";
    });
    require_secret(read.bytes());
    require(ct::declare_public(read.equals(secret)), "a secret changed as text");
  }
  const auto exponents = detail::random_exponents(ctidh_set<params::Ctidh512>, random).exponents;
  const auto again = detail::parse_exponents(detail::format_exponents(exponents, detail::Spelling::fixed, 2));
  require(ct::declare_public(ct::equal(again.data(), exponents.data(), exponents.size())), "an exponent changed");

  const Password password = generate_password(random);
  require_agreement(*as_generated(detail::password_in_line(password.text() += "\r\n")), password);
  require_agreement(Password(detail::parse_bytes(ct::hex_text(password.bytes()))), password);
}

inline Cases text_cases() { return {{"generic-text", run_text}}; }

}  // namespace isowalk::test
