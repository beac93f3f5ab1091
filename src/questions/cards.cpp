#include "questions/cards.hpp"

#include "report/numbers.hpp"

namespace oddsmith {

std::vector<TextRow> add_card(Answer& answer, const std::vector<CardLine>& rules) {
    Table card;
    Table points;
    std::string counted_for;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        const CardLine& line = rules[i];
        const bool is_first = i == 0 || rules[i - 1].choice != line.choice;
        const bool is_last = i + 1 == rules.size() || rules[i + 1].choice != line.choice;
        std::string when = !is_first ? "otherwise" : is_last ? "always" : "first";
        if (line.may_be_absent) when = "if it is an option";
        if (!line.when.empty())
            when = "if " + line.when + (line.may_be_absent ? ", and it is an option" : "");
        card.rows.push_back({is_first ? line.choice : "", when,
                             (line.is_rounded ? "about " : "") + line.words +
                                 (line.chance.empty() ? "" : ", with chance " + line.chance)});
        if (is_last && (line.may_be_absent || !line.chance.empty()))
            card.rows.push_back({"", "otherwise", line.otherwise});
        if (line.points.empty() || std::exchange(counted_for, line.choice) == line.choice) continue;
        for (const auto& [what, times] : line.points)
            points.rows.push_back({&what == &line.points[0].first ? line.choice : "", what, times});
    }
    std::array<std::size_t, 3> widths{};
    for (const TextRow& row : card.rows)
        for (std::size_t i = 0; i < widths.size(); ++i)
            widths[i] = std::max(widths[i], row[i].size());
    // Only the last column can wrap.
    if (widths[0] + widths[1] + widths[2] + 6 > page_width)
        for (TextRow& row : card.rows) row = {row[0], row[1] + ": " + row[2]};
    answer.add(card);
    if (!points.rows.empty()) {
        answer.add(
            "The points are these, each times its number and all added up. True counts as 1:");
        answer.add(points);
        card.rows.push_back({"Points:"});
        card.rows.insert(card.rows.end(), points.rows.begin(), points.rows.end());
    }
    if (std::ranges::any_of(rules, &CardLine::is_rounded))
        answer.note(R"("About" means the nearest option; of two as near, the first.)");
    if (std::ranges::any_of(rules, [](const CardLine& line) { return !line.chance.empty(); }))
        answer.note("Where a rule's chance does not come up, go on to the next.");

    return card.rows;
}

void add_worth(Answer& answer, const Subject& subject, const WorthOfGuide& worth,
               bool long_fractions) {
    const auto row_of = [&](std::string_view label, const std::vector<Quantity>& all) {
        TextRow row =
            value_rows(subject, {all[all.size() > 1 ? worth.player : 0]}, long_fractions)[0];
        row.insert(row.begin(), "With " + std::string(label));
        return row;
    };
    answer.add(Table{
        .rows = {row_of(worth.guide, worth.values),
                 row_of(subject.is_learnt ? "the learnt strategy" : "best play", worth.optima)}});
    std::vector<Quantity> both = worth.values;
    both.insert(both.end(), worth.optima.begin(), worth.optima.end());
    add_guarantee(answer.fields, both);
    answer.fields.update({{"player", worth.player},
                          {"value", numbers(worth.values, weakest_of(both))},
                          {"optimum", numbers(worth.optima, weakest_of(both))},
                          {"cost", number(worth.cost)}});
}

Json rules_json(const std::vector<CardLine>& rules) {
    return array_of(rules, [](const CardLine& rule) {
        return Json{{"choice", rule.choice},
                    {"when", rule.conditions},
                    {"action", rule.action},
                    {"nearest", rule.is_rounded},
                    {"chance", rule.chance.empty() ? "1" : rule.chance}};
    });
}

}  // namespace oddsmith
