// The main stage of a question, as tasks that threads or other machines can do.
//
// Another machine is asked the same question, and told which part is its own. It gets as far as
// these tasks, does its share and stops. Results are joined in the order of the tasks, so the
// answer is the same however they were shared.
#pragma once

#include "support/parcel.hpp"
#include "support/resource_monitor.hpp"
#include "support/workers.hpp"

namespace oddsmith {

// Thrown to leave the rest of the question undone.
struct PartDone : std::exception {
    explicit PartDone(std::string results) : parcel(std::move(results)) {}
    std::string parcel;
};

// Gives `work(worker, task)` for each task. A question may call this once.
template <class Work, class Result = std::invoke_result_t<Work, unsigned, std::size_t>>
std::vector<Result> farm_out(ResourceMonitor& monitor, Workers& workers, std::size_t tasks,
                             const Work& work) {
    const Farm& farm = monitor.farm();
    std::vector<Result> results(tasks);
    if (farm.hand_out && tasks > 0) {
        std::vector<Parcel> parcels;
        for (std::string& bytes : farm.hand_out(tasks, farm.briefing))
            parcels.emplace_back(std::move(bytes));
        for (std::size_t task = 0; task < tasks; ++task)
            parcels.at(task % parcels.size()).pass(results[task]);
        return results;
    }
    // Neighbouring tasks cost about the same, so parts take turns.
    const auto [first, step] = farm.own_part.value_or(Farm::Part());
    workers.share((tasks + step - 1 - first) / step, [&](unsigned worker, std::size_t turn) {
        results[first + turn * step] = work(worker, first + turn * step);
    });
    if (!farm.own_part) return results;
    Parcel parcel;
    for (std::size_t task = first; task < tasks; task += step) parcel.pass(results[task]);
    throw PartDone(parcel.bytes());
}

}  // namespace oddsmith
