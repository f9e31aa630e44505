// The built-in M-SIDH sets.
#include "engine_for.hpp"

namespace isowalk::tool {

template EngineFactory make_engine_for<params::MsidhP992, backend::Default>;
template EngineFactory make_engine_for<params::MsidhP2017, backend::Default>;
template EngineFactory make_engine_for<params::Msidh32, backend::Default>;
template EngineFactory make_engine_for<params::Msidh64, backend::Default>;
template EngineFactory make_engine_for<params::Msidh128, backend::Default>;
template EngineFactory make_engine_for<params::Msidh192, backend::Default>;
template EngineFactory make_engine_for<params::Msidh256, backend::Default>;

}  // namespace isowalk::tool
