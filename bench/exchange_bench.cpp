// Both key generations and both derivations, named exchange/set/validation.
#include <isowalk/protocols/csidh.hpp>

#include "catalog.hpp"
#include "engine.hpp"
#include "harness.hpp"
#include "schemes.hpp"

namespace isowalk::bench {
namespace {

void add_exchange(const ParameterSet& set, const NamedBackend& backend, const std::string& level_name) {
  const validation::Level level = tool::all_levels().at(level_name);
  const auto prepare = [=] {
    const std::shared_ptr<const tool::Engine> engine = tool::make_engine(set, default_scheme(set), {backend.name});
    for (const Role role : {alice, bob}) engine->precompute(role);
    return [=] {
      const Scalar a = engine->random_secret(alice);
      const Scalar b = engine->random_secret(bob);
      return *engine->derive(alice, a, engine->public_key(bob, b), level) ==
             *engine->derive(bob, b, engine->public_key(alice, a), level);
    };
  };
  add(tier_of(set) + "exchange/" + set.name + "/" + level_name + backend.suffix(), backend.name, prepare,
      benchmark::kMillisecond);
}

template <class Backend>
void add_csidh(const std::string& suffix) {
  const auto prepare = [] {
    return [csidh = Csidh<params::Csidh512, Backend>()] {
      const CsidhKeyPair a = csidh.keygen();
      const CsidhKeyPair b = csidh.keygen();
      return *csidh.derive(a.secret, b.public_key) == *csidh.derive(b.secret, a.public_key);
    };
  };
  add("exchange/csidh-512/full" + suffix, Backend::name(), prepare, benchmark::kMillisecond);
}

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  using namespace isowalk;
  for (const ParameterSet& set : tool::built_in_sets()) {
    for (const bench::NamedBackend& backend : bench::all_backends()) {
      for (const char* level : {"full", "none"}) bench::add_exchange(set, backend, level);
    }
  }
  bench::add_csidh<backend::DefaultScalar>("");
  bench::add_csidh<backend::Generic>("/generic");
  return bench::run(argc, argv);
}
