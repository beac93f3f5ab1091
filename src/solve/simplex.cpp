#include "solve/simplex.hpp"

#include <ClpEventHandler.hpp>
#include <ClpSimplex.hpp>
#include <exception>

#include "support/error.hpp"

namespace oddsmith {
namespace {

constexpr int leave_signals_alone = 2;

// CLP is left by its own means, and the watch's error is thrown afterwards.
class Lookout final : public ClpEventHandler {
public:
    Lookout(Watch& watch, std::exception_ptr& failure) : watch_(watch), failure_(failure) {}

    int event(Event what) override try {
        if (what == endOfFactorization) watch_.check();
        return -1;
    } catch (const Error&) {
        failure_ = std::current_exception();
        return 0;
    }
    ClpEventHandler* clone() const override { return new Lookout(*this); }

private:
    Watch& watch_;
    std::exception_ptr& failure_;
};

}  // namespace

bool run_simplex(ClpSimplex& model, Watch& watch) {
    std::exception_ptr failure;
    const Lookout lookout(watch, failure);
    model.passInEventHandler(&lookout);
    ClpSolve options;
    options.setSpecialOption(leave_signals_alone, 1);
    model.initialSolve(options);
    if (failure) std::rethrow_exception(failure);
    return model.isProvenOptimal();
}

}  // namespace oddsmith
