// The class behind Sidh, Msidh, Tersidh, Binsidh and Mdsidh.
#pragma once

#include <memory>

#include <isowalk/params/concepts.hpp>
#include <isowalk/protocols/sidh/concepts.hpp>
#include <isowalk/protocols/sidh/detail/exchange_core.hpp>
#include <isowalk/protocols/sidh/detail/secret_text.hpp>
#include <isowalk/protocols/sidh/detail/session_key.hpp>
#include <isowalk/protocols/sidh/secret_encoding.hpp>
#include <isowalk/strategy/optimal.hpp>

namespace isowalk {

/// What the constructor of a two-role exchange takes.
template <Strategy S, FormulaPolicy Formula>
struct ExchangeOptions {
  S strategy = {};         ///< For a strategy that has a state.
  Formula formula = {};    ///< For a formula that has a state.
  Progress progress = {};  ///< Its listener is called on the caller's thread.
  /// Validate each public key in full before it is released, and throw a Refusal if that fails. This stops Ti's fault
  /// attack, which corrupts a point that key generation pushes through the secret isogeny.
  bool check_images = false;
  /// What the strategy and the formula plan for, in place of the backend's own estimates.
  std::optional<CostModel> costs = {};
  /// The most threads for one key generation or derivation. Every number gives the same bytes.
  std::size_t threads = 1;
  /// For experiments: a secret serves any number of peer keys. Crafted keys then RECOVER IT.
  bool allow_reuse = false;
  /// For experiments: a PAKE over this exchange takes any password, byte for byte. An eavesdropper can GUESS IT
  /// offline.
  bool weak_password = false;
};

namespace detail {

template <Params P>
isowalk::ModulusOf<P> modulus_of([[maybe_unused]] const ParameterSet& set) {
  if constexpr (StaticParams<P>) {
    return {};
  } else {
    return isowalk::ModulusOf<P>(set.p);
  }
}

/// Checks the set in full, unless its type says that this has been done.
template <Params P, class Core, Strategy S, FormulaPolicy Formula>
[[gnu::cold]] std::shared_ptr<const Core> build_core(ParameterSet set, Scheme scheme,
                                                     const ExchangeOptions<S, Formula>& options) {
  if constexpr (!Verified<P>) check_structure(set);
  const typename Core::FieldType field(modulus_of<P>(set));
  const auto start = [&] {
    if constexpr (Verified<P>) {
      return start_as_given(set, field);
    } else {
      return verified_start(set, field, options.progress);
    }
  }();
  return std::make_shared<const Core>(std::move(set), scheme, field, start, options.strategy, options.formula,
                                      options.costs.value_or(field.costs()), options.progress, options.check_images,
                                      options.threads);
}

}  // namespace detail

/// A two-role exchange, which `Sidh`, `Msidh`, `Tersidh`, `Binsidh` and `Mdsidh` name.
/// Immutable once built, cheap to copy, and safe to share among threads.
template <Scheme Kind, Params P, BackendFor<ModulusOf<P>> Backend, Strategy S,
          FormulaFor<Fp2<ModulusOf<P>, Backend>> Formula>
class BasicExchange {
  static constexpr const detail::SchemeRules& rules = detail::rules_of(Kind);
  static constexpr bool masked = rules.mask_count() > 0;
  /// All schemes over one capacity share their code.
  using Core = std::conditional_t<RuntimeParams<P>, detail::ExchangeCore<ModulusOf<P>, Backend, Formula>,
                                  detail::CoreFor<Kind, ModulusOf<P>, Backend, Formula>>;

 public:
  using Options = ExchangeOptions<S, Formula>;
  using FieldType = Fp2Field<ModulusOf<P>, Backend>;
  static constexpr Scheme scheme = Kind;

  BasicExchange()
    requires StaticParams<P>
      : BasicExchange(Options{}) {}

