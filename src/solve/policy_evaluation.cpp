#include "solve/policy_evaluation.hpp"

#include <Eigen/IterativeLinearSolvers>

namespace oddsmith {
namespace {

using SparseRows = Eigen::SparseMatrix<double, Eigen::RowMajor>;

// One Gauss-Seidel sweep, as a preconditioner for Eigen. It also meters the solver's work.
struct SweepPreconditioner : Eigen::IdentityPreconditioner {
    Eigen::VectorXd solve(const Eigen::VectorXd& vector) const {
        pacer->spend(static_cast<std::uint64_t>(matrix->nonZeros()) / 16 + 1);
        return matrix->triangularView<Eigen::Lower>().solve(vector);
    }

    const SparseRows* matrix = nullptr;
    Pacer* pacer = nullptr;
};

// The policy's Markov chain, cut down to the unknowns that must be solved together. A step with one
// way on, such as a choice, is fused with the next. What no step leads to is left until afterwards.
class FusedChain {
public:
    FusedChain(const Equations& equations, const Policy& policy, std::vector<double> rewards)
        : equations_(equations),
          policy_(policy),
          rewards_(std::move(rewards)),
          rows_(policy.size(), nothing) {
        links_.reserve(policy.size());
        for (Unknown unknown = 0; unknown < policy.size(); ++unknown)
            links_.push_back(link_of(unknown));
        for (Unknown unknown = 0; unknown < policy.size(); ++unknown) {
            if (links_[unknown].end != unknown) continue;
            for (const Equations::Term& term : terms_of(unknown))
                rows_[links_[term.unknown].end] = 0;
        }
        for (Unknown unknown = 0; unknown < policy.size(); ++unknown) {
            if (rows_[unknown] == nothing) continue;
            rows_[unknown] = static_cast<std::uint32_t>(kept_.size());
            kept_.push_back(unknown);
        }
    }

    SparseRows matrix() const {
        std::vector<Eigen::Triplet<double>> entries;
        for (const Unknown unknown : kept_) {
            entries.emplace_back(rows_[unknown], rows_[unknown], 1);
            for (const Equations::Term& term : terms_of(unknown)) {
                const Link& link = links_[term.unknown];
                entries.emplace_back(rows_[unknown], rows_[link.end],
                                     -term.probability * link.probability);
            }
        }
        SparseRows made(std::ssize(kept_), std::ssize(kept_));
        made.setFromTriplets(entries.begin(), entries.end());
        return made;
    }

    Eigen::VectorXd constants() const {
        Eigen::VectorXd made(kept_.size());
        for (const Unknown unknown : kept_) {
            double& constant = made[rows_[unknown]] = rewards_[unknown];
            for (const Equations::Term& term : terms_of(unknown))
                constant += term.probability * links_[term.unknown].reward;
        }
        return made;
    }

    std::vector<double> totals_from(const Eigen::VectorXd& solved) && {
        for (Unknown unknown = 0; unknown < rewards_.size(); ++unknown) {
            for (const Equations::Term& term : terms_of(unknown)) {
                const Link& link = links_[term.unknown];
                const double next = links_[unknown].end == unknown
                                        ? link.reward + link.probability * solved[rows_[link.end]]
                                        : rewards_[term.unknown];
                rewards_[unknown] += term.probability * next;
            }
        }
        return std::move(rewards_);
    }

private:
    // An unknown's total is `reward + probability * (the total of end)`.
    struct Link {
        Unknown end;
        double probability;
        double reward;
    };

    std::span<const Equations::Term> terms_of(Unknown unknown) const {
        return equations_.terms_of(policy_[unknown]);
    }

    // Only steps to earlier unknowns are fused, so links cannot loop.
    Link link_of(Unknown unknown) const {
        const std::span<const Equations::Term> terms = terms_of(unknown);
        if (terms.size() != 1 || terms[0].unknown >= unknown) return {unknown, 1, 0};
        const Link& next = links_[terms[0].unknown];
        return {next.end, terms[0].probability * next.probability,
                rewards_[unknown] + terms[0].probability * next.reward};
    }

    const Equations& equations_;
    const Policy& policy_;
    std::vector<double> rewards_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> rows_;  // of each unknown that is kept
    std::vector<Unknown> kept_;
};

}  // namespace

std::optional<std::vector<double>> expected_totals(const Equations& equations, const Policy& policy,
                                                   std::vector<double> rewards, Accuracy accuracy,
                                                   Pacer& pacer) {
    FusedChain chain(equations, policy, std::move(rewards));
    const SparseRows matrix = chain.matrix();
    Eigen::BiCGSTAB<SparseRows, SweepPreconditioner> solver(matrix);
    solver.preconditioner().matrix = &matrix;
    solver.preconditioner().pacer = &pacer;
    solver.setTolerance(accuracy.tolerance)
        .setMaxIterations(static_cast<Eigen::Index>(accuracy.most_steps));
    const Eigen::VectorXd solved = solver.solve(chain.constants());
    if (solver.info() != Eigen::Success || !solved.allFinite()) return std::nullopt;
    return std::move(chain).totals_from(solved);
}

}  // namespace oddsmith
