// What every family of cases uses: secrets that Memcheck follows, and checks that it did.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <isowalk/ct/public.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/protocols/detail/bytes.hpp>

namespace isowalk::test {

using detail::ByteView;

/// By name. The start of a name tells run.sh which backend must run.
using Cases = std::map<std::string, void (*)()>;

inline void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

struct SecretRandom {
  void fill(std::span<std::uint8_t> bytes) {
    source.fill(bytes);
    ct::declare_secret(bytes.data(), bytes.size());
  }

  SeededRandom source{"constant time"};
};

/// Shows that Memcheck followed the secrets all the way through the arithmetic.
inline void require_secret(ByteView bytes) {
  std::vector<std::uint8_t> undefined_bits(bytes.size());
  require(VALGRIND_GET_VBITS(bytes.data(), undefined_bits.data(), bytes.size()) == 1, "this must run under Memcheck");
  require(undefined_bits[0] != 0, "a result does not depend on the secrets");
}

inline void send(ByteView bytes) {
  require_secret(bytes);
  ct::declare_public(bytes.data(), bytes.size());
}

template <class Pair>
Pair sent(Pair pair) {
  send(pair.public_key.bytes);
  return pair;
}

template <class Secret>
void require_agreement(const Secret& one, const Secret& two) {
  require_secret(one.bytes());
  require_secret(two.bytes());
  require(one == two, "the parties disagree");
}

}  // namespace isowalk::test
