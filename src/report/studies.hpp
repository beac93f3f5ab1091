// The answers that build on solving, in each of their forms.
#pragma once

#include "report/text.hpp"
#include "study/cheatsheet.hpp"
#include "study/frontier.hpp"
#include "study/risk.hpp"
#include "study/sweep.hpp"

namespace oddsmith {

Document as_document(const RiskAnswer& answer, const TextOptions& options);
Document as_document(const AdviseAnswer& answer, const TextOptions& options);
Document as_document(const SweepAnswer& answer, const TextOptions& options);
Document as_document(const FrontierAnswer& answer, const TextOptions& options);
Document as_document(const CheatsheetAnswer& answer, const TextOptions& options);

std::string as_json(const RiskAnswer& answer);
std::string as_json(const AdviseAnswer& answer);
std::string as_json(const SweepAnswer& answer);
std::string as_json(const FrontierAnswer& answer);
std::string as_json(const CheatsheetAnswer& answer);

std::string as_csv(const RiskAnswer& answer);
std::string as_csv(const AdviseAnswer& answer);
std::string as_csv(const SweepAnswer& answer);
std::string as_csv(const FrontierAnswer& answer);
std::string as_csv(const CheatsheetAnswer& answer);

}  // namespace oddsmith
