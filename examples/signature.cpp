// A proof of identity, a signature and a compressed key. The first two are broken, with SIDH.
#include <iostream>

#include <isowalk/isowalk.hpp>

int main() {
  using Set = isowalk::params::SidhP434;
  const isowalk::SignatureScheme<Set> scheme;
  std::cout << scheme.security() << '\n';
  const auto signer = scheme.keygen();

  // One round of the interactive proof. A verifier needs proof.rounds() of them.
  const isowalk::Identification<Set> proof(scheme.exchange());
  auto state = proof.commit(signer.secret);
  const auto challenge = proof.challenge();
  const auto response = proof.respond(state, challenge);
  const bool proved = static_cast<bool>(proof.verify(signer.public_key, state.commitment(), challenge, response));

  // The verifier receives the key in compressed form. Reading a refused result throws its reason.
  const auto compressed = *scheme.exchange().compress(signer.public_key);
  const auto key = *scheme.exchange().decompress(compressed);

  const isowalk::Message message("Attack at dawn.");  // Or from a std::istream, of any size.
  const auto signature = scheme.sign(signer.secret, message, {.rounds = {.threads = 2}});
  const auto verdict = scheme.verify(key, message, signature, {.threads = 2});
  std::cout << "Key: " << compressed.bytes.size() << " bytes. Signature: " << signature.bytes.size() << " bytes, "
            << (verdict ? "valid" : verdict.refusal().what()) << ".\n";
  return proved && verdict ? 0 : 1;
}
