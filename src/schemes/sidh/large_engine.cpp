#include "engine_for.hpp"

namespace isowalk::runtime::detail {

using backend::detail::PooledStorage;

const EngineKind large_engine{EngineFor<PooledStorage>::make, EngineFor<PooledStorage>::measure_costs};

}  // namespace isowalk::runtime::detail
