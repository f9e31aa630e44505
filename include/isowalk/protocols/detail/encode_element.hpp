#pragma once

#include <isowalk/field/concepts.hpp>
#include <isowalk/protocols/detail/bytes.hpp>

namespace isowalk::detail {

template <Field F>
WipedBytes encode_element(const F& z) {
  WipedBytes bytes(z.field().byte_size());
  z.encode(bytes);
  return bytes;
}

}  // namespace isowalk::detail
