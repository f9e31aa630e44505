#pragma once

#include <memory>

namespace isowalk::detail {

/// A shared pointer that a move copies, so that the handle which holds it is still usable afterwards.
template <class T>
struct Shared : std::shared_ptr<T> {
  Shared() = default;
  template <class Derived>
  Shared(std::shared_ptr<Derived> pointer) : std::shared_ptr<T>(std::move(pointer)) {}
  Shared(const Shared&) = default;
  Shared& operator=(const Shared&) = default;
  ~Shared() = default;
};

}  // namespace isowalk::detail
