// POKE's points against those of its authors' code. That starts from other bases, and gives each part of a basis alone.
#include <isowalk/protocols/poke.hpp>

#include "../../../src/policies/policies.hpp"
#include "../../../src/policies/quads.hpp"
#include "catch.hpp"
#include "support/vectors.hpp"

namespace isowalk::test::poke {
namespace {

using runtime::detail::SmallStorage;
using AnyField = runtime::detail::EngineField<SmallStorage>;
using F = AnyField::Element;
using Signed = detail::SignedPoint<F>;

mp::Integer integer_of(const json& text) { return mp::Integer(natural_of(text)); }

/// The authors' start bases as a set of ours, over one backend.
class TheirSet {
 public:
  TheirSet(const PokeSet& ours, const AnyField& field, const json& start) : field_(field), set_(ours) {
    for (const Basis<F>& basis : {sum(field.zero(), start, {"two", "five"}), sum(field.zero(), start, {"three"})}) {
      for (const F& x : {basis.xp, basis.xq, basis.xpmq}) {
        for (const auto& part : x.parts()) numbers_.push_back(part.to_natural_vartime().hex());
      }
    }
    const Torsion torsion(set_.factors());
    const Basis<F> whole = sum(field.zero(), start, {"two", "five", "three"});
    const detail::TorsionBasis<F> basis(field.zero(), whole, torsion);
    const auto [g, h] = basis.group().lift(whole);
    const auto by_i = [&](const Signed& p) { return Signed{-p.x, field.i() * p.y}; };
    const auto by_j = [](const Signed& p) { return Signed{p.x.conjugate(), p.y.conjugate()}; };
    for (const auto& [first, second] : {std::pair(by_i(g), by_i(h)), std::pair(by_j(g), by_j(h))}) {
      const auto left = basis.powers_of(first), right = basis.powers_of(second);
      for (const Scalar& log :
           discrete_logs(basis.generator(), std::array{left[0], right[0], left[1], right[1]}, torsion))
        numbers_.push_back(log.reveal_vartime().hex());
    }
    std::copy_n(numbers_.begin(), 12, set_.start_bases.begin());
    std::copy_n(numbers_.begin() + 12, 8, set_.action.begin());
  }

  [[nodiscard]] const PokeSet& set() const { return set_; }
  [[nodiscard]] F element(const json& x) const { return field_.from_naturals(natural_of(x[0]), natural_of(x[1])); }

  /// The sum of some of a curve's bases, with any signs.
  [[nodiscard]] Basis<F> sum(const F& a, const json& curve, std::initializer_list<const char*> names) const {
    const detail::SignedGroup<F> group(a);
    std::array<std::optional<Signed>, 2> total;
    for (const char* name : names) {
      const auto points =
          group.lift(Basis<F>{element(curve[name][0]), element(curve[name][1]), element(curve[name][2])});
      for (const std::size_t k : {0U, 1U}) total[k] = group.add_vartime(total[k], points[k]);
    }
    return {total[0]->x, total[1]->x, group.chord_sum(*total[0], -*total[1]).x};
  }

  /// Checks the named parts of points whose order divides TBC.
  void check_parts(const F& a, std::span<const F> xs, const json& curve,
                   std::initializer_list<std::string> names) const {
    CHECK(equal_vartime(a, element(curve["A"])));
    for (const std::string& name : names) {
      const Natural order = power(set_.factors()[name == "two" ? 0 : 1 + std::size_t{name == "five"}]);
      const Natural rest = product(set_.factors()) / order;
      const Natural unit = rest * inverse_modulo(mp::Integer(rest), mp::Integer(order)).value.magnitude_vartime();
      for (std::size_t k = 0; k < xs.size(); ++k) {
        CAPTURE(name, k);
        const F part = multiply(Point<F>::affine(xs[k]), unit, Curve<F>::from_coefficient(a)).affine_x();
        CHECK(equal_vartime(part, element(curve[name][k])));
      }
    }
  }

