// The isogenies of many rounds of the proof of identity, which proof.hpp describes.
#pragma once

#include <isowalk/protocols/sidh.hpp>
#include <isowalk/protocols/sidh/detail/kernel_compression.hpp>
#include <isowalk/protocols/sidh/detail/repeated_isogeny.hpp>
#include <isowalk/protocols/sidh/detail/rounds.hpp>

namespace isowalk {

/// Sidh, with any policies.
template <class E>
concept SidhExchange = BaseExchange<E> && detail::rules_of(E::scheme).proves_identity;

namespace detail {

template <SidhExchange Exchange>
class ProofCore {
  using F = typename Exchange::FieldType::Element;

 public:
  explicit ProofCore(Exchange exchange = {}) : exchange_(std::move(exchange)) {}

  [[nodiscard]] const Exchange& exchange() const { return exchange_; }
  [[nodiscard]] std::size_t rounds() const { return rounds_; }

  /// A round for each r. With the secret's public key, E2 comes the cheaper way, from E/S. Without it, E2 comes from
  /// E1, which also shows that psi(S) is no corrupted point: its image would expose psi, as in Ti's fault attack.
  [[nodiscard]] std::vector<ProofRound> prove(const SecretKey<bob>& secret, const PublicKey<bob>* key,
                                              std::span<const SecretKey<alice>> nonces, ResponseForm form,
                                              const RoundOptions& options) const {
    require_secret_of(exchange_, secret);
    [[maybe_unused]] const backend::detail::PoolScopeFor<F> scope;
    const Point<F> s = three_point_ladder(start_basis(bob), secret.scalar, AffineCurve(start_basis(bob).curve()));
    const Bundler<F> bundler(s.x, nonces.size());
    Quotients quotients;
    make_quotients(quotients, bundler, key, nonces.size(), options);

    ct::WipedVector<Fraction<F>> fractions(3 * nonces.size());
    const std::size_t size = group_size(nonces.size(), bundler.lanes(), options.threads);
    for_each_round((nonces.size() + size - 1) / size, options, [&](std::size_t group) {
      const std::size_t first = group * size;
      prove_group(nonces.subspan(first, std::min(size, nonces.size() - first)), s, bundler, quotients,
                  std::span(fractions).subspan(3 * first));
    });
    const auto values = divide_all(fractions, options);

    std::vector<ProofRound> rounds(nonces.size());
    for_each_round(rounds.size(), options, [&](std::size_t k) {
      // E1 is public, so its basis may take variable time. psi(S) stays secret unless it is opened.
      const auto first_curve = encode_element(values[3 * k]);
      ct::declare_public(first_curve.data(), first_curve.size());
      const F a = exchange_.field().decode(first_curve).value();
      const F& x = values[3 * k + 2];
      rounds[k] = {
          commitment(a, values[3 * k + 1]),
          {nonces[k].scalar.bytes(), form == ResponseForm::plain
                                         ? encode_element(x)
                                         : compress_kernel(a, *canonical_basis_vartime(a, torsion_), x, torsion_)}};
    });
    return rounds;
  }

  /// The commitments that these responses open, or why the key or the first bad response is refused.
  Result<std::vector<Bytes>> commitments_vartime(const PublicKey<bob>& key, std::span<const Opening> openings,
                                                 ResponseForm form, const RoundOptions& options) const {
    if (const auto refusal = exchange_.refusal_of(key)) return refusal->about("the public key is refused");
    const auto uses = static_cast<std::size_t>(std::ranges::count(openings, Challenge::zero, &Opening::challenge));
    const Bundler<F> bundler(exchange_.field().one(), openings.size());
    Quotients quotients;
    make_quotients(quotients, bundler, &key, uses, options);

    Opened opened{ct::WipedVector<Fraction<F>>(2 * openings.size()),
                  std::vector<std::optional<Refusal>>(openings.size())};
    const auto groups = groups_by_challenge(openings, group_size(openings.size(), bundler.lanes(), options.threads));
    for_each_round(groups.size(), options, [&](std::size_t k) {
      if (openings[groups[k][0]].challenge == Challenge::zero)
        return open_scalars_vartime(openings, groups[k], quotients, opened);
      open_images_vartime(openings, groups[k], form, bundler, opened);
    });
    const auto& [fractions, refusals] = opened;
    for (std::size_t k = 0; k < refusals.size(); ++k) {
      if (refusals[k])
        return openings.size() == 1 ? *refusals[k] : refusals[k]->about("in round " + std::to_string(k + 1));
    }

    const auto values = divide_all(fractions, options);
    std::vector<Bytes> commitments;
    commitments.reserve(openings.size());
    for (std::size_t k = 0; k < openings.size(); ++k)
      commitments.push_back(commitment(values[2 * k], values[2 * k + 1]));
    return commitments;
  }

 private:
  using Isogenies = decltype(RepeatedIsogeny(std::declval<Exchange>().chain(alice), std::declval<Bundler<F>>(),
                                             std::declval<Basis<F>>(), Factor(), 0));

  /// For each round, A of E1 and j of E2, or a refusal.
  struct Opened {
    void record(std::size_t round, const Curve<F>& first, const Curve<F>& second) {
      fractions[2 * round] = first.coefficient_fraction();
      fractions[2 * round + 1] = second.j_fraction();
    }

    ct::WipedVector<Fraction<F>> fractions;
    std::vector<std::optional<Refusal>> refusals;
  };

  /// Of E by R, and where there is a key, of E/S by phi(R).
  struct Quotients {
    std::optional<Isogenies> of_start;
    std::optional<Isogenies> of_key;
  };

