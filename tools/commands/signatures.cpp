// sign and verify.
#include <fstream>

#include "arguments/keys.hpp"
#include "arguments/start.hpp"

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
  const SecretText text = runtime::read_file_start(path, limit);
  return {Bytes(text.begin(), text.end())};
}

RoundOptions round_options(const SignatureArguments& arguments) {
  return {.threads = arguments.threads, .batch_inversions = !arguments.no_batch};
}

}  // namespace

int run_sign(const SignArguments& arguments, Console& console) {
  const runtime::KeyFile key = agreed_use(arguments.key, runtime::load_secret_key_vartime(arguments.key), arguments,
                                          runtime::Purpose::signature);
  runtime::require_writable(arguments.out);
  const Message message = read_message(arguments.file);
  const runtime::Exchange exchange = start_exchange(key.suite, arguments, console);
  const Bytes bytes = exchange.sign(*key.secret, message, {arguments.compress, round_options(arguments)}).bytes;
  runtime::write_files({{arguments.out, std::string(bytes.begin(), bytes.end())}});
  Json report{{"bytes", bytes.size()}};
  if (const std::size_t rounds = key.suite.proof_rounds()) report["rounds"] = rounds;
  report["compressed"] = arguments.compress;
  console.result(report, "Wrote " + arguments.out + " (" + std::to_string(bytes.size()) + " bytes).\n");
  return exit_success;
}

int run_verify(const VerifyArguments& arguments, Console& console) {
  const KeyArgument key = read_public_key("@" + arguments.key, "--key");
  const runtime::Suite suite = agreed_use(arguments.key, key.file, arguments, runtime::Purpose::signature).suite;
  const Signature signature = read_signature(arguments.signature, suite.largest_signature_size());
  const Message message = read_message(arguments.file);
  const runtime::Exchange exchange = start_exchange(suite, arguments, console);

  const auto verdict = exchange.verify(key.bytes, message, signature, round_options(arguments));
  if (!verdict) {
    console.error(std::string("the signature is refused: ") + verdict.refusal().what(), {{"valid", false}});
    return exit_refused;
  }
  console.result({{"valid", true}}, "The signature is valid.\n");
  return exit_success;
}

}  // namespace isowalk::tool
