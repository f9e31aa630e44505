#pragma once

#include <string>

#include <isowalk/runtime/lab.hpp>

namespace isowalk::tool {

/// The traversal of each chain, as De Feo, Jao and Plut draw it: the kernel point at the top, multiplications
/// down to the left, evaluations down to the right, and the steps along the bottom.
std::string plan_svg(std::span<const runtime::ChainPlan> chains, const std::string& title);

}  // namespace isowalk::tool
