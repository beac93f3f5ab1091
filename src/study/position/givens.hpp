// Parses a position as a person writes it: "turn=4, bank=$1,200, call=lower, deck-=[2, 5]".
#pragma once

#include "study/question.hpp"

namespace oddsmith {

struct Given {
    std::string name;
    std::vector<Literal> forms;  // as written; then, for a list or a tuple, as other collections

    // For a variable whose order never matters.
    void add_sorted_forms();
    // For a history that states cut to one of these lengths.
    void add_endings(const std::set<std::uint32_t>& lengths);

    // A list stands for whatever kind of collection the game keeps there.
    const Literal& form_like(Value usual) const {
        const auto alike = std::ranges::find_if(
            forms, [&](const Literal& form) { return form.kind && usual.is(*form.kind); });
        return alike != forms.end() ? *alike : forms[0];
    }
};

// `known` are the game's variables. Throws InputError.
std::vector<Given> read_position(const std::string& text, const std::vector<std::string>& known,
                                 const Question& question, ResourceMonitor& monitor);

}  // namespace oddsmith
