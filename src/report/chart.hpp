// A chart as data, and its drawing as SVG.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace oddsmith {

using ChartPoint = std::pair<double, double>;

inline constexpr std::size_t longest_axis_name = 24;  // in characters; more are cut off

struct ChartAxis {
    std::string label;  // with its unit
    bool is_percent = false;
    bool is_logarithmic = false;
    bool is_whole = false;           // it has no marks between whole numbers
    bool has_zero = false;           // even if no point is near it
    std::vector<std::string> names;  // if given, the positions 0, 1, 2, ... stand for these
};

struct Trace {
    enum class Style {
        line,  // broken wherever a point is not finite
        marked_line,
        steps_before,  // each value holds back to the point before
        steps_after,
        dots,
        cloud,  // many faint dots, behind the rest
        bars,
    };

    std::string name;  // for the legend; there is none if no trace has a name
    Style style = Style::line;
    std::vector<ChartPoint> points;
    double bar_width = 1;
    std::optional<std::size_t> colour;  // by default, the next in turn
};

struct Callout {
    ChartPoint at;
    std::string text;
};

// Both axes then have names.
struct HeatMap {
    ChartAxis scale;
    std::vector<std::vector<double>> columns;
    std::optional<double> level;  // a line between the cells below it and the rest
};

struct Chart {
    std::string title;
    std::string subtitle;
    ChartAxis x;
    ChartAxis y;
    std::vector<Trace> traces;
    std::vector<Callout> callouts;
    std::optional<double> level;  // a line across
    std::optional<HeatMap> heat;
    bool names_every_row = false;  // the chart grows until all the names on its y axis fit
};

// One image, with each chart below the one before.
std::string as_svg(std::span<const Chart> charts);

}  // namespace oddsmith
