#include "jeopardy/tournament/draw.hpp"

namespace oddsmith::jeopardy {
namespace {

constexpr int tries_with_each_rule = 300;

// The standard library's shuffle differs from one compiler to the next.
void shuffle(std::span<std::size_t> players, RandomStream& random) {
    for (std::size_t count = players.size(); count > 1; --count)
        std::swap(players[count - 1], players[random.next() % count]);
}

}  // namespace

void Rivalries::add(const Each<std::size_t>& table) {
    for (std::size_t i = 0; i < seats; ++i)
        rivals_[table[i]].insert(rivals_[table[i]].end(),
                                 {table[(i + 1) % seats], table[(i + 2) % seats]});
}

bool Rivalries::has_rematch(const Each<std::size_t>& table) const {
    for (std::size_t i = 0; i < seats; ++i)
        if (std::ranges::count(rivals_[table[i]], table[(i + 1) % seats]) > 0) return true;
    return false;
}

std::vector<Each<std::size_t>> draw_tables(const Stage& stage, std::vector<std::size_t> ranked,
                                           const Rivalries& rivalries, RandomStream& random) {
    const std::size_t count = ranked.size() / seats;
    std::vector<Each<std::size_t>> tables(count);
    for (int attempt = 0; attempt < 2 * tries_with_each_rule; ++attempt) {
        const std::size_t tier =
            stage.is_seeded && attempt < tries_with_each_rule ? count : ranked.size();
        for (std::size_t first = 0; first < ranked.size(); first += tier)
            shuffle(std::span(ranked).subspan(first, tier), random);
        for (std::size_t i = 0; i < count; ++i)
            tables[i] = {ranked[i], ranked[count + i], ranked[2 * count + i]};
        if (stage.allows_rematches || count < 2 ||
            std::ranges::none_of(
                tables,
                [&](const Each<std::size_t>& table) { return rivalries.has_rematch(table); }))
            break;
    }
    return tables;
}

}  // namespace oddsmith::jeopardy
