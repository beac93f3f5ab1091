// Uses every public name of the C++ library, so that a later header must still compile it.
#include <oddsmith/oddsmith.hpp>

namespace api = oddsmith::api;

int main() {
    std::string shown = api::version();
    std::uint64_t done = 0;
    const api::Options options{.files = {{"die.game", "pay(roll(6))"}},
                               .uses_disk = false,
                               .stop = std::stop_source().get_token(),
                               .on_progress = [&](const api::Progress& now) {
                                   shown = now.stage + now.unit;
                                   done = now.done;
                               }};
    try {
        const api::Answer answer = api::ask({"solve", "die.game"}, options);
        const api::Number& value = answer.value.at(0);
        shown = answer.guarantee + answer.text + answer.json + answer.html + value.exact +
                answer.csv.value_or("") + answer.svg.value_or("") + api::ask({"list"}).text;
        return value.low <= value.approx && value.approx <= value.high ? 0 : 1;
    } catch (const api::Error& error) {
        using Kind = api::Error::Kind;
        const api::Error::Location place = error.location.value_or(api::Error::Location());
        shown = error.what() + place.file + std::to_string(place.line + place.column);
        for (const Kind kind : {Kind::input, Kind::limit, Kind::cancelled, Kind::internal})
            if (error.kind == kind) return 2;
        return 1;
    }
}
