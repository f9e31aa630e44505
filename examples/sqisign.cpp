// Verifies a SQIsign signature. The scheme is unbroken, and not yet a standard.
#include <iostream>

#include <isowalk/protocols/sqisign.hpp>

namespace {

isowalk::Bytes from_hex(const std::string& hex) {
  isowalk::Bytes bytes;
  for (std::size_t k = 0; k < hex.size(); k += 2)
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(hex.substr(k, 2), nullptr, 16)));
  return bytes;
}

}  // namespace

int main() {
  // The crate sqisign-rs made these.
  const isowalk::Bytes key = from_hex(
      "a72b1d6d8271a9ae7d873e518f4d60af4b1fca1a71e2ffeba03f503012f433ff55f30439489259192114fef86391dd31a2ad"
      "aeb360bef877fb081a302ffe33f7d65df4573341a191bb88be4899f0a827dc2505");
  const isowalk::Bytes signature = from_hex(
      "1e0c7bb5cd3857df6a101733a48d912cbc5e5da759642891578745c6f1b93f8562819a9142dcd6b01e1309b0ff2c2993dfe6"
      "b7d79ff4d90c01287a6f4f9042e8fec2a261c8d9d18659b0503ca284c0900c24641f0592b88eaec3a5338ed71eba8ebce6c1"
      "4601d394b7bf0b17dd278b7eb257d6ea3f87b85799d0585a734ccfc2c93c282fc18db7167092db1a464550476512e495fcb1"
      "224b601add7d3cc913bc061ff069ebf6b0a1d99af9564109958ac3761795d83c463995b9a261d0b9c2f47292aec8891f0205");

  const isowalk::Sqisign<isowalk::params::Sqisign128> scheme;
  std::cout << scheme.security() << '\n';
  const auto verdict = scheme.verify(key, isowalk::Bytes{'a', 'b', 'c'}, signature);
  std::cout << "On abc: " << (verdict ? "valid" : verdict.refusal().what()) << '\n';

  // A prepared key saves the work that every signature under it repeats.
  const auto prepared = *scheme.prepare(key);
  const auto forged = scheme.verify(prepared, isowalk::Bytes{'a', 'b', 'd'}, signature);
  std::cout << "On abd: " << (forged ? "valid" : forged.refusal().what()) << '\n';
  return verdict && !forged ? 0 : 1;
}
