#pragma once

#include <concepts>
#include <cstddef>

namespace isowalk::detail {

/// A function, held by reference. Code that takes one is compiled once for all its callers.
template <class Value, class... Arguments>
class Callback {
 public:
  template <std::invocable<Arguments...> Function>
    requires(!std::same_as<Function, Callback>)
  Callback(const Function& function)
      : function_(&function), call_([](const void* held, Arguments... arguments) {
          return static_cast<Value>((*static_cast<const Function*>(held))(arguments...));
        }) {}

  Value operator()(Arguments... arguments) const { return call_(function_, arguments...); }

 private:
  const void* function_;
  Value (*call_)(const void*, Arguments...);
};

/// A function of an index.
template <class Value>
using FunctionRef = Callback<Value, std::size_t>;

}  // namespace isowalk::detail
