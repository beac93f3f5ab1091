// What every image and web page is made with.
#pragma once

#include <string>
#include <string_view>

namespace oddsmith {

inline constexpr const char* ink = "#222222";

// Text that stays text in SVG and HTML.
std::string escaped(std::string_view text);

// The frame of every image, around elements that are already SVG.
std::string svg_image(double across, double down, std::string_view title, std::string_view body);

}  // namespace oddsmith
