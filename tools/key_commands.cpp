#include "catalog.hpp"
#include "commands.hpp"
#include "exit.hpp"
#include "key_file.hpp"
#include "text.hpp"

namespace isowalk::tool {
namespace {

Role parse_role(std::string_view text) { return text == name(alice) ? alice : bob; }

std::optional<Natural> optional_integer(const std::optional<std::string>& text, const std::string& what) {
  return text ? std::optional(parse_integer(*text, what)) : std::nullopt;
}

KeyContext context_of(const SchemeArguments& arguments, const std::string& role) {
  ParameterSet set = find_set(arguments.params);
  return {std::string(name(find_scheme(arguments.scheme, set))), std::move(set), parse_role(role)};
}

/// From --key, with which any --params, --scheme or --role must agree, or else from --secret and those.
SecretKeyFile own_key(const DeriveArguments& arguments) {
  if (!arguments.key) {
    if (!arguments.secret || arguments.params.empty() || arguments.role.empty()) {
      throw UsageError("derive needs --key, or else --params, --role and --secret");
    }
    return {context_of(arguments, arguments.role), parse_integer(*arguments.secret, "--secret")};
  }
  SecretKeyFile file = read_secret_key(*arguments.key);
  KeyContext asked = file.context;
  if (!arguments.params.empty()) asked.set = find_set(arguments.params);
  if (!arguments.scheme.empty()) asked.scheme = arguments.scheme;
  if (!arguments.role.empty()) asked.role = parse_role(arguments.role);
  require_same_context(*arguments.key, file.context, asked);
  return file;
}

std::unique_ptr<Engine> start_engine(const KeyContext& context, const EngineChoice& choice, Console& console) {
  return start_engine(context.set, find_scheme(context.scheme, context.set), choice, console);
}

}  // namespace

int run_keygen(const KeygenArguments& arguments, Console& console) {
  const auto chosen_secret = optional_integer(arguments.secret, "--secret");
  const auto chosen_mask = optional_integer(arguments.mask, "--mask");
  if (arguments.out) require_new_key_files(*arguments.out);
  const KeyContext context = context_of(arguments, arguments.role);
  const auto engine = start_engine(context, arguments.choice, console);
  if (!arguments.out && !chosen_secret) console.warning("the secret is not kept: use --out NAME to store the key pair");

  const Scalar secret = engine->secret(context.role, chosen_secret);
  const Bytes public_key = engine->public_key(context.role, secret, chosen_mask);
  Json report{{"public_key", to_hex(public_key)}, {"j", to_hex(engine->j_invariant(public_key).value())}};
  if (!arguments.out) {
    console.result(report);
    return exit_success;
  }
  write_key_files(*arguments.out, context, secret, public_key);
  console.result(report, "Wrote " + *arguments.out + ".key (secret) and " + *arguments.out + ".pub.\n");
  return exit_success;
}

int run_derive(const DeriveArguments& arguments, Console& console) {
  const auto [context, value] = own_key(arguments);
  const Bytes peer = read_public_key(arguments.peer_key, {context.scheme, context.set, other(context.role)});
  const auto engine = start_engine(context, arguments.choice, console);
  const auto shared = engine->derive(context.role, engine->secret(context.role, value), peer, arguments.validate);
  if (!shared)
    throw Refusal(shared.refusal().cause(), std::string("the peer's key is refused: ") + shared.refusal().what());
  console.result({{"shared", to_hex(shared->bytes())}});
  return exit_success;
}

}  // namespace isowalk::tool
