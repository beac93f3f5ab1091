#include "report/chart_scale.hpp"

#include <algorithm>
#include <cmath>

#include "report/numbers.hpp"
#include "support/text.hpp"

namespace oddsmith {

double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least * (1 - 1e-9)) return factor * power;
    return 10 * power;
}

ChartScale::ChartScale(const ChartAxis& axis, double low, double high, int room)
    : is_logarithmic_(axis.is_logarithmic && low > 0 && low < high), low_(low), high_(high) {
    if (!axis.names.empty()) {
        mark_names(axis, room);
    } else if (is_logarithmic_) {
        mark_powers(room);
    } else {
        mark_evenly(axis, room);
    }
}

void ChartScale::mark_names(const ChartAxis& axis, int room) {
    const auto count = static_cast<double>(axis.names.size());
    low_ = -0.5;
    high_ = count - 0.5;
    const auto stride = static_cast<std::size_t>(round_step(std::max(1.0, count / room)));
    for (std::size_t i = 0; i < axis.names.size(); i += stride)
        ticks_.push_back({static_cast<double>(i), shortened(axis.names[i], longest_axis_name)});
}

void ChartScale::mark_powers(int room) {
    const double first = std::floor(std::log10(low_));
    const double last = std::ceil(std::log10(high_));
    low_ = std::min(std::pow(10, first), low_ / 1.2);
    high_ = std::max(std::pow(10, std::min(last, 308.0)), high_);
    const int stride = static_cast<int>(std::ceil((last - first) / room));
    for (auto power = static_cast<int>(first); power <= last; power += stride) {
        const double at = std::pow(10, power);
        ticks_.push_back({at, std::abs(power) <= 6 ? decimal(at) : "1e" + std::to_string(power)});
    }
}

void ChartScale::mark_evenly(const ChartAxis& axis, int room) {
    if (!(low_ <= high_)) low_ = high_ = 0;
    if (axis.has_zero) low_ = std::min(low_, 0.0);
    if (axis.has_zero) high_ = std::max(high_, 0.0);
    // A range too small for a double to divide into steps is drawn as a point.
    if (high_ - low_ <= std::max(1e-9 * std::fabs(high_), 1e-300)) {
        const double margin = std::fabs(high_) < 1e-290 ? 1 : std::fabs(high_) / 10;
        low_ -= low_ == 0 ? 0 : margin;
        high_ += margin;
    }
    const double step = std::max(round_step(high_ / room - low_ / room), axis.is_whole ? 1.0 : 0.0);
    // An end that only just passes a mark, as a bar's edge does, is not taken on to the next.
    const double first = std::floor(low_ / step + 0.3);
    const double last = std::ceil(high_ / step - 0.3);
    low_ = std::min(low_, first * step);
    high_ = std::max(high_, last * step);
    for (int i = 0; i <= last - first; ++i) {
        const double at = (first + i) * step + 0.0;
        ticks_.push_back({at, axis.is_percent ? decimal(100 * at) + "%" : decimal(at, 12)});
    }
}

double ChartScale::share(double number) const {
    return is_logarithmic_
               ? (std::log(number) - std::log(low_)) / (std::log(high_) - std::log(low_))
               : (number / 2 - low_ / 2) / (high_ / 2 - low_ / 2);
}

double ChartScale::pixel(double number) const {
    return std::lerp(pixels_.first, pixels_.second, share(number));
}

std::size_t ChartScale::longest_tick() const {
    std::size_t longest = 0;
    for (const Tick& tick : ticks_) longest = std::max(longest, character_count(tick.text));
    return longest;
}

}  // namespace oddsmith
