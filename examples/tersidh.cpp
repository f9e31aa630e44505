// One terSIDH key exchange, on a set with no known break. It is research grade, and a secret serves one exchange.
#include <iostream>

#include <isowalk/params/tersidh_128.hpp>
#include <isowalk/protocols/tersidh.hpp>

int main() {
  const isowalk::Tersidh<isowalk::params::Tersidh128> tersidh;
  std::cout << tersidh.security() << '\n';

  const auto alice = tersidh.keygen<isowalk::alice>();
  const auto bob = tersidh.keygen<isowalk::bob>();

  // Each side validates the other's key. Reading a refused result throws.
  const auto at_alice =
      tersidh.session_key(alice.public_key, bob.public_key, *tersidh.derive(alice.secret, bob.public_key));
  const auto at_bob =
      tersidh.session_key(bob.public_key, alice.public_key, *tersidh.derive(bob.secret, alice.public_key));

  const bool agreed = at_alice == at_bob;
  std::cout << (agreed ? "Both sides hold the same session key.\n" : "The sides disagree.\n");
  return agreed ? 0 : 1;
}
