// One translation unit of a user's shared library. The test compiles it once for each set, and links them together.
#include <isowalk/isowalk.hpp>

#ifndef CHOSEN_SET
#define CHOSEN_SET SidhP434
#endif

/// Throws unless the set's bases pass their checks on its own prime.
extern "C" std::size_t CHOSEN_SET() {
  using Set = isowalk::params::CHOSEN_SET;
  const isowalk::Fp2Field<isowalk::PrimeOf<Set>> field;
  isowalk::verify_vartime(isowalk::describe<Set>(), field);
  return field.base().bits();
}
