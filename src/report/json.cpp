#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "report/numbers.hpp"

namespace oddsmith {
namespace {

using Json = nlohmann::ordered_json;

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

template <class Items, class Convert>
Json array_of(const Items& items, const Convert& convert) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(convert(item));
    return array;
}

// One guarantee covers all the values, so an exact one among bounded ones has bounds too.
Json numbers(const std::vector<Quantity>& values, Guarantee guarantee) {
    return array_of(values, [&](const Quantity& value) {
        Json json = number(value);
        if (value.guarantee != guarantee)
            json.update(number({guarantee, value.bounds, value.approx, std::nullopt}));
        return json;
    });
}

Json about(const Subject& subject) {
    Json settings = Json::object();
    for (const ParameterValue& parameter : subject.parameters)
        settings[parameter.name] = parameter.value;
    return {{"game", subject.game}, {"settings", settings}};
}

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

std::string as_json(const SolveAnswer& answer) {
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
    return dumped(json);
}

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
