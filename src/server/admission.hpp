// Which requests the server will look at. Any web site can make a browser send one, so only the
// server's own page is trusted.
#pragma once

#include <httplib.h>

#include <optional>
#include <string>

namespace oddsmith::server {

struct Refusal {
    int status;
    std::string reason;
};

// This needs only the headers, so a body that is refused is never read.
std::optional<Refusal> refusal_of(const httplib::Request& request);

}  // namespace oddsmith::server
