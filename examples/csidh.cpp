// CSIDH-512, a baseline for comparison. Its quantum security is DISPUTED.
#include <iostream>

#include <isowalk/protocols/csidh.hpp>

int main() {
  const isowalk::Csidh csidh;
  const auto one = csidh.keygen();
  const auto two = csidh.keygen();
  const auto at_one = csidh.derive(one.secret, two.public_key);  // Validates the key.
  const auto at_two = csidh.derive(two.secret, one.public_key);

  const bool agreed = at_one && at_two && *at_one == *at_two;
  std::cout << csidh.security() << '\n' << (agreed ? "Both sides hold the same curve.\n" : "They disagree.\n");
  return agreed ? 0 : 1;
}
