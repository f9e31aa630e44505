#include "commands.hpp"
#include "exit.hpp"
#include "key_file.hpp"
#include "start.hpp"
#include "text.hpp"

namespace isowalk::tool {
namespace {

KeyContext context_of(const KemArguments& arguments, const std::optional<KeyContext>& from_file = {}) {
  return agreed_context("the key", from_file, arguments.params, "sike");
}

}  // namespace

int run_kem_keygen(const KemArguments& arguments, Console& console) {
  if (arguments.out) require_new_key_files(*arguments.out);
  const KeyContext context = context_of(arguments);
  const SikeKeyPair pair = BasicSike(start_exchange(context, arguments, console)).keygen();
  Json report{{"public_key", to_hex(pair.public_key.bytes)}};
  if (arguments.out) {
    const SecretKeyFile file{.context = context,
                             .sike_secret = detail::join<Bytes>(pair.secret.bytes()),
                             .public_key = pair.public_key.bytes};
    console.result(report, write_key_files(*arguments.out, file));
  } else {
    report["secret_key"] = to_hex(pair.secret.bytes());
    console.result(report);
  }
  return exit_success;
}

int run_kem_encapsulate(const KemArguments& arguments, Console& console) {
  const KeyBytes key = read_public_key(arguments.public_key, "--public-key");
  const BasicSike sike(start_exchange(context_of(arguments, key.context), arguments, console));
  const Encapsulation result =
      accepted(sike.encapsulate({key.bytes}, SystemRandom(), arguments.level()), "the public key");
  console.result({{"ciphertext", to_hex(result.ciphertext.bytes)}, {"shared", to_hex(result.shared.bytes())}});
  return exit_success;
}

int run_kem_decapsulate(const KemArguments& arguments, Console& console) {
  if (!arguments.key && !arguments.secret_key) throw UsageError("kem decapsulate needs --key or --secret-key");
  const KeyBytes key = read_sike_secret(arguments.key ? "@" + *arguments.key : *arguments.secret_key, "--secret-key");
  const SikeCiphertext ciphertext{read_bytes(arguments.ciphertext, "--ciphertext")};
  const BasicSike sike(start_exchange(context_of(arguments, key.context), arguments, console));
  const SessionKey shared = *sike.decapsulate(SikeSecretKey(key.bytes), ciphertext, arguments.level());
  console.result({{"shared", to_hex(shared.bytes())}});
  return exit_success;
}

}  // namespace isowalk::tool
