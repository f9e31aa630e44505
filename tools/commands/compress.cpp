// compress and decompress.
#include "arguments/keys.hpp"
#include "arguments/start.hpp"

namespace isowalk::tool {

int run_compression(const CompressArguments& arguments, Direction direction, Console& console) {
  const bool compress = direction == Direction::compress;
  const KeyArgument key = compress ? read_public_key(arguments.public_key, "--public-key")
                                   : KeyArgument{read_bytes(arguments.public_key, "--public-key")};
  const runtime::KeyFile use = agreed_use("the key", key.file, arguments.params, arguments.scheme, arguments.role);
  const auto wrong_size =
      compress ? use.suite.check_key_size(key.bytes) : use.suite.check_compressed_size(key.bytes, use.role);
  if (wrong_size) throw Refusal(*wrong_size);

  const runtime::Exchange exchange = start_exchange(use.suite, arguments, console);
  const auto result = compress ? exchange.compress(key.bytes, use.role) : exchange.decompress(key.bytes, use.role);
  console.result({{"public_key", runtime::to_hex(accepted(result, "the key"))}});
  return exit_success;
}

}  // namespace isowalk::tool
