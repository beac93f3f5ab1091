#include "study/strategies/sights.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "graph/unfolding.hpp"
#include "rules/runtime/printing.hpp"
#include "study/everyday_numbers.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

using Index = Tree::Index;
using Tokens = std::vector<std::string>;

constexpr std::size_t sets_suggested = 6;

std::string options_text(const Tree& tree, const std::vector<Index>& options) {
    std::vector<std::string> texts;
    for (const Index option : options) texts.push_back(tree.literals[option].text);
    return "options=[" + joined(texts, ", ") + "]";
}

class Matcher {
public:
    Matcher(const Tree& tree, const std::string& typed, bool minds_case,
            bool names_choosers = false)
        : tree_(tree), minds_case_(minds_case), typed_(tokens(typed)) {
        // An observation comes after the one before it.
        for (const Tree::Observation& seen : tree.observations) {
            const Index from = past_offer(used_by(seen.earlier), seen.offer);
            Index used = nothing;
            const auto try_form = [&](const std::string& before) {
                const Tokens form = tokens(before + " " + tree.literals[seen.value].text);
                if (from + form.size() <= typed_.size() &&
                    std::equal(form.begin(), form.end(), typed_.begin() + from))
                    used = from + static_cast<Index>(form.size());
            };
            const bool is_pick = seen.choice != nothing;
            const bool has_chooser = is_pick && names_choosers && seen.chooser >= 0;
            if (from != nothing && !has_chooser) try_form("");
            if (from != nothing && is_pick)
                try_form(tree.literals[seen.choice].text +
                         (has_chooser ? " " + std::to_string(seen.chooser) : ""));
            used_.push_back(used);
        }
    }

    bool fits(Index set) const {
        const Index used = used_by(tree_.sets[set].seen);
        if (used == nothing || used == typed_.size()) return used != nothing;
        return Tokens(typed_.begin() + used, typed_.end()) ==
               tokens(options_text(tree_, tree_.action_sets[tree_.sets[set].action_set]));
    }

    // How much of what was typed leads towards the set.
    Index agreement(Index set) const {
        Index seen = tree_.sets[set].seen;
        while (used_by(seen) == nothing) seen = tree_.observations[seen].earlier;
        return used_by(seen);
    }

private:
    // Earlier options may be given or left out.
    Index past_offer(Index from, Index offer) const {
        if (offer == nothing || from >= typed_.size() || typed_[from] != "options") return from;
        const Tokens form = tokens(options_text(tree_, tree_.offers[offer]));
        const bool is_given = from + form.size() < typed_.size() &&
                              std::equal(form.begin(), form.end(), typed_.begin() + from);
        return is_given ? from + static_cast<Index>(form.size()) : from;
    }

    Tokens tokens(const std::string& text) const {
        return tokens_of(minds_case_ ? text : lower_case(text));
    }
    Index used_by(Index observation) const {
        return observation == nothing ? 0 : used_[observation];
    }

    const Tree& tree_;
    bool minds_case_;
    Tokens typed_;
    std::vector<Index> used_;  // for each observation, how many tokens spell it and all before it
};

[[noreturn]] void refuse_among(const Tree& tree, const std::vector<Index>& sets,
                               const std::string& message, const std::string& heading,
                               bool shows_options) {
    InputError error(
        message,
        tree.observations.empty()
            ? ""
            : OPTION("seen") " takes all that the player has seen, in order, with their own picks");
    std::string note = heading;
    for (std::size_t i = 0; i < std::min(sets.size(), sets_suggested); ++i) {
        const Tree::Set& set = tree.sets[sets[i]];
        const std::string seen = shows_options ? sights_with_options(tree, sets[i])
                                               : sights_text(sights_at(tree, sets[i]));
        error.offers.push_back({{"player", tree.players > 1 ? std::to_string(set.player) : ""},
                                {"choice", tree.literals[set.name].text},
                                {"seen", seen}});
        note += "\n ";
        if (tree.players > 1) note += fmt::format(" " OPTION("player") " {}", set.player);
        note += fmt::format(" " OPTION("choice") " \"{}\"", tree.literals[set.name].text);
        if (!tree.observations.empty() || shows_options)
            note += fmt::format(" " OPTION("seen") " \"{}\"", shortened(seen, 200));
    }
    if (sets.size() > sets_suggested)
        note += "\n  and " + with_commas(sets.size() - sets_suggested) + " more";
    error.notes.push_back(note);
    throw InputError(error);
}

