// Each phase of each scheme, as in Soukharev and Hess's Tables 1 and 2, named set/scheme/phase/validation.
#include "any_exchange.hpp"
#include "catalog.hpp"
#include "harness.hpp"

namespace isowalk::bench {
namespace {

using tool::AnyExchange;

class Suite {
 public:
  Suite(std::string set, NamedBackend backend) : set_(std::move(set)), backend_(std::move(backend)) {}

  template <Role R>
  void add_sidh() const {
    const std::string role(name(R));
    const auto keygen = [](const AnyExchange& sidh) { return [=] { return sidh.keygen<R>(); }; };
    add_once("sidh/keygen_" + role, keygen);
    add_once("sidh/keygen_" + role + "/images", keygen, {.check_images = true});
    add_levels("sidh/derive_" + role, [](const AnyExchange& sidh, validation::Level level) {
      return [=, own = sidh.keygen<R>(), peer = sidh.keygen<other(R)>()] {
        return *sidh.derive(own.secret, peer.public_key, level);
      };
    });
  }

  void add_pqdh() const {
    add_once("pqdh/keygen", [](const AnyExchange& sidh) { return [pqdh = Pqdh(sidh)] { return pqdh.keygen(); }; });
    add_levels("pqdh/derive", [](const AnyExchange& sidh, validation::Level level) {
      const Pqdh pqdh(sidh);
      return
          [=, own = pqdh.keygen(), peer = pqdh.keygen()] { return *pqdh.derive(own.secret, peer.public_key, level); };
    });
  }

  /// A PAKE's key generation is Alice's.
  template <PakePath Path>
  void add_pakes(const std::string& scheme) const {
    const Password password("password");
    add_levels(scheme + "/derive", [=](const AnyExchange& sidh, validation::Level level) {
      const Pake<AnyExchange, Path> pake(sidh);
      return [=, own = pake.keygen(), peer = pake.keygen()] {
        return *pake.derive(own, peer.public_key, password, level);
      };
    });
    add_levels(scheme + "-p/precompute", [=](const AnyExchange& sidh, validation::Level level) {
      const PakeP<AnyExchange, Path> pake(sidh);
      return [=, own = pake.keygen()] { return *pake.precompute(own, password, {}, level); };
    });
    add_levels(scheme + "-p/derive", [=](const AnyExchange& sidh, validation::Level level) {
      const PakeP<AnyExchange, Path> pake(sidh);
      return [=, state = *pake.precompute(pake.keygen(), password), peer = pake.keygen()] {
        return *pake.derive(state, peer.public_key, level);
      };
    });
  }

  /// Its key generation is Bob's.
  void add_sike() const {
    add_levels("sike/encapsulate", [](const AnyExchange& sidh, validation::Level level) {
      const BasicSike sike(sidh);
      return [=, pair = sike.keygen()] { return *sike.encapsulate(pair.public_key, SystemRandom(), level); };
    });
    add_levels("sike/decapsulate", [](const AnyExchange& sidh, validation::Level level) {
      const BasicSike sike(sidh);
      const SikeKeyPair pair = sike.keygen();
      return [=, sent = *sike.encapsulate(pair.public_key)] {
        return *sike.decapsulate(pair.secret, sent.ciphertext, level);
      };
    });
  }

 private:
  template <std::invocable<const AnyExchange&> Prepare>
  void add_once(const std::string& name, const Prepare& prepare, tool::EngineChoice choice = {}) const {
    choice.backend = backend_.name;
    const auto with_exchange = [=, set = set_] {
      return prepare(AnyExchange(tool::make_engine(tool::find_set(set), Scheme::sidh, choice)));
    };
    add(set_ + "/" + name + backend_.suffix(), backend_.name, with_exchange, benchmark::kMillisecond);
  }

  template <std::invocable<const AnyExchange&, validation::Level> Prepare>
  void add_levels(const std::string& name, const Prepare& prepare) const {
    for (const auto& level : tool::all_levels()) {
      add_once(name + "/" + level.first, [=](const AnyExchange& sidh) { return prepare(sidh, level.second); });
    }
  }

  std::string set_;
  NamedBackend backend_;
};

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  for (const isowalk::ParameterSet& set : isowalk::tool::built_in_sets()) {
    if (default_scheme(set) != isowalk::Scheme::sidh) continue;
    for (const auto& backend : isowalk::bench::all_backends()) {
      const isowalk::bench::Suite suite(set.name, backend);
      suite.add_sidh<isowalk::alice>();
      suite.add_sidh<isowalk::bob>();
      suite.add_pqdh();
      suite.add_pakes<isowalk::PakePath::direct>("pake");
      suite.add_pakes<isowalk::PakePath::textbook>("pake-tb");
      suite.add_sike();
    }
  }
  return isowalk::bench::run(argc, argv);
}
