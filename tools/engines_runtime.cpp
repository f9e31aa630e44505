// Sets from files, in each capacity of with_capacity.
#include "engine_for.hpp"

namespace isowalk::tool {

template EngineFactory make_engine_for<params::Runtime<1272>, backend::Default>;
template EngineFactory make_engine_for<params::Runtime<3056>, backend::Default>;
template EngineFactory make_engine_for<params::Runtime<6128>, backend::Default>;
template EngineFactory make_engine_for<params::Runtime<max_prime_bits>, backend::Default>;

}  // namespace isowalk::tool