// Infinite unless they differ only in their numbers.
double distance_between(const Tokens& tokens, const Sights& sights) {
    double total = 0;
    auto token = tokens.begin();
    for (const Sight& sight : sights) {
        if (token != tokens.end() && *token == sight.choice) ++token;
        if (token == tokens.end()) return infinity;
        const std::string& text = *token++;
        char* end = nullptr;
        const double number = std::strtod(text.c_str(), &end);
        if (sight.value.is_number() ? *end != 0 : text != sight.value.text) return infinity;
        total += sight.value.is_number() ? std::fabs(number - to_double(*sight.value.number)) : 0;
    }
    return token == tokens.end() ? total : infinity;
}

}  // namespace

Tokens tokens_of(const std::string& text) {
    Tokens tokens;
    constexpr std::string_view between = " \t,;=:\"'()[]{}";
    for (std::size_t at = 0; (at = text.find_first_not_of(between, at)) != std::string::npos;) {
        std::size_t end = std::min(text.find_first_of(between, at), text.size());
        // "$1,200" is one number.
        while (text[at] == '$' && text.compare(end, 1, ",") == 0 &&
               std::isdigit(static_cast<unsigned char>(text[end + 1])) != 0)
            end = std::min(text.find_first_of(between, end + 1), text.size());
        tokens.push_back(plain_number(text.substr(at, end - at)));
        at = end;
    }
    return tokens;
}

Sights sights_at(const Tree& tree, Index set) {
    Sights sights;
    for (Index at = tree.sets[set].seen; at != nothing; at = tree.observations[at].earlier) {
        const Tree::Observation& seen = tree.observations[at];
        sights.push_back(
            {seen.choice == nothing ? std::nullopt : std::optional(tree.literals[seen.choice].text),
             seen.chooser, tree.literals[seen.value]});
    }
    std::ranges::reverse(sights);
    return sights;
}

Sights sights_in(const PerfectRecallView& game, Memory memory) {
    Sights sights;
    for (; memory != 0; memory = game.before(memory))
        if (const auto seen = game.recall(memory); seen.kind != EventKind::offered)
            sights.push_back(
                {seen.kind == EventKind::picked ? std::optional(plain(seen.name)) : std::nullopt,
                 seen.chooser, literal_of(seen.value)});
    std::ranges::reverse(sights);
    return sights;
}

Tree tree_of_sets(const PerfectRecallView& game, const std::vector<Memory>& memories) {
    Tree tree{.players = game.players};
    TreeLabels labels(game, tree);
    std::unordered_map<Observation, Tree::Index> action_sets;
    for (const Memory knowledge : memories) {
        const PerfectRecallView::Recollection offer = game.recall(knowledge);
        const auto [entry, is_new] =
            action_sets.try_emplace(game.last_in(knowledge), tree.action_sets.size());
        if (is_new) {
            tree.action_sets.emplace_back();
            for (const Value option : game.options_in(entry->first))
                tree.action_sets.back().push_back(labels.literal_for(option));
        }
        tree.sets.push_back({offer.chooser, labels.literal_for(offer.name), entry->second,
                             labels.observation_for(knowledge)});
    }
    return tree;
}

bool is_listed_before(const Sights& a, const Sights& b) {
    if (a.size() != b.size()) return a.size() < b.size();
    return std::ranges::lexicographical_compare(a, b, [](const Sight& x, const Sight& y) {
        return std::tie(x.value.number, x.value.text) < std::tie(y.value.number, y.value.text);
    });
}

