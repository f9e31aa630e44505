#include "engine.hpp"

#include <isowalk/params/built_in.hpp>

#include "backends.hpp"

namespace isowalk::tool {

std::unique_ptr<Engine> make_engine(const ParameterSet& set, Scheme scheme, const EngineChoice& choice) {
  std::unique_ptr<Engine> engine;
  Backends::with(choice.backend, [&]<class Backend>(Backend /*backend*/) {
    if constexpr (std::same_as<Backend, backend::Default>) {
      params::for_each_built_in([&]<class P>(P /*type*/) {
        if (set.name == P::name && set == describe<P>()) engine = make_engine_for<P, Backend>(set, scheme, choice);
      });
      if (engine) return;
      engine = with_capacity(set.p.bit_length(),
                             [&]<class P>(P /*capacity*/) { return make_engine_for<P, Backend>(set, scheme, choice); });
    } else if (set.p.bit_length() <= 3056) {
      engine = make_engine_for<params::Runtime<3056>, Backend>(set, scheme, choice);
    } else {
      engine = make_engine_for<params::Runtime<>, Backend>(set, scheme, choice);
    }
  });
  return engine;
}

}  // namespace isowalk::tool
