// Any set on the backends other than the default, in each capacity of with_capacity.
#include "engine_for.hpp"

namespace isowalk::tool {

template EngineFactory make_engine_for<params::Runtime<1272>, backend::Generic>;
template EngineFactory make_engine_for<params::Runtime<6136>, backend::Generic>;
template EngineFactory make_engine_for<params::Runtime<max_prime_bits>, backend::Generic>;

#ifdef __x86_64__
template EngineFactory make_engine_for<params::Runtime<1272>, backend::DefaultScalar>;
template EngineFactory make_engine_for<params::Runtime<6136>, backend::DefaultScalar>;
template EngineFactory make_engine_for<params::Runtime<max_prime_bits>, backend::DefaultScalar>;
#elif defined(__aarch64__)
template EngineFactory make_engine_for<params::Runtime<1272>, backend::Neon>;
template EngineFactory make_engine_for<params::Runtime<6136>, backend::Neon>;
template EngineFactory make_engine_for<params::Runtime<max_prime_bits>, backend::Neon>;
#endif

}  // namespace isowalk::tool
