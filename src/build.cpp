#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

#include <array>
#include <fstream>

#include <isowalk/runtime/build.hpp>

#include "build_facts.hpp"

namespace isowalk::runtime {
namespace {

#ifdef __APPLE__
std::string cpu_model() {
  std::array<char, 256> brand{};
  std::size_t size = brand.size() - 1;
  return sysctlbyname("machdep.cpu.brand_string", brand.data(), &size, nullptr, 0) == 0 ? brand.data() : "unknown";
}
#else
std::string trimmed(const std::string& text) {
  constexpr const char* padding = " \t,";
  const std::size_t first = text.find_first_not_of(padding);
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(padding) + 1 - first);
}

/// Linux names an x86 CPU, and numbers an ARM one.
std::string cpu_model() {
  std::ifstream info("/proc/cpuinfo");
  std::string model;
  for (std::string line; std::getline(info, line) && !line.empty();) {
    const std::string key = trimmed(line.substr(0, line.find(':')));
    const std::string value = trimmed(line.substr(line.find(':') + 1));
    if (key == "model name") model.insert(0, value);
    if (key == "cpu family" || key == "model" || key == "CPU implementer" || key == "CPU part")
      model.append(", ").append(key).append(" ").append(value);
  }
  return model.empty() ? "unknown" : trimmed(model);
}
#endif

}  // namespace

BuildFacts build_facts() { return {cpu_model(), detail::build_compiler, detail::build_flags, detail::build_version}; }

}  // namespace isowalk::runtime
