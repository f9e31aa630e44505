// keygen and derive.
#include "commands.hpp"
#include "csidh.hpp"
#include "exit.hpp"
#include "key_file.hpp"
#include "password.hpp"
#include "start.hpp"
#include "text.hpp"

namespace isowalk::tool {
namespace {

/// One for each role, or none.
std::vector<Natural> chosen(const std::optional<std::string>& text, const KeyContext& context,
                            const std::string& what) {
  return text ? parse_integers(*text, context.roles.size(), what) : std::vector<Natural>();
}

/// Early, since on a large set the work before the library's own check can take minutes.
void require_key_size(const std::string& subject, const Bytes& key, const KeyContext& context) {
  const std::size_t size = context.roles.size() * context.set.public_key_size();
  if (key.size() != size) throw detail::about(subject, detail::wrong_length(key.size(), "a key", size));
}

/// From --key, with which any --params, --scheme or --role must agree, or else from --secret and those.
SecretKeyFile own_secret(const DeriveArguments& arguments, const SecretKeyFile* stored) {
  if (stored != nullptr) {
    SecretKeyFile file = *stored;
    file.context = agreed_context(*arguments.key, file.context, arguments.params, arguments.scheme, arguments.role);
    return file;
  }
  if (!arguments.secret || arguments.params.empty())
    throw UsageError("derive needs --key, or else --params and --secret");
  const KeyContext context = with_role(find_context(arguments.params, arguments.scheme), arguments.role);
  return {context, chosen(arguments.secret, context, "--secret")};
}

SecretKeyFile own_key(const DeriveArguments& arguments, const SecretKeyFile* stored) {
  SecretKeyFile key = own_secret(arguments, stored);
  if (key.context.info().family == Family::sike) throw UsageError("derive is not for sike: see `isowalk kem`");
  if (key.context.info().family == Family::signature)
    throw UsageError("derive is not for signature keys: see `isowalk sign`");
  if (arguments.own_key) {
    const KeyBytes given = read_public_key(*arguments.own_key, "--own-key");
    if (given.context) require_same_context("--own-key", *given.context, key.context);
    if (key.public_key && key.public_key != given.bytes) {
      throw Refusal(Cause::bad_file, "--own-key is not the public key in " + *arguments.key);
    }
    key.public_key = given.bytes;
  }
  if (key.public_key) require_key_size("this party's own public key is refused", *key.public_key, key.context);
  return key;
}

Bytes peer_key(const DeriveArguments& arguments, const KeyContext& own) {
  const KeyBytes peer = read_public_key(arguments.peer_key, "the peer's key");
  if (!peer.context) return peer.bytes;
  KeyContext expected = own;
  if (own.info().family == Family::two_role) expected.roles = {other(own.roles[0])};
  require_same_context(arguments.peer_key.substr(1) + ": the key", *peer.context, expected);
  if (arguments.scheme.empty() && peer.context->info().precomputes != own.info().precomputes) {
    throw Refusal(Cause::bad_file, "the peer's key is for the scheme " + peer.context->scheme +
                                       ", which does not agree with " + own.scheme +
                                       ": both parties can choose one with --scheme");
  }
  return peer.bytes;
}

/// The raw value, and the session key if this party's public key is known.
class Derivation {
 public:
  Derivation(const DeriveArguments& arguments, const SecretKeyFile& own, const Bytes& peer, const AnyExchange& exchange)
      : arguments_(arguments), own_(own), peer_(peer), exchange_(exchange) {}

  [[nodiscard]] Json two_role() const {
    const auto raw = exchange_.engine().derive(own_.context.roles[0], secret(0), peer_, arguments_.level());
    return report(raw, [&](const Bytes& key) {
      return make_session_key(own_.context.scheme, own_.context.set, key, peer_, *raw);
    });
  }

  [[nodiscard]] Json pqdh() const {
    const Pqdh scheme(exchange_);
    const auto raw = scheme.derive({{secret(0)}, {secret(1)}}, {peer_}, arguments_.level());
    return report(raw, [&](const Bytes& key) { return scheme.session_key({key}, {peer_}, *raw); });
  }