  explicit BasicExchange(const Options& options)
    requires StaticParams<P>
      : core_(detail::build_core<P, Core>(describe<P>(), Kind, options)),
        waivers_{options.allow_reuse, options.weak_password} {}

  /// Checks the set in full, and throws a Refusal that names any fault.
  explicit BasicExchange(ParameterSet set, const Options& options = {})
    requires RuntimeParams<P>
      : core_(detail::build_core<P, Core>(std::move(set), Kind, options)),
        waivers_{options.allow_reuse, options.weak_password} {}

  /// Over a core that was built for this scheme.
  template <std::same_as<Core> Built>
  explicit BasicExchange(std::shared_ptr<const Built> core) : core_(std::move(core)) {}

  [[nodiscard]] const ParameterSet& parameters() const { return core_->set(); }
  [[nodiscard]] const FieldType& field() const { return core_->field(); }
  [[nodiscard]] const Chain<Formula>& chain(Role role) const { return core_->chain(role); }
  /// In the model that keys start from, which is the set's own if that has the even side's Q above (0, 0).
  [[nodiscard]] const auto& start_basis(Role role) const { return core_->start_basis(role); }
  /// The policy's. `field().backend_name()` is that of the code that runs for this prime.
  [[nodiscard]] static std::string_view backend_name() { return Backend::name(); }
  [[nodiscard]] bool checks_images() const { return core_->checks_images(); }
  [[nodiscard]] static bool has_masks() { return masked; }
  [[nodiscard]] detail::Waivers waivers() const { return waivers_; }
  [[nodiscard]] const std::shared_ptr<const detail::KeyUse>& key_use() const { return core_->key_use(); }
  [[nodiscard]] std::size_t secret_bits(Role role) const { return core_->secrets(role).bits(); }
  /// Secrets are the integers below this.
  [[nodiscard]] Natural secret_bound(Role role) const { return core_->secrets(role).bound(); }

  /// What is known against this scheme over this set, in one line.
  [[nodiscard]] std::string security() const { return core_->security(); }

  /// Does now the work that the first validation of a key sent to `receiver` would do.
  void precompute(Role receiver) const { core_->precompute(receiver); }

  /// A new secret for the role R, with its public key.
  template <Role R, RandomSource Random = SystemRandom>
  [[nodiscard]] KeyPair<R> keygen(Random&& random = {}) const {
    SecretKey<R> secret = random_secret<R>(random);
    PublicKey<R> key = public_key(secret, random);
    return {std::move(secret), std::move(key)};
  }

  /// The first half of `keygen`.
  template <Role R, RandomSource Random = SystemRandom>
  [[nodiscard]] SecretKey<R> random_secret(Random&& random = {}) const {
    return {core_->secrets(R).draw(random), detail::SecretRecord(key_use())};
  }

  /// For reproducing vectors. Throws a Refusal if the value is out of range.
  template <Role R>
  [[nodiscard]] SecretKey<R> secret_from_vartime(const Natural& value) const {
    return {core_->secrets(R).from_natural_vartime(value), detail::SecretRecord(key_use())};
  }

  /// The same from its spelling: terSIDH's and binSIDH's digits, MD-SIDH's "d,s", or else an integer.
  template <Role R>
  [[nodiscard]] SecretKey<R> secret_from_vartime(std::string_view text) const {
    const auto scalar = core_->secrets(R).fitted(detail::parse_secret(rules, parameters().side(R).factors, text));
    if (!scalar) throw core_->secrets(R).out_of_range();
    return {*scalar, detail::SecretRecord(key_use())};
  }

  /// For reproducing vectors. Throws a Refusal if the value is no mask.
  template <Role R>
    requires(rules.mask_count() == 1)
  [[nodiscard]] Mask<R> mask_from_vartime(const Natural& value) const {
    return {core_->mask_from_vartime(R, value)};
  }

