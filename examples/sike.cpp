// The SIKE key encapsulation mechanism, which is broken.
#include <iostream>

#include <isowalk/isowalk.hpp>

int main() {
  const isowalk::Sike<isowalk::params::SidhP434> sike;
  std::cout << sike.security() << '\n';

  // Reading a refused result throws its reason.
  const auto receiver = sike.keygen();
  const auto [ciphertext, shared] = *sike.encapsulate(receiver.public_key);

  const bool agreed = *sike.decapsulate(receiver.secret, ciphertext) == shared;
  std::cout << ciphertext.bytes.size() << " bytes of ciphertext " << (agreed ? "carried" : "failed to carry")
            << " the key.\n";
  return agreed ? 0 : 1;
}
