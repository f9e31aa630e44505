// The two-role exchanges, with the scheme and the role as values, so that one instantiation serves them all. Both doors
// lead here: `BasicExchange` only puts the roles into types, and the run-time library calls this as it is.
#pragma once

#include <mutex>

#include <isowalk/core/detail/team.hpp>
#include <isowalk/curve/detail/scaled_basis.hpp>
#include <isowalk/curve/order.hpp>
#include <isowalk/isogeny/chain.hpp>
#include <isowalk/params/detail/start.hpp>
#include <isowalk/params/fingerprint.hpp>
#include <isowalk/params/security.hpp>
#include <isowalk/protocols/sidh/detail/secret_digits.hpp>
#include <isowalk/protocols/sidh/detail/unit_space.hpp>
#include <isowalk/protocols/sidh/encoding.hpp>
#include <isowalk/protocols/sidh/key_compression.hpp>
#include <isowalk/protocols/validation.hpp>

namespace isowalk::detail {

inline Degree degree_under(const SchemeRules& rules) { return rules.hides_degree() ? Degree::secret : Degree::whole; }

[[gnu::cold]] inline Refusal cannot_compress(const SchemeRules& rules) {
  return {Cause::bad_compression,
          phrase({"compression needs the pairing of a key's points, which ", rules.name, " keeps secret"})};
}

/// The schemes that a core can be given. It compiles no code that only the others need.
enum class Serves : std::uint8_t { any, known_pairing, public_degree };

constexpr Serves narrowest_for(const SchemeRules& rules) {
  if (rules.checks_pairing()) return Serves::known_pairing;
  return rules.hides_degree() ? Serves::any : Serves::public_degree;
}

template <Modulus M, BackendFor<M> B, FormulaFor<Fp2<M, B>> Formula, Serves Schemes = Serves::any>
class ExchangeCore {
  using F = Fp2<M, B>;
  static constexpr bool may_hide_degree = Schemes == Serves::any;

 public:
  /// The set has been checked, and the field is over its prime.
  template <Strategy S>
  [[gnu::cold]] ExchangeCore(ParameterSet set, Scheme scheme, const Fp2Field<M, B>& field, const Start<F>& start,
                             const S& strategy, const Formula& formula, const CostModel& costs, Progress progress,
                             bool check_images, std::size_t threads = 1)
      : set_(std::move(set)),
        scheme_(scheme),
        key_use_(std::make_shared<const KeyUse>(
            KeyUse{std::string(rules().name), set_.name, join<Bytes>(fingerprint(set_))})),
        field_(field),
        start_(Curve<F>::from_coefficient(start.a)),
        parties_{Party(*this, alice, start, strategy, formula, costs, threads),
                 Party(*this, bob, start, strategy, formula, costs, threads)},
        progress_(std::move(progress)),
        check_images_(check_images) {}

  [[nodiscard]] const ParameterSet& set() const { return set_; }
  [[nodiscard]] const SchemeRules& rules() const { return rules_of(scheme_); }
  [[nodiscard]] const std::shared_ptr<const KeyUse>& key_use() const { return key_use_; }
  [[nodiscard]] const Fp2Field<M, B>& field() const { return field_; }
  [[nodiscard]] bool checks_images() const { return check_images_; }
  [[nodiscard]] const Basis<F>& start_basis(Role role) const { return party(role).basis; }
  [[nodiscard]] const SecretSpace& secrets(Role role) const { return party(role).secrets; }
  [[nodiscard]] const Chain<Formula>& chain(Role role) const { return party(role).chain; }

  [[nodiscard]] std::string security() const { return security_status(set_, scheme_, field_); }

  /// Does now the work that the first validation of a key sent to `receiver` would do.
  void precompute(Role receiver) const {
    if (rules().checks_pairing()) expected_pairing(receiver);
  }

  /// With fresh masks, if the scheme has them. Otherwise it draws nothing.
  template <RandomSource Random>
  [[nodiscard]] Bytes fresh_public_key(Role role, const Scalar& secret, Random& random) const {
    Buffer<Scalar> masks(rules().mask_count());
    for (Scalar& mask : masks) mask = with_masks(role, [&](const auto& space) { return space.draw(random); });
    return public_key(role, secret, masks);
  }

  /// Throws a Refusal if the value is no mask.
  [[nodiscard]] Scalar mask_from_vartime(Role role, const Natural& value) const {
    return with_masks(role, [&](const auto& space) { return space.from_natural_vartime(value); });
  }

  /// The same, in a time that shows only whether it is.
  void require_mask(Role role, const Scalar& mask) const {
    with_masks(role, [&](const auto& space) {
      if (!space.contains(mask)) throw space.not_a_mask();
    });
  }

