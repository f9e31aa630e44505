#include "plan_svg.hpp"

#include <cmath>
#include <iomanip>
#include <sstream>

namespace isowalk::tool {
namespace {

constexpr double page_width = 960;
constexpr double margin = 30;
constexpr double heading_height = 70;
constexpr double tree_height = 450;
constexpr double panel_height = tree_height + 100;
constexpr const char* multiply_colour = "#0072b2";
constexpr const char* evaluate_colour = "#d55e00";

/// Between tags, only these three could be taken for markup.
std::string as_character_data(const std::string& text) {
  std::string escaped;
  for (const char symbol : text) {
    const bool is_markup = symbol == '<' || symbol == '>' || symbol == '&';
    escaped += is_markup ? "&#" + std::to_string(symbol) + ";" : std::string(1, symbol);
  }
  return escaped;
}

void draw_text(std::ostream& svg, double x, double y, const std::string& text, const std::string& attributes = {}) {
  svg << "<text x='" << x << "' y='" << y << "' " << attributes << '>' << as_character_data(text) << "</text>\n";
}

void draw_tree(std::ostream& svg, const Plan& plan, const std::vector<std::uint32_t>& degrees) {
  const auto last = static_cast<double>(std::max<std::size_t>(degrees.size() - 1, 1));
  const double spacing = (page_width - 2 * margin) / last;
  // The kernel point of the steps [begin, end) lies above their middle.
  const auto place = [&](std::size_t begin, std::size_t end) {
    svg << margin + spacing * static_cast<double>(begin + end - 1) / 2 << ' '
        << tree_height * (1 - static_cast<double>(end - begin - 1) / last);
  };
  for (const bool multiplies : {true, false}) {
    svg << "<path fill='none' stroke-linecap='round' stroke-width='" << std::clamp(spacing / 5, 0.3, 2.0)
        << "' stroke='" << (multiplies ? multiply_colour : evaluate_colour) << "' d='";
    for (const auto& [begin, middle, end] : plan.splits()) {
      svg << 'M';
      place(begin, end);
      svg << 'L';
      place(multiplies ? begin : middle, multiplies ? middle : end);
    }
    svg << "'/>\n";
  }

  constexpr double label_width = 12;
  const auto stride = static_cast<std::size_t>(std::ceil(label_width / spacing));
  svg << "<g transform='rotate(-90)' font-size='10' text-anchor='end'>\n";
  for (std::size_t k = 0; k < degrees.size(); k += stride)
    draw_text(svg, -tree_height - 6, margin + spacing * static_cast<double>(k) + 3, std::to_string(degrees[k]));
  svg << "</g>\n";
  draw_text(svg, page_width / 2, tree_height + 58,
            stride == 1 ? "degree of each step" : "degree of one step in " + std::to_string(stride),
            "text-anchor='middle'");
}

}  // namespace

std::string plan_svg(std::span<const runtime::ChainPlan> chains, const std::string& title) {
  const double page_height = heading_height + panel_height * static_cast<double>(chains.size());
  std::ostringstream svg;
  svg << std::fixed << std::setprecision(2) << "<?xml version='1.0' encoding='UTF-8'?>\n"
      << "<svg xmlns='http://www.w3.org/2000/svg' width='" << page_width << "' height='" << page_height
      << "' viewBox='0 0 " << page_width << ' ' << page_height << "' font-family='sans-serif' font-size='14'>\n"
      << "<rect width='100%' height='100%' fill='white'/>\n";
  draw_text(svg, margin, 30, title, "font-size='18'");
  draw_text(svg, page_width - margin, heading_height + 10, "multiplication, to the left",
            std::string("text-anchor='end' fill='") + multiply_colour + "'");
  draw_text(svg, page_width - margin, heading_height + 30, "evaluation, to the right",
            std::string("text-anchor='end' fill='") + evaluate_colour + "'");
  double top = heading_height;
  for (const runtime::ChainPlan& chain : chains) {
    svg << "<g transform='translate(0 " << top << ")'>\n";
    draw_text(svg, margin, 10,
              chain.name + ": " + std::to_string(chain.plan.order().size()) + " steps, up to " +
                  std::to_string(chain.peak_points) + " stored points");
    draw_tree(svg, chain.plan, chain.degrees);
    svg << "</g>\n";
    top += panel_height;
  }
  svg << "</svg>\n";
  return svg.str();
}

}  // namespace isowalk::tool
