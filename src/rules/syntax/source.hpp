// Text in the rules language, and places within it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/error.hpp"
#include "support/limits.hpp"

namespace oddsmith {

// Valid UTF-8 with no byte-order mark, whose lines end in "\n".
class Source {
public:
    // Throws InputError if the bytes are too many or are not text.
    Source(std::string name, std::string_view bytes, std::size_t most_bytes = limits::file_bytes);

    const std::string& name() const { return name_; }
    const std::string& text() const { return text_; }

private:
    std::string name_;
    std::string text_;
};

struct Span {
    const Source* source = nullptr;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    std::string_view text() const;
    std::size_t line() const;
    Location location() const;
    Span through(Span last) const { return {source, begin, last.end}; }
    bool contains(Span inner) const {
        return source == inner.source && begin <= inner.begin && inner.end <= end;
    }
};

[[noreturn]] void refuse(Span where, const std::string& message, std::string hint = {});

}  // namespace oddsmith
