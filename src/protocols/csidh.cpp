// CSIDH-512. Its products are the shortest of all, so it keeps a prime that is known at compile time.
#include <isowalk/protocols/csidh.hpp>

#include "../engines/engine.hpp"
#include "protocol.hpp"

namespace isowalk::runtime::detail {
namespace {

template <class Backend>
class CsidhProtocol final : public Protocol {
 public:
  CsidhProtocol(const Suite& suite, const Options& options)
      : Protocol(suite), csidh_(strategy_of(options), formula_of(options)) {}

  [[nodiscard]] std::string_view backend() const override { return csidh_.backend_name(); }
  [[nodiscard]] std::string security() const override { return csidh_.security(); }

  [[nodiscard]] Secret random_secret(std::optional<Role> /*role*/, const Random& random) const override {
    return {.exponents = csidh_.random_secret(random).exponents,
            .record = isowalk::detail::SecretRecord(suite().key_use())};
  }

  [[nodiscard]] Bytes public_key(const Secret& secret, const Random& random) const override {
    return csidh_.public_key({secret.exponents}, random).bytes;
  }

  [[nodiscard]] std::optional<Refusal> refusal_of(const Bytes& key, std::optional<Role> /*role*/) const override {
    return csidh_.refusal_of({key});
  }

  Result<SharedSecret> derive(const Secret& secret, const Bytes& peer_key,
                              const DeriveOptions& /*options*/) const override {
    const Random random;
    return csidh_.derive({secret.exponents}, {peer_key}, random);
  }

  [[nodiscard]] SessionKey session_key(const Bytes& own_key, const Bytes& peer_key,
                                       const SharedSecret& raw) const override {
    return csidh_.session_key({own_key}, {peer_key}, raw);
  }

 private:
  Csidh<params::Csidh512, Backend, lab::NamedStrategy, lab::NamedFormula> csidh_;
};

}  // namespace

SharedProtocol make_csidh(const Suite& suite, const Options& options) {
  if (options.check_images || options.costs) throw UsageError("csidh takes no check of its images, and no cost model");
  std::vector available{std::string(backend::DefaultScalar::name())};
  if (available[0] != backend::Generic::name()) available.emplace_back(backend::Generic::name());
  if (choose_backend(options.backend, available) == available[0])
    return std::make_shared<const CsidhProtocol<backend::DefaultScalar>>(suite, options);
  return std::make_shared<const CsidhProtocol<backend::Generic>>(suite, options);
}

}  // namespace isowalk::runtime::detail