 private:
  AnyField field_;
  PokeSet set_;
  std::vector<std::string> numbers_;
};

void check_case(const TheirSet& theirs, const detail::PokeContext<F>& context, const json& c) {
  const json &own = c["secret"], &eta = c["keygen"]["endomorphism"], &key = c["public_key"], &drawn = c["randomness"];
  const detail::PokeSecret secret{integer_of(own["q"]), integer_of(own["alpha"]), integer_of(own["beta"]),
                                  integer_of(own["delta"])};
  const Basis<F> made =
      detail::poke_public_key(context, secret,
                              {integer_of(c["keygen"]["gamma"]),
                               {{{integer_of(eta[0]), integer_of(eta[1])}, {integer_of(eta[2]), integer_of(eta[3])}}}})
          .value();
  theirs.check_parts(made.curve().coefficient(), std::array{made.xp, made.xq, made.xpmq}, key,
                     {"two", "three", "five"});

  const auto rows = detail::array_of<4>([&](std::size_t k) { return integer_of(drawn["matrix"][k / 2][k % 2]); });
  const auto [transfer, shared, has_basis] =
      detail::poke_send(context, theirs.sum(theirs.element(key["A"]), key, {"two", "three", "five"}),
                        {integer_of(drawn["r"]), integer_of(drawn["omega"]), rows});
  CHECK(has_basis.reveal_vartime());
  theirs.check_parts(transfer.near.a, transfer.near.xs, c["ciphertext"]["EB"], {"two", "five"});
  theirs.check_parts(transfer.far.a, transfer.far.xs, c["ciphertext"]["EAB"], {"two"});

  const Torsion five(std::array{context.set.factors()[2]});
  const auto received = detail::poke_receive(context, secret, transfer, *canonical_basis_vartime(transfer.far.a, five));
  CHECK(received.is_valid.reveal_vartime());
  for (const std::size_t k : {0U, 1U}) {
    CHECK(equal_vartime(shared[k], theirs.element(c["shared"][k])));
    CHECK(equal_vartime(received.shared[k], shared[k]));
  }
}

TEST_CASE("POKE gives its authors' keys, ciphertexts and shared values on every backend") {
  const PokeSet ours = GENERATE(poke_set<params::Poke128>, poke_set<params::Poke192>, poke_set<params::Poke256>);
  const json file = read_vector("poke/" + std::string(ours.name) + ".json");
  REQUIRE(natural_of(file["p"]) == ours.prime());
  REQUIRE(!file["cases"].empty());
  for (const std::string& backend : runtime::backends()) {
    CAPTURE(ours.name, backend);
    const AnyField field = runtime::detail::field_of<SmallStorage>(runtime::detail::find_method(backend, ours.prime()));
    const TheirSet theirs(ours, field, file["start"]);
    const detail::PokeContext<F> context(field, theirs.set(), strategy::Optimal(), field.costs());
    for (const json& c : file["cases"]) check_case(theirs, context, c);
  }
}

/// The authors' code fixes r to 0, which still decrypts.
TEST_CASE("The sender's draws cover their ranges") {
  const detail::PokeScalars scalars(poke_set<params::Poke128>);
  SeededRandom coins("draws");
  std::map<std::uint64_t, int> matrices;
  std::set<std::uint64_t> trits, top_bits;
  for (int k = 0; k < 480 * 20; ++k) {
    const auto [r, omega, rows] = scalars.randomness(mp::IntegerDraws(coins));
    const auto low = detail::array_of<4>([&rows = rows](std::size_t j) { return (rows[j] % 5).limb(0); });
    REQUIRE(low[0] * low[3] % 5 != low[1] * low[2] % 5);
    REQUIRE(omega.limb(0) % 2 == 1);
    ++matrices[((low[0] * 5 + low[1]) * 5 + low[2]) * 5 + low[3]];
    trits.insert((r % 3).limb(0) + 3 * (3 * r / scalars.three_power()).limb(0));
    top_bits.insert((omega >> 127).limb(0));
  }
  double chi_squared = 0;
  for (const auto& [matrix, count] : matrices) chi_squared += (count - 20) * (count - 20) / 20.0;
  CHECK(matrices.size() == 480);
  CHECK(chi_squared < 479 + 4 * 31);
  CHECK(trits.size() == 9);
  CHECK(top_bits.size() == 4);
}

TEST_CASE("A public key that is no basis is refused by its cause, whatever the sender draws") {
  constexpr const PokeSet& set = poke_set<params::Poke128>;
  const AnyField field = runtime::detail::field_of<SmallStorage>(runtime::detail::find_method("auto", set.prime()));
  const BasicPoke<F> kem(field, set);
  const Basis<F> good = *decode_basis(field, kem.keygen(SeededRandom("key")).public_key);
  const detail::SignedGroup<F> group(good.curve().coefficient());
  const auto points = group.lift(good);
  const auto combined = [&](const Signed& first, std::uint64_t a, std::uint64_t b, std::uint64_t c) {
    const auto times = [&](const Signed& p, std::uint64_t k) {
      return k == 0 ? std::nullopt : group.multiply_vartime(p, Natural(k));
    };
    const Signed p = *times(first, a), q = *group.add_vartime(times(points[0], b), times(points[1], c));
    return Basis<F>{p.x, q.x, group.chord_sum(p, -q).x};
  };
  const auto check = [&](const Basis<F>& key, Cause cause) {
    SeededRandom random("sender");
    for (int k = 0; k < 6; ++k) {
      const auto sent = kem.encapsulate(encode(key), random);
      REQUIRE(!sent);
      CHECK(sent.refusal().cause() == cause);
    }
    CHECK(kem.encryption().refusal_of(encode(key))->cause() == cause);
    CHECK(!kem.compress(encode(key)));
  };
  for (const std::uint64_t prime : {2U, 3U, 5U}) {
    CAPTURE(prime);
    check(combined(points[0], prime, 0, 1), Cause::p_order_too_small);
    check(combined(points[0], 1, 0, prime), Cause::q_order_too_small);
    check(combined(points[0], 1, 1, prime), Cause::dependent_points);
  }
  // The curve has points of the order 9B.
  const Basis<F> larger = *canonical_basis_vartime(group.a(), Torsion(std::array{Factor{3, set.b + 1}}));
  check(combined(group.chord_sum(points[0], group.lift(larger.xp)), 1, 0, 1), Cause::p_outside_torsion);
  check({good.xp, good.xq, good.xpmq + field.one()}, Cause::p_outside_torsion);
  check({good.xp, field.zero(), good.xpmq}, Cause::zero_coordinate);
  check({field.one(), field.one(), field.one()}, Cause::singular_curve);

  // Any other basis serves the sender, but has no compressed form unless its pairing is right.
  const Bytes scaled = encode(combined(points[0], 7, 0, 1));
  CHECK(kem.encapsulate(scaled));
  CHECK(kem.compress(scaled).refusal().cause() == Cause::wrong_pairing);
}

}  // namespace
}  // namespace isowalk::test::poke
