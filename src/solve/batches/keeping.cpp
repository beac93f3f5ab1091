#include "solve/batches/keeping.hpp"

#include <algorithm>

namespace oddsmith::batches {
namespace {

// What is not kept is worked out by recursion, by one thread, and again whenever it is asked about.
constexpr std::uint8_t deepest_recursion = 24;
constexpr std::uint64_t most_work_at_once = 1 << 22;

constexpr std::uint64_t work_of_a_part = 16;
constexpr std::uint64_t too_few_to_matter = 1 << 20;  // lanes

// How many recipes use each one.
std::vector<std::uint32_t> count_users(const Recipes& recipes) {
    std::vector<std::uint32_t> users(recipes.size());
    std::vector<Recipe> last_user(recipes.size());
    for (Recipe recipe = 1; recipe < recipes.size(); ++recipe)
        for (const Recipes::Part part : recipes.parts(recipe))
            if (std::exchange(last_user[part.target], recipe) != recipe) ++users[part.target];
    return users;
}

// Keeps what saves more than `price` units of work for each lane that is kept.
Keeping keep_above(double price, const Recipes& recipes, const std::vector<std::uint32_t>& users,
                   Pacer& pacer) {
    struct Need {
        std::uint32_t work;  // to find its values, given those that are kept
        std::uint32_t stage;
        Recipe last_user;
        std::uint8_t depth;
    };
    std::vector<Need> needs(recipes.size());
    Keeping keeping;
    for (Recipe recipe = 1; recipe < recipes.size(); ++recipe) {
        const std::uint32_t lanes = recipes.lanes(recipe);
        std::uint64_t work = lanes;
        Need& need = needs[recipe];
        InternTable::Ref route = InternTable::absent;
        for (const Recipes::Part part : recipes.parts(recipe)) {
            const Link& link = recipes.links[part.link];
            const bool is_blended = std::exchange(route, link.arm.route) == link.arm.route &&
                                    !recipes.is_choice(recipe);
            work += work_of_a_part + (is_blended ? link.arrivals : link.owners).size();
            Need& next = needs[part.target];
            if (std::exchange(next.last_user, recipe) != recipe) work += next.work;
            need.stage = std::max(need.stage, next.stage);
            need.depth = std::max(need.depth, next.depth);
        }
        pacer.spend(recipes.parts(recipe).size());
        const double saving = (users[recipe] - 1.0) * static_cast<double>(work);
        if (users[recipe] == 0 || saving > price * lanes || ++need.depth > deepest_recursion ||
            work > most_work_at_once) {
            keeping.kept.push_back({recipe, need.stage, work});
            keeping.lanes += lanes;
            keeping.work += static_cast<double>(work);
            need = {.stage = need.stage + 1};
        } else {
            need.work = static_cast<std::uint32_t>(work);
        }
    }
    return keeping;
}

}  // namespace

// Memory is worth saving for as long as that costs a smaller share of time, or it would not fit.
Keeping plan_keeping(const Recipes& recipes, std::uint64_t room, Watch& watch) {
    Pacer pacer(watch);
    const std::vector<std::uint32_t> users = count_users(recipes);
    Keeping best = keep_above(0, recipes, users, pacer);
    const double least_work = best.work;
    for (int price = 8; price < 1000 && best.lanes > too_few_to_matter; price *= 2) {
        Keeping other = keep_above(price, recipes, users, pacer);
        if (other.work > 16 * least_work) break;
        const auto burden = [](const Keeping& each) {
            return each.work * static_cast<double>(each.lanes);
        };
        if (burden(other) < burden(best) || best.lanes * sizeof(Interval) > room)
            best = std::move(other);
    }
    std::ranges::stable_sort(best.kept, {}, &Keeping::Kept::stage);
    return best;
}

}  // namespace oddsmith::batches
