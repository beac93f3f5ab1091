#include "solve/teams/repertoire.hpp"

#include <algorithm>
#include <set>

#include "support/spacing.hpp"

namespace oddsmith {
namespace {

using Index = TeamModel::Index;

constexpr Index most_words_said = 12;
constexpr Index most_marks = 7;
constexpr Index most_counted = 5;
constexpr std::size_t sets_sampled = 4096;
constexpr std::size_t most_rules = 300'000;

Index count_up_to(const std::vector<std::string>& texts, Index most) {
    return static_cast<Index>(std::min<std::size_t>(texts.size(), most));
}

}  // namespace

Repertoire::Repertoire(const TeamModel& model)
    : perception(model.game, vocabulary_of(model.game, model.observations)),
      model_(model),
      facts_(model.sets.size()) {
    list_deeds();
    list_cues();
    drop_idle_cues();
}

void Repertoire::list_deeds() {
    const Vocabulary& vocabulary = perception.vocabulary;
    for (Index word = 0; word < count_up_to(vocabulary.words, most_words_said); ++word)
        deeds.push_back({Deed::Kind::say, word});
    const Index marks = count_up_to(vocabulary.digits, most_marks);
    for (Index mark = 0; mark <= marks && marks > 1; ++mark)
        for (const auto& [of_sights, of_heard] :
             {std::pair(true, false), {true, true}, {false, true}})
            for (const Deed::Kind kind : {Deed::Kind::total, Deed::Kind::balance})
                deeds.push_back({kind, mark % marks, of_sights, of_heard, mark == marks});
    deeds.emplace_back();
    if (vocabulary.sights == vocabulary.words) deeds.push_back({Deed::Kind::echo});
}

void Repertoire::list_cues() {
    using enum Cue::Kind;
    const Index sights = count_up_to(perception.vocabulary.sights, Cue::most_values);
    for (const Cue::Kind kind : {sees, heard_other, sees_none, heard, sees_odd}) {
        const Index values = Cue{kind}.is_of_word()
                                 ? count_up_to(perception.vocabulary.words, Cue::most_values)
                                 : sights;
        for (Index value = 0; value < values; ++value) cues.push_back({kind, value});
    }
    for (Index count = 2; count <= most_counted; ++count)
        for (Index value = 0; value < sights; ++value)
            cues.push_back({sees_at_least, value, count});
    for (Index count = 3; sights > 1 && std::cmp_less_equal(count, model_.game.players);
         count = 2 * count + 1)
        for (const Cue::Kind kind : {code_is_zero, code_is_own}) cues.push_back({kind, 0, count});
    for (Index count = 1; count <= Cue::most_count; ++count)
        cues.push_back({last_balance, 0, count});
}

// Those that never hold, always do, or say what an earlier one does. The first sets are those of
// the first players, who may be few, and so they are all tried.
void Repertoire::drop_idle_cues() {
    std::vector<std::size_t> sample = spaced_among(facts_.size(), sets_sampled);
    for (std::size_t set = 0; set < std::min(facts_.size(), sets_sampled); ++set)
        sample.push_back(set);
    std::set<std::vector<bool>> met{std::vector(sample.size(), false),
                                    std::vector(sample.size(), true)};
    std::erase_if(cues, [&](const Cue& cue) {
        std::vector<bool> answers;
        for (const std::size_t set : sample)
            answers.push_back(glance_at(static_cast<Index>(set)).meets(cue));
        return !met.insert(answers).second;
    });
}

std::vector<PlanRule> Repertoire::rules_with(std::size_t cases) const {
    std::vector<Deed> usable = deeds;
    std::vector<Cue> asked = cues;
    if (cases > 0)
        for (const Deed& alone : {Deed(), Deed{Deed::Kind::echo}}) std::erase(usable, alone);
    if (cases > 1) std::erase_if(usable, [](const Deed& deed) { return deed.is_sum(); });
    std::erase_if(asked, [](const Cue& cue) { return cue.kind == Cue::Kind::last_balance; });
    std::vector<PlanRule> rules;
    for (const Deed& deed : usable) rules.push_back({{}, deed});
    for (std::size_t added = 0; added < cases; ++added) {
        const std::vector<PlanRule> shorter = std::exchange(rules, {});
        for (const Cue& cue : asked) {
            for (const Deed& deed : usable) {
                for (const PlanRule& rest : shorter) {
                    if (rest.cases.empty()
                            ? deed == rest.otherwise || (deed.is_sum() && rest.otherwise.is_sum())
                            : cue == rest.cases[0].first)
                        continue;
                    std::vector<std::pair<Cue, Deed>>& own = rules.emplace_back(rest).cases;
                    own.insert(own.begin(), {cue, deed});
                }
            }
            if (rules.size() > most_rules) return {};
        }
    }
    return rules;
}

}  // namespace oddsmith
