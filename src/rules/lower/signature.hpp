// Matches the arguments of a call to parameters.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/primitives/primitive.hpp"
#include "rules/syntax/tree.hpp"

namespace oddsmith {

struct Signature {
    struct Parameter {
        std::string name;
        bool is_optional = false;
        bool takes_many =
            false;  // those after it can only be named. Without a name, it takes none.
        bool takes_keywords = false;
        Inspection inspection = Inspection::stored;
    };

    // From text such as "*items repeat?".
    Signature(std::string function_name, std::string_view text);
    explicit Signature(const Stmt& function);

    // The parameter for each of the call's children. Refuses a call that does not fit.
    std::vector<std::size_t> match(const Expr& call) const;

    std::optional<InputError> misfit(const Expr& call) const;

    // The expression given for each parameter, or null.
    std::vector<const Expr*> expressions(const Expr& call) const;

    std::string name;
    std::vector<Parameter> parameters;

private:
    std::string usage() const;
    std::size_t named(const Expr& keyword) const;
};

// An argument without its name.
inline const Expr& argument_value(const Expr& argument) {
    return argument.kind == ExprKind::keyword ? argument[0] : argument;
}

}  // namespace oddsmith
