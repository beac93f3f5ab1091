// The parts of the answer to `solve`. Each sets its own fields and adds its own blocks.
#pragma once

#include "report/answer.hpp"
#include "study/risk/distribution.hpp"
#include "study/risk/risk.hpp"

namespace oddsmith {

// The value, how it was found, and its caveats.
Answer value_answer(const SolveResult& result, const TextOptions& options);
void add_estimation(Answer& answer, const SolveResult& result);
void add_search(Answer& answer, const TeamResult& team, const TextOptions& options);

// How to play, in whichever of three ways suits the game.
void add_strategy(Answer& answer, const SolveResult& result, const TextOptions& options,
                  bool is_for_page_only);
void add_mixes(Answer& answer, const SolveResult& result, const TextOptions& options);
void add_team(Answer& answer, const SolveResult& result, const TextOptions& options);

void add_distribution(Answer& answer, const RiskResult& result, const TextOptions& options);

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
