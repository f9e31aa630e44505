// A user's program that checks a parameter file over its run-time prime, and says whether it was built with xbyak.
#include <iostream>

#include <isowalk/paramgen/json.hpp>
#include <isowalk/params/verify.hpp>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const isowalk::ParameterSet set = isowalk::load_parameters(argv[1]);
  using Prime = isowalk::RuntimeModulus<1024>;
  isowalk::verify_vartime(set, isowalk::Fp2Field<Prime>(Prime(set.p)));
#ifdef ISOWALK_USE_XBYAK
  std::cout << set.name << " is valid, with xbyak\n";
#else
  std::cout << set.name << " is valid, without xbyak\n";
#endif
  return 0;
}
