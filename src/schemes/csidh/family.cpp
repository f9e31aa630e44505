// CSIDH and CTIDH, as key agreements.
#include <isowalk/protocols/csidh/detail/exponent_text.hpp>
#include <isowalk/protocols/ctidh.hpp>

#include "../registry.hpp"
#include "engine.hpp"

namespace isowalk::runtime::detail {
namespace {

template <class P>
constexpr auto quads_for = backend::detail::find_base_quads<CsidhPrime<P>, backend::Default>;

constexpr std::array<CsidhChoice, 4> csidh_choices{{{csidh_set<params::Csidh512>, quads_for<params::Csidh512>},
                                                    {ctidh_set<params::Ctidh512>, quads_for<params::Csidh512>},
                                                    {ctidh_set<params::Ctidh1024>, quads_for<params::Ctidh1024>},
                                                    {ctidh_set<params::Ctidh2048>, quads_for<params::Ctidh2048>}}};

/// A secret's bytes are its exponents, in two's complement.
CsidhSecretKey exponents_of(const Secret& secret) { return {{secret.bytes.begin(), secret.bytes.end()}}; }

template <Field F>
class CsidhAgreement final : public KeyAgreement {
 public:
  CsidhAgreement(const CsidhSet& set, const CsidhArithmetic<F>& arithmetic, const Options& options)
      : set_(set),
        backend_(arithmetic.backend),
        csidh_(arithmetic.field, arithmetic.packers, set, strategy_of(options), lane_formula_of(formula_of(options)),
               options.costs.value_or(csidh_costs)) {}

  [[nodiscard]] std::string_view backend() const override { return backend_; }

  [[nodiscard]] WipedBytes random_secret(std::optional<Role> /*role*/, const Random& random) const override {
    const CsidhSecretKey secret = isowalk::detail::random_exponents(set_, random);
    return {secret.exponents.begin(), secret.exponents.end()};
  }

  [[nodiscard]] Bytes public_key(const Secret& secret, const Random& random) const override {
    return csidh_.public_key(exponents_of(secret), random).bytes;
  }

  [[nodiscard]] std::optional<Refusal> refusal_of(const Bytes& key, std::optional<Role> /*role*/) const override {
    return csidh_.refusal_of({key});
  }

  Result<SharedSecret> derive(const Secret& secret, const Bytes& peer_key,
                              const DeriveOptions& /*options*/) const override {
    return csidh_.derive(exponents_of(secret), {peer_key});
  }

  [[nodiscard]] SessionKey session_key(const Bytes& own_key, const Bytes& peer_key,
                                       const SharedSecret& raw) const override {
    return isowalk::detail::csidh_session_key(set_, csidh_.field().byte_size(), own_key, peer_key, raw);
  }

 private:
  const CsidhSet& set_;
  std::string backend_;
  BasicCsidh<F, lab::NamedStrategy, isowalk::detail::LaneFormula> csidh_;
};

class CsidhDefinition final : public Definition {
 public:
  CsidhDefinition(const SchemeInfo& info, const CsidhChoice& choice)
      : Definition(info, {.set_name = std::string(choice.set.name),
                          .prime = choice.prime(),
                          .public_key_size = (choice.prime().bit_length() + 7) / 8,
                          .spelling = SecretSpelling::numbers,
                          .curves = std::string(choice.set.curves)}),
        choice_(choice),
        laboratory_(csidh_laboratory(choice)) {}

  [[nodiscard]] std::string status() const override {
    return std::string(scheme().is_baseline ? csidh_status : ctidh_status);
  }
  [[nodiscard]] const Laboratory* laboratory() const override { return laboratory_.get(); }

  [[nodiscard]] SharedImplementation start(const Options& options) const override {
    return with_arithmetic(choice_, options.backend,
                           [&]<Field F>(const CsidhArithmetic<F>& arithmetic) -> SharedImplementation {
                             return std::make_shared<const CsidhAgreement<F>>(choice_.set, arithmetic, options);
                           });
  }

  [[nodiscard]] WipedBytes parse_secret(std::optional<Role> /*role*/, std::span<const SecretText> parts) const override
      try {
    const auto exponents = isowalk::detail::parse_exponents(parts[0]);
    return {exponents.begin(), exponents.end()};
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(std::string("has an exponent that ") + error.what());
  }

  [[nodiscard]] std::vector<SecretText> spell_secret(const Secret& secret, Spelling spelling) const override {
    const int bound = std::ranges::max(choice_.set.batches, {}, &PrimeBatch::bound).bound;
    return {isowalk::detail::format_exponents(exponents_of(secret).exponents, spelling, std::to_string(bound).size())};
  }

 private:
  const CsidhChoice& choice_;
  std::unique_ptr<const Laboratory> laboratory_;
};

SharedDefinition define_csidh(const SchemeInfo& info, const SetChoice& set) {
  const auto name_of = [](const CsidhChoice& choice) { return choice.set.name; };
  return std::make_shared<const CsidhDefinition>(info, *std::ranges::find(csidh_choices, set.name, name_of));
}

}  // namespace

/// NEON has no lanes for Fp.
std::string csidh_backend(const std::string& wanted) {
  std::vector<std::string> available = backends();
  std::erase(available, "neon");
  return choose_backend(wanted, available);
}

CsidhField csidh_field(const std::string& backend, const Natural& p) {
  using Arithmetic = CsidhBackend::For<backend::detail::AnySize>;
  const auto limbs =
      std::make_shared<const Arithmetic>(backend == "generic" ? find_method(backend, p) : scalar_method(p));
  isowalk::detail::check_kernels(*limbs, limbs->name());
  return CsidhField(limbs);
}

Family csidh_family() {
  const SchemeInfo csidh{.name = "csidh",
                         .status = "its quantum security is disputed",
                         .sets = {std::string(params::Csidh512::name)},
                         .is_baseline = true};
  SchemeInfo ctidh{.name = "ctidh", .status = "its quantum security is disputed at each size"};
  for (const CsidhChoice& choice : std::span(csidh_choices).subspan(1)) ctidh.sets.emplace_back(choice.set.name);
  return {{csidh, define_csidh}, {ctidh, define_csidh}};
}

}  // namespace isowalk::runtime::detail
