// How much `derive` checks of the peer's key. Every level checks the encoding.
#pragma once

#include <concepts>
#include <string_view>

namespace isowalk {
namespace validation {

/// A non-singular curve; P and Q of exact order and independent; [N/2]Q = (0, 0) for even N; for M-SIDH, the pairing.
struct Full {
  static constexpr std::string_view name = "full";
};

/// Nothing more. For timing against other libraries: a crafted key can then fix the result or expose the secret.
struct None {
  static constexpr std::string_view name = "none";
};

inline constexpr Full full;
inline constexpr None none;

}  // namespace validation

template <class V>
concept Validation = std::same_as<V, validation::Full> || std::same_as<V, validation::None>;

}  // namespace isowalk
