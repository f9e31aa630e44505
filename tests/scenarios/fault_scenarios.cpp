// Injected faults, the countermeasures of Soukharev and Hess, and what those cost.
#include <isowalk/curve/points.hpp>
#include <isowalk/field/counting.hpp>
#include <isowalk/protocols/signature.hpp>

#include "catch.hpp"
#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

/// Spoils one chosen product, as a glitch in the hardware would.
template <Arithmetic A>
struct GlitchyArithmetic : A {
  using A::A;
  using typename A::Element;

  template <std::size_t N>
  void mul_batch(const std::array<Element*, N>& r, const Lanes<Element, N>& a, const Lanes<Element, N>& b) const {
    A::mul_batch(r, a, b);
    if (++batches == fault_at) A::add(*r[0], *r[0], *a[0]);
  }

  mutable std::size_t batches = 0;
  mutable std::size_t fault_at = 0;
};

struct Glitchy : backend::Generic {
  template <Modulus M>
  using For = GlitchyArithmetic<backend::Counting<backend::Generic>::For<M>>;
};

using Prime = RuntimeModulus<test_capacity>;
using Glitched = Fp2<Prime, Glitchy>;

/// An exchange that, unlike the public classes, takes its set on trust, so that a stored point can be corrupted too.
struct Device {
  explicit Device(const ParameterSet& set, bool check_images = false)
      : field(Prime(set.p)),
        core(set, default_scheme(set), field, detail::start_as_given(set, field), strategy::Optimal(), {},
             field.costs(), Progress([this](auto task, double) {
               if (task == "ladders" && glitch_in_ladder) glitch_after(20);
             }),
             check_images) {}

  [[nodiscard]] const auto& arithmetic() const { return field.base().arithmetic(); }
  void glitch_after(std::size_t batches) const { arithmetic().fault_at = arithmetic().batches + batches; }
  [[nodiscard]] Scalar secret(Role role) const {
    SeededRandom random(name(role));
    return core.secrets(role).draw(random);
  }
  [[nodiscard]] Bytes public_key(Role role) const { return core.public_key(role, secret(role), {}); }
  [[nodiscard]] Result<SharedSecret> derive(Role role, const Bytes& peer, validation::Level level) const {
    return core.derive(role, secret(role), peer, level);
  }
  [[nodiscard]] std::optional<Refusal> refusal_of(Role sender, const Bytes& key) const {
    return core.refusal_of(sender, key);
  }

  bool glitch_in_ladder = false;
  Fp2Field<Prime, Glitchy> field;
  detail::ExchangeCore<Prime, Glitchy, formula::Auto> core;
};

/// The fault of Ti's attack: P becomes a random point of its curve.
Basis<Glitched> with_random_p(const Basis<Glitched>& basis) {
  SeededRandom random("fault");
  const Glitched a = basis.curve().coefficient();
  const Glitched xp = random_point(a, random);
  return {xp, basis.xq, sum_or_difference(xp, basis.xq, a)};
}

Coordinates coordinates_of(const Glitched& x) {
  return {x.parts()[0].to_natural_vartime(), x.parts()[1].to_natural_vartime()};
}

TEST_CASE("A point corrupted in key generation is released unless the images are checked") {
  const ParameterSet set = test_set(GENERATE("sidh-p434", "msidh-l8"));
  const Role role = GENERATE(alice, bob);
  const Device honest(set);
  const Basis<Glitched> faulty = with_random_p(to_basis(honest.field, set.side(other(role))));
  ParameterSet corrupted = set;
  (role == alice ? corrupted.bob : corrupted.alice).basis = {coordinates_of(faulty.xp), coordinates_of(faulty.xq),
                                                             coordinates_of(faulty.xpmq)};

  // The attacker gets the image, under the secret isogeny, of a point outside the other party's torsion.
  const Bytes released = Device(corrupted).public_key(role);
  const auto j_of = [&](const Bytes& key) { return decode_basis(honest.field, key)->curve().j_invariant(); };
  CHECK(equal_vartime(j_of(released), j_of(honest.public_key(role))));
  CHECK(honest.refusal_of(role, released)->cause() == Cause::p_outside_torsion);

  check_refused([&] { return Device(corrupted, true).public_key(role); }, "the key is withheld");
  CHECK(Device(set, true).public_key(role) == honest.public_key(role));
}