  /// With as many masks as the rules say.
  [[nodiscard]] Bytes public_key(Role role, const Scalar& secret, std::span<const Scalar> masks) const {
    const Party& own = party(role);
    if (!own.secrets.contains(secret)) throw own.secrets.out_of_range();
    [[maybe_unused]] const backend::detail::PoolScopeFor<F> scope;
    progress_("ladders", 0);
    // Masks commute with the isogeny, and cost less here, where the points are affine. Two masks scale P and P - Q,
    // whose difference is Q.
    Basis<F> basis = party(other(role)).basis;
    if constexpr (may_hide_degree) {
      if (masks.size() == 2) std::swap(basis.xq, basis.xpmq);
    }
    Point<F> kernel;
    std::array<std::array<Point<F>, 2>, 2> masked;
    Team::run(masks.empty() ? 1 : 3, own.chain.threads(), [&](std::size_t k) {
      if (k > 0) {
        masked[k - 1] =
            k == 1 ? ladder_pair(basis.xp, masks.front(), start_) : ladder_pair(basis.xq, masks.back(), start_);
      } else {
        kernel = kernel_of(own, secret, start_, [&](const Scalar& s) {
          return own.fixed_base ? (*own.fixed_base)(s) : three_point_ladder(own.basis, s, start_);
        });
      }
    });
    PointTriple<F> images = masks.empty() ? basis.points() : scaled_basis(basis, masked[0], masked[1], start_);
    if constexpr (may_hide_degree) {
      if (masks.size() == 2) std::swap(images[1], images[2]);
      if (own.hidden)
        own.chain.template run_secret<F>(start_.projective(), kernel, images, ChainMode::with_basis, progress_);
    }
    if (!rules().hides_degree()) own.chain.run_with_basis(start_.projective(), kernel, images, progress_);
    Bytes key = encode(Basis<F>::from_points(images));
    if (check_images_) check_own(role, key);
    return key;
  }

  /// Why the receiver refuses the key, if it does.
  [[nodiscard]] std::optional<Refusal> check(Role receiver, const Basis<F>& key) const {
    const Torsion& torsion = party(receiver).torsion;
    progress_("validating", 0);
    if constexpr (Schemes != Serves::known_pairing) {
      if (!rules().checks_pairing()) return check_basis_vartime(key, torsion, chain(receiver).threads());
    }
    return check_basis_vartime(key, torsion, expected_pairing(receiver), chain(receiver).threads());
  }

  [[nodiscard]] std::optional<Refusal> refusal_of(Role sender, ByteView bytes) const {
    const auto key = decode_basis(field_, bytes);
    return key ? check(other(sender), *key) : key.refusal();
  }

  Result<Bytes> j_invariant(ByteView bytes) const {
    const auto key = decode_basis(field_, bytes);
    if (!key) return key.refusal();
    const auto curve = curve_of_vartime(*key);
    if (!curve) return curve.refusal();
    return join<Bytes>(encode_element(curve->j_invariant()));
  }

  /// A program that names no other level than `validation::full` compiles no other.
  template <bool AnyLevel = true>
  [[nodiscard]] Result<SharedSecret> derive(Role role, const Scalar& secret, std::span<const std::uint8_t> peer,
                                            validation::Level level) const {
    if (!secrets(role).contains(secret)) return secrets(role).out_of_range();
    [[maybe_unused]] const backend::detail::PoolScopeFor<F> scope;
    const auto key = decode_basis(field_, peer);
    if (!key) return key.refusal();
    const Curve<F> curve = key->curve();
    if constexpr (AnyLevel) {
      if (const auto refusal = check_at_level(role, *key, curve, level)) return *refusal;
    } else if (const auto refusal = check(role, *key)) {
      return *refusal;
    }

    progress_("ladders", 0);
    const Party& own = party(role);
    const AffineCurve affine(curve);
    const Point<F> kernel =
        kernel_of(own, secret, affine, [&](const Scalar& s) { return three_point_ladder(*key, s, affine); });
    if constexpr (may_hide_degree) {
      if (own.hidden) return derive_hidden(own, secret, curve, kernel, level == validation::kernel);
    }
    if constexpr (AnyLevel) {
      if (level == validation::kernel) {
        const auto [codomain, valid] = own.chain.template run_checked<F>(curve, kernel, {}, progress_);
        if (!ct::declare_public(valid)) return wrong_kernel();
        return j_of(codomain);
      }
    }
    return j_of(own.chain.template run<F>(curve, kernel, {}, progress_));
  }

  Result<Bytes> compress(Role sender, std::span<const std::uint8_t> bytes) const {
    if (rules().hides_degree()) return cannot_compress(rules());
    const auto key = decode_basis(field_, bytes);
    return key ? compressor(sender).compress_vartime(*key) : key.refusal();
  }

  Result<Bytes> decompress(Role sender, std::span<const std::uint8_t> bytes) const {
    if (rules().hides_degree()) return cannot_compress(rules());
    const std::size_t size = compressed_key_size(set_, sender);
    if (bytes.size() != size)
      return wrong_length(bytes.size(), "a compressed key from " + std::string(name(sender)), size);
    return compressor(sender).decompress_vartime(bytes);
  }

  /// e_N(P, Q)^(sender's degree), which a mask that squares to 1 leaves alone. Computed on first use.
  const F& expected_pairing(Role receiver) const {
    const Party& own = party(receiver);
    std::call_once(own.pairing_once, [&] {
      const F start = weil_pairing(own.basis, own.torsion.order(), start_, own.chain.threads()).value;
      own.expected_pairing = power(start, party(other(receiver)).torsion.order());
    });
    return own.expected_pairing;
  }

