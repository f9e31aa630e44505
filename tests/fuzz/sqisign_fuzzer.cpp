// A SQIsign key and then a signature. The seeds that scripts/fuzz makes are for other messages, so no input may be
// accepted. The scalar backend lets sanitizers see all, and the default one must refuse for the same reason.
#include <isowalk/protocols/sqisign.hpp>

#include "fuzzer.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace isowalk;
  static const Sqisign<params::Sqisign128, backend::Generic> plain;
  static const Sqisign<params::Sqisign128> fast;
  const std::span input(data, size);
  const std::size_t key_size = std::min(size, Sqisign<>::public_key_size);
  const Bytes message{'n', 'e', 'v', 'e', 'r'};
  const auto verdict = plain.verify(input.first(key_size), message, input.subspan(key_size));
  const auto other = fast.verify(input.first(key_size), message, input.subspan(key_size));
  fuzz::require(!verdict && !other && std::string_view(verdict.refusal().what()) == other.refusal().what());
  return 0;
}
