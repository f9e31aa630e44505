// A new prime from user code alone: no assembly, no constants and no change to the library. The header came from
//
//   isowalk params generate --alice 2^91 --bob 3^57 --name sidh-p182 --seed 01 --out p182.json
//   isowalk params header p182.json --type app::SidhP182 --out sidh_p182.hpp
#include <iostream>

#include <isowalk/isowalk.hpp>

#include "sidh_p182.hpp"

int main() {
  // A field needs only the prime's factors.
  const isowalk::Fp2Field<isowalk::SmoothPrime<isowalk::Factor{2, 91}, isowalk::Factor{3, 57}>> field;
  std::cout << "p = " << field.base().prime().hex() << '\n';

  // An exchange needs a curve and bases too. Each policy is one more template argument.
  const isowalk::Sidh<app::SidhP182, isowalk::backend::Default, isowalk::strategy::Balanced> sidh;
  std::cout << sidh.security() << '\n';
  const auto alice = sidh.keygen<isowalk::alice>();
  const auto bob = sidh.keygen<isowalk::bob>();
  const auto at_alice = sidh.session_key(alice.public_key, bob.public_key, *sidh.derive(alice.secret, bob.public_key));
  const auto at_bob = sidh.session_key(bob.public_key, alice.public_key, *sidh.derive(bob.secret, alice.public_key));

  const bool agreed = at_alice == at_bob;
  std::cout << (agreed ? "Both sides agree" : "The sides disagree") << ", on the " << sidh.backend_name()
            << " backend.\n";
  return agreed ? 0 : 1;
}
