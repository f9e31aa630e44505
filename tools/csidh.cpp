#include "csidh.hpp"

#include "backends.hpp"
#include "key_file.hpp"
#include "start.hpp"
#include "text.hpp"

namespace isowalk::tool {

bool asks_for_csidh(const SchemeArguments& arguments) {
  return arguments.scheme == csidh_scheme || arguments.params == params::Csidh512::name;
}

void require_unused(std::initializer_list<std::pair<const char*, bool>> options) {
  for (const auto& [option, given] : options) {
    if (given) throw UsageError(std::string("csidh takes no ") + option);
  }
}

AnyCsidh start_csidh(const SchemeArguments& arguments, Console& console) {
  if (!arguments.params.empty() && arguments.params != params::Csidh512::name)
    throw UsageError("csidh runs over csidh-512 only, not " + arguments.params);
  if (!arguments.scheme.empty() && arguments.scheme != csidh_scheme)
    throw UsageError("csidh-512 is for the scheme csidh, not " + arguments.scheme);
  require_unused({{"--validate but full", arguments.level() != validation::full},
                  {"--check-images", arguments.choice.check_images},
                  {"--costs", arguments.costs.has_value()},
                  {"--plan", arguments.plan.has_value()}});
  AnyCsidh any;
  ScalarBackends::with(arguments.choice.backend, [&]<class B>(B /*backend*/) {
    const Csidh<params::Csidh512, B, lab::NamedStrategy, lab::NamedFormula> csidh(arguments.choice.named_strategy(),
                                                                                  arguments.choice.named_formula());
    any = {std::string(csidh.backend_name()),
           [csidh](const CsidhSecretKey& secret) { return csidh.public_key(secret); },
           [csidh](const CsidhSecretKey& secret, const CsidhPublicKey& peer) { return csidh.derive(secret, peer); }};
  });
  console.security(Csidh<>::security());
  return any;
}

Json csidh_overview() {
  const Csidh<>::FieldType field;
  return {{"name", params::Csidh512::name},
          {"scheme", csidh_scheme},
          {"bits", field.bits()},
          {"key_bytes", field.byte_size()},
          {"security", Csidh<>::security()}};
}

int run_csidh_keygen(const KeygenArguments& arguments, Console& console) {
  require_unused({{"--role", !arguments.role.empty()}, {"--mask", arguments.mask.has_value()}});
  if (arguments.out) require_new_key_files(*arguments.out);
  const AnyCsidh csidh = start_csidh(arguments, console);
  if (!arguments.out && !arguments.secret)
    console.warning("the secret is not kept: use --out NAME to store the key pair");
  const CsidhSecretKey secret =
      arguments.secret ? parse_exponents(*arguments.secret, "--secret") : Csidh<>::random_secret();
  const CsidhKeyPair pair{secret, csidh.public_key(secret)};
  const Json report{{"public_key", to_hex(pair.public_key.bytes)}};
  arguments.out ? console.result(report, write_key_files(*arguments.out, pair)) : console.result(report);
  return exit_success;
}

int run_csidh_derive(const DeriveArguments& arguments, const CsidhKeyPair* stored, Console& console) {
  require_unused({{"--role", !arguments.role.empty()},
                  {"--password-file", arguments.password_file.has_value()},
                  {"--counter", arguments.counter.has_value()}});
  if (stored == nullptr && !arguments.secret) throw UsageError("derive needs --key, or else --params and --secret");
  const AnyCsidh csidh = start_csidh(arguments, console);
  const CsidhSecretKey secret = stored != nullptr ? stored->secret : parse_exponents(*arguments.secret, "--secret");
  const CsidhPublicKey peer = read_csidh_public_key(arguments.peer_key, "the peer's key");
  auto own = stored != nullptr ? std::optional(stored->public_key) : std::nullopt;
  if (arguments.own_key) {
    const CsidhPublicKey given = read_csidh_public_key(*arguments.own_key, "--own-key");
    if (own && own != given) throw Refusal(Cause::bad_file, "--own-key is not the public key in " + *arguments.key);
    own = given;
  }

  const auto raw = csidh.derive(secret, peer);
  if (!raw && raw.refusal().cause() == Cause::bad_secret) throw Refusal(raw.refusal());
  Json report{{"shared", to_hex(accepted(raw, "the peer's key").bytes())}};
  if (own) {
    if (own->bytes.size() != peer.bytes.size())
      throw detail::about("this party's own public key is refused",
                          detail::wrong_length(own->bytes.size(), "a key", peer.bytes.size()));
    report["session_key"] = to_hex(Csidh<>::session_key(*own, peer, *raw).bytes());
  }
  console.result(report);
  return exit_success;
}

}  // namespace isowalk::tool