  [[nodiscard]] Basis<F> start_basis(Role role) const {
    if constexpr (requires { exchange_.start_basis(role); }) {
      return exchange_.start_basis(role);
    } else {
      return to_basis(exchange_.field(), exchange_.parameters().side(role));
    }
  }

  /// Their tables are most of the work outside the rounds, so each has a thread.
  void make_quotients(Quotients& quotients, const Bundler<F>& bundler, const PublicKey<bob>* key, std::size_t uses,
                      const RoundOptions& options) const {
    Team::run(key != nullptr ? 2 : 1, options.threads, [&](std::size_t k) {
      const Basis<F> basis = k == 0 ? start_basis(alice) : *decode_basis(exchange_.field(), key->bytes);
      (k == 0 ? quotients.of_start : quotients.of_key)
          .emplace(exchange_.chain(alice), bundler, basis, exchange_.parameters().alice.factors[0], uses);
    });
  }

  /// Writes A of E1, j of E2 and psi(S) for each nonce.
  void prove_group(std::span<const SecretKey<alice>> nonces, const Point<F>& s, const Bundler<F>& bundler,
                   const Quotients& quotients, std::span<Fraction<F>> fractions) const {
    Buffer<Scalar> scalars;
    Buffer<Point<F>> images;
    for (const SecretKey<alice>& nonce : nonces) {
      scalars.push_back(nonce.scalar);
      images.push_back(s);
    }
    Buffer<Curve<F>> first;
    for (const CheckedCodomain<F>& codomain : (*quotients.of_start)(scalars, images)) first.push_back(codomain.curve);
    const Codomains<F> second =
        quotients.of_key ? (*quotients.of_key)(scalars) : run_on_each<F>(exchange_.chain(bob), bundler, first, images);
    for (std::size_t k = 0; k < nonces.size(); ++k) {
      if (!ct::declare_public(second[k].kernel_is_valid))
        throw Refusal(Cause::faulty_images, "a round went wrong, as under a fault attack");
      fractions[3 * k] = first[k].coefficient_fraction();
      fractions[3 * k + 1] = second[k].curve.j_fraction();
      fractions[3 * k + 2] = {images[k].x, images[k].z};
    }
  }

  static Bytes commitment(const F& a, const F& j) { return join<Bytes>(encode_element(a), encode_element(j)); }

  static Refusal wrong_order(const std::string& point) {
    return {Cause::wrong_kernel_order, "the opened point " + point + " has the wrong order"};
  }

  void open_scalars_vartime(std::span<const Opening> openings, const RoundGroup& group, const Quotients& quotients,
                            Opened& opened) const {
    RoundGroup rounds;
    Buffer<Scalar> scalars;
    for (const std::size_t round : group) {
      if (const auto r = decode_scalar(openings[round].response, exchange_.secret_bits(alice))) {
        rounds.push_back(round);
        scalars.push_back(*r);
      } else {
        opened.refusals[round] =
            Refusal(Cause::bad_proof, "the opened scalar is not below the bound on Alice's secrets");
      }
    }
    const Codomains<F> first = quotients.of_start->at_vartime(scalars);
    const Codomains<F> second = quotients.of_key->at_vartime(scalars);
    for (std::size_t k = 0; k < rounds.size(); ++k) {
      if (!(first[k].kernel_is_valid & second[k].kernel_is_valid).reveal_vartime())
        opened.refusals[rounds[k]] = wrong_order("R or phi(R)");
      opened.record(rounds[k], first[k].curve, second[k].curve);
    }
  }

  void open_images_vartime(std::span<const Opening> openings, const RoundGroup& group, ResponseForm form,
                           const Bundler<F>& bundler, Opened& opened) const {
    RoundGroup rounds;
    Buffer<Curve<F>> first;
    Buffer<Point<F>> images;
    for (const std::size_t round : group) {
      if (const auto decoded = decode_image_vartime(openings[round], form)) {
        rounds.push_back(round);
        first.push_back(decoded->first);
        images.push_back(decoded->second);
      } else {
        opened.refusals[round] = decoded.refusal();
      }
    }
    const Codomains<F> second = run_on_each<F>(exchange_.chain(bob), bundler, first, images);
    for (std::size_t k = 0; k < rounds.size(); ++k) {
      if (!second[k].kernel_is_valid.reveal_vartime()) opened.refusals[rounds[k]] = wrong_order("psi(S)");
      opened.record(rounds[k], first[k], second[k].curve);
    }
  }

  /// E1 and psi(S).
  Result<std::pair<Curve<F>, Point<F>>> decode_image_vartime(const Opening& opening, ResponseForm form) const {
    const auto a = exchange_.field().decode(opening.first_curve);
    if (!a) return Refusal(Cause::coordinate_too_large, "the first curve's coefficient is not below p");
    const Curve<F> first = Curve<F>::from_coefficient(*a);
    if (first.is_singular().reveal_vartime()) return Refusal(Cause::singular_curve, "the first curve is singular");
    const auto image = form == ResponseForm::plain ? decode_point(opening.response)
                                                   : decompress_kernel_vartime(*a, opening.response, torsion_);
    if (!image) return image.refusal();
    return std::pair(first, *image);
  }

  Result<Point<F>> decode_point(ByteView bytes) const {
    const auto x = exchange_.field().decode(bytes);
    if (!x) return Refusal(Cause::coordinate_too_large, "the opened point's coordinate is not below p");
    return Point<F>::affine(*x);
  }

  Exchange exchange_;
  std::size_t rounds_ = proof_rounds(exchange_.parameters());
  Torsion torsion_{exchange_.parameters().bob.factors};
};

}  // namespace detail
}  // namespace isowalk
