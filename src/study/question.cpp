#include "study/question.hpp"

#include <algorithm>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

// "$2,500" as "2500". Anything else is left as it is.
std::string without_money_marks(const std::string& text) {
    std::string_view rest = text;
    std::string digits = rest.starts_with('-') ? "-" : "";
    rest.remove_prefix(digits.size());
    for (const std::string_view sign : {"$", "£", "€"})
        if (rest.starts_with(sign)) rest.remove_prefix(sign.size());
    if (rest.find_first_not_of("0123456789,.") != std::string_view::npos) return text;
    const std::size_t whole = std::min(rest.find('.'), rest.size());
    const bool is_grouped = rest.find(',') != std::string_view::npos;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        if (is_grouped && (rest[i] == ',') != (i < whole && (whole - i) % 4 == 0)) return text;
        if (rest[i] != ',') digits += rest[i];
    }
    return digits;
}

Rational target_in(const std::string& text, Watch& watch) {
    const Rules rules(Source("--target", "target = param(0)"),
                      {.settings = {{"target", without_money_marks(text), "--target"}}}, watch);
    const Value target = rules.parameters[0].value;
    if (!target.is_number())
        throw InputError("the target must be a number, not " + brief(target),
                         "write decimals with a point");
    return to_rational(target);
}

std::unique_ptr<ScriptGame> compile_with(CompileOptions options, const Question& question,
                                         Watch& watch) {
    options.settings = question.settings;
    options.strategies = question.strategies;
    return std::make_unique<ScriptGame>(Source(question.game.name, question.game.text), options,
                                        watch);
}

}  // namespace

Aim aim_of(const Question& question, Watch& watch) {
    if (question.target && question.utility)
        throw InputError("give a target or a utility, not both");
    Aim aim{.minimize = question.minimize};
    if (question.target) aim.target = target_in(*question.target, watch);
    if (question.utility) aim.utility.emplace(*question.utility);
    return aim;
}

std::unique_ptr<ScriptGame> compile(const Question& question, Watch& watch) {
    return compile_with({}, question, watch);
}

std::unique_ptr<ScriptGame> compile_for(const Aim& aim, const Question& question, Watch& watch) {
    if (!aim.needs_total()) return compile(question, watch);
    return compile_with({.total_of = static_cast<int>(aim.payoff), .enough = aim.target}, question,
                        watch);
}

Subject subject_of(const Question& question, const Aim& aim, const ScriptGame& game) {
    Subject subject{.game = question.game.name,
                    .description = game.rules().description,
                    .strategies = game.rules().strategies,
                    .followed = question.strategies,
                    .players = game.players,
                    .is_team = game.is_team,
                    .player_names = game.player_names,
                    .traits = game.traits,
                    .target = aim.target,
                    .utility = question.utility,
                    .minimize = aim.minimize};
    for (const Parameter& parameter : game.rules().parameters) {
        const bool is_set = std::ranges::find(question.settings, parameter.name, &Setting::name) !=
                            question.settings.end();
        subject.parameters.push_back({parameter.name, parameter.help, parameter.default_text,
                                      written(parameter.value), is_set});
    }
    return subject;
}

}  // namespace oddsmith
