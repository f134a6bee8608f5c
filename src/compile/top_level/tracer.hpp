#pragma once

#include <map>
#include <span>

#include "compile/numpy_values.hpp"
#include "compile/top_level/aliases.hpp"

namespace montmort::compile {

// Tells Aliases what the model's code does. A function's body is read only once something may call it, and the
// entry's never is.
class Tracer {
public:
    using Place = Aliases::Place;
    using Unit = Aliases::Unit;

    Tracer(const Model& model, Aliases& aliases);

    Unit* trace(const TopStatement& statement);
    Place place_of(const Variable& variable);
    // Those that stand for a call of the entry.
    std::set<Unit*> entry_units();
    bool is_entry(Aliases::Id id) const { return entry_ && id == entry_->first; }

private:
    struct Context {
        const Scope* scope;
        Unit* unit;
        Place returns = Aliases::nothing;
        Place yields = Aliases::nothing;
    };

    void block(const Context& at, const std::vector<Stmt>& body);
    void statement(const Context& at, const Stmt& stmt);
    void augment(const Context& at, const Stmt& stmt);
    void assign(const Context& at, const Expr& target, Place value);
    void bind_names(const Context& at, const Expr& pattern);
    void bind(const Context& at, const Variable* variable, Place value);
    Place value(const Context& at, const Expr& expr);
    Place plain_value(const Context& at, const Expr& expr);
    Place named(const Context& at, const Meaning& meaning);
    Place container_of(Place items);
    Place key_of(const Context& at, const Expr& expr);
    Place owner_of(const Context& at, const Expr& expr);
    Place display(const Context& at, const Expr& expr);
    Place comprehension(const Context& at, const Expr& expr);
    Place call(const Context& at, const Expr& expr, bool is_dropped = false);
    Place function(const Context& at, const Scope& scope, const Expr& parameters, const Stmt* def, const Expr* lambda);
    void pass_arguments(const Scope& scope, const Expr& parameters, const Aliases::Call& call);
    Place class_object(const Context& at, const Stmt& stmt);
    Place decorated(const Context& at, Place made, std::span<const Expr> decorators);
    bool inherits(const Scope& scope, const Stmt& definition, bool (*test)(const Meaning&), int depth = 0) const;
    Aliases::Id cell_of(const Variable& variable);

    const Model& model_;
    const NumpyValues numpy_{model_};
    Aliases& aliases_;
    std::map<const Variable*, Place> variables_;
    std::map<const Variable*, Aliases::Id> cells_;
    std::map<Aliases::Id, Unit*> bodies_;
    std::set<const Scope*> traced_;
    std::optional<std::pair<Aliases::Id, Unit*>> entry_;
};

}  // namespace montmort::compile
