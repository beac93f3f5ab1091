#include "rules/lower/substitutes.hpp"

#include <algorithm>
#include <array>

namespace oddsmith {
namespace {

struct Substitute {
    std::string_view names;  // each between spaces
    std::string_view hint;
};

constexpr std::array<Substitute, 15> substitutes{{
    {" print ", "a game prints nothing; pay(value) to get the value's mean"},
    {" input ", "use choose(\"name\", options)"},
    {" float ", "numbers are exact, so none is needed; for infinity, use None or a large number"},
    {" inf ", "use None, or a large number"},
    {" pi e ", "numbers are exact, so write a decimal that is near enough"},
    {" log exp ", "numbers in a game are exact; --utility can use log and exp"},
    {" random randint numpy ", "use chance(), roll(), flip() or draw()"},
    {" shuffle ", "put the items in a bag() and draw() them as they are needed"},
    {" exit quit ", "use end()"},
    {" map filter ", "write a comprehension"},
    {" next ", "build a list and take its first item"},
    {" collections Counter ", "count with items.count(x), or {x: items.count(x) for x in items}"},
    {" isinstance type ",
     "test for the values themselves, as in: x is None, or x in (\"a\", \"b\")"},
    {" union intersection difference ", "use the operators |, & and -"},
    {" __name__ ", "the whole file is the game, so remove this test"},
}};

}  // namespace

std::string substitute_for(std::string_view name) {
    const std::string word = " " + std::string(name) + " ";
    const auto* found = std::ranges::find_if(substitutes, [&](const Substitute& each) {
        return each.names.find(word) != std::string_view::npos;
    });
    return found == substitutes.end() ? "" : std::string(found->hint);
}

}  // namespace oddsmith
