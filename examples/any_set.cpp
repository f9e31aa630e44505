// One key exchange through the run-time library, on a set that is named at run time: any_set [NAME or FILE]
#include <iostream>

#include <isowalk/runtime.hpp>

int main(int argc, char** argv) try {
  const isowalk::runtime::Exchange exchange(argc > 1 ? argv[1] : "tersidh-128");
  std::cout << exchange.security() << '\n';

  // CSIDH has no roles.
  const bool has_roles = exchange.suite().scheme().takes_role;
  const auto alice = has_roles ? exchange.keygen(isowalk::alice) : exchange.keygen();
  const auto bob = has_roles ? exchange.keygen(isowalk::bob) : exchange.keygen();

  // Each side validates the other's key. Reading a refused result throws.
  const auto finish = [&](const isowalk::runtime::Keys& own, const isowalk::Bytes& peer) {
    return exchange.session_key(own.public_key, peer, *exchange.derive(own.secret, peer));
  };
  const bool agreed = finish(alice, bob.public_key) == finish(bob, alice.public_key);
  std::cout << (agreed ? "Both sides hold the same session key.\n" : "The sides disagree.\n");
  return agreed ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
