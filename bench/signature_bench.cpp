// Signatures, batched inversion and compression.
#include <isowalk/field/batch_inverse.hpp>
#include <isowalk/field/random_element.hpp>
#include <isowalk/params/sidh_p751.hpp>

#include "catalog.hpp"
#include "engine.hpp"
#include "harness.hpp"

namespace isowalk::bench {
namespace {

struct Signer {
  Signer(const ParameterSet& set, const NamedBackend& backend)
      : engine(tool::make_engine(set, Scheme::sidh, {backend.name})) {}

  [[nodiscard]] Signature sign(const SignOptions& options) const { return engine->sign(secret, Message("m"), options); }
  [[nodiscard]] Accepted verify(const Signature& signature, const RoundOptions& options) const {
    return *engine->verify(key, Message("m"), signature, options);
  }

  std::shared_ptr<const tool::Engine> engine;
  Scalar secret = engine->random_secret(bob);
  Bytes key = engine->public_key(bob, secret);
};

/// Named sign|verify/set/form/threads/batching. The threads work beside the caller, so read the wall time.
void add_signatures(const ParameterSet& set, const NamedBackend& backend, const SignOptions& options) {
  const std::string name = set.name + (options.compress ? "/compressed/" : "/plain/") +
                           std::to_string(options.rounds.threads) +
                           (options.rounds.batch_inversions ? "/batched" : "/unbatched") + backend.suffix();
  add(
      "sign/" + name, backend.name, [=] { return [=, signer = Signer(set, backend)] { return signer.sign(options); }; },
      benchmark::kMillisecond);
  const auto prepare = [=] {
    const Signer signer(set, backend);
    return [=, signature = signer.sign(options)] { return signer.verify(signature, options.rounds); };
  };
  add("verify/" + name, backend.name, prepare, benchmark::kMillisecond);
}

/// The inversions alone: one, Gorrie's 248, then those of verifying and of signing at p751.
void add_inversions(std::size_t count) {
  using Field = Fp2Field<PrimeOf<params::SidhP751>>;
  const auto random_values = [=] {
    SystemRandom random;
    ct::WipedVector<Field::Element> values;
    while (values.size() < count) values.push_back(random_element(Field(), random));
    return values;
  };
  const auto one_by_one = [](auto values) {
    for (auto& value : values) value = value.inverse();
    return values;
  };
  const std::string name = "invert/sidh-p751/" + std::to_string(count);
  add(
      name + "/batched", backend::Default::name(),
      [=] { return [values = random_values()] { return batch_inverse(values); }; }, benchmark::kMillisecond);
  add(
      name + "/unbatched", backend::Default::name(),
      [=] { return [=, values = random_values()] { return one_by_one(values); }; }, benchmark::kMillisecond);
}

void add_compression(const ParameterSet& set, const NamedBackend& backend, Role role) {
  for (const bool compress : {true, false}) {
    const auto prepare = [=] {
      const std::shared_ptr<const tool::Engine> engine = tool::make_engine(set, default_scheme(set), {backend.name});
      const Bytes key = engine->public_key(role, engine->random_secret(role));
      return [=, compressed = *engine->compress(role, key)] {
        return compress ? *engine->compress(role, key) : *engine->decompress(role, compressed);
      };
    };
    add(tier_of(set) + (compress ? "compress/" : "decompress/") + set.name + "/" + std::string(name(role)) +
            backend.suffix(),
        backend.name, prepare, benchmark::kMillisecond);
  }
}

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  using namespace isowalk;
  for (const ParameterSet& set : tool::built_in_sets()) {
    for (const bench::NamedBackend& backend : bench::all_backends()) {
      for (const Role role : {alice, bob}) bench::add_compression(set, backend, role);
      if (default_scheme(set) != Scheme::sidh) continue;
      for (const bool compress : {false, true}) {
        for (const RoundOptions rounds : {RoundOptions{1, true}, RoundOptions{1, false}, RoundOptions{2, true}})
          bench::add_signatures(set, backend, {compress, rounds});
      }
    }
  }
  for (const std::size_t count : {1U, 248U, 496U, 744U}) bench::add_inversions(count);
  return bench::run(argc, argv);
}
