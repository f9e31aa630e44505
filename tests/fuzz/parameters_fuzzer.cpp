// Parameter files. Only a Refusal may come out, and a set that is accepted must survive being written and be usable.
#include "fuzzer.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace isowalk;
  std::optional<ParameterSet> set;
  std::optional<fuzz::Exchange<Scheme::msidh>> msidh;
  try {
    set = parse_parameters(std::string(data, data + size));
    if (set->p.bit_length() <= 256) msidh.emplace(*set);
  } catch (const Refusal&) {
    if (!set) return 0;
  }
  fuzz::require(parse_parameters(format_parameters(*set)) == *set);
  if (msidh)
    fuzz::require(!msidh->refusal_of(
        msidh->public_key(msidh->secret_from_vartime<bob>(Natural(1)), msidh->mask_from_vartime<bob>(Natural(1)))));
  return 0;
}
