// Engine, on top of the library's typed interface.
#pragma once

#include <isowalk/isowalk.hpp>

#include "engine.hpp"
#include "exit.hpp"
#include "policies.hpp"

namespace isowalk::tool {

template <KeyExchange Exchange>
class EngineFor final : public Engine {
 public:
  explicit EngineFor(Exchange exchange) : exchange_(std::move(exchange)) {}

  [[nodiscard]] const ParameterSet& parameters() const override { return exchange_.parameters(); }
  [[nodiscard]] std::string security() const override { return exchange_.security(); }
  [[nodiscard]] std::string_view backend() const override { return Exchange::backend_name(); }
  void precompute(Role receiver) const override { exchange_.precompute(receiver); }

  [[nodiscard]] Scalar secret(Role role, const std::optional<Natural>& value) const override {
    return role == alice ? secret<alice>(value) : secret<bob>(value);
  }
  [[nodiscard]] Bytes public_key(Role role, const Scalar& secret, const std::optional<Natural>& mask) const override {
    return role == alice ? public_key<alice>({secret}, mask) : public_key<bob>({secret}, mask);
  }
  [[nodiscard]] Result<SharedSecret> derive(Role role, const Scalar& secret, const Bytes& peer,
                                            std::string_view level) const override {
    return role == alice ? derive<alice>({secret}, {peer}, level) : derive<bob>({secret}, {peer}, level);
  }
  [[nodiscard]] Result<Bytes> j_invariant(const Bytes& key) const override {
    return exchange_.j_invariant(PublicKey<alice>{key});
  }

 private:
  template <Role R>
  [[nodiscard]] Scalar secret(const std::optional<Natural>& value) const {
    return (value ? exchange_.template secret_from_vartime<R>(*value) : exchange_.template random_secret<R>()).scalar;
  }

  template <Role R>
  [[nodiscard]] Bytes public_key(const SecretKey<R>& secret, const std::optional<Natural>& mask) const {
    if (!mask) return exchange_.public_key(secret).bytes;
    if constexpr (Exchange::scheme == Scheme::msidh) {
      return exchange_.public_key(secret, exchange_.template mask_from_vartime<R>(*mask)).bytes;
    } else {
      throw UsageError("--mask is for M-SIDH, and the scheme here is SIDH");
    }
  }

  template <Role R>
  Result<SharedSecret> derive(const SecretKey<R>& secret, const PublicKey<other(R)>& peer,
                              std::string_view level) const {
    return level == validation::None::name ? exchange_.derive(secret, peer, validation::none)
                                           : exchange_.derive(secret, peer);
  }

  Exchange exchange_;
};

template <Scheme Kind, Params P, class Backend>
std::unique_ptr<Engine> make_engine_of([[maybe_unused]] const ParameterSet& set, const EngineChoice& choice) {
  using Exchange = BasicExchange<Kind, P, Backend, NamedStrategy, NamedFormula>;
  typename Exchange::Options options{.progress = choice.progress};
  options.strategy.name = choice.strategy;
  options.formula.name = choice.formula;
  if constexpr (StaticParams<P>) {
    return std::make_unique<EngineFor<Exchange>>(Exchange(options));
  } else {
    return std::make_unique<EngineFor<Exchange>>(Exchange(set, options));
  }
}

template <class P, class Backend>
std::unique_ptr<Engine> make_engine_for(const ParameterSet& set, Scheme scheme, const EngineChoice& choice) {
  return scheme == Scheme::sidh ? make_engine_of<Scheme::sidh, P, Backend>(set, choice)
                                : make_engine_of<Scheme::msidh, P, Backend>(set, choice);
}

}  // namespace isowalk::tool
