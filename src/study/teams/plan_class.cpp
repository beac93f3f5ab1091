// Writes a plan of rules as a `Strategy` class.

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "rules/runtime/printing.hpp"
#include "rules/symbols/symbol_table.hpp"
#include "study/teams/wording.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

std::string list_of(const std::vector<std::string>& values) {
    return "[" + joined(values, ", ") + "]";
}

// What stands in `seen`, which a method can tell apart only by comparing.
struct Forms {
    std::set<std::string> bare;
    std::set<std::string> choices;
    bool has_sequences = false;
    bool has_strange_sights = false;  // that the plan does not count
    bool has_adversary = false;
    bool has_sequences_of_adversary = false;
};

Forms forms_in(const Follower& follower, const PerfectRecallView& game) {
    std::set<Observation> observations;
    for (const auto& [knowledge, pick] : follower.picks)
        for (Memory memory = knowledge; memory != 0; memory = game.before(memory))
            observations.insert(game.last_in(memory));
    Forms forms;
    for (const Observation observation : observations) {
        const PerfectRecallView::Recollection seen = game.read(observation);
        const bool is_sequence = seen.value.is(Kind::tuple) || seen.value.is(Kind::list);
        if (is_sight(seen))
            for (const Value item : items_of(seen.value))
                forms.has_strange_sights =
                    forms.has_strange_sights ||
                    std::ranges::count(follower.plan.vocabulary.sights, written(item)) == 0;
        if (seen.kind == EventKind::picked) forms.choices.insert(written(seen.name));
        if (seen.kind == EventKind::picked && seen.chooser < 0)
            (is_sequence ? forms.has_sequences_of_adversary : forms.has_adversary) = true;
        if (seen.kind == EventKind::shown)
            is_sequence ? void(forms.has_sequences = true)
                        : void(forms.bare.insert(written(seen.value)));
    }
    return forms;
}

class ClassWriter {
public:
    ClassWriter(Follower& follower, const PerfectRecallView& game)
        : preface_(game.preface()),
          vocabulary_(follower.plan.vocabulary),
          forms_(forms_in(follower, game)),
          may_miss_(follower.has_missed_a_word || follower.has_had_no_choice),
          rules_(rules_in_use(follower)) {}

    std::string method_for(const std::string& choice) {
        uses_ = {};
        std::string body;
        const auto count = std::ranges::count(rules_, choice, &RuleInUse::choice);
        for (std::ptrdiff_t written = 0; const RuleInUse& each : rules_) {
            if (each.choice != choice) continue;
            std::vector<std::string> players;
            for (const int player : each.players) players.push_back(std::to_string(player));
            const bool is_last = ++written == count;
            if (!is_last)
                body += fmt::format(
                    "        if {} {}:\n", use("player"),
                    players.size() == 1 ? "== " + players[0] : "in " + list_of(players));
            body += lines_for(each.rule, std::string(is_last ? 8 : 12, ' '));
        }
        if (count == 0) body = lines_for({}, std::string(8, ' '));
        body = opening() + body;
        std::vector<std::string> parameters;
        for (const char* const name : {"player", "seen", "options"})
            if (uses_.contains(name)) parameters.push_back(preface_.given_name(name));
        return fmt::format("    def {}({}):\n{}", choice, joined(parameters, ", "), body);
    }

    std::vector<RuleInUse>& rules() { return rules_; }

private:
    std::string use(const std::string& name) {
        return preface_.given_name(*uses_.insert(name).first);
    }

    std::string opening() {
        std::string codes;
        for (const std::string& name : std::set(uses_))
            if (name.starts_with("code"))
                codes += fmt::format(
                    "        {0} = 0\n        for number, x in enumerate({1}, 1):\n            "
                    "number += number > {2}\n            if x == {3} and number <= {4}:\n          "
                    "      {0} ^= number\n",
                    name, use("sights"), use("player"), vocabulary_.sights[1], name.substr(4));
        if (!uses_.contains("sights") && !uses_.contains("heard")) return "";
        const std::string seen = use("seen");
        if (forms_.has_strange_sights && uses_.contains("sights"))
            codes = "        sights = [x for x in sights if x in " + list_of(vocabulary_.sights) +
                    "]\n" + codes;
        const std::string bare = list_of({forms_.bare.begin(), forms_.bare.end()});
        if (forms_.has_sequences || forms_.has_sequences_of_adversary ||
            (forms_.has_adversary && !forms_.bare.empty()))
            return sorting_loop(seen, bare) + codes;
        const bool is_bare = !forms_.bare.empty();
        std::string text;
        if (uses_.contains("sights"))
            text += is_bare ? "        sights = [x for x in " + seen + " if x in " + bare + "]\n"
                            : "        sights = [x[2] for x in " + seen + " if x[1] is None]\n";
        if (uses_.contains("heard"))
            text += "        heard = [x[2] for x in " + seen + " if " +
                    (is_bare ? "x not in " + bare : "x[1] is not None") + "]\n";
        return text + codes;
    }

