// Engine, on top of the library's typed interface.
#pragma once

#include <isowalk/params/built_in.hpp>
#include <isowalk/protocols/signature.hpp>

#include "engine.hpp"
#include "exit.hpp"

namespace isowalk::tool {

/// Whether to compile signatures for the set. The built-in M-SIDH sets could only refuse.
template <class P>
concept MaySign = RuntimeParams<P> || P::bob_factors.size() == 1;

template <KeyExchange Exchange, bool Signs>
class EngineFor final : public Engine {
 public:
  explicit EngineFor(Exchange exchange) : exchange_(std::move(exchange)) {}

  [[nodiscard]] const ParameterSet& parameters() const override { return exchange_.parameters(); }
  [[nodiscard]] std::string security() const override { return exchange_.security(); }
  [[nodiscard]] std::string_view backend() const override { return exchange_.field().backend_name(); }
  [[nodiscard]] std::size_t threads() const override {
    return std::max(exchange_.chain(alice).threads(), exchange_.chain(bob).threads());
  }
  void precompute(Role receiver) const override { exchange_.precompute(receiver); }

  [[nodiscard]] std::size_t secret_bits(Role role) const override { return exchange_.secret_bits(role); }
  [[nodiscard]] Scalar random_secret(Role role, const AnyRandom& random) const override {
    return role == alice ? exchange_.template random_secret<alice>(random).scalar
                         : exchange_.template random_secret<bob>(random).scalar;
  }
  [[nodiscard]] Scalar secret(Role role, const Natural& value) const override {
    return role == alice ? exchange_.template secret_from_vartime<alice>(value).scalar
                         : exchange_.template secret_from_vartime<bob>(value).scalar;
  }
  [[nodiscard]] Bytes public_key(Role role, const Scalar& secret, const std::optional<Natural>& mask,
                                 const AnyRandom& random) const override {
    return role == alice ? public_key<alice>({secret}, mask, random) : public_key<bob>({secret}, mask, random);
  }
  [[nodiscard]] Result<SharedSecret> derive(Role role, const Scalar& secret, const Bytes& peer,
                                            validation::Level level) const override {
    return role == alice ? exchange_.template derive<alice>({secret}, {peer}, level)
                         : exchange_.template derive<bob>({secret}, {peer}, level);
  }
  [[nodiscard]] Result<Bytes> j_invariant(const Bytes& key) const override {
    return exchange_.j_invariant(PublicKey<alice>{key});
  }

  [[nodiscard]] Result<Bytes> compress(Role sender, const Bytes& key) const override {
    return sender == alice ? bytes_of(exchange_.compress(PublicKey<alice>{key}))
                           : bytes_of(exchange_.compress(PublicKey<bob>{key}));
  }
  [[nodiscard]] Result<Bytes> decompress(Role sender, const Bytes& key) const override {
    return sender == alice ? bytes_of(exchange_.decompress(CompressedKey<alice>{key}))
                           : bytes_of(exchange_.decompress(CompressedKey<bob>{key}));
  }

  [[nodiscard]] Signature sign(const Scalar& secret, const Message& message, const SignOptions& options,
                               const AnyRandom& random) const override {
    if constexpr (Signs) return BasicSignatureScheme(exchange_).sign({secret}, message, options, random);
    throw cannot_sign();
  }
  [[nodiscard]] Result<Accepted> verify(const Bytes& key, const Message& message, const Signature& signature,
                                        const RoundOptions& options) const override {
    if constexpr (Signs) return BasicSignatureScheme(exchange_).verify({key}, message, signature, options);
    throw cannot_sign();
  }

 private:
  static Refusal cannot_sign() { return {Cause::bad_parameters, "signatures need SIDH"}; }

  template <class Key>
  static Result<Bytes> bytes_of(const Result<Key>& key) {
    return key ? Result<Bytes>(key->bytes) : key.refusal();
  }

  template <Role R>
  [[nodiscard]] Bytes public_key(const SecretKey<R>& secret, const std::optional<Natural>& mask,
                                 const AnyRandom& random) const {
    if (!mask) return exchange_.public_key(secret, random).bytes;
    if constexpr (Exchange::scheme == Scheme::msidh) {
      return exchange_.public_key(secret, exchange_.template mask_from_vartime<R>(*mask)).bytes;
    } else {
      throw UsageError("--mask is for M-SIDH, and the scheme here is SIDH");
    }
  }

  Exchange exchange_;
};

template <Scheme Kind, Params P, class Backend>
std::unique_ptr<Engine> make_engine_of([[maybe_unused]] const ParameterSet& set, const EngineChoice& choice) {
  using Exchange = BasicExchange<Kind, P, Backend, lab::NamedStrategy, lab::NamedFormula>;
  using Built = EngineFor<Exchange, Kind == Scheme::sidh && MaySign<P>>;
  const typename Exchange::Options options{choice.named_strategy(), choice.named_formula(), choice.progress,
                                           choice.check_images,     choice.costs,           choice.threads};
  if constexpr (StaticParams<P>) {
    return std::make_unique<Built>(Exchange(options));
  } else {
    return std::make_unique<Built>(Exchange(set, options));
  }
}

template <class P, class Backend>
std::unique_ptr<Engine> make_engine_for(const ParameterSet& set, Scheme scheme, const EngineChoice& choice) {
  return scheme == Scheme::sidh ? make_engine_of<Scheme::sidh, P, Backend>(set, choice)
                                : make_engine_of<Scheme::msidh, P, Backend>(set, choice);
}

}  // namespace isowalk::tool
