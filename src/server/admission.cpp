#include "server/admission.hpp"

#include <fmt/core.h>

#include <charconv>

#include "support/limits.hpp"
#include "support/text.hpp"

namespace oddsmith::server {
namespace {

// Another name could be a stranger's that now points here. Any port will do, for tunnels.
bool is_loopback(const std::string& host) {
    const std::size_t colon = std::min(host.find(':'), host.size());
    const std::string name = lower_case(host.substr(0, colon));
    return (name == "127.0.0.1" || name == "localhost") &&
           host.find_first_not_of("0123456789", colon + 1) == std::string::npos;
}

}  // namespace

std::optional<Refusal> refusal_of(const httplib::Request& request) {
    const std::string host = request.get_header_value("Host");
    if (request.get_header_value_count("Host") != 1 || !is_loopback(host))
        return Refusal{403, "the address must be localhost or 127.0.0.1"};
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
        return Refusal{403, "only Oddsmith's own page may ask"};
    if (request.has_header("Range")) return Refusal{400, "ranges are not served"};
    if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
    if (request.method != "POST") return Refusal{405, "only GET and POST are served"};

    if (!request.get_header_value("Content-Type").starts_with("application/json") ||
        request.has_header("Content-Encoding"))
        return Refusal{415, "a request is plain JSON"};
    const std::string length = request.get_header_value("Content-Length");
    std::uint64_t bytes = 0;
    if (request.has_header("Transfer-Encoding") ||
        std::from_chars(length.data(), length.data() + length.size(), bytes).ec != std::errc())
        return Refusal{411, "a request must give its length"};
    if (bytes > limits::request_bytes)
        return Refusal{413, fmt::format("a request is at most {} MB", limits::request_bytes >> 20)};
    return std::nullopt;
}

}  // namespace oddsmith::server
