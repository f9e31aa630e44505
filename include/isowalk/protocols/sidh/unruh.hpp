// Unruh's transform of the proof of identity, and the bytes of a signature. docs/formats.md lays them out.
#pragma once

#include <isowalk/params/fingerprint.hpp>
#include <isowalk/protocols/message.hpp>
#include <isowalk/protocols/sidh/detail/secret_space.hpp>
#include <isowalk/protocols/sidh/proof.hpp>

namespace isowalk {

namespace detail {

/// A signature taken apart. It points into the signature's bytes.
struct SignatureParts {
  ResponseForm form;
  ByteView digest;
  ByteView shuffle;  ///< Bit i: round i hashes its responses in reverse order.
  std::vector<Opening> openings = {};
  std::vector<ByteView> unopened_hashes = {};
};

class UnruhTransform {
 public:
  explicit UnruhTransform(const ParameterSet& set)
      : set_(set), rounds_(proof_rounds(set)), fingerprint_(fingerprint(set)) {}

  [[nodiscard]] std::size_t largest_size() const {
    return fixed_size() + rounds_ * std::max(round_size(Challenge::one, ResponseForm::plain),
                                             round_size(Challenge::one, ResponseForm::compressed));
  }

  /// Hashes both responses of every round, and opens those that the hash selects.
  template <RandomSource Random>
  [[nodiscard]] Signature seal(const Bytes& key, const Message& message, ResponseForm form,
                               std::span<const ProofRound> rounds, Random& random) const {
    const WipedBytes shuffle = random_bits(random, rounds_).bytes();
    ct::declare_public(shuffle.data(), shuffle.size());
    Shake256 hash = begin_hash(key, message, form, shuffle);
    std::vector<std::array<WipedBytes, 2>> hashes;
    for (const ProofRound& round : rounds) {
      const std::size_t k = hashes.size();
      hashes.push_back(
          {hash_response(Challenge::zero, round.responses[0]), hash_response(Challenge::one, round.responses[1])});
      hash.absorb(round.commitment).absorb(hashes[k][bit(shuffle, k)]).absorb(hashes[k][1 - bit(shuffle, k)]);
    }
    const WipedBytes digest = hash.squeeze(digest_size());
    ct::declare_public(digest.data(), digest.size());

    Bytes bytes = join<Bytes>(header(form), digest, shuffle);
    for (std::size_t k = 0; k < rounds.size(); ++k) {
      const Challenge challenge = challenge_at(digest, shuffle, k);
      append(bytes, std::span(rounds[k].commitment).first(curve_size(challenge)), rounds[k].response(challenge),
             hashes[k][challenge == Challenge::zero ? 1 : 0]);
    }
    return {bytes};
  }

  Result<SignatureParts> parse(ByteView bytes) const {
    const std::size_t size = bytes.size();
    if (const auto refusal = check_header(bytes)) return *refusal;
    const auto form = static_cast<ResponseForm>(take(bytes, header_size)[magic.size()]);
    SignatureParts parts{form, take(bytes, digest_size()), take(bytes, shuffle_size())};
    if (Natural::from_bytes(parts.shuffle).bit_length() > rounds_) return malformed("its padding bits are not zero");

    std::size_t expected = fixed_size();
    for (std::size_t k = 0; k < rounds_; ++k)
      expected += round_size(challenge_at(parts.digest, parts.shuffle, k), form);
    if (size != expected) return wrong_length(size, "a signature with these challenges", expected);
    for (std::size_t k = 0; k < rounds_; ++k) {
      const Challenge challenge = challenge_at(parts.digest, parts.shuffle, k);
      parts.openings.push_back(
          {challenge, take(bytes, curve_size(challenge)), take(bytes, response_size(set_, challenge, form))});
      parts.unopened_hashes.push_back(take(bytes, hash_size));
    }
    return parts;
  }

