#include "engine_for.hpp"

namespace isowalk::runtime::detail {

const EngineKind small_engine{EngineFor<SmallStorage>::make, EngineFor<SmallStorage>::measure_costs};

}  // namespace isowalk::runtime::detail
