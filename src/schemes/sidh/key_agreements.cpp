// The two-role exchanges, PQDH and the PAKEs.
#include <isowalk/protocols/pake.hpp>

#include "over_engine.hpp"

namespace isowalk::runtime::detail {
namespace {

class TwoRoleAgreement final : public OverEngine<KeyAgreement> {
 public:
  using OverEngine::OverEngine;

  Result<SharedSecret> derive(const Secret& secret, const Bytes& peer_key,
                              const DeriveOptions& options) const override {
    const auto own = parts_of(secret)[0];
    return exchange().derive(own.role, own.scalar, secret.record, peer_key, options.level);
  }

  [[nodiscard]] SessionKey session_key(const Bytes& own_key, const Bytes& peer_key,
                                       const SharedSecret& raw) const override {
    return isowalk::detail::hash_session(definition().scheme().name, definition().set(), own_key, peer_key, raw);
  }
};

class PqdhAgreement final : public OverEngine<KeyAgreement> {
 public:
  using OverEngine::OverEngine;

  Result<SharedSecret> derive(const Secret& secret, const Bytes& peer_key,
                              const DeriveOptions& options) const override {
    const auto parts = parts_of(secret);
    return pqdh_.derive({{parts[0].scalar}, {parts[1].scalar}, secret.record}, {peer_key}, options.level);
  }

  [[nodiscard]] SessionKey session_key(const Bytes& own_key, const Bytes& peer_key,
                                       const SharedSecret& raw) const override {
    return pqdh_.session_key({own_key}, {peer_key}, raw);
  }

 private:
  Pqdh<TypedEngine> pqdh_{exchange()};
};

/// What all four PAKEs share.
template <class Variant>
class AnyPake : public OverEngine<KeyAgreement> {
 public:
  using OverEngine::OverEngine;

  [[nodiscard]] SessionKey session_key(const Bytes& own_key, const Bytes& peer_key,
                                       const SharedSecret& raw) const override {
    return pake_.session_key({own_key}, {peer_key}, raw);
  }

 protected:
  /// A mask changes neither a key's curve nor its kernels, so any of the secret's public keys serves for the raw value.
  [[nodiscard]] KeyPair<alice> own_pair(const Secret& secret) const {
    const Scalar scalar = parts_of(secret)[0].scalar;
    if (secret.record.own_key().empty()) secret.record.remember(public_key(secret, {}));
    return {{scalar, secret.record}, {isowalk::detail::join<Bytes>(secret.record.own_key())}};
  }

  Variant pake_{exchange()};
};

template <PakePath Path>
class PakeAgreement final : public AnyPake<Pake<TypedEngine, Path>> {
 public:
  using AnyPake<Pake<TypedEngine, Path>>::AnyPake;

  Result<SharedSecret> derive(const Secret& secret, const Bytes& peer_key,
                              const DeriveOptions& options) const override {
    return this->pake_.derive(this->own_pair(secret), {peer_key}, *options.password, options.level);
  }
};

template <PakePath Path>
class PrecomputingPakeAgreement final : public AnyPake<PakeP<TypedEngine, Path>>, public Precomputing {
 public:
  using AnyPake<PakeP<TypedEngine, Path>>::AnyPake;

  Result<SharedSecret> derive(const Secret& secret, const Bytes& peer_key,
                              const DeriveOptions& options) const override {
    return finish(precompute(secret, options), peer_key, options.level);
  }

  [[nodiscard]] Precomputation precompute(const Secret& secret, const DeriveOptions& options) const override {
    const auto state =
        *this->pake_.precompute(this->own_pair(secret), *options.password, options.counter, options.level);
    return {state.password_secret.scalar, state.own_j, state.own_key.bytes, state.record};
  }

  Result<SharedSecret> finish(const Precomputation& state, const Bytes& peer_key,
                              validation::Level level) const override {
    const SecretKey<bob> secret{state.password_secret, state.record.unbound()};
    return this->pake_.derive({secret, state.own_j, {state.own_key}, state.record}, {peer_key}, level);
  }
};

}  // namespace

SharedImplementation start_two_role(const SidhDefinition& definition, const Options& options) {
  return std::make_shared<const TwoRoleAgreement>(definition, options);
}

SharedImplementation start_pqdh(const SidhDefinition& definition, const Options& options) {
  return std::make_shared<const PqdhAgreement>(definition, options);
}

SharedImplementation start_pake(const SidhDefinition& definition, const Options& options) {
  return std::make_shared<const PakeAgreement<PakePath::direct>>(definition, options);
}

SharedImplementation start_pake_tb(const SidhDefinition& definition, const Options& options) {
  return std::make_shared<const PakeAgreement<PakePath::textbook>>(definition, options);
}

SharedImplementation start_pake_p(const SidhDefinition& definition, const Options& options) {
  return std::make_shared<const PrecomputingPakeAgreement<PakePath::direct>>(definition, options);
}

SharedImplementation start_pake_tb_p(const SidhDefinition& definition, const Options& options) {
  return std::make_shared<const PrecomputingPakeAgreement<PakePath::textbook>>(definition, options);
}

}  // namespace isowalk::runtime::detail
