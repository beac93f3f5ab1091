#include "study/question.hpp"

#include <algorithm>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"
#include "study/everyday_numbers.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// A line of the description such as "Payoff: winnings ($)".
std::string payoff_label(const std::string& description, const std::optional<std::string>& unit) {
    constexpr std::string_view opening = "\nPayoff: ";
    std::string label = "payoff";
    if (const std::size_t at = description.find(opening); at != std::string::npos) {
        label = description.substr(at + opening.size());
        label = shortened(label.substr(0, label.find('\n')), 60);
    }
    return unit ? label.substr(0, label.find(" (")) + " (" + *unit + ")" : label;
}

std::vector<Setting> settings_of(const Question& question) {
    std::vector<Setting> settings = question.settings;
    for (Setting& setting : settings) setting.expression = plain_numbers(setting.expression);
    return settings;
}

}  // namespace

Rational number_in(const std::string& flag, const std::string& text, Watch& watch) {
    const Rules rules(Source(flag, "number = param(0)"),
                      {.settings = {{"number", plain_number(text), flag}}}, watch);
    const Value number = rules.parameters[0].value;
    if (!number.is_number())
        throw InputError("the " + flag.substr(2) + " must be a number, not " + brief(number),
                         "write decimals with a point");
    return to_rational(number);
}

std::vector<Literal> evaluate(const Question& question, std::vector<Probe> probes, Watch& watch) {
    return evaluate_probes(Source(question.game.name, question.game.text),
                           {.settings = settings_of(question), .probes = std::move(probes)}, watch);
}

Aim aim_of(const Question& question, Watch& watch) {
    if (question.target && question.utility)
        throw InputError("give a target or a utility, not both");
    Aim aim{.minimize = question.minimize};
    if (question.target) aim.target = number_in("--target", *question.target, watch);
    if (question.utility) aim.utility.emplace(*question.utility);
    return aim;
}

std::unique_ptr<ScriptGame> compile(const Question& question, Watch& watch,
                                    CompileOptions options) {
    options.settings = settings_of(question);
    options.strategies = question.strategies;
    return std::make_unique<ScriptGame>(Source(question.game.name, question.game.text), options,
                                        watch);
}

std::unique_ptr<ScriptGame> compile_for(const Aim& aim, const Question& question, Watch& watch,
                                        CompileOptions options) {
    if (aim.needs_total()) options.total_of = static_cast<int>(aim.payoff);
    options.enough = aim.target;
    return compile(question, watch, std::move(options));
}

Subject subject_of(const Question& question, const Aim& aim, const ScriptGame& game) {
    Subject subject{.game = question.game.name,
                    .description = game.rules().description,
                    .payoff = payoff_label(game.rules().description, question.unit),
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
                                      literal_of(parameter.value), is_set});
    }
    return subject;
}

}  // namespace oddsmith
