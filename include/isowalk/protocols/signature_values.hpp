// What proofs and signatures take and give, apart from any field.
#pragma once

#include <isowalk/core/progress.hpp>
#include <isowalk/protocols/secret_bytes.hpp>

namespace isowalk {

/// Which of its two responses a prover must give.
enum class Challenge : std::uint8_t { zero, one };

/// The value of a verification that succeeded.
struct Accepted {};

/// How rounds are computed. No choice here changes any byte.
struct RoundOptions {
  std::size_t threads = 1;
  bool batch_inversions = true;        ///< All the rounds share one inversion.
  const Progress* progress = nullptr;  ///< Told of each round, on whichever thread takes it.
};

/// Any bytes will do: `verify` checks them.
struct Signature {
  Bytes bytes;

  friend bool operator==(const Signature&, const Signature&) = default;
};

/// What `sign` takes beside the secret and the message.
struct SignOptions {
  bool compress = false;  ///< Smaller, and slower to sign and to verify.
  RoundOptions rounds = {};
};

}  // namespace isowalk
