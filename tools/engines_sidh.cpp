// The built-in SIDH sets.
#include "engine_for.hpp"

namespace isowalk::tool {

template EngineFactory make_engine_for<params::SidhP434, backend::Default>;
template EngineFactory make_engine_for<params::SidhP503, backend::Default>;
template EngineFactory make_engine_for<params::SidhP610, backend::Default>;
template EngineFactory make_engine_for<params::SidhP751, backend::Default>;

}  // namespace isowalk::tool
