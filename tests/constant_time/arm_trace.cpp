// ARMv8's test of constant time. Each case does the same work on the secrets of a seed, between two calls of a marker.
// arm_trace.sh compares the addresses of the instructions that qemu executes there.
#include <isowalk/curve/ladder.hpp>
#include <isowalk/field/square_root.hpp>
#include <isowalk/protocols/ctidh.hpp>
#include <isowalk/runtime.hpp>

extern "C" [[gnu::noinline]] void secret_marker(const void* keep) { asm volatile("" : : "r"(keep) : "memory"); }

namespace isowalk::test {
namespace {

template <std::invocable Work>
void traced(const Work& work) {
  secret_marker(&work);
  const auto result = work();
  secret_marker(&result);
}

/// The seed "0" gives the least secrets, whose zeros are the likeliest to take another path.
struct Secrets {
  void fill(std::span<std::uint8_t> bytes) {
    stream.fill(bytes);
    for (std::uint8_t& byte : bytes) byte &= mask;
  }

  SeededRandom stream;
  std::uint8_t mask;
};

runtime::Random as_function(auto& source) {
  return {[&](std::span<std::uint8_t> bytes) { source.fill(bytes); }};
}

runtime::KeyFile stored_key(const std::string& name) {
  return runtime::load_public_key(ISOWALK_SOURCE_DIR "/tests/vectors/keys/" + name);
}

void trace_derivation(const runtime::Exchange& exchange, const Bytes& bobs_key, Secrets& secrets) {
  const runtime::Secret secret = exchange.random_secret(alice, as_function(secrets.stream));
  traced([&] { return exchange.derive(secret, bobs_key, {.level = validation::kernel}); });
}

void trace_exchange(const runtime::KeyFile& peer, const std::string& backend, Secrets& secrets) {
  trace_derivation(runtime::Exchange(peer.suite, {.backend = backend}), *peer.public_key, secrets);
}

void trace_secret_degree(const std::string& backend, Secrets& secrets) {
  const runtime::Exchange exchange(runtime::Suite(stored_key("msidh-l4-bob.pub").suite.set(), "tersidh"),
                                   {.backend = backend});
  SeededRandom peer("peer");
  trace_derivation(exchange, exchange.keygen(bob, as_function(peer)).public_key, secrets);
}

void trace_encapsulation(const std::string& backend, Secrets& secrets) {
  const runtime::Exchange poke("poke-128", {.backend = backend});
  const runtime::KeyFile peer = stored_key("poke-128.pub");
  traced([&] { return poke.encapsulate(*peer.public_key, validation::full, as_function(secrets)); });
}

void trace_fft(Secrets& secrets) {
  using Prime = RuntimeModulus<600>;
  const Fp2Field<Prime, backend::NeonFft> field{Prime(power(Factor{2, 521}) - 1)};
  const auto x = random_element(field, secrets), a = random_element(field, secrets);
  std::array<std::uint8_t, 2> bytes{};
  secrets.fill(bytes);
  traced([&] {
    const auto curve = Curve<std::remove_const_t<decltype(a)>>::from_coefficient(a);
    const auto end = ladder(x, Scalar::from_bytes(bytes, 16), AffineCurve(curve)).affine_x();
    return std::pair(is_square(end.norm()), end.is_zero());
  });
}

/// Whole actions take as many rounds as their random points need, so this takes a key's first step.
void trace_batch_step(Secrets& secrets) {
  using Prime = CsidhPrime<params::Ctidh512>;
  const FpField<Prime, backend::A64> field;
  const detail::PlainPacker<Fp<Prime, backend::A64>> packer;
  const detail::BatchRecipe recipe(std::span(params::Ctidh512::primes).subspan(40, 8), 2);
  std::array<std::int8_t, 8> exponents{};
  std::array<std::uint8_t, 1> rank{};
  secrets.fill(rank);
  const auto x = random_element(field, secrets);

  traced([&] {
    detail::unrank_exponents(exponents, 3, rank[0]);
    const detail::SecretStep step = detail::secret_step(recipe, exponents, 1);
    const auto [first, second] = detail::points_on_both_sides(x, sqr(x));
    const auto points = packer.pack(std::array{first, field.one(), second, field.zero()});
    const auto one = detail::broadcast(points, 1), infinity = points.permuted({1, 3, 1, 3});
    const detail::LaneLadders ladders(infinity, points);
    const Scalar k = Scalar::from_bytes(rank, 8);
    const auto kernel = ladders.lone(detail::lone_point(ladders.pair(points, k), step.is_negative), k);
    const detail::BatchIsogeny isogeny(packer, one, points, kernel, recipe, step);
    return packer.unpack(isogeny.image(points, false) + isogeny.codomain());
  });
}

void run_case(const std::string& name, Secrets& secrets) {
  const std::string backend = name.substr(0, name.find('-')), work = name.substr(backend.size() + 1);
  if (work == "sidh") return trace_exchange(stored_key("sidh-p434-bob.pub"), backend, secrets);
  if (work == "msidh") return trace_exchange(stored_key("msidh-l4-bob.pub"), backend, secrets);
  if (work == "tersidh") return trace_secret_degree(backend, secrets);
  if (work == "poke") return trace_encapsulation(backend, secrets);
  if (name == "neon-fft") return trace_fft(secrets);
  if (name == "a64-ctidh") return trace_batch_step(secrets);
  if (name != "leaky-branch") throw std::invalid_argument("there is no such case");
  std::array<std::uint8_t, 8> bytes{};
  secrets.fill(bytes);
  traced([&] {
    return power(FpField<CsidhPrime<params::Ctidh512>, backend::A64>().from_integer(3), Natural::from_bytes(bytes));
  });
}

}  // namespace
}  // namespace isowalk::test

int main(int count, char** arguments) {
  if (count != 3) return 2;
  const std::string seed = arguments[2];
  isowalk::test::Secrets secrets{isowalk::SeededRandom(seed), static_cast<std::uint8_t>(seed == "0" ? 0 : 0xff)};
  isowalk::test::run_case(arguments[1], secrets);
  return 0;
}
