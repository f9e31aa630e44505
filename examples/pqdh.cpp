// PQDH: an exchange in which both parties run the same code. The set here is a toy; params::Msidh128 is not.
#include <iostream>

#include <isowalk/isowalk.hpp>

int main() {
  const isowalk::Pqdh<isowalk::Msidh<isowalk::params::Msidh32>> pqdh;
  std::cout << pqdh.security() << '\n';

  // Reading a refused result throws its reason.
  const auto finish = [&](const isowalk::PqdhKeyPair& own, const isowalk::PqdhPublicKey& peer) {
    return pqdh.session_key(own.public_key, peer, *pqdh.derive(own.secret, peer));
  };
  const auto one = pqdh.keygen();
  const auto two = pqdh.keygen();

  const bool agreed = finish(one, two.public_key) == finish(two, one.public_key);
  std::cout << (agreed ? "Both sides hold the same session key.\n" : "The sides disagree.\n");
  return agreed ? 0 : 1;
}
