#include <fmt/core.h>

#include <cstdio>

#include "cli/arguments.hpp"
#include "cli/jeopardy/request.hpp"
#include "cli/output.hpp"
#include "cli/practising.hpp"
#include "cli/repeated/arguments.hpp"
#include "cli/terminal.hpp"
#include "jeopardy/fit.hpp"
#include "report/csv.hpp"
#include "report/drn.hpp"
#include "report/gambit.hpp"
#include "report/jeopardy/answers.hpp"
#include "report/json.hpp"
#include "report/layout.hpp"
#include "report/plan_file.hpp"
#include "report/pursuit/answers.hpp"
#include "report/repeated/answers.hpp"
#include "report/rivals.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr int internal_error_status = 1;
constexpr int bad_input_status = 2;
constexpr int limit_status = 3;

void warn(const std::string& warning) {
    std::fputs(("warning: " + warning + "\n").c_str(), stderr);
}

// The places that answers go to are checked before the work begins.
class Runner {
public:
    explicit Runner(Invocation asked) : asked_(std::move(asked)), output_(asked_.output) {
        if (asked_.svg) svg_.emplace(asked_.svg);
        if (asked_.html) html_.emplace(asked_.html);
        if (asked_.save_plan) plan_file_.emplace(asked_.save_plan);
        asked_.resources.stop = stop_on_interrupt();
        asked_.resources.on_progress = [this](const Progress& now) { progress_.draw(now); };
    }

    void run() {
        const Question& question = asked_.question;
        const Resources& resources = asked_.resources;
        switch (asked_.command) {
        case Command::help: print(asked_.help); break;
        case Command::list: deliver(list_games()); break;
        case Command::show: deliver(show(question, resources)); break;
        case Command::check: deliver(check(question, resources)); break;
        case Command::solve: run_solve(); break;
        case Command::simulate:
            deliver_with_warnings(simulate(question, asked_.trial, resources));
            break;
        case Command::advise: run_advise(); break;
        case Command::sweep: deliver(sweep(question, asked_.sweep, resources)); break;
        case Command::frontier: deliver(find_frontier(question, asked_.frontier, resources)); break;
        case Command::cheatsheet:
            deliver(make_cheatsheet(question, asked_.rules, asked_.player, resources));
            break;
        case Command::play:
            practise(asked_, [this](const std::string& text) { print(printable(text)); });
            break;
        case Command::equilibria: run_equilibria(); break;
        case Command::dominance: deliver(eliminate(question, asked_.dominance, resources)); break;
        case Command::exploit: deliver(exploit(question, resources)); break;
        case Command::jeopardy: run_jeopardy(*asked_.jeopardy); break;
        case Command::repeated: run_repeated(*asked_.repeated); break;
        case Command::chase: deliver_with_warnings(run_chase(*asked_.chase, resources)); break;
        case Command::export_game:
            asked_.export_to->ends_with(".drn") ? export_to_storm() : export_to_gambit();
            break;
        }
        output_.finish();
    }

private:
    void print(std::string_view text) {
        if (asked_.resources.stop.stop_requested()) throw Cancelled();
        progress_.erase();
        output_.write(text);
    }

    template <class Answer>
    void deliver(const Answer& answer) {
        if constexpr (requires { as_document(answer, asked_.text); }) {
            const bool is_needed = svg_ || html_ || asked_.format == Format::text;
            const Document document = is_needed ? as_document(answer, asked_.text) : Document();
            if (svg_) svg_->write_whole(as_svg(document));
            if (html_) html_->write_whole(as_html(document));
            if (asked_.format == Format::text)
                print(printable(as_text(document, asked_.text.whole_tables)));
        } else {
            if (asked_.format == Format::text) print(printable(as_text(answer)));
        }
        if (asked_.format == Format::json) print(as_json(answer));
        if constexpr (requires { as_csv(answer); }) {
            if (asked_.format == Format::csv) print(as_csv(answer));
        } else {
            if (asked_.format == Format::csv) print(as_csv(answer.value));
        }
    }

    // CSV has no place for them.
    template <class Answer>
    void deliver_with_warnings(const Answer& answer) {
        deliver(answer);
        if (asked_.format != Format::csv) return;
        for (const std::string& warning : answer.warnings) warn(printable(warning));
    }

    void run_solve() {
        const Question& question = asked_.question;
        if (asked_.risk) {
            const RiskAnswer answer = assess_risk(question, *asked_.risk, asked_.resources);
            save_plan(answer.solved);
            return deliver(answer);
        }
        if (asked_.format != Format::csv) {
            const SolveAnswer answer = solve(question, asked_.resources);
            save_plan(answer);
            return deliver(answer);
        }
        // A strategy is written as it is listed, which leaves nothing more to print.
        const SolveAnswer answer =
            solve(question, asked_.resources, [&](const Positions& positions) {
                write_csv(positions, [this](std::string_view piece) { print(piece); });
            });
        save_plan(answer);
        if (answer.team && answer.team->plan) print(as_csv(answer.team->moves));
        if (!answer.subject.traits.has_choices || !question.method.needs_strategy) deliver(answer);
        if (!answer.mixes.empty()) print(as_csv(answer.mixes));
        progress_.erase();
        for (const std::string& warning : warnings_of(answer)) warn(printable(warning));
        if (answer.truncation) warn("the game seems endless, and only part of it was solved");
    }

