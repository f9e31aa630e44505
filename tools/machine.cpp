#include "machine.hpp"

#include <fstream>

#include <boost/algorithm/string/trim.hpp>

#include "build_facts.hpp"

namespace isowalk::tool {
namespace {

/// Linux names an x86 CPU, and numbers an ARM one.
std::string cpu_model() {
  std::ifstream info("/proc/cpuinfo");
  std::string model;
  for (std::string line; std::getline(info, line) && !line.empty();) {
    const std::string key = boost::algorithm::trim_copy(line.substr(0, line.find(':')));
    const std::string value = boost::algorithm::trim_copy(line.substr(line.find(':') + 1));
    if (key == "model name") model.insert(0, value);
    if (key == "cpu family" || key == "model" || key == "CPU implementer" || key == "CPU part")
      model.append(", ").append(key).append(" ").append(value);
  }
  return model.empty() ? "unknown" : boost::algorithm::trim_left_copy_if(model, boost::algorithm::is_any_of(", "));
}

}  // namespace

nlohmann::ordered_json machine_record() {
  return {{"cpu", cpu_model()}, {"compiler", build_compiler}, {"flags", build_flags}, {"version", build_version}};
}

}  // namespace isowalk::tool
