// Any set on the backends other than the default. Their elements are small, so two capacities serve.
#include "engine_for.hpp"

namespace isowalk::tool {

template EngineFactory make_engine_for<params::Runtime<3056>, backend::Generic>;
template EngineFactory make_engine_for<params::Runtime<max_prime_bits>, backend::Generic>;

#ifdef __x86_64__
template EngineFactory make_engine_for<params::Runtime<3056>, backend::DefaultScalar>;
template EngineFactory make_engine_for<params::Runtime<max_prime_bits>, backend::DefaultScalar>;
#elif defined(__aarch64__)
template EngineFactory make_engine_for<params::Runtime<3056>, backend::Neon>;
template EngineFactory make_engine_for<params::Runtime<max_prime_bits>, backend::Neon>;
#endif

}  // namespace isowalk::tool
