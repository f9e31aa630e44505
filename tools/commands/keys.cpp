// keygen and derive.
#include "arguments/keys.hpp"
#include "arguments/start.hpp"
#include "io/password.hpp"

namespace isowalk::tool {
namespace {

using runtime::KeyFile;
using runtime::Purpose;
using runtime::to_hex;

/// Early, since on a large set the work before the library's own check can take minutes.
void require_key_size(const std::string& subject, const Bytes& key, const runtime::Suite& suite) {
  if (const auto refusal = suite.check_key_size(key)) throw refusal->about(subject + " is refused");
}

/// From --key, with which any --params, --scheme or --role must agree, or else from --secret and those.
KeyFile own_secret(const DeriveArguments& arguments) {
  if (arguments.key) {
    return agreed_use(*arguments.key, runtime::load_secret_key_vartime(*arguments.key), arguments.params,
                      arguments.scheme, arguments.role);
  }
  const bool scheme_has_own_set = !arguments.scheme.empty() && !runtime::find_scheme(arguments.scheme).sets.empty();
  if (!arguments.secret || (arguments.params.empty() && !scheme_has_own_set))
    throw UsageError("derive needs --key, or else --params and --secret");
  return key_for(runtime::Suite(arguments.params, arguments.scheme), arguments.role);
}

KeyFile own_key(const DeriveArguments& arguments) {
  KeyFile key = own_secret(arguments);
  const Purpose purpose = key.suite.scheme().purpose;
  if (purpose == Purpose::encapsulation)
    throw UsageError("derive is not for " + key.suite.scheme().name + ": see `isowalk kem`");
  if (purpose == Purpose::signature) throw UsageError("derive is not for signing keys: see `isowalk sign`");
  if (!key.secret) key.secret = runtime::parse_secret_vartime(key.suite, key.role, *arguments.secret, "--secret");
  if (arguments.own_key) {
    const KeyArgument given = read_public_key(*arguments.own_key, "--own-key");
    if (given.file) require_same_use("--own-key", *given.file, key);
    if (key.public_key && key.public_key != given.bytes)
      throw Refusal(Cause::bad_file, "--own-key is not the public key in " + *arguments.key);
    key.public_key = given.bytes;
  }
  if (key.public_key) require_key_size("this party's own public key", *key.public_key, key.suite);
  return key;
}

Bytes peer_key(const DeriveArguments& arguments, const KeyFile& own) {
  const KeyArgument peer = read_public_key(arguments.peer_key, "the peer's key");
  if (!peer.file || own.suite.shares_public_keys(peer.file->suite)) return peer.bytes;
  require_same_use(arguments.peer_key.substr(1) + ": the key", *peer.file,
                   {own.suite, own.role ? std::optional(other(*own.role)) : std::nullopt});
  const runtime::SchemeInfo& theirs = peer.file->suite.scheme();
  if (arguments.scheme.empty() && theirs.precomputes != own.suite.scheme().precomputes) {
    throw Refusal(Cause::bad_file, "the peer's key is for the scheme " + theirs.name + ", which does not agree with " +
                                       own.suite.scheme().name + ": both parties can choose one with --scheme");
  }
  return peer.bytes;
}

}  // namespace

int run_keygen(const KeygenArguments& arguments, const runtime::Suite& suite, Console& console) {
  const KeyFile use = key_for(suite, arguments.role);
  // A secret in the scheme's own bytes is what other programs take, so it can be printed. Any other is for key files.
  const bool has_bytes = suite.secret_spelling() == runtime::SecretSpelling::bytes;
  if (has_bytes && (arguments.secret || arguments.mask))
    throw UsageError(suite.scheme().name + " takes no --secret or --mask");
  runtime::Keys keys;
  if (arguments.secret) keys.secret = runtime::parse_secret_vartime(suite, use.role, *arguments.secret, "--secret");
  std::vector<Natural> masks;
  if (arguments.mask) {
    if (!suite.has_masks())
      throw UsageError("--mask does not apply: " + suite.scheme().name + " over " + suite.set_name() + " has no masks");
    masks = runtime::parse_integers(*arguments.mask, suite.roles(use.role).size() * suite.masks_per_secret(), "--mask");
  }
  if (arguments.out) require_new_key_files(*arguments.out);
  const runtime::Exchange exchange = start_exchange(suite, arguments, console);
  if (!arguments.out && !arguments.secret && !has_bytes)
    console.warning("the secret is not kept: use --out NAME to store the key pair");

  if (!arguments.secret) keys.secret = exchange.random_secret(use.role);
  keys.public_key = masks.empty() ? exchange.public_key(keys.secret) : exchange.public_key_vartime(keys.secret, masks);
  Json report{{"public_key", to_hex(keys.public_key)}};
  if (suite.has_set() && !has_bytes) report["j"] = to_hex(*exchange.j_invariant(keys.public_key));
  if (arguments.out) {
    console.result(report, write_key_files(*arguments.out, suite, keys, console));
  } else if (has_bytes) {
    console.secret_result(
        {{"public_key", ct::hex_text(keys.public_key)}, {"secret_key", ct::hex_text(keys.secret.bytes)}});
  } else {
    console.result(report);
  }
  return exit_success;
}

int run_derive(const DeriveArguments& arguments, Console& console) {
  const KeyFile own = own_key(arguments);
  const runtime::SchemeInfo& scheme = own.suite.scheme();
  require_fitting(arguments, scheme);
  const Bytes peer = peer_key(arguments, own);
  require_key_size("the peer's key", peer, own.suite);
  runtime::DeriveOptions options{.level = arguments.level(), .counter = arguments.counter, .own_key = own.public_key};
  if (scheme.takes_password) options.password = read_password(arguments, console);

  const runtime::Exchange exchange = start_exchange(own.suite, arguments, console);
  const SharedSecret raw = accepted(exchange.derive(*own.secret, peer, options), "the peer's key");
  std::vector<Console::SecretField> report;
  if (own.public_key) {
    report.push_back({"session_key", ct::hex_text(exchange.session_key(*own.public_key, peer, raw).bytes())});
  } else {
    console.warning("`shared` is a raw value, and no key: give --own-key for the session key");
  }
  report.push_back({"shared", ct::hex_text(raw.bytes())});
  console.secret_result(report);
  return exit_success;
}

}  // namespace isowalk::tool