TEST_CASE("The check of the images stops a glitch anywhere in key generation") {
  const ParameterSet set = test_set(GENERATE("sidh-p434", "msidh-l8"));
  const Role role = GENERATE(alice, bob);
  const Device plain(set);
  const Device guarded(set, true);
  const std::size_t before = plain.arithmetic().batches;
  const Bytes right = plain.public_key(role);
  const std::size_t batches = plain.arithmetic().batches - before;
  int spoiled = 0;
  for (std::size_t k = 1; k < 20; ++k) {
    CAPTURE(set.name, role, k);
    plain.glitch_after(k * batches / 20);
    guarded.glitch_after(k * batches / 20);
    if (plain.public_key(role) == right) continue;
    ++spoiled;
    check_refused([&] { return guarded.public_key(role); }, "the key is withheld");
  }
  CHECK(spoiled >= 15);
}

TEST_CASE("A glitch in the image of a signer's secret point is stopped by the check of the images") {
  using Exchange = Sidh<params::Runtime<test_capacity>, Glitchy>;
  const bool check_images = GENERATE(false, true);
  const BasicSignatureScheme scheme(Exchange(test_set("sidh-toy"), {.check_images = check_images}));
  const auto& arithmetic = scheme.exchange().field().base().arithmetic();
  const auto signer = scheme.keygen(SeededRandom("signer"));
  const auto sign = [&] { return scheme.sign(signer.secret, Message("m"), {}, SeededRandom("rounds")); };
  const std::size_t before = arithmetic.batches;
  (void)sign();
  const std::size_t batches = arithmetic.batches - before;

  // The last rounds take up this part of the work.
  bool released_a_wrong_point = false;
  bool stopped = false;
  for (std::size_t k = batches * 3 / 4; k < batches; ++k) {
    arithmetic.fault_at = arithmetic.batches + k;
    try {
      const auto verdict = scheme.verify(signer.public_key, Message("m"), sign());
      released_a_wrong_point |=
          !verdict && std::string_view(verdict.refusal().what()).ends_with("psi(S) has the wrong order");
    } catch (const Refusal& refusal) {
      stopped |= refusal.cause() == Cause::faulty_images;
    }
  }
  CHECK(released_a_wrong_point != check_images);
  CHECK((stopped || !check_images));
}

TEST_CASE("A point corrupted before derivation passes only without validation") {
  const Device device(test_set(GENERATE("sidh-p434", "msidh-l8", "prime-powers")));
  const Role role = GENERATE(alice, bob);
  const Bytes key = device.public_key(other(role));
  const Bytes faulty = encode(with_random_p(*decode_basis(device.field, key)));
  CHECK(*device.derive(role, faulty, validation::none) != *device.derive(role, key, validation::none));
  CHECK(device.derive(role, faulty, validation::full).refusal().cause() == Cause::p_outside_torsion);
  CHECK(device.derive(role, faulty, validation::basis).refusal().cause() == Cause::p_outside_torsion);
  CHECK(device.derive(role, faulty, validation::kernel).refusal().cause() == Cause::wrong_kernel_order);
}

TEST_CASE("A kernel point corrupted after the key was checked is stopped by kernel alone") {
  Device device(test_set(GENERATE("sidh-p434", "msidh-l8", "prime-powers")));
  const Role role = GENERATE(alice, bob);
  const Bytes key = device.public_key(other(role));
  const SharedSecret right = *device.derive(role, key, validation::kernel);
  device.glitch_in_ladder = true;
  CHECK(*device.derive(role, key, validation::none) != right);
  CHECK(*device.derive(role, key, validation::basis) != right);
  CHECK(*device.derive(role, key, validation::full) != right);
  CHECK(device.derive(role, key, validation::kernel).refusal().cause() == Cause::wrong_kernel_order);
}

TEST_CASE("By operation count, basis adds at most 30% to a derivation and kernel at most 1%") {
  const Device device(test_set(GENERATE("sidh-p503", "sidh-p751")));
  const Role role = GENERATE(alice, bob);
  const Bytes key = device.public_key(other(role));
  const auto cost_at = [&](validation::Level level) {
    (void)device.arithmetic().take_tally();
    REQUIRE(static_cast<bool>(device.derive(role, key, level)));
    return CostModel()(device.arithmetic().take_tally().fp2);
  };
  const double plain = cost_at(validation::none);
  const double basis = cost_at(validation::basis) / plain - 1;
  const double kernel = cost_at(validation::kernel) / plain - 1;
  CAPTURE(device.core.set().name, role);
  CHECK(basis <= 0.30);
  CHECK(kernel <= 0.01);
  CHECK(kernel > 0);
}

}  // namespace
}  // namespace isowalk::test
