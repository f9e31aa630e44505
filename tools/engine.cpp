#include "engine.hpp"

#include <isowalk/params/built_in.hpp>

#include "exit.hpp"

namespace isowalk::tool {

std::unique_ptr<Engine> make_engine(const ParameterSet& set, Scheme scheme, const EngineChoice& choice) {
  const auto at_run_time = [&]<class Backend>(Backend /*backend*/) {
    return with_capacity(set.p.bit_length(),
                         [&]<class P>(P /*capacity*/) { return make_engine_for<P, Backend>(set, scheme, choice); });
  };

  if (choice.backend != "auto" && choice.backend != backend::Default::name()) {
    if (choice.backend == backend::Generic::name()) return at_run_time(backend::Generic{});
#ifdef __aarch64__
    if (choice.backend == backend::Neon::name()) return at_run_time(backend::Neon{});
#endif
    throw UsageError("the " + choice.backend + " backend is not available: this build runs " +
                     std::string(backend::Default::name()) + " on this CPU");
  }

  std::unique_ptr<Engine> engine;
  params::for_each_built_in([&]<class P>(P /*type*/) {
    if (set.name == P::name && set == describe<P>()) engine = make_engine_for<P, backend::Default>(set, scheme, choice);
  });
  return engine ? std::move(engine) : at_run_time(backend::Default{});
}

}  // namespace isowalk::tool
