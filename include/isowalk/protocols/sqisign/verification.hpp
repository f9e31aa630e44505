#pragma once

#include <isowalk/hash/shake256.hpp>
#include <isowalk/protocols/detail/bytes.hpp>
#include <isowalk/protocols/signature_values.hpp>

namespace isowalk {

/// A signature whose isogenies have been checked, and which waits for its message. That may have any size, and is never
/// stored.
class SqisignVerification {
 public:
  /// The longest challenge, in bytes.
  static constexpr std::size_t longest_challenge = 64;

  /// For the library's own use. The hash has taken all that precedes the message.
  SqisignVerification(const Shake256& hash, std::span<const std::uint8_t> challenge)
      : hash_(hash), size_(challenge.size()) {
    std::ranges::copy(challenge, challenge_.begin());
  }

  /// Takes the next part of the message.
  void append(std::span<const std::uint8_t> bytes) { hash_.absorb(bytes); }

  /// Whether the signature is valid for the message so far.
  Result<Accepted> verdict() const {
    std::array<std::uint8_t, longest_challenge> found{};
    Shake256(hash_).squeeze(std::span(found).first(size_));
    if (found == challenge_) return Accepted{};
    return Refusal(Cause::bad_signature, "it does not match the message and the key");
  }

 private:
  Shake256 hash_;
  std::array<std::uint8_t, longest_challenge> challenge_{};
  std::size_t size_;
};

}  // namespace isowalk
