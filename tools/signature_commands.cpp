// sign and verify.
#include <fstream>

#include <isowalk/paramgen/json_reader.hpp>

#include "commands.hpp"
#include "exit.hpp"
#include "key_file.hpp"
#include "output.hpp"
#include "start.hpp"

namespace isowalk::tool {
namespace {

Message read_message(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  try {
    return Message(in);
  } catch (const std::ios_base::failure&) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  }
}

Signature read_signature(const std::string& path, std::size_t limit) {
  const std::string text = detail::read_start(path, limit);
  return {Bytes(text.begin(), text.end())};
}

RoundOptions round_options(const SignatureArguments& arguments) {
  return {.threads = arguments.threads, .batch_inversions = !arguments.no_batch};
}

}  // namespace

int run_sign(const SignArguments& arguments, Console& console) {
  const SecretKeyFile key = read_secret_key(arguments.key);
  const KeyContext context = agreed_context(arguments.key, key.context, arguments.params, "signature");
  require_writable(arguments.out);
  const Message message = read_message(arguments.file);
  const AnyExchange exchange = start_exchange(context, arguments, console);
  const Scalar secret = exchange.engine().secret(bob, key.secrets[0]);
  if (key.public_key && *key.public_key != exchange.engine().public_key(bob, secret)) {
    throw Refusal(Cause::bad_file, arguments.key + " is damaged: its secret does not give its public key");
  }

  const Bytes bytes = exchange.engine().sign(secret, message, {arguments.compress, round_options(arguments)}).bytes;
  write_new_files({{arguments.out, std::string(bytes.begin(), bytes.end())}});
  console.result({{"bytes", bytes.size()}, {"rounds", proof_rounds(context.set)}, {"compressed", arguments.compress}},
                 "Wrote " + arguments.out + " (" + std::to_string(bytes.size()) + " bytes).\n");
  return exit_success;
}

int run_verify(const VerifyArguments& arguments, Console& console) {
  const KeyBytes key = read_public_key("@" + arguments.key, "--key");
  const KeyContext context = agreed_context(arguments.key, key.context, arguments.params, "signature");
  const Signature signature = read_signature(arguments.signature, largest_signature_size(context.set));
  const Message message = read_message(arguments.file);
  const AnyExchange exchange = start_exchange(context, arguments, console);

  const auto verdict = exchange.engine().verify(key.bytes, message, signature, round_options(arguments));
  if (!verdict) {
    console.error(std::string("the signature is refused: ") + verdict.refusal().what(), {{"valid", false}});
    return exit_refused;
  }
  console.result({{"valid", true}}, "The signature is valid.\n");
  return exit_success;
}

}  // namespace isowalk::tool