 private:
  struct Hidden {
    SecretDigits digits;
    UnitSpace masks;
  };

  struct Party {
    template <Strategy S>
    [[gnu::cold]] Party(const ExchangeCore& core, Role role, const Start<F>& start, const S& strategy,
                        const Formula& formula, const CostModel& costs, std::size_t threads)
        : torsion(core.set_.side(role).factors),
          basis(start.bases[role_index(role)]),
          secrets(secret_bound(core.rules().secret, torsion.factors())),
          masks(core.set_.side(other(role)).factors),
          chain(torsion.factors(), strategy, costs, formula, threads, degree_under(core.rules())) {
      if constexpr (may_hide_degree) {
        if (core.rules().hides_degree())
          hidden = Hidden{{core.rules().secret, torsion.factors()}, UnitSpace(core.set_.side(other(role)).factors)};
      }
      // Beyond this the ladder is a small part of key generation, and its table a large part of the memory.
      const std::size_t bits = core.rules().hides_degree() ? torsion.order().bit_length() : secrets.bits();
      if (bits <= 512) fixed_base.emplace(basis, bits, core.start_.projective());
    }

    Torsion torsion;
    Basis<F> basis;
    SecretSpace secrets;
    MaskSpace masks;
    Chain<Formula> chain;
    std::conditional_t<may_hide_degree, std::optional<Hidden>, bool> hidden{};  ///< For a scheme with a secret degree.
    std::optional<FixedBaseLadder<F>> fixed_base;
    mutable std::once_flag pairing_once;
    mutable F expected_pairing;
  };

  [[nodiscard]] const Party& party(Role role) const { return parties_[role_index(role)]; }

  template <class Use>
  auto with_masks(Role role, const Use& use) const {
    if constexpr (may_hide_degree) {
      if (party(role).hidden) return use(party(role).hidden->masks);
    }
    return use(party(role).masks);
  }

  /// `combine(s)` is P + [s]Q.
  template <std::invocable<const Scalar&> Combine>
  static Point<F> kernel_of([[maybe_unused]] const Party& own, const Scalar& secret,
                            [[maybe_unused]] const AffineCurve<F>& e, const Combine& combine) {
    if constexpr (may_hide_degree) {
      if (own.hidden) {
        const HiddenKernel kernel = own.hidden->digits.kernel_of(secret);
        const Point<F> whole = combine(kernel.s);
        return own.hidden->digits.may_omit_steps() ? ladder(whole.affine_x(), kernel.cofactor, e) : whole;
      }
    }
    return combine(secret);
  }

  Result<SharedSecret> derive_hidden(const Party& own, const Scalar& secret, const Curve<F>& curve,
                                     const Point<F>& kernel, bool checks_kernel) const {
    const auto end = own.chain.template run_secret<F>(curve, kernel, {},
                                                      checks_kernel ? ChainMode::checked : ChainMode::plain, progress_);
    if (checks_kernel &&
        !ct::declare_public(end.kernel_is_valid & end.degree.equals(own.hidden->digits.kernel_of(secret).degree)))
      return wrong_kernel();
    return j_of(end.curve);
  }

  static Refusal wrong_kernel() {
    return {Cause::wrong_kernel_order, "the kernel point has the wrong order, or lies above (0, 0)"};
  }

  /// Faulty images would expose the isogeny, so the refusal says nothing about them.
  void check_own(Role sender, const Bytes& key) const {
    const auto published = join<WipedBytes>(key);  // A copy, so that the constant-time test still follows the original.
    ct::declare_public(published.data(), published.size());
    if (!refusal_of(sender, published)) return;
    throw Refusal(Cause::faulty_images, "key generation went wrong, as under a fault attack: the key is withheld");
  }

  /// The checks that come before the secret is used.
  [[nodiscard]] std::optional<Refusal> check_at_level(Role receiver, const Basis<F>& key, const Curve<F>& curve,
                                                      validation::Level level) const {
    if (level == validation::none) return std::nullopt;
    if (level == validation::kernel) {
      if (!ct::declare_public(curve.is_singular())) return std::nullopt;
      return curve_of_vartime(key).refusal();
    }
    if (level != validation::basis) return check(receiver, key);
    progress_("validating", 0);
    return check_orders_vartime(key, party(receiver).torsion);
  }

  static SharedSecret j_of(const Curve<F>& curve) { return SharedSecret(encode_element(curve.j_invariant())); }

  [[nodiscard]] KeyCompressor<F> compressor(Role sender) const {
    return {party(other(sender)).torsion, expected_pairing(other(sender)), progress_};
  }

  ParameterSet set_;
  Scheme scheme_;
  std::shared_ptr<const KeyUse> key_use_;
  Fp2Field<M, B> field_;
  AffineCurve<F> start_;
  std::array<Party, 2> parties_;
  Progress progress_;
  bool check_images_;
};

}  // namespace isowalk::detail
