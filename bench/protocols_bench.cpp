// Each phase of each scheme, as in Soukharev and Hess's Tables 1 and 2, named set/scheme/phase/validation.
#include "harness.hpp"

namespace isowalk::bench {
namespace {

using runtime::Exchange;

class Phases {
 public:
  Phases(ParameterSet set, NamedBackend backend) : set_(std::move(set)), backend_(std::move(backend)) {}

  void add_sidh(Role role) const {
    const std::string whose(name(role));
    const auto keygen = [=](const Exchange& sidh) { return [=] { return sidh.keygen(role); }; };
    add_once("sidh", "keygen_" + whose, keygen);
    add_once("sidh", "keygen_" + whose + "/images", keygen, {.check_images = true});
    add_levels("sidh", "derive_" + whose, [=](const Exchange& sidh, validation::Level level) {
      return [=, own = sidh.keygen(role), peer = sidh.keygen(other(role))] {
        return *sidh.derive(own.secret, peer.public_key, {level});
      };
    });
  }

  void add_pqdh() const {
    add_once("pqdh", "keygen", [](const Exchange& pqdh) { return [=] { return pqdh.keygen(); }; });
    add_levels("pqdh", "derive", [](const Exchange& pqdh, validation::Level level) {
      return
          [=, own = pqdh.keygen(), peer = pqdh.keygen()] { return *pqdh.derive(own.secret, peer.public_key, {level}); };
    });
  }

  /// A PAKE's key generation is Alice's.
  void add_pakes(const std::string& scheme) const {
    const auto options_for = [](const runtime::Keys& own, validation::Level level) {
      return runtime::DeriveOptions{.level = level, .password = generate_password(), .own_key = own.public_key};
    };
    add_levels(scheme, "derive", [=](const Exchange& pake, validation::Level level) {
      const runtime::Keys own = pake.keygen();
      return [=, options = options_for(own, level), peer = pake.keygen()] {
        return *pake.derive(own.secret, peer.public_key, options);
      };
    });
    add_levels(scheme + "-p", "precompute", [=](const Exchange& pake, validation::Level level) {
      const runtime::Keys own = pake.keygen();
      return [=, options = options_for(own, level)] { return pake.precompute(own.secret, options); };
    });
    add_levels(scheme + "-p", "derive", [=](const Exchange& pake, validation::Level level) {
      const runtime::Keys own = pake.keygen();
      return [=, state = pake.precompute(own.secret, options_for(own, level)), peer = pake.keygen()] {
        return *pake.finish(state, peer.public_key, level);
      };
    });
  }

  /// Its key generation is Bob's.
  void add_sike() const {
    add_levels("sike", "encapsulate", [](const Exchange& sike, validation::Level level) {
      return [=, keys = sike.keygen()] { return *sike.encapsulate(keys.public_key, level); };
    });
    add_levels("sike", "decapsulate", [](const Exchange& sike, validation::Level level) {
      const runtime::Keys keys = sike.keygen();
      return [=, sent = *sike.encapsulate(keys.public_key)] {
        return *sike.decapsulate(keys.secret, sent.ciphertext, level);
      };
    });
  }

 private:
  template <std::invocable<const Exchange&> Prepare>
  void add_once(const std::string& scheme, const std::string& phase, const Prepare& prepare,
                runtime::Options options = {}) const {
    options.backend = backend_.name;
    const auto with_exchange = [=, suite = runtime::Suite(set_, scheme)] { return prepare(Exchange(suite, options)); };
    add(set_.name + "/" + scheme + "/" + phase + backend_.suffix(), backend_.name, with_exchange,
        benchmark::kMillisecond);
  }

  template <std::invocable<const Exchange&, validation::Level> Prepare>
  void add_levels(const std::string& scheme, const std::string& phase, const Prepare& prepare) const {
    for (const auto& level : runtime::validation_levels())
      add_once(scheme, phase + "/" + level.first,
               [=](const Exchange& exchange) { return prepare(exchange, level.second); });
  }

  ParameterSet set_;
  NamedBackend backend_;
};

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  for (const isowalk::ParameterSet& set : isowalk::runtime::built_in_sets()) {
    if (isowalk::runtime::Suite(set).has_masks()) continue;
    for (const auto& backend : isowalk::bench::all_backends()) {
      const isowalk::bench::Phases phases(set, backend);
      phases.add_sidh(isowalk::alice);
      phases.add_sidh(isowalk::bob);
      phases.add_pqdh();
      phases.add_pakes("pake");
      phases.add_pakes("pake-tb");
      phases.add_sike();
    }
  }
  return isowalk::bench::run(argc, argv);
}