  template <class Variant>
  [[nodiscard]] Json pake(const Variant& scheme, const Password& password) const {
    // A mask changes neither the key's curve nor its kernels, so a fresh public key serves for the raw value.
    const SecretKey<alice> own_secret{secret(0)};
    const KeyPair<alice> pair{own_secret,
                              own_.public_key ? PublicKey<alice>{*own_.public_key} : exchange_.public_key(own_secret)};
    const auto raw = [&] {
      if constexpr (Precomputes<Variant>) {
        return scheme.derive(*scheme.precompute(pair, password, arguments_.counter, arguments_.level()), {peer_},
                             arguments_.level());
      } else {
        return scheme.derive(pair, {peer_}, password, arguments_.level());
      }
    }();
    return report(raw, [&](const Bytes& key) { return scheme.session_key({key}, {peer_}, *raw); });
  }

 private:
  [[nodiscard]] Scalar secret(std::size_t k) const {
    return exchange_.engine().secret(own_.context.roles[k], own_.secrets[k]);
  }

  template <std::invocable<const Bytes&> MakeSessionKey>
  [[nodiscard]] Json report(const Result<SharedSecret>& raw, const MakeSessionKey& session_key) const {
    Json object{{"shared", to_hex(accepted(raw, "the peer's key").bytes())}};
    if (own_.public_key) object["session_key"] = to_hex(session_key(*own_.public_key).bytes());
    return object;
  }

  const DeriveArguments& arguments_;
  const SecretKeyFile& own_;
  const Bytes& peer_;
  const AnyExchange& exchange_;
};

}  // namespace

int run_keygen(const KeygenArguments& arguments, Console& console) {
  if (asks_for_csidh(arguments)) return run_csidh_keygen(arguments, console);
  const KeyContext context = with_role(find_context(arguments.params, arguments.scheme), arguments.role);
  if (context.info().family == Family::sike) {
    if (arguments.secret || arguments.mask) throw UsageError("sike takes no --secret or --mask");
    return run_kem_keygen({arguments, arguments.out}, console);
  }
  const auto secrets = chosen(arguments.secret, context, "--secret");
  const auto masks = chosen(arguments.mask, context, "--mask");
  if (arguments.out) require_new_key_files(*arguments.out);
  const AnyExchange exchange = start_exchange(context, arguments, console);
  const Engine& engine = exchange.engine();
  if (!arguments.out && secrets.empty())
    console.warning("the secret is not kept: use --out NAME to store the key pair");

  SecretKeyFile file{.context = context, .public_key = Bytes()};
  std::string j;
  for (std::size_t k = 0; k < context.roles.size(); ++k) {
    const Role role = context.roles[k];
    const Scalar secret = secrets.empty() ? engine.random_secret(role) : engine.secret(role, secrets[k]);
    const Bytes key = engine.public_key(role, secret, masks.empty() ? std::nullopt : std::optional(masks[k]));
    file.secrets.push_back(secret.reveal_vartime());
    file.public_key = detail::join<Bytes>(*file.public_key, key);
    j += to_hex(engine.j_invariant(key).value());
  }
  const Json report{{"public_key", to_hex(*file.public_key)}, {"j", j}};
  arguments.out ? console.result(report, write_key_files(*arguments.out, file)) : console.result(report);
  return exit_success;
}

int run_derive(const DeriveArguments& arguments, Console& console) {
  // The key file is read once, since it may be a pipe.
  const auto stored = arguments.key ? std::optional(read_any_secret_key(*arguments.key)) : std::nullopt;
  const auto* const csidh_key = stored ? std::get_if<CsidhKeyPair>(&*stored) : nullptr;
  if (csidh_key != nullptr || (!stored && asks_for_csidh(arguments)))
    return run_csidh_derive(arguments, csidh_key, console);

  const SecretKeyFile own = own_key(arguments, stored ? &std::get<SecretKeyFile>(*stored) : nullptr);
  const SchemeInfo& info = own.context.info();
  require_fitting(arguments, own.context);
  const Bytes peer = peer_key(arguments, own.context);
  require_key_size("the peer's key is refused", peer, own.context);
  const auto password =
      info.family == Family::pake ? std::optional(read_password(arguments.password_file, console)) : std::nullopt;
  const AnyExchange exchange = start_exchange(own.context, arguments, console);
  const Derivation derivation(arguments, own, peer, exchange);

  if (info.family == Family::pake) {
    console.result(with_pake(info, exchange, [&](const auto& scheme) { return derivation.pake(scheme, *password); }));
  } else if (info.family == Family::pqdh) {
    console.result(derivation.pqdh());
  } else {
    // Scripts rely on this text being one line.
    const Json report = derivation.two_role();
    console.result(report, "shared: " + report["shared"].get<std::string>() + "\n");
  }
  return exit_success;
}

}  // namespace isowalk::tool
