// The answers about repeated games, as documents, JSON and CSV.
#pragma once

#include <string>
#include <vector>

#include "repeated/evolution.hpp"
#include "repeated/inspection.hpp"
#include "repeated/match.hpp"
#include "repeated/threshold.hpp"
#include "repeated/tournament.hpp"
#include "report/document.hpp"
#include "report/text.hpp"

namespace oddsmith::repeated {

Document as_document(const MatchAnswer& answer, const TextOptions& options);
std::string as_json(const MatchAnswer& answer);
std::string as_csv(const MatchAnswer& answer);

Document as_document(const ThresholdAnswer& answer, const TextOptions& options);
std::string as_json(const ThresholdAnswer& answer);
std::string as_csv(const ThresholdAnswer& answer);

Document as_document(const TournamentAnswer& answer, const TextOptions& options);
std::string as_json(const TournamentAnswer& answer);
std::string as_csv(const TournamentAnswer& answer);

Document as_document(const EvolveAnswer& answer, const TextOptions& options);
std::string as_json(const EvolveAnswer& answer);
std::string as_csv(const EvolveAnswer& answer);

Document as_document(const StrategyAnswer& answer, const TextOptions& options);
std::string as_json(const StrategyAnswer& answer);
std::string as_csv(const StrategyAnswer& answer);

Document as_document(const std::vector<Listing>& answer, const TextOptions& options);
std::string as_json(const std::vector<Listing>& answer);
std::string as_csv(const std::vector<Listing>& answer);

}  // namespace oddsmith::repeated
