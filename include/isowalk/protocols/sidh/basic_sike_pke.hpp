// SIKE's encryption, over any exchange that runs SIDH.
#pragma once

#include <isowalk/protocols/sidh/concepts.hpp>
#include <isowalk/protocols/sidh/detail/status.hpp>

namespace isowalk {

/// An Alice key, then the masked message. Any bytes will do: their reader checks them.
struct SikeCiphertext {
  Bytes bytes;

  friend bool operator==(const SikeCiphertext&, const SikeCiphertext&) = default;
};

/// The bytes in a message, and in a KEM's key. Throws a Refusal unless the prime is one of SIKE's four.
inline std::size_t sike_message_size(const ParameterSet& set) {
  struct Size {
    std::uint32_t e2, e3;
    std::size_t bytes;
  };
  for (const auto [e2, e3, bytes] : {Size{216, 137, 16}, Size{250, 159, 24}, Size{305, 192, 24}, Size{372, 239, 32}}) {
    const Role even = set.degree(alice).is_even() ? alice : bob;
    if (set.cofactor == 1 && set.degree(even) == power(Factor{2, e2}) &&
        set.degree(other(even)) == power(Factor{3, e3})) {
      return bytes;
    }
  }
  throw Refusal(Cause::bad_parameters,
                "SIKE is defined only for the primes of sidh-p434, sidh-p503, sidh-p610 and sidh-p751");
}

/// BROKEN in polynomial time since 2022: for research only. Even before that, it resisted only passive attacks. The
/// exchange must be SIDH.
template <BaseExchange Exchange>
class BasicSikePke {
 public:
  BasicSikePke() = default;
  explicit BasicSikePke(Exchange exchange) : exchange_(std::move(exchange)) {}

  [[nodiscard]] const Exchange& exchange() const { return exchange_; }
  [[nodiscard]] std::size_t message_size() const { return message_size_; }
  [[nodiscard]] std::size_t ciphertext_size() const { return exchange_.parameters().public_key_size() + message_size_; }
  [[nodiscard]] std::string security() const { return detail::sike_status(exchange_.security()); }

  template <RandomSource Random = SystemRandom>
  [[nodiscard]] KeyPair<bob> keygen(Random&& random = {}) const {
    return exchange_.template keygen<bob>(random);
  }

  /// The message has message_size() bytes.
  template <RandomSource Random = SystemRandom, Validation V = validation::Full>
  Result<SikeCiphertext> encrypt(const PublicKey<bob>& key, std::span<const std::uint8_t> message, Random&& random = {},
                                 V level = {}) const {
    if (message.size() != message_size_) return detail::wrong_length(message.size(), "a message", message_size_);
    const KeyPair<alice> ephemeral = exchange_.template keygen<alice>(random);
    const auto j = exchange_.derive(detail::unbound(ephemeral.secret), key, level);
    if (!j) return j.refusal();
    return SikeCiphertext{detail::join<Bytes>(ephemeral.public_key.bytes, apply_pad(*j, message))};
  }

  /// A changed ciphertext with a valid key in it gives a changed message, and no refusal.
  template <Validation V = validation::Full>
  Result<ct::WipedVector<std::uint8_t>> decrypt(const SecretKey<bob>& secret, const SikeCiphertext& ciphertext,
                                                V level = {}) const {
    const detail::ByteView bytes = ciphertext.bytes;
    if (bytes.size() != ciphertext_size()) return detail::wrong_length(bytes.size(), "a ciphertext", ciphertext_size());
    const PublicKey<alice> ephemeral{detail::join<Bytes>(bytes.first(bytes.size() - message_size_))};
    const auto j = exchange_.derive(detail::unbound(secret), ephemeral, level);
    if (!j) return j.refusal();
    return apply_pad(*j, bytes.last(message_size_));
  }

 private:
  static detail::WipedBytes apply_pad(const SharedSecret& j, detail::ByteView text) {
    return detail::exclusive_or(text, Shake256().absorb(j.bytes()).squeeze(text.size()));
  }

  Exchange exchange_;
  std::size_t message_size_ = sike_message_size(exchange_.parameters());
};

}  // namespace isowalk