  /// The same for terSIDH and binSIDH, in which `alpha` scales P and `beta` scales P - Q.
  template <Role R>
    requires(rules.mask_count() == 2)
  [[nodiscard]] Mask<R> mask_from_vartime(const Natural& alpha, const Natural& beta) const {
    return {core_->mask_from_vartime(R, alpha), core_->mask_from_vartime(R, beta)};
  }

  /// It draws fresh masks, except that SIDH draws nothing. Throws a Refusal if the secret is not this exchange's.
  template <Role R, RandomSource Random = SystemRandom>
  [[nodiscard]] PublicKey<R> public_key(const SecretKey<R>& secret, Random&& random = {}) const {
    return own_key_of(secret, [&] { return core_->fresh_public_key(R, secret.scalar, random); });
  }

  template <Role R>
    requires masked
  [[nodiscard]] PublicKey<R> public_key(const SecretKey<R>& secret, const Mask<R>& mask) const {
    const std::array both{mask.scalar, mask.second};
    const auto masks = std::span(both).first(rules.mask_count());
    for (const Scalar& each : masks) core_->require_mask(R, each);
    return own_key_of(secret, [&] { return core_->public_key(R, secret.scalar, masks); });
  }

  /// The raw shared value, or why the peer's key is refused. The first key that passes validation binds the secret.
  template <Role R, Validation V = validation::Full>
  Result<SharedSecret> derive(const SecretKey<R>& secret, const PublicKey<other(R)>& peer, V level = {}) const {
    constexpr bool any_level = RuntimeParams<P> || !std::same_as<V, validation::Full>;
    if (const auto refusal = secret.record.check_use(*key_use())) return *refusal;
    return secret.record.serve(peer.bytes, parameters().public_key_size(), waivers_,
                               [&] { return core_->template derive<any_level>(R, secret.scalar, peer.bytes, level); });
  }

  /// The key to use in place of the raw value. Throws a Refusal if an argument has the wrong length.
  template <Role R>
  [[nodiscard]] SessionKey session_key(const PublicKey<R>& own, const PublicKey<other(R)>& peer,
                                       const SharedSecret& raw) const {
    return detail::hash_session(name(Kind), parameters(), own.bytes, peer.bytes, raw);
  }

  /// Why `full` validation refuses the key. Empty if it passes.
  template <Role R>
  [[nodiscard]] std::optional<Refusal> refusal_of(const PublicKey<R>& key) const {
    return core_->refusal_of(R, key.bytes);
  }

  /// The encoded j-invariant of the key's curve, which is the same in every model.
  template <Role R>
  Result<Bytes> j_invariant(const PublicKey<R>& key) const {
    return core_->j_invariant(key.bytes);
  }

  /// The key in about 0.59 of its size. It must pass `full` validation and, even for SIDH, have an honest key's
  /// pairing. The schemes with a secret degree refuse. Its time depends on the key, which is public.
  template <Role R>
  Result<CompressedKey<R>> compress(const PublicKey<R>& key) const {
    const auto bytes = core_->compress(R, key.bytes);
    if (!bytes) return bytes.refusal();
    return CompressedKey<R>{*bytes};
  }

  /// The original key, byte for byte. Whatever the input, a result passes `full` validation. Its time depends on the
  /// key.
  template <Role R>
  Result<PublicKey<R>> decompress(const CompressedKey<R>& key) const {
    const auto bytes = core_->decompress(R, key.bytes);
    if (!bytes) return bytes.refusal();
    return PublicKey<R>{*bytes};
  }

 private:
  template <Role R>
  PublicKey<R> own_key_of(const SecretKey<R>& secret, detail::Callback<Bytes> compute) const {
    if (const auto refusal = secret.record.check_use(*key_use())) throw Refusal(*refusal);
    PublicKey<R> key{compute()};
    secret.record.remember(key.bytes);
    return key;
  }

  detail::Shared<const Core> core_;
  detail::Waivers waivers_;
};

}  // namespace isowalk
