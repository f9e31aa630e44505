// Both key generations and both derivations, named exchange/set/validation.
#include "harness.hpp"

namespace isowalk::bench {
namespace {

void add_exchange(const runtime::Suite& suite, const NamedBackend& backend, const std::string& level_name) {
  const runtime::DeriveOptions options{runtime::validation_levels().at(level_name)};
  const auto role = [&](Role wanted) { return suite.scheme().takes_role ? std::optional(wanted) : std::nullopt; };
  const auto prepare = [=, one = role(alice), two = role(bob)] {
    const runtime::Exchange exchange(suite, {backend.name});
    exchange.prepare_validation();
    return [=] {
      const runtime::Keys a = exchange.keygen(one);
      const runtime::Keys b = exchange.keygen(two);
      return *exchange.derive(a.secret, b.public_key, options) == *exchange.derive(b.secret, a.public_key, options);
    };
  };
  const bool is_own = !suite.has_set() || suite.scheme().name == runtime::Suite(suite.set()).scheme().name;
  const std::string own_scheme = is_own ? "" : suite.scheme().name + "-on-";
  add(tier_of(suite.bits()) + "exchange/" + own_scheme + suite.set_name() + "/" + level_name + backend.suffix(),
      backend.name, prepare, benchmark::kMillisecond);
}

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  using namespace isowalk;
  for (const ParameterSet& set : runtime::built_in_sets()) {
    for (const bench::NamedBackend& backend : bench::all_backends()) {
      for (const char* level : {"full", "none"}) bench::add_exchange(runtime::Suite(set), backend, level);
    }
  }
  for (const char* scheme : {"msidh", "mdsidh"})
    bench::add_exchange(runtime::Suite("tersidh-128", scheme), bench::all_backends().front(), "full");
  for (const runtime::SchemeInfo& scheme : runtime::schemes()) {
    if (scheme.purpose != runtime::Purpose::key_exchange) continue;
    for (const std::string& name : scheme.sets) {
      const runtime::Suite suite(name, scheme.name);
      bench::add_exchange(suite, {runtime::Exchange(suite).backend(), true}, "full");
      bench::add_exchange(suite, {"generic", false}, "full");
    }
  }
  return bench::run(argc, argv);
}
