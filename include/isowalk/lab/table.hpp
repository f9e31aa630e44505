#pragma once

#include <cmath>
#include <iomanip>
#include <span>
#include <sstream>

#include <isowalk/lab/results.hpp>

namespace isowalk::lab {

/// Aligned text, with a heading.
inline std::string table(std::span<const Row> rows) {
  using std::to_string;
  std::vector<std::vector<std::string>> lines{
      {"strategy", "formula", "mul", "sqr", "add", "invert", "reduce", "cost", "points", "ms", "cpu-ms"}};
  const auto milliseconds = [](const std::optional<double>& seconds) {
    std::ostringstream time;
    if (seconds) time << std::fixed << std::setprecision(2) << 1000 * *seconds;
    return seconds ? time.str() : "-";
  };
  for (const Row& row : rows) {
    lines.push_back({row.strategy, row.formula, to_string(row.multiplications()), to_string(row.operations().sqr),
                     to_string(row.additions()), to_string(row.operations().invert), to_string(row.reductions()),
                     to_string(std::llround(row.cost)), to_string(row.peak_points), milliseconds(row.seconds),
                     milliseconds(row.cpu_seconds)});
  }
  std::vector<std::size_t> widths(lines[0].size());
  for (const auto& line : lines) {
    for (std::size_t k = 0; k < widths.size(); ++k) widths[k] = std::max(widths[k], line[k].size());
  }
  std::ostringstream text;
  for (const auto& line : lines) {
    for (std::size_t k = 0; k < widths.size(); ++k) {
      text << (k < 2 ? std::left : std::right) << std::setw(static_cast<int>(widths[k])) << line[k]
           << (k + 1 < widths.size() ? "  " : "\n");
    }
  }
  return text.str();
}

}  // namespace isowalk::lab
