// The proof of identity of De Feo, Jao and Plut, one round at a time.
#pragma once

#include <isowalk/protocols/sidh/proof_core.hpp>

namespace isowalk {

/// Any bytes will do: `verify` checks them.
struct Commitment {
  Bytes bytes;
};

/// Any bytes will do: `verify` checks them.
struct Response {
  Bytes bytes;
};

/// The prover's memory of one round. Answering both challenges would give away the secret, so it cannot be copied and
/// answers once. It wipes itself.
class ProverState {
 public:
  explicit ProverState(detail::ProofRound round)
      : commitment_{round.commitment}, round_(std::make_unique<detail::ProofRound>(std::move(round))) {}

  [[nodiscard]] const Commitment& commitment() const { return commitment_; }

  /// Throws std::logic_error the second time.
  [[nodiscard]] Response respond(Challenge challenge) {
    if (!round_) throw std::logic_error("a round may answer only one challenge");
    if (challenge > Challenge::one) throw std::invalid_argument("a challenge is 0 or 1");
    const auto round = std::move(round_);
    return {detail::join<Bytes>(round->response(challenge))};
  }

 private:
  Commitment commitment_;
  std::unique_ptr<detail::ProofRound> round_;
};

/// BROKEN: the 2022 attacks recover the secret from the public key, and the soundness proof has a counterexample
/// (ePrint 2021/1023). For research only. An impostor passes a round half the time, so run rounds() of them.
template <SidhExchange Exchange>
class BasicIdentification {
 public:
  BasicIdentification() = default;
  /// Throws a Refusal unless each degree is a prime power.
  explicit BasicIdentification(Exchange exchange) : core_(std::move(exchange)) {}

  [[nodiscard]] const Exchange& exchange() const { return core_.exchange(); }
  [[nodiscard]] std::size_t rounds() const { return core_.rounds(); }
  [[nodiscard]] std::string security() const { return detail::proof_status(exchange().security()); }

  template <RandomSource Random = SystemRandom>
  [[nodiscard]] KeyPair<bob> keygen(Random&& random = {}) const {
    return exchange().template keygen<bob>(random);
  }

  template <RandomSource Random = SystemRandom>
  [[nodiscard]] ProverState commit(const SecretKey<bob>& secret, Random&& random = {}) const {
    const std::array nonce{exchange().template random_secret<alice>(random)};
    return ProverState(std::move(core_.prove(secret, nullptr, nonce, ResponseForm::plain, {})[0]));
  }

  /// To be drawn only after the commitment has arrived.
  template <RandomSource Random = SystemRandom>
  [[nodiscard]] static Challenge challenge(Random&& random = {}) {
    std::array<std::uint8_t, 1> byte{};
    random.fill(byte);
    return static_cast<Challenge>(byte[0] & 1U);
  }

  [[nodiscard]] static Response respond(ProverState& state, Challenge challenge) { return state.respond(challenge); }

  /// Checks the key, the order of each opened point, and that its isogenies reach the committed curves.
  Result<Accepted> verify(const PublicKey<bob>& key, const Commitment& commitment, Challenge challenge,
                          const Response& response) const {
    const std::size_t curve_size = exchange().field().byte_size();
    const std::size_t size = detail::response_size(exchange().parameters(), challenge, ResponseForm::plain);
    if (commitment.bytes.size() != 2 * curve_size)
      return detail::wrong_length(commitment.bytes.size(), "a commitment", 2 * curve_size);
    if (response.bytes.size() != size)
      return detail::wrong_length(response.bytes.size(), "a response to this challenge", size);

    const std::array opening{detail::Opening{challenge, std::span(commitment.bytes).first(curve_size), response.bytes}};
    const auto opened = core_.commitments_vartime(key, opening, ResponseForm::plain, {});
    if (!opened) return opened.refusal();
    if (opened->front() == commitment.bytes) return Accepted{};
    const bool first_matches = std::ranges::equal(std::span(opened->front()).first(curve_size), opening[0].first_curve);
    return Refusal(Cause::bad_proof, std::string("the opened isogeny does not reach the ") +
                                         (first_matches ? "second" : "first") + " curve of the commitment");
  }

 private:
  detail::ProofCore<Exchange> core_;
};

/// BROKEN. De Feo, Jao and Plut's proof of identity, over a set whose degrees are prime powers.
template <Params P, class Backend = backend::Default, Strategy S = strategy::Optimal,
          FormulaPolicy Formula = formula::Auto>
using Identification = BasicIdentification<Sidh<P, Backend, S, Formula>>;

}  // namespace isowalk
