// kem keygen, encapsulate and decapsulate.
#include "arguments/keys.hpp"
#include "arguments/start.hpp"

namespace isowalk::tool {
namespace {

runtime::Suite sike_suite(const KemArguments& arguments, const std::optional<runtime::KeyFile>& file = {}) {
  return agreed_use("the key", file, arguments.params, "sike").suite;
}

}  // namespace

int run_kem_keygen(const KemArguments& arguments, Console& console) {
  if (arguments.out) require_new_key_files(*arguments.out);
  const runtime::Suite suite = sike_suite(arguments);
  const runtime::Keys keys = start_exchange(suite, arguments, console).keygen();
  Json report{{"public_key", runtime::to_hex(keys.public_key)}};
  if (arguments.out) {
    console.result(report, write_key_files(*arguments.out, suite, keys, console));
  } else {
    console.secret_result(
        {{"public_key", ct::hex_text(keys.public_key)}, {"secret_key", ct::hex_text(keys.secret.encoded)}});
  }
  return exit_success;
}

int run_kem_encapsulate(const KemArguments& arguments, Console& console) {
  const KeyArgument key = read_public_key(arguments.public_key, "--public-key");
  const runtime::Exchange sike = start_exchange(sike_suite(arguments, key.file), arguments, console);
  const auto [ciphertext, shared] = accepted(sike.encapsulate(key.bytes, arguments.level()), "the public key");
  console.secret_result({{"ciphertext", ct::hex_text(ciphertext)}, {"shared", ct::hex_text(shared.bytes())}});
  return exit_success;
}

int run_kem_decapsulate(const KemArguments& arguments, Console& console) {
  if (!arguments.key && !arguments.secret_key) throw UsageError("kem decapsulate needs --key or --secret-key");
  const runtime::KeyFile key =
      read_sike_secret(arguments.key ? SecretText("@" + *arguments.key) : *arguments.secret_key, arguments.params);
  const Bytes ciphertext = read_bytes(arguments.ciphertext, "--ciphertext");
  const runtime::Exchange sike = start_exchange(key.suite, arguments, console);
  console.secret_result(
      {{"shared", ct::hex_text(sike.decapsulate(*key.secret, ciphertext, arguments.level())->bytes())}});
  return exit_success;
}

}  // namespace isowalk::tool
