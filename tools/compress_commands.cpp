// compress and decompress.
#include <isowalk/protocols/key_compression.hpp>

#include "commands.hpp"
#include "exit.hpp"
#include "key_file.hpp"
#include "start.hpp"
#include "text.hpp"

namespace isowalk::tool {

int run_compression(const CompressArguments& arguments, Direction direction, Console& console) {
  const bool compress = direction == Direction::compress;
  const KeyBytes key = compress ? read_public_key(arguments.public_key, "--public-key")
                                : KeyBytes{read_bytes(arguments.public_key, "--public-key")};
  const KeyContext context = agreed_context("the key", key.context, arguments.params, arguments.scheme, arguments.role);
  const auto input_size = [&](Role role) {
    return compress ? context.set.public_key_size() : compressed_key_size(context.set, role);
  };
  std::size_t size = 0;
  for (const Role role : context.roles) size += input_size(role);
  if (key.bytes.size() != size)
    throw detail::wrong_length(key.bytes.size(), compress ? "a key" : "a compressed key", size);

  // A PQDH key is two keys, and each is treated alone.
  const AnyExchange exchange = start_exchange(context, arguments, console);
  detail::ByteView rest = key.bytes;
  std::string result;
  for (const Role role : context.roles) {
    const auto part = detail::join<Bytes>(detail::take(rest, input_size(role)));
    result += to_hex(accepted(
        compress ? exchange.engine().compress(role, part) : exchange.engine().decompress(role, part), "the key"));
  }
  console.result({{"public_key", result}});
  return exit_success;
}

}  // namespace isowalk::tool
