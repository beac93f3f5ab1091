#include "support/encoding.hpp"

#include <iconv.h>

#include <cstdint>

namespace oddsmith {

std::string as_utf8(std::string bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;
    std::string text(3 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    return unread > 0 ? bytes : text.substr(0, text.size() - room);
}

}  // namespace oddsmith
