// The parts of the answer to `solve`. Each sets its own fields and adds its own blocks.
#pragma once

#include "report/answer.hpp"
#include "study/charts/charting.hpp"
#include "study/formulas/formula.hpp"
#include "study/risk/distribution.hpp"
#include "study/risk/risk.hpp"

namespace oddsmith {

// The value, how it was found, and its caveats.
Answer value_answer(const SolveResult& result, const TextOptions& options);
void add_long_run(Answer& answer, const SolveResult& result, const TextOptions& options);
void add_estimation(Answer& answer, const SolveResult& result);
void add_deduction(Answer& answer, const Deduction& deduction);
void add_continuum(Answer& answer, const SolveResult& result);
void add_thresholds(Answer& answer, const SolveResult& result);
void add_sample_play(Answer& answer, const SolveResult& result);
void add_search(Answer& answer, const TeamResult& team, const TextOptions& options);

// The whole answer for a chart by the user's own expressions, and the part for one that was found.
Answer formula_answer(const FormulaResult& result, const TextOptions& options);
Answer chart_answer(const ChartResult& result, const TextOptions& options);
void add_summary(Answer& answer, const ChartResult& summary, bool is_shown);
Grids grids_of(const std::vector<ChoiceGuide>& guides);
// Such as "double, or else hit". `options` is what the actions call those.
std::string moves_in_words(const std::vector<std::string>& actions,
                           const std::string& options = "options");
std::string strategy_text(const SolveResult& result, const TextOptions& options);
// Whether it is a few lines, and right everywhere.
bool folds_briefly(const SolveResult& result);

// How to play in full, in whichever of three ways suits the game.
void add_strategy(Answer& answer, const SolveResult& result, const TextOptions& options,
                  bool is_shown);
void add_mixes(Answer& answer, const SolveResult& result, const TextOptions& options,
               bool is_shown = true);
void add_team(Answer& answer, const SolveResult& result, const TextOptions& options);

void add_record(Answer& answer, const Record& record, const Subject& subject);
void add_shares(Answer& answer, const std::vector<Record>& shares, const Subject& subject);
void add_distribution(Answer& answer, const RiskResult& result, const TextOptions& options);

void add_density(Answer& answer, const RiskResult& result, const std::string& whose,
                 const std::string& caption);

// The best move at every position.
Dataset positions_dataset(const std::shared_ptr<const Positions>& positions);

// A distribution as a table and as charts, in bands where its payoffs are many.
inline constexpr std::size_t most_odds_listed = 30;
inline constexpr std::size_t most_bars = 70;

Table odds_table(const Distribution& found);
Chart bar_chart(const std::vector<Odds>& odds, ChartAxis axis, std::string title,
                std::string caption);
Trace at_least_trace(const Distribution& found, std::string name);

}  // namespace oddsmith
