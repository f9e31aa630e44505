// An Engine with the library's typed interface, so that each scheme built on an exchange is compiled once for all sets.
#pragma once

#include <isowalk/protocols/pake.hpp>
#include <isowalk/protocols/sike.hpp>

#include "engine.hpp"
#include "schemes.hpp"

namespace isowalk::tool {

class AnyExchange {
 public:
  explicit AnyExchange(std::shared_ptr<const Engine> engine) : engine_(std::move(engine)) {}

  [[nodiscard]] const Engine& engine() const { return *engine_; }
  [[nodiscard]] const ParameterSet& parameters() const { return engine_->parameters(); }
  [[nodiscard]] std::string security() const { return engine_->security(); }
  [[nodiscard]] std::size_t secret_bits(Role role) const { return engine_->secret_bits(role); }

  template <Role R, RandomSource Random = SystemRandom>
  [[nodiscard]] KeyPair<R> keygen(Random&& random = {}) const {
    const SecretKey<R> secret{engine_->random_secret(R, AnyRandom::from(random))};
    return {secret, public_key(secret, random)};
  }

  template <Role R, RandomSource Random = SystemRandom>
  [[nodiscard]] PublicKey<R> public_key(const SecretKey<R>& secret, Random&& random = {}) const {
    return {engine_->public_key(R, secret.scalar, {}, AnyRandom::from(random))};
  }

  template <Role R>
  Result<SharedSecret> derive(const SecretKey<R>& secret, const PublicKey<other(R)>& peer,
                              validation::Level level = validation::full) const {
    return engine_->derive(R, secret.scalar, peer.bytes, level);
  }

  template <Role R>
  Result<Bytes> j_invariant(const PublicKey<R>& key) const {
    return engine_->j_invariant(key.bytes);
  }

 private:
  std::shared_ptr<const Engine> engine_;
};

/// Returns use(pake) for the variant that `info` describes.
template <class Use>
auto with_pake(const SchemeInfo& info, const AnyExchange& exchange, const Use& use) {
  if (info.precomputes) return info.textbook ? use(PakeTbP<AnyExchange>(exchange)) : use(PakeP<AnyExchange>(exchange));
  return info.textbook ? use(PakeTb<AnyExchange>(exchange)) : use(Pake<AnyExchange>(exchange));
}

template <class P>
concept Precomputes = requires(const P pake, KeyPair<alice> own, Password password) { pake.precompute(own, password); };

}  // namespace isowalk::tool
