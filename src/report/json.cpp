#include "report/json.hpp"

#include "report/json_parts.hpp"
#include "report/numbers.hpp"

namespace oddsmith {
namespace {

Json choice(const FoldedChoice& folded) {
    const auto rule = [&](const Rule& each) {
        Json when = Json::object();
        for (std::size_t i = 0; i < each.conditions.size(); ++i)
            if (!each.conditions[i].is_any)
                when[folded.variables[i]] = {{"from", each.conditions[i].low},
                                             {"to", each.conditions[i].high}};
        return Json{{"when", when},
                    {"move", each.move},
                    {"has_ties", each.with_ties > 0},
                    {"too_close_to_call", each.with_near_ties > 0}};
    };
    return {{"choice", folded.choice},
            {"line", folded.line},
            {"player", folded.player.value_or(0)},
            {"rules", array_of(folded.rules, rule)}};
}

}  // namespace

std::string dumped(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json finite_or_null(double number) { return std::isfinite(number) ? Json(number) : Json(); }

Json number(const Quantity& quantity) {
    Json json{{"approx", finite_or_null(quantity.approx)}};
    if (quantity.guarantee == Guarantee::exact) {
        json["exact"] = exact_text(quantity);
    } else {
        json["low"] = finite_or_null(quantity.bounds.low);
        json["high"] = finite_or_null(quantity.bounds.high);
    }
    return json;
}

Json number(const Quantity& quantity, Guarantee guarantee) {
    Json json = number(quantity);
    if (quantity.guarantee != guarantee)
        json.update(number({guarantee, quantity.bounds, quantity.approx, std::nullopt}));
    return json;
}

Json numbers(const std::vector<Quantity>& values, Guarantee guarantee) {
    return array_of(values, [&](const Quantity& value) { return number(value, guarantee); });
}

Json json_of(const Literal& value) {
    if (value.is_boolean()) return value.number != 0;
    if (value.kind == Kind::string) return value.text;
    if (value.is_sequence())
        return array_of(value.items, [](const Literal& item) { return json_of(item); });
    if (!value.number) return value.kind ? Json(value.written) : Json();
    if (is_whole(*value.number) && abs(*value.number) <= 0x1p53)
        return value.number->get_num().get_si();
    const bool is_short_decimal =
        value.written.find('.') != std::string::npos && value.written.size() <= 16;
    return is_short_decimal ? Json(to_double(*value.number)) : Json(value.written);
}

Json about(const Subject& subject) {
    Json settings = Json::object();
    for (const ParameterValue& parameter : subject.parameters)
        settings[parameter.name] = json_of(parameter.value);
    return {{"game", subject.game}, {"settings", settings}};
}

std::string as_json(const std::vector<Listing>& games) {
    return dumped({{"games", array_of(games, [](const Listing& game) {
                        return Json{{"name", game.name}, {"description", game.description}};
                    })}});
}

std::string as_json(const ShowAnswer& answer) {
    const Subject& subject = answer.subject;
    Json json = about(subject);
    json["description"] = subject.description;
    json["parameters"] = array_of(subject.parameters, [](const ParameterValue& each) {
        return Json{{"name", each.name}, {"default", each.default_text}, {"help", each.help}};
    });
    json["strategies"] = array_of(subject.strategies, [](const StrategyInfo& each) {
        return Json{
            {"name", each.name}, {"description", each.description}, {"choices", each.choices}};
    });
    json["rules"] = answer.rules;
    return dumped(json);
}

std::string as_json(const CheckAnswer& answer) {
    const Subject& subject = answer.subject;
    Json json = about(subject);
    json["players"] = subject.players;
    json["kind"] = {
        {"team", subject.is_team},
        {"chance", subject.traits.has_chance},
        {"choices", subject.traits.has_choices},
        {"simultaneous", subject.traits.has_simultaneous_moves},
        {"adversary", subject.traits.has_adversary},
        {"hidden", subject.traits.has_hidden_events},
        {"conditions", subject.traits.has_conditions},
        {"cycles", answer.has_cycles || answer.is_complete ? Json(answer.has_cycles) : Json()}};
    json["states"] = answer.states;
    json["moves"] = answer.moves;
    json["complete"] = answer.is_complete;
    json["variables"] = array_of(answer.census.variables, [](const VariableSpread& each) {
        return Json{{"name", each.name}, {"values", each.values}};
    });
    return dumped(json);
}

Json json_of(const SolveAnswer& answer) {
    Json json = about(answer.subject);
    json["value"] = numbers(answer.value, answer.guarantee);
    json["guarantee"] = name_of(answer.guarantee);
    json["states"] = answer.states;
    if (answer.subject.utility)
        json["certainty_equivalent"] = array_of(
            answer.certainty_equivalent,
            [](const std::optional<Quantity>& sure) { return sure ? number(*sure) : Json(); });
    if (answer.acceptance) json["acceptance"] = number(*answer.acceptance);
    if (answer.truncation) {
        json["stopped"] = {
            {"reason", answer.truncation->values_grew ? "the variables keep growing"
                                                      : "new states keep turning up"},
            {"stages", array_of(answer.truncation->stages, [](const Stage& stage) {
                 return Json{{"states", stage.states},
                             {"low", finite_or_null(stage.bounds.low)},
                             {"high", finite_or_null(stage.bounds.high)}};
             })}};
    }
    json["strategy"] = array_of(answer.strategy, choice);
    json["strategy_complete"] = answer.strategy_is_complete;
    return json;
}

std::string as_json(const SolveAnswer& answer) { return dumped(json_of(answer)); }

std::string as_json(const SimulateAnswer& answer) {
    Json json = about(answer.subject);
    json["value"] = numbers(answer.value, Guarantee::estimate);
    json["guarantee"] = name_of(Guarantee::estimate);
    json["games"] = answer.trial.games;
    json["accepted"] = answer.accepted;
    json["seed"] = answer.trial.seed;
    json["warnings"] = answer.warnings;
    return dumped(json);
}

}  // namespace oddsmith
