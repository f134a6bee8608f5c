#pragma once

#include <map>
#include <memory>
#include <optional>

#include "compile/top_level/plan.hpp"

namespace montmort::compile {

struct Methods;

// Finds work that may be left out when its result is not wanted: it draws nothing, changes nothing, and ends. It
// follows calls of the model's own functions, and errs towards saying no.
class Purity {
public:
    Purity(const Model& model, const Plan& plan) : model_(model), plan_(plan) {}

    // All are for code in one of the model's files.
    bool is_pure(const Scope& scope, const Expr& expr);
    bool is_pure_to_drain(const Scope& scope, const Expr& expr) { return !survey().iterators && is_pure(scope, expr); }
    // Only a defaultdict minds being looked into. Apart from what the parts of `expr` do.
    bool may_insert(const Scope& scope, const Expr& expr);
    // What the model's classes may do unseen. Null if it has none.
    const Methods* methods();

private:
    // What a variable might hold, anywhere in the code that runs.
    struct Survey {
        bool iterators = false;  // which going through uses up
        bool defaultdicts = false;
        std::string fields;  // the arguments of each namedtuple, since a field may be called like a method
    };

    const Survey& survey();
    void survey(const Scope& scope, const Stmt& stmt);
    void survey(const Scope& scope, const Expr& expr, bool is_used_up);

    bool is_pure(const Scope& scope, const std::vector<Stmt>& block);
    bool is_pure_statement(const Scope& scope, const Stmt& stmt);
    bool is_pure_call(const Scope& scope, const Expr& call);
    bool is_pure_function(const Scope& scope, const Expr& callee);
    // purity_of_classes.cpp
    bool is_pure_method(const std::string& name);
    bool is_pure_class(const Scope& scope, const Stmt& definition);
    bool is_pure_body(const Scope& scope);

    const Model& model_;
    const Plan& plan_;
    std::optional<Survey> survey_;
    std::map<const Variable*, bool> functions_;
    std::shared_ptr<Methods> methods_;
    int calls_ = 0;  // that are being followed
};

}  // namespace montmort::compile
