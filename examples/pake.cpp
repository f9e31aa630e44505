// The four PAKEs, over SIDH, which is broken. They have no forward secrecy, and allow offline guessing.
#include <iostream>

#include <isowalk/isowalk.hpp>

int main() {
  using Sidh = isowalk::Sidh<isowalk::params::SidhP434>;
  const Sidh sidh;
  const isowalk::Password password("correct horse");  // A real program reads it from a prompt or a file.

  // PAKE and PAKE-TB reach one value by different paths.
  const isowalk::Pake<Sidh> pake(sidh);
  const isowalk::PakeTb<Sidh> textbook(sidh);
  std::cout << pake.security() << '\n';
  const auto one = pake.keygen();
  const auto two = textbook.keygen();
  const auto key = pake.session_key(one.public_key, two.public_key, *pake.derive(one, two.public_key, password));
  bool agreed =
      key == textbook.session_key(two.public_key, one.public_key, *textbook.derive(two, one.public_key, password));

  // PAKE-P and PAKE-TB-P do their own half before the peer's key arrives.
  const isowalk::PakeP<Sidh> early(sidh);
  const isowalk::PakeTbP<Sidh> early_textbook(sidh);
  const std::uint64_t counter = 7;
  const auto ready_one = *early.precompute(one, password, counter);
  const auto ready_two = *early_textbook.precompute(two, password, counter);
  agreed &= *early.derive(ready_one, two.public_key) == *early_textbook.derive(ready_two, one.public_key);

  std::cout << (agreed ? "Both sides agree.\n" : "The sides disagree.\n");
  return agreed ? 0 : 1;
}