  /// Whether the recomputed commitments and the opened responses hash to the signature's digest.
  [[nodiscard]] bool matches(const Bytes& key, const Message& message, const SignatureParts& parts,
                             std::span<const Bytes> commitments) const {
    Shake256 hash = begin_hash(key, message, parts.form, parts.shuffle);
    for (std::size_t k = 0; k < rounds_; ++k) {
      const WipedBytes opened = hash_response(parts.openings[k].challenge, parts.openings[k].response);
      const std::array<ByteView, 2> pair{opened, parts.unopened_hashes[k]};
      hash.absorb(commitments[k]).absorb(pair[bit(parts.digest, k)]).absorb(pair[1 - bit(parts.digest, k)]);
    }
    return std::ranges::equal(hash.squeeze(digest_size()), parts.digest);
  }

 private:
  static constexpr std::string_view magic = "isowalk-signature/1";
  static constexpr std::size_t set_tag_size = 8;
  static constexpr std::size_t header_size = magic.size() + 1 + set_tag_size;
  static constexpr std::size_t hash_size = 32;

  static std::size_t bit(ByteView bytes, std::size_t k) { return (std::size_t{bytes[k / 8]} >> (k % 8)) & 1U; }
  static Challenge challenge_at(ByteView digest, ByteView shuffle, std::size_t k) {
    return static_cast<Challenge>(bit(digest, k) ^ bit(shuffle, k));
  }
  static Refusal malformed(const std::string& why) { return {Cause::bad_signature, why}; }

  static WipedBytes hash_response(Challenge challenge, ByteView response) {
    const std::array tag{static_cast<std::uint8_t>(challenge)};
    return Shake256().absorb("isowalk-response/1").absorb(tag).absorb(response).squeeze(hash_size);
  }

  [[nodiscard]] std::size_t shuffle_size() const { return (rounds_ + 7) / 8; }
  [[nodiscard]] std::size_t digest_size() const { return std::max(hash_size, shuffle_size()); }
  [[nodiscard]] std::size_t fixed_size() const { return header_size + digest_size() + shuffle_size(); }
  /// The verifier recomputes E1 for challenge 0.
  [[nodiscard]] std::size_t curve_size(Challenge challenge) const {
    return challenge == Challenge::one ? set_.public_key_size() / 3 : 0;
  }
  [[nodiscard]] std::size_t round_size(Challenge challenge, ResponseForm form) const {
    return curve_size(challenge) + response_size(set_, challenge, form) + hash_size;
  }

  [[nodiscard]] Bytes header(ResponseForm form) const {
    return join<Bytes>(Bytes(magic.begin(), magic.end()), std::array{static_cast<std::uint8_t>(form)},
                       std::span(fingerprint_).first(set_tag_size));
  }

  [[nodiscard]] Shake256 begin_hash(const Bytes& key, const Message& message, ResponseForm form,
                                    ByteView shuffle) const {
    return Shake256().absorb(header(form)).absorb(fingerprint_).absorb(key).absorb(message.digest()).absorb(shuffle);
  }

  [[nodiscard]] std::optional<Refusal> check_header(ByteView bytes) const {
    const auto text = bytes.first(std::min(bytes.size(), magic.size()));
    const std::string start(text.begin(), text.end());
    if (!magic.starts_with(start.substr(0, magic.size() - 1))) return malformed("it is not an isowalk signature");
    if (bytes.size() < fixed_size())
      return Refusal(Cause::wrong_length, "it is truncated, to " + std::to_string(bytes.size()) + " bytes");
    if (start != magic || bytes[magic.size()] > 1) return malformed("its format is not one that this release knows");
    if (!std::ranges::equal(bytes.subspan(magic.size() + 1, set_tag_size),
                            std::span(fingerprint_).first(set_tag_size))) {
      return malformed("it is for another set than " + set_.name);
    }
    if (bytes.size() <= largest_size()) return std::nullopt;
    return Refusal(Cause::wrong_length,
                   "it is over the limit of " + std::to_string(largest_size()) + " bytes for this set");
  }

  const ParameterSet& set_;
  std::size_t rounds_;
  std::array<std::uint8_t, 32> fingerprint_;
};

}  // namespace detail

/// No signature over the set is longer. Throws a Refusal for a set that cannot sign.
inline std::size_t largest_signature_size(const ParameterSet& set) {
  return detail::UnruhTransform(set).largest_size();
}

}  // namespace isowalk
