#include "engine.hpp"

namespace isowalk::runtime::detail {

SharedEngine make_engine(const ParameterSet& set, Scheme scheme, const Options& options) {
  check_structure(set);
  const SharedMethod method = find_method(options.backend, set.p);
  return engine_kind(method).make(set, scheme, method, options);
}

}  // namespace isowalk::runtime::detail