std::string sights_text(const Sights& sights) {
    std::vector<std::string> parts;
    for (const Sight& sight : sights)
        parts.push_back((sight.choice ? *sight.choice + "=" : "") + sight.value.text);
    return joined(parts, ", ");
}

std::string sights_with_options(const Tree& tree, Index set) {
    std::vector<std::string> parts{options_text(tree, tree.action_sets[tree.sets[set].action_set])};
    Sights sights = sights_at(tree, set);
    for (Index at = tree.sets[set].seen; at != nothing; at = tree.observations[at].earlier) {
        parts.push_back(sights_text({sights.back()}));
        sights.pop_back();
        if (const Index offer = tree.observations[at].offer; offer != nothing)
            parts.push_back(options_text(tree, tree.offers[offer]));
    }
    std::ranges::reverse(parts);
    return joined(parts, ", ");
}

std::string set_text(const std::string& choice, const Sights& seen) {
    return choice + (seen.empty() ? "" : " after " + sights_text(seen));
}

std::string set_text(const Tree& tree, Index set) {
    return set_text(tree.literals[tree.sets[set].name].text, sights_at(tree, set));
}

Index find_set(const Tree& tree, const SetWanted& wanted) {
    std::vector<Index> sets;
    std::vector<Index> all;
    for (Index set = 0; set < tree.sets.size(); ++set) {
        const Tree::Set& own = tree.sets[set];
        all.push_back(set);
        if (std::cmp_equal(wanted.player.value_or(own.player), own.player) &&
            wanted.line.value_or(own.line) == own.line &&
            (!wanted.choice || *wanted.choice == tree.literals[own.name].text))
            sets.push_back(set);
    }
    if (all.empty()) throw InputError("no play of this game reaches a choice");
    if (sets.empty())
        refuse_among(tree, all, "there is no such choice in this game",
                     "the first choices are:", false);
    if (!wanted.seen && tree.observations.empty() && (!wanted.choice || sets.size() == 1))
        return sets[0];

    // A pick may also be written with its chooser, as a strategy or a plan's table has it.
    const Matcher in_full(tree, wanted.seen.value_or(""), true,
                          wanted.seen.value_or("").find_first_of("([") != std::string::npos);
    const Matcher strict(tree, wanted.seen.value_or(""), true);
    const Matcher loose(tree, wanted.seen.value_or(""), false);
    std::vector<Index> found;
    for (const Matcher* matcher : {&in_full, &strict, &loose})
        if (found.empty())
            std::ranges::copy_if(sets, std::back_inserter(found),
                                 [&](Index set) { return matcher->fits(set); });
    if (found.size() == 1) return found[0];
    if (found.empty() && wanted.takes_nearest && wanted.seen) {
        const Tokens tokens = tokens_of(*wanted.seen);
        const auto distance = [&](Index set) {
            return distance_between(tokens, sights_at(tree, set));
        };
        if (const Index nearest = std::ranges::min(sets, {}, distance);
            distance(nearest) < infinity)
            return nearest;
    }
    if (found.empty()) {
        std::ranges::stable_sort(sets, std::greater(),
                                 [&](Index set) { return loose.agreement(set); });
        refuse_among(
            tree, sets,
            wanted.seen
                ? fmt::format("nobody has a choice after seeing just \"{}\"", *wanted.seen)
                : "something is hidden in this game, so advice needs what the player has seen",
            "the nearest are:", false);
    }
    const bool options_differ = std::ranges::any_of(found, [&](Index set) {
        return tree.sets[set].player == tree.sets[found[0]].player &&
               sights_text(sights_at(tree, set)) == sights_text(sights_at(tree, found[0])) &&
               sights_with_options(tree, set) != sights_with_options(tree, found[0]);
    });
    refuse_among(tree, found, "more than one choice fits what was seen",
                 "it could be:", options_differ);
}

}  // namespace oddsmith
