// CSIDH-512, a baseline for comparison. Its quantum security is DISPUTED.
#include <iostream>

#include <isowalk/protocols/csidh.hpp>

int main() {
  const isowalk::Csidh csidh;
  const auto one = csidh.keygen();
  const auto two = csidh.keygen();

  // Each side validates the other's key. Reading a refused result throws.
  const auto finish = [&](const isowalk::CsidhKeyPair& own, const isowalk::CsidhPublicKey& peer) {
    return csidh.session_key(own.public_key, peer, *csidh.derive(own.secret, peer));
  };
  const bool agreed = finish(one, two.public_key) == finish(two, one.public_key);
  std::cout << csidh.security() << '\n' << (agreed ? "Both sides hold the same session key.\n" : "They disagree.\n");
  return agreed ? 0 : 1;
}
