// Text as Windows and spreadsheets save it.
#pragma once

#include <string>
#include <string_view>

namespace oddsmith {

inline bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

// Bytes that are not in that encoding come back as they were.
std::string as_utf8(std::string bytes, const char* encoding);

}  // namespace oddsmith
