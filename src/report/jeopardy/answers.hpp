// The answers about Jeopardy!, as documents, JSON and CSV.
#pragma once

#include "jeopardy/backtest.hpp"
#include "jeopardy/daily_double.hpp"
#include "jeopardy/final/final.hpp"
#include "jeopardy/tournament/tournament.hpp"
#include "report/document.hpp"
#include "report/text.hpp"

namespace oddsmith::jeopardy {

Document as_document(const FinalAnswer& answer, const TextOptions& options);
std::string as_json(const FinalAnswer& answer);
std::string as_csv(const FinalAnswer& answer);

Document as_document(const OddsAnswer& answer, const TextOptions& options);
std::string as_json(const OddsAnswer& answer);
std::string as_csv(const OddsAnswer& answer);

Document as_document(const DoubleAnswer& answer, const TextOptions& options);
std::string as_json(const DoubleAnswer& answer);
std::string as_csv(const DoubleAnswer& answer);

Document as_document(const SeasonAnswer& answer, const TextOptions& options);
std::string as_json(const SeasonAnswer& answer);
std::string as_csv(const SeasonAnswer& answer);

Document as_document(const RateAnswer& answer, const TextOptions& options);
std::string as_json(const RateAnswer& answer);
std::string as_csv(const RateAnswer& answer);

Document as_document(const TournamentAnswer& answer, const TextOptions& options);
std::string as_json(const TournamentAnswer& answer);
std::string as_csv(const TournamentAnswer& answer);

Document as_document(const BacktestAnswer& answer, const TextOptions& options);
std::string as_json(const BacktestAnswer& answer);
std::string as_csv(const BacktestAnswer& answer);

std::string as_text(const Model& answer);
std::string as_json(const Model& answer);
std::string as_csv(const Model& answer);

}  // namespace oddsmith::jeopardy
