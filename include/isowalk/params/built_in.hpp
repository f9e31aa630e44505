#pragma once

#include <tuple>

#include <isowalk/params/binsidh_128.hpp>
#include <isowalk/params/binsidh_192.hpp>
#include <isowalk/params/binsidh_256.hpp>
#include <isowalk/params/msidh_128.hpp>
#include <isowalk/params/msidh_192.hpp>
#include <isowalk/params/msidh_256.hpp>
#include <isowalk/params/msidh_32.hpp>
#include <isowalk/params/msidh_64.hpp>
#include <isowalk/params/msidh_p2017.hpp>
#include <isowalk/params/msidh_p992.hpp>
#include <isowalk/params/sidh_p434.hpp>
#include <isowalk/params/sidh_p503.hpp>
#include <isowalk/params/sidh_p610.hpp>
#include <isowalk/params/sidh_p751.hpp>
#include <isowalk/params/tersidh_128.hpp>
#include <isowalk/params/tersidh_192.hpp>
#include <isowalk/params/tersidh_256.hpp>

namespace isowalk::params {

/// The types of all the two-role sets that ship with the library. Later releases may add to it.
using BuiltIn = std::tuple<SidhP434, SidhP503, SidhP610, SidhP751, MsidhP992, MsidhP2017, Msidh32, Msidh64, Msidh128,
                           Msidh192, Msidh256, Tersidh128, Tersidh192, Tersidh256, Binsidh128, Binsidh192, Binsidh256>;

}  // namespace isowalk::params
