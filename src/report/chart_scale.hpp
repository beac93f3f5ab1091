// Maps an axis's numbers to pixels, and picks round numbers to mark.
#pragma once

#include "report/chart.hpp"

namespace oddsmith {

// The least of 1, 2 and 5 times a power of ten that is at least this.
double round_step(double least);

class ChartScale {
public:
    struct Tick {
        double at;
        std::string text;
    };

    // The range is widened to round numbers, with no more than about `room` marks.
    ChartScale(const ChartAxis& axis, double low, double high, int room);

    void place(double from_pixel, double to_pixel) { pixels_ = {from_pixel, to_pixel}; }
    double pixel(double number) const;
    double share(double number) const;  // of the way along

    const std::vector<Tick>& ticks() const { return ticks_; }
    std::size_t longest_tick() const;  // in characters

private:
    void mark_names(const ChartAxis& axis, int room);
    void mark_powers(int room);
    void mark_evenly(const ChartAxis& axis, int room);

    bool is_logarithmic_;
    double low_;
    double high_;
    std::pair<double, double> pixels_{0, 1};
    std::vector<Tick> ticks_;
};

}  // namespace oddsmith
