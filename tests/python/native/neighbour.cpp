// Another project's nanobind module, which importing isowalk must leave alone.
#include <nanobind/nanobind.h>

#include <stdexcept>

NB_MODULE(neighbour, module) {
  module.def("fail", [] { throw std::domain_error("outside the domain"); });
}