    std::string sorting_loop(const std::string& seen, const std::string& bare) const {
        std::vector<std::pair<std::string, std::string>> branches;
        if (!forms_.bare.empty()) branches.emplace_back("x in " + bare, "sights.append(x)");
        if (forms_.has_sequences)
            branches.emplace_back("len(x) != 3 or x[0] not in " +
                                      list_of({forms_.choices.begin(), forms_.choices.end()}),
                                  "sights.extend(x)");
        if (forms_.has_adversary)
            branches.emplace_back(forms_.has_sequences_of_adversary
                                      ? "x[1] is None and x[2] in " + list_of(vocabulary_.sights)
                                      : "x[1] is None",
                                  "sights.append(x[2])");
        if (forms_.has_sequences_of_adversary)
            branches.emplace_back("x[1] is None", "sights.extend(x[2])");
        std::string text = "        sights, heard = [], []\n        for x in " + seen + ":\n";
        for (std::size_t i = 0; i < branches.size(); ++i)
            text += fmt::format("            {} {}:\n                {}\n", i == 0 ? "if" : "elif",
                                branches[i].first, branches[i].second);
        return text + "            else:\n                heard.append(x[2])\n";
    }

    std::string lines_for(const PlanRule& rule, const std::string& indent) {
        std::string text;
        for (const auto& [condition, action] : rule.cases)
            text += fmt::format("{}if {}:\n{}", indent, test_for(condition),
                                return_for(action, indent + "    "));
        return text + return_for(rule.otherwise, indent);
    }

    std::string total_of_sights(const std::string& part) {
        return counts_as_itself(vocabulary_.sights)
                   ? fmt::format("sum({}{})", use("sights"), part)
                   : fmt::format("sum({}.index(x) for x in {}{})", list_of(vocabulary_.sights),
                                 use("sights"), part);
    }

    std::string total_of_heard() {
        const std::string digits = list_of(vocabulary_.digits);
        const bool is_plain = counts_as_itself(vocabulary_.digits);
        if (is_plain && vocabulary_.digits.size() == vocabulary_.words.size())
            return "sum(" + use("heard") + ")";
        return fmt::format("sum({} for x in {} if x in {})", is_plain ? "x" : digits + ".index(x)",
                           use("heard"), digits);
    }

    std::string test_for(const RuleCondition& condition) {
        using enum RuleCondition::Kind;
        if (condition.kind == last_balance)
            return fmt::format("len(sights) >= {} and {} % {} == 0", condition.count,
                               total_of_sights(fmt::format("[-{}:]", condition.count)),
                               vocabulary_.digits.size());
        if (condition.is_of_code())
            return fmt::format("{} < {} and {} == {}", use("player"), condition.count,
                               use("code" + std::to_string(condition.count)),
                               condition.kind == code_is_zero ? "0" : use("player") + " + 1");
        const std::string list = use(condition.is_of_word() ? "heard" : "sights");
        const std::string& value =
            (condition.is_of_word() ? vocabulary_.words : vocabulary_.sights)[condition.value];
        switch (condition.kind) {
        case sees_none: return fmt::format("{} not in {}", value, list);
        case sees_odd: return fmt::format("{}.count({}) % 2 == 1", list, value);
        case sees_at_least: return fmt::format("{}.count({}) >= {}", list, value, condition.count);
        case heard_other:
            return fmt::format("any(x {} {} for x in {})", value == "None" ? "is not" : "!=", value,
                               list);
        default: return fmt::format("{} in {}", value, list);
        }
    }

    std::string return_for(const RuleAction& action, const std::string& indent) {
        if (action.kind == RuleAction::Kind::first)
            return indent + "return " + use("options") + "[0]\n";
        std::string move =
            action.kind == RuleAction::Kind::say ? vocabulary_.words[action.value] : "";
        if (action.kind == RuleAction::Kind::echo)
            move = fmt::format("{0}[-1] if {0} else {1}", use("sights"), use("player"));
        if (action.is_sum()) {
            const std::string sign = action.kind == RuleAction::Kind::total ? " + " : " - ";
            move = action.marks_player ? use("player") : std::to_string(action.value);
            if (action.adds_sights) move += sign + total_of_sights("");
            if (action.adds_heard) move += sign + total_of_heard();
            if (move.starts_with("0 "))
                move = (action.kind == RuleAction::Kind::total ? "" : "-") + move.substr(4);
            const bool is_one_term = !action.marks_player && action.value == 0 &&
                                     action.adds_sights != action.adds_heard;
            move = fmt::format("{} % {}", is_one_term ? move : "(" + move + ")",
                               vocabulary_.digits.size());
            if (!counts_as_itself(vocabulary_.digits))
                move = list_of(vocabulary_.digits) + "[" + move + "]";
        }
        if (!may_miss_) return indent + "return " + move + "\n";
        return fmt::format("{0}move = {1}\n{0}return move if move in {2} else {2}[0]\n", indent,
                           move, use("options"));
    }

    const Preface& preface_;
    const Vocabulary& vocabulary_;
    Forms forms_;
    bool may_miss_;
    std::vector<RuleInUse> rules_;
    std::set<std::string> uses_;  // the names that the method in hand needs
};

}  // namespace

std::string class_for(Follower& follower, const PerfectRecallView& game, const std::string& name) {
    ClassWriter writer(follower, game);
    std::set<std::string> choices(game.preface().choice_names.begin(),
                                  game.preface().choice_names.end());
    for (RuleInUse& each : writer.rules())
        choices.insert(each.choice = method_name_for(each.choice));
    std::vector<std::string> methods;
    for (const std::string& choice : choices) methods.push_back(writer.method_for(choice));
    return fmt::format("class {}(Strategy):\n{}", name, joined(methods, "\n"));
}

}  // namespace oddsmith
