// The toolkit for new schemes: any curve, any kernel, and the isogeny as an object. It needs only a field.
//
// It is in the namespace isowalk::vartime because all of it takes VARIABLE TIME. See docs/toolkit.md.
#pragma once

#include <isowalk/strategy/fixed.hpp>
#include <isowalk/toolkit/group.hpp>
#include <isowalk/toolkit/isogeny_sum.hpp>
#include <isowalk/toolkit/prime_degree.hpp>
#include <isowalk/toolkit/product_isogeny.hpp>
#include <isowalk/toolkit/tate_pairing.hpp>
#include <isowalk/toolkit/weierstrass.hpp>
