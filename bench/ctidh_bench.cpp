// CTIDH and CSIDH through the headers, named work/set/backend. An action's time depends on its random points.
#include <isowalk/protocols/csidh.hpp>
#include <isowalk/protocols/ctidh.hpp>

#include "harness.hpp"

namespace isowalk::bench {
namespace {

template <class Scheme>
void add_action(std::string_view set) {
  const Scheme scheme;
  const auto add_work = [&](const std::string& name, const auto& work) {
    add(
        detail::phrase({name, "/", set, "/", Scheme::backend_name()}), Scheme::backend_name(),
        [=] { return [=, keys = scheme.keygen()] { return work(keys); }; }, benchmark::kMicrosecond);
  };
  add_work("action", [=](const CsidhKeyPair& keys) { return scheme.public_key(keys.secret); });
  add_work("validate", [=](const CsidhKeyPair& keys) { return scheme.refusal_of(keys.public_key).has_value(); });
}

template <CtidhParams... P>
void add_ctidh() {
  (add_action<Ctidh<P>>(P::name), ...);
}

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  using namespace isowalk::params;
  isowalk::bench::add_ctidh<Ctidh512, Ctidh1024, Ctidh2048>();
  isowalk::bench::add_action<isowalk::Csidh<>>(Csidh512::name);
  return isowalk::bench::run(argc, argv);
}
