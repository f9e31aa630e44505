// One M-SIDH key exchange, on a toy set.
#include <iostream>

// <isowalk/isowalk.hpp> has every scheme and set, but these two compile faster.
#include <isowalk/params/msidh_32.hpp>
#include <isowalk/protocols/msidh.hpp>

int main() {
  const isowalk::Msidh<isowalk::params::Msidh32> msidh;
  std::cout << msidh.security() << '\n';

  const auto alice = msidh.keygen<isowalk::alice>();
  const auto bob = msidh.keygen<isowalk::bob>();

  // Each side validates the other's key, so the result must be checked.
  const auto at_alice = msidh.derive(alice.secret, bob.public_key);
  const auto at_bob = msidh.derive(bob.secret, alice.public_key);
  if (!at_alice || !at_bob) {
    std::cerr << "refused: " << (at_alice ? at_bob : at_alice).refusal().what() << '\n';
    return 1;
  }

  // The raw value is no key. Each secret has now served its one exchange.
  const bool agreed = msidh.session_key(alice.public_key, bob.public_key, *at_alice) ==
                      msidh.session_key(bob.public_key, alice.public_key, *at_bob);
  std::cout << (agreed ? "Both sides hold the same session key.\n" : "The sides disagree.\n");
  return agreed ? 0 : 1;
}
