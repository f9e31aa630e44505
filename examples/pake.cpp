// The four PAKEs, over SIDH, which is broken. They have no forward secrecy.
#include <iostream>

#include <isowalk/isowalk.hpp>

int main() {
  using Sidh = isowalk::Sidh<isowalk::params::SidhP434>;
  const Sidh sidh;
  const isowalk::Password password = isowalk::generate_password();  // The parties share its text() beforehand.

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
  const auto three = early.keygen();  // Each exchange has new keys.
  const auto four = early_textbook.keygen();
  const auto at_three = early.derive(*early.precompute(three, password, counter), four.public_key);
  const auto at_four = early_textbook.derive(*early_textbook.precompute(four, password, counter), three.public_key);
  agreed &= early.session_key(three.public_key, four.public_key, *at_three) ==
            early_textbook.session_key(four.public_key, three.public_key, *at_four);

  std::cout << (agreed ? "Both sides hold the same session keys.\n" : "The sides disagree.\n");
  return agreed ? 0 : 1;
}