    void save_plan(const SolveAnswer& answer) {
        if (!plan_file_) return;
        if (!answer.team || !answer.team->plan)
            throw InputError("there is no plan to save",
                             "a plan is found for a team whose players see different things, and "
                             "have choices left");
        plan_file_->write_whole(plan_file_text(*answer.team->plan, answer.subject.game));
    }

    void run_advise() {
        const AdviseAnswer answer =
            advise(asked_.question, asked_.spot.value_or(Spot()), asked_.resources);
        deliver(answer);
        if (asked_.format != Format::csv) return;
        std::ranges::for_each(answer.notes, [](const std::string& note) { warn(printable(note)); });
        if (answer.reach == Reach::unreachable) warn("no play of the game can reach this position");
        if (answer.reach == Reach::unchecked)
            warn("whether play can reach this position was not checked");
    }

    void run_equilibria() {
        const EquilibriaAnswer answer =
            find_equilibria(asked_.question, asked_.pure_only, asked_.resources);
        deliver(answer);
        if (asked_.format == Format::csv) std::ranges::for_each(answer.notes, warn);
    }

    void run_jeopardy(const jeopardy::Request& request) {
        using jeopardy::Topic;
        const jeopardy::Model& model = request.model;
        const Resources& resources = asked_.resources;
        switch (request.topic) {
        case Topic::final: return deliver(advise_final(request.final, model, resources));
        case Topic::odds: return deliver(find_odds(request.daily_double.play, model, resources));
        case Topic::daily_double:
            return deliver(advise_double(request.daily_double, model, resources));
        case Topic::simulate:
            return deliver(simulate_season(request.daily_double.play, model, resources));
        case Topic::rate: return deliver(request.rated);
        case Topic::tournament:
            return deliver(play_tournament(request.tournament, model, resources));
        case Topic::backtest: return deliver(backtest(request.backtest, model, resources));
        case Topic::fit: return deliver(fit_model(request.backtest.season, resources));
        }
    }

    void run_repeated(const repeated::Request& request) {
        using repeated::Topic;
        const repeated::FieldQuestion& field = request.evolve.field;
        const Resources& resources = asked_.resources;
        switch (request.topic) {
        case Topic::match: {
            const repeated::MatchAnswer answer = play_match(request.match, resources);
            if (plan_file_ && answer.reply)
                plan_file_->write_whole(answer.reply->entrant.script.text);
            return deliver_with_warnings(answer);
        }
        case Topic::threshold:
            return deliver(repeated::find_threshold({field.entrants[0], field.entrants[1]},
                                                    field.terms, resources));
        case Topic::tournament:
            return deliver_with_warnings(play_tournament(field, request.with_twins, resources));
        case Topic::evolve: return deliver_with_warnings(evolve(request.evolve, resources));
        case Topic::list: return deliver(repeated::list_strategies());
        case Topic::inspect:
            return deliver_with_warnings(inspect(field.entrants[0], field.terms, resources));
        }
    }

    void export_to_gambit() {
        Output file(asked_.export_to);
        const Write write = [&](std::string_view piece) { file.write(piece); };
        std::string written;
        export_plays(asked_.question, asked_.resources, [&](LaidOut& game, Watch& watch) {
            written = asked_.export_to->ends_with(".efg") ? write_efg(game.tree(), watch, write)
                                                          : write_nfg(game, write);
        });
        file.finish();
        print(printable(fmt::format("Wrote {} to {}.\n", written, *asked_.export_to)));
    }

    void export_to_storm() {
        Output file(asked_.export_to);
        std::string property;
        const ExportAnswer answer = export_graph(
            asked_.question, asked_.resources,
            [&](const StateGraph& graph, const Aim& aim, Watch& watch) {
                property = write_drn(graph, aim, watch,
                                     [&](std::string_view piece) { file.write(piece); });
            });
        file.finish();
        print(printable(fmt::format("Wrote {} to {}. In Storm, its value is {}\n",
                                    counted(answer.states, "state"), asked_.export_to.value_or(""),
                                    property)));
    }

    Invocation asked_;
    Output output_;
    std::optional<Output> svg_;
    std::optional<Output> html_;
    std::optional<Output> plan_file_;
    ProgressLine progress_;
};

int report(const Error& error, int status) {
    std::fputs(printable(as_text(error)).c_str(), stderr);
    return status;
}

}  // namespace
}  // namespace oddsmith

int main(int count, char** arguments) {
    using namespace oddsmith;
    try {
        Runner(read_arguments(count, arguments)).run();
        return 0;
    } catch (const Cancelled&) {
        std::fputs("interrupted\n", stderr);
        return interrupted_status;
    } catch (const InputError& error) {
        return report(error, bad_input_status);
    } catch (const LimitError& error) {
        return report(error, limit_status);
    } catch (const InternalError& error) {
        return report(error, internal_error_status);
    } catch (const std::bad_alloc&) {
        return report(Error("the system has no more memory to give"), limit_status);
    } catch (const std::exception& error) {
        return report(InternalError(error.what()), internal_error_status);
    }
}
