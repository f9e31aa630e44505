// How much `derive` checks of the peer's key. Every level checks the encoding. docs/security.md compares them.
#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

namespace isowalk {
namespace validation {

/// A level as a value, for choosing one at run time. Each policy below converts to it.
enum class Level : std::uint8_t { full, basis, kernel, none };

/// A non-singular curve; P and Q of exact order and independent; [N/2]Q = (0, 0) for even N; for M-SIDH, the pairing.
struct Full {
  static constexpr std::string_view name = "full";
  constexpr operator Level() const { return Level::full; }
};

/// A non-singular curve, and P and P + Q of exact order (Soukharev and Hess, section 6.1). A countermeasure to faults:
/// crafted keys can pass it.
struct BasisOrders {
  static constexpr std::string_view name = "basis";
  constexpr operator Level() const { return Level::basis; }
};

/// A non-singular curve, and a kernel point of exact order (section 6.2), which costs little. IT LEAKS: for a crafted
/// key the verdict depends on the secret, so each use tells the sender something about that secret.
struct KernelOrder {
  static constexpr std::string_view name = "kernel";
  constexpr operator Level() const { return Level::kernel; }
};

/// Nothing more. For timing against other libraries: a crafted key can then fix the result or expose the secret.
struct None {
  static constexpr std::string_view name = "none";
  constexpr operator Level() const { return Level::none; }
};

/// The default level.
inline constexpr Full full;
/// Against faults only.
inline constexpr BasisOrders basis;
/// Its verdict LEAKS about the secret.
inline constexpr KernelOrder kernel;
/// For timing only.
inline constexpr None none;

}  // namespace validation

/// A level of validation, as a type or as a value.
template <class V>
concept Validation = std::convertible_to<V, validation::Level>;

}  // namespace isowalk
