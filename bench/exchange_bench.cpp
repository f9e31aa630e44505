// Both key generations and both derivations, named exchange/set/validation. The tool times the sets above 3000 bits.
#include "catalog.hpp"
#include "engine.hpp"
#include "harness.hpp"
#include "schemes.hpp"

namespace isowalk::bench {
namespace {

void add_exchange(const ParameterSet& set, const std::string& level_name) {
  const validation::Level level = tool::all_levels().at(level_name);
  const auto prepare = [=] {
    const std::shared_ptr<const tool::Engine> engine = tool::make_engine(set, default_scheme(set));
    for (const Role role : {alice, bob}) engine->precompute(role);
    return [=] {
      const Scalar a = engine->random_secret(alice);
      const Scalar b = engine->random_secret(bob);
      return *engine->derive(alice, a, engine->public_key(bob, b), level) ==
             *engine->derive(bob, b, engine->public_key(alice, a), level);
    };
  };
  add("exchange/" + set.name + "/" + level_name, prepare, benchmark::kMillisecond);
}

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  for (const isowalk::ParameterSet& set : isowalk::tool::built_in_sets()) {
    if (set.p.bit_length() > 3000) continue;
    for (const char* level : {"full", "none"}) isowalk::bench::add_exchange(set, level);
  }
  return isowalk::bench::run(argc, argv);
}
