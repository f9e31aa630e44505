// The isogenies of many rounds of the proof of identity, which proof.hpp describes.
#pragma once

#include <isowalk/core/detail/team.hpp>
#include <isowalk/field/batch_inverse.hpp>
#include <isowalk/protocols/detail/kernel_compression.hpp>
#include <isowalk/protocols/detail/repeated_isogeny.hpp>
#include <isowalk/protocols/proof.hpp>
#include <isowalk/protocols/sidh.hpp>

namespace isowalk {

/// Sidh, with any policies.
template <class E>
concept SidhExchange = BaseExchange<E> && detail::rules_of(E::scheme).proves_identity;

namespace detail {

template <Field F>
ct::WipedVector<F> divide_all(const ct::WipedVector<Fraction<F>>& fractions, const RoundOptions& options) {
  ct::WipedVector<F> values;
  for (const Fraction<F>& fraction : fractions) values.push_back(fraction.denominator);
  if (options.batch_inversions) {
    values = batch_inverse(values);
  } else {
    Team::run(values.size(), options.threads, [&](std::size_t k) { values[k] = values[k].inverse(); });
  }
  for (std::size_t k = 0; k < values.size(); ++k) values[k] *= fractions[k].numerator;
  return values;
}

template <std::invocable<std::size_t> Work>
void for_each_round(std::size_t count, const RoundOptions& options, const Work& work) {
  Team::run(count, options.threads, [&](std::size_t k) {
    if (options.progress != nullptr) (*options.progress)("rounds", static_cast<double>(k) / static_cast<double>(count));
    work(k);
  });
}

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
    if (secret.scalar.bits() != exchange_.secret_bits(bob))
      throw Refusal(Cause::bad_secret, "the secret is for another set");
    [[maybe_unused]] const backend::detail::PoolScopeFor<F> scope;
    const Point<F> s = three_point_ladder(start_basis(bob), secret.scalar, AffineCurve(start_basis(bob).curve()));
    const Quotients quotients = quotients_for(key, nonces.size(), options);

    ct::WipedVector<Fraction<F>> fractions(3 * nonces.size());
    for_each_round(nonces.size(), options, [&](std::size_t k) {
      std::array image{s};
      const Curve<F> first = (*quotients.of_start)(nonces[k].scalar, image).curve;
      const auto [second, valid] =
          quotients.of_key ? (*quotients.of_key)(nonces[k].scalar) : exchange_.chain(bob).run_checked(first, image[0]);
      if (!ct::declare_public(valid))
        throw Refusal(Cause::faulty_images, "a round went wrong, as under a fault attack");
      fractions[3 * k] = first.coefficient_fraction();
      fractions[3 * k + 1] = second.j_fraction();
      fractions[3 * k + 2] = {image[0].x, image[0].z};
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
    const Quotients quotients = quotients_for(&key, uses, options);

    ct::WipedVector<Fraction<F>> fractions(2 * openings.size());
    std::vector<std::optional<Refusal>> refusals(openings.size());
    for_each_round(openings.size(), options, [&](std::size_t k) {
      const Opening& opening = openings[k];
      const auto curves =
          opening.challenge == Challenge::zero ? open_r_vartime(opening, quotients) : open_image_vartime(opening, form);
      if (!curves) {
        refusals[k] = curves.refusal();
        return;
      }
      fractions[2 * k] = (*curves)[0].coefficient_fraction();
      fractions[2 * k + 1] = (*curves)[1].j_fraction();
    });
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
  using Curves = std::array<Curve<F>, 2>;
  using Isogenies =
      decltype(RepeatedIsogeny(std::declval<Exchange>().chain(alice), std::declval<Basis<F>>(), Factor(), 0));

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
  [[nodiscard]] Quotients quotients_for(const PublicKey<bob>* key, std::size_t uses,
                                        const RoundOptions& options) const {
    Quotients quotients;
    Team::run(key != nullptr ? 2 : 1, options.threads, [&](std::size_t k) {
      const Basis<F> basis = k == 0 ? start_basis(alice) : *decode_basis(exchange_.field(), key->bytes);
      (k == 0 ? quotients.of_start : quotients.of_key)
          .emplace(exchange_.chain(alice), basis, exchange_.parameters().alice.factors[0], uses);
    });
    return quotients;
  }

  static Bytes commitment(const F& a, const F& j) { return join<Bytes>(encode_element(a), encode_element(j)); }

  static Refusal wrong_order(const std::string& point) {
    return {Cause::wrong_kernel_order, "the opened point " + point + " has the wrong order"};
  }

  Result<Curves> open_r_vartime(const Opening& opening, const Quotients& quotients) const {
    const auto r = decode_scalar(opening.response, exchange_.secret_bits(alice));
    if (!r) return Refusal(Cause::bad_proof, "the opened scalar is not below the bound on Alice's secrets");
    const auto first = quotients.of_start->at_vartime(*r);
    const auto second = quotients.of_key->at_vartime(*r);
    if (!(first.kernel_is_valid & second.kernel_is_valid).reveal_vartime()) return wrong_order("R or phi(R)");
    return Curves{first.curve, second.curve};
  }

  Result<Curves> open_image_vartime(const Opening& opening, ResponseForm form) const {
    const auto a = exchange_.field().decode(opening.first_curve);
    if (!a) return Refusal(Cause::coordinate_too_large, "the first curve's coefficient is not below p");
    const Curve<F> first = Curve<F>::from_coefficient(*a);
    if (first.is_singular().reveal_vartime()) return Refusal(Cause::singular_curve, "the first curve is singular");
    const auto image = form == ResponseForm::plain ? decode_point(opening.response)
                                                   : decompress_kernel_vartime(*a, opening.response, torsion_);
    if (!image) return image.refusal();
    const auto second = exchange_.chain(bob).run_checked(first, *image);
    if (!second.kernel_is_valid.reveal_vartime()) return wrong_order("psi(S)");
    return Curves{first, second.curve};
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
