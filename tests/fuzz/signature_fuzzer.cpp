// Signatures. The seeds that scripts/fuzz makes are for another message, so no input may be accepted.
#include <isowalk/protocols/signature.hpp>

#include "fuzzer.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace isowalk;
  static const BasicSignatureScheme scheme(fuzz::Exchange<Scheme::sidh>(fuzz::small_set("sidh-toy")));
  static const auto key = scheme.exchange().public_key(scheme.exchange().secret_from_vartime<bob>(Natural(5)));
  fuzz::require(!scheme.verify(key, Message("never signed"), {Bytes(data, data + size)}));
  return 0;
}
