// CTIDH, a key exchange with lasting keys. Its quantum security is DISPUTED.
#include <iostream>

#include <isowalk/protocols/ctidh.hpp>

int main() {
  const isowalk::Ctidh ctidh;
  const auto one = ctidh.keygen();
  const auto two = ctidh.keygen();

  // Each side validates the other's key. Reading a refused result throws.
  const auto finish = [&](const isowalk::CsidhKeyPair& own, const isowalk::CsidhPublicKey& peer) {
    return ctidh.session_key(own.public_key, peer, *ctidh.derive(own.secret, peer));
  };
  const bool agreed = finish(one, two.public_key) == finish(two, one.public_key);
  std::cout << ctidh.security() << '\n' << (agreed ? "Both sides hold the same session key.\n" : "They disagree.\n");
  return agreed ? 0 : 1;
}
