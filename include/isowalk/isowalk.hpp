// isowalk: supersingular-isogeny cryptography for research. Most of its schemes are broken; see docs/security.md.
#pragma once

#include <isowalk/curve/coordinates.hpp>
#include <isowalk/curve/tate_pairing.hpp>
#include <isowalk/field/counting.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/mp/scalar_ring.hpp>
#include <isowalk/params/built_in.hpp>
#include <isowalk/params/fingerprint.hpp>
#include <isowalk/protocols/binsidh.hpp>
#include <isowalk/protocols/csidh.hpp>
#include <isowalk/protocols/ctidh.hpp>
#include <isowalk/protocols/exchange_kem.hpp>
#include <isowalk/protocols/identification.hpp>
#include <isowalk/protocols/mdsidh.hpp>
#include <isowalk/protocols/msidh.hpp>
#include <isowalk/protocols/pake.hpp>
#include <isowalk/protocols/poke.hpp>
#include <isowalk/protocols/pqdh.hpp>
#include <isowalk/protocols/sidh.hpp>
#include <isowalk/protocols/signature.hpp>
#include <isowalk/protocols/sike.hpp>
#include <isowalk/protocols/sqisign.hpp>
#include <isowalk/protocols/tersidh.hpp>
#include <isowalk/strategy/fixed.hpp>
