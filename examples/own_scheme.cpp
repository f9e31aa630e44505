// A key exchange in constant time, from the library's public names alone. It is SIDH, which is BROKEN, and it validates
// nothing. docs/own-scheme.md explains each step. To check that no branch or address depends on a secret:
//
//   g++ -std=c++20 -O2 -g -DISOWALK_VALGRIND -Iinclude examples/own_scheme.cpp -o own_scheme
//   valgrind --error-exitcode=1 ./own_scheme          # passes
//   valgrind --error-exitcode=1 ./own_scheme --leak   # fails, and shows the line
#include <iostream>

#include <isowalk/core/random.hpp>
#include <isowalk/isogeny/chain.hpp>
#include <isowalk/params/sidh_p434.hpp>
#include <isowalk/params/verify.hpp>
#include <isowalk/strategy/optimal.hpp>

namespace {

using namespace isowalk;
using MyField = Fp2Field<SmoothPrime<Factor{2, 216}, Factor{3, 137}>>;
using F = MyField::Element;

/// What is marked as secret stays so through every computation, until it is declared public.
Scalar draw_secret(std::size_t bits) {
  ct::WipedVector<std::uint8_t> bytes((bits + 7) / 8);
  SystemRandom::fill(bytes);
  ct::declare_secret(bytes.data(), bytes.size());
  return Scalar::from_bytes(bytes, bits);
}

/// The way out of the field, for a value that may now be seen.
std::vector<std::uint8_t> published(const F& element) {
  std::vector<std::uint8_t> bytes(element.field().byte_size());
  element.encode(bytes);
  ct::declare_public(bytes.data(), bytes.size());
  return bytes;
}

class Party {
 public:
  Party(const MyField& field, const Side& side)
      : field_(field),
        basis_(to_basis(field, side)),
        chain_(side.factors, strategy::Optimal{}, field.costs()),
        secret_(draw_secret(product(side.factors).bit_length() - 1)) {}

  [[nodiscard]] const Basis<F>& basis() const { return basis_; }
  [[nodiscard]] const Scalar& secret() const { return secret_; }

  /// The other party's basis, pushed through the isogeny whose kernel is P + [secret]Q.
  [[nodiscard]] Basis<F> public_key(const Basis<F>& other) const {
    const Curve<F> curve = basis_.curve();
    PointTriple<F> images = other.points();
    chain_.run_with_basis(curve, three_point_ladder(basis_, secret_, AffineCurve(curve)), images);
    const Basis<F> key = Basis<F>::from_points(images);
    const auto sent = [&](const F& x) { return field_.decode(published(x)).value(); };
    return {sent(key.xp), sent(key.xq), sent(key.xpmq)};
  }

  /// The j-invariant at the end of the same isogeny from the peer's curve.
  [[nodiscard]] F shared(const Basis<F>& peer_key) const {
    const Curve<F> curve = peer_key.curve();
    return chain_.run(curve, three_point_ladder(peer_key, secret_, AffineCurve(curve))).j_invariant();
  }

 private:
  MyField field_;
  Basis<F> basis_;
  Chain<> chain_;
  Scalar secret_;
};

}  // namespace

int main(int argc, char** argv) {
  const MyField field;
  const ParameterSet set = describe<params::SidhP434>();
  const Party one(field, set.alice);
  const Party two(field, set.bob);

  if (argc > 1 && std::string_view(argv[1]) == "--leak" && one.secret().bit(0).reveal_vartime())
    std::cout << "The secret is odd.\n";

  const F difference = one.shared(two.public_key(one.basis())) - two.shared(one.public_key(two.basis()));
  const bool agreed = ct::declare_public(difference.is_zero());
  std::cout << "SIDH is broken. " << (agreed ? "Both sides reach the same curve.\n" : "The sides disagree.\n");
  return agreed ? 0 : 1;
}
