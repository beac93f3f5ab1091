// Long text is handed over in pieces, so that it is never held whole.

#pragma once

#include <functional>
#include <string>

namespace oddsmith {

using Write = std::function<void(std::string_view)>;

inline void write_if_long(std::string& text, const Write& write) {
    constexpr std::size_t piece_bytes = 1 << 16;
    if (text.size() < piece_bytes) return;
    write(text);
    text.clear();
}

}  // namespace oddsmith
