// The values in a round of the De Feo-Jao-Plut proof of identity, apart from any field.
//
//     E ---phi---> E/S       The secret S is on Bob's side, and the round's R = P + [r]Q on Alice's.
//     |             |        The commitment is the coefficient A of E1 = E/R, then the j-invariant of E2 = E/(R, S).
//    psi            |        Challenge 0 opens r, which shows both vertical isogenies.
//     v             v        Challenge 1 opens psi(S), which shows the lower one.
//     E1 ---------> E2
#pragma once

#include <isowalk/protocols/sidh/detail/kernel_compression.hpp>
#include <isowalk/protocols/sidh/detail/status.hpp>
#include <isowalk/protocols/sidh/keys.hpp>
#include <isowalk/protocols/signature_values.hpp>

namespace isowalk {

/// How psi(S) is written.
enum class ResponseForm : std::uint8_t { plain, compressed };

namespace detail {

/// The width of r: floor(log2) of Alice's degree.
inline std::size_t nonce_bits(const ParameterSet& set) { return set.degree(alice).bit_length() - 1; }

}  // namespace detail

/// 2 floor(e/3), for 2^e the largest power of 2 up to Alice's degree. Throws a Refusal unless both degrees are prime
/// powers, and Alice's is 8 or more.
inline std::size_t proof_rounds(const ParameterSet& set) {
  if (set.alice.factors.size() != 1 || set.bob.factors.size() != 1 || detail::nonce_bits(set) < 3) {
    throw Refusal(Cause::bad_parameters,
                  "identification and signatures need an SIDH set: each degree a prime power, and Alice's 8 or more");
  }
  return 2 * (detail::nonce_bits(set) / 3);
}

namespace detail {

inline std::size_t response_size(const ParameterSet& set, Challenge challenge, ResponseForm form) {
  if (challenge == Challenge::zero) return (nonce_bits(set) + 7) / 8;
  return form == ResponseForm::plain ? set.public_key_size() / 3 : compressed_kernel_size(set.degree(bob));
}

/// Together the two responses give away the secret.
struct ProofRound {
  Bytes commitment;
  std::array<WipedBytes, 2> responses;

  [[nodiscard]] ByteView response(Challenge challenge) const { return responses[static_cast<std::size_t>(challenge)]; }
};

/// What a verifier needs in order to recompute a commitment. The lengths have been checked.
struct Opening {
  Challenge challenge;
  ByteView first_curve;  ///< Read for challenge 1 only.
  ByteView response;
};

}  // namespace detail
}  // namespace isowalk
