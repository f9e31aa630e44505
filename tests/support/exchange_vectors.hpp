#pragma once

#include <isowalk/protocols/concepts.hpp>

#include "text.hpp"
#include "vectors.hpp"

namespace isowalk::test {

/// Whether every case of the set's vectors gives its shared value to both parties.
template <KeyExchange Exchange>
bool matches_vectors(const Exchange& exchange) {
  const auto cases = read_vector("exchange/" + exchange.parameters().name + ".json").at("cases");
  return !cases.empty() && std::ranges::all_of(cases, [&](const nlohmann::json& c) {
    const auto a =
        exchange.template secret_from_vartime<alice>(Natural::parse(c["alice"]["secret"].get<std::string>()));
    const auto b = exchange.template secret_from_vartime<bob>(Natural::parse(c["bob"]["secret"].get<std::string>()));
    const auto shared = c["shared"].get<std::string>();
    return tool::to_hex(exchange.derive(a, exchange.public_key(b))->bytes()) == shared &&
           tool::to_hex(exchange.derive(b, exchange.public_key(a))->bytes()) == shared;
  });
}

}  // namespace isowalk::test
