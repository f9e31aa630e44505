#pragma once

#include <isowalk/protocols/sidh/concepts.hpp>

#include "vectors.hpp"

namespace isowalk::test {

/// Whether every case of the set's vectors gives its shared value to both parties.
template <KeyExchange Exchange>
bool matches_vectors(const Exchange& exchange) {
  const auto cases = read_vector("exchange/" + exchange.parameters().name + ".json").at("cases");
  return !cases.empty() && std::ranges::all_of(cases, [&](const json& c) {
    const auto a = exchange.template secret_from_vartime<alice>(natural_of(c["alice"]["secret"]));
    const auto b = exchange.template secret_from_vartime<bob>(natural_of(c["bob"]["secret"]));
    const auto shared = text_of(c["shared"]);
    return to_hex(exchange.derive(a, exchange.public_key(b))->bytes()) == shared &&
           to_hex(exchange.derive(b, exchange.public_key(a))->bytes()) == shared;
  });
}

}  // namespace isowalk::test
