// The tool's engines, which save each test from compiling its own exchanges, and the values in vectors.
#pragma once

#include "any_exchange.hpp"
#include "text.hpp"
#include "vectors.hpp"

namespace isowalk::test {

using nlohmann::json;
using tool::AnyExchange;
using tool::to_hex;

inline std::string text_of(const json& value) { return value.get<std::string>(); }
inline Bytes bytes_of(const json& hex) { return tool::parse_hex(hex, "a vector"); }
inline Natural natural_of(const json& text) { return Natural::parse(text_of(text)); }
inline Role role_of(const json& text) { return text_of(text) == name(alice) ? alice : bob; }

inline std::unique_ptr<tool::Engine> engine_for(const std::string& name, const tool::EngineChoice& choice = {}) {
  const ParameterSet set = test_set(name);
  return tool::make_engine(set, default_scheme(set), choice);
}

inline AnyExchange exchange_for(const std::string& name) { return AnyExchange(engine_for(name)); }

template <Role R>
SecretKey<R> secret_of(const AnyExchange& exchange, const json& text) {
  return {exchange.engine().secret(R, natural_of(text))};
}

}  // namespace isowalk::test
