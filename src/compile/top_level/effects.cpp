#include "compile/top_level/effects.hpp"

#include <algorithm>

#include "compile/top_level/tracer.hpp"

namespace montmort::compile {
namespace {

using Unit = Aliases::Unit;

// A unit together with all that it runs.
Unit closure(Unit* start) {
    Unit all{.runs = {start}};
    for (std::vector<Unit*> open{start}; !open.empty();) {
        const Unit& unit = *open.back();
        open.pop_back();
        all.changes.insert(unit.changes.begin(), unit.changes.end());
        all.reads.insert(unit.reads.begin(), unit.reads.end());
        all.binds.insert(unit.binds.begin(), unit.binds.end());
        all.observes |= unit.observes;
        all.may_draw |= unit.may_draw;
        all.changes_anything |= unit.changes_anything;
        for (Unit* next : unit.runs)
            if (all.runs.insert(next).second) open.push_back(next);
    }
    return all;
}

bool is_function(const Variable& variable) {
    return std::ranges::all_of(variable.bindings, [](const Binding& binding) {
        return binding.statement != nullptr && binding.statement->kind == StmtKind::def;
    });
}

// The statements from which names lead to one of `variables`.
std::vector<bool> leading_to(std::set<const Variable*> variables, const std::vector<Effects::Statement>& statements,
                             const std::vector<Unit*>& units) {
    std::map<const Variable*, std::vector<size_t>> users;
    for (size_t at = 0; at < statements.size(); ++at) {
        for (const Variable* variable : units[at]->reads) users[variable].push_back(at);
        for (const Variable* variable : statements[at].mentions.now) users[variable].push_back(at);
        for (const Variable* variable : statements[at].mentions.later) users[variable].push_back(at);
    }
    std::vector<bool> leads(statements.size());
    for (std::vector<const Variable*> open(variables.begin(), variables.end()); !open.empty();) {
        const Variable* variable = open.back();
        open.pop_back();
        for (const size_t at : users[variable]) {
            leads[at] = true;
            for (const Variable* bound : units[at]->binds)
                if (variables.insert(bound).second) open.push_back(bound);
        }
    }
    return leads;
}

}  // namespace

Effects::Effects(const Model& model, const std::vector<const Variable*>& containers) {
    Aliases aliases;
    Tracer tracer(model, aliases);
    std::vector<Unit*> units;
    for (const TopStatement& statement : model.statements()) units.push_back(tracer.trace(statement));
    for (const Variable* variable : containers) {
        const Aliases::Id value = aliases.object();
        aliases.add(aliases[value].items, value);
        aliases.add(tracer.place_of(*variable), value);
    }
    aliases.solve();

    std::vector<Unit> whole;
    std::set<const Variable*> variables;
    for (size_t at = 0; at < units.size(); ++at) {
        const Unit& unit = whole.emplace_back(closure(units[at]));
        const auto [file, stmt] = model.statements()[at];
        statements_.push_back(
            {mentions_of(model, *file, *stmt), unit.reads, false, unit.changes_anything, unit.observes, unit.may_draw});
        variables.insert(unit.binds.begin(), unit.binds.end());
    }

    std::map<Aliases::Id, std::set<const Variable*>> owners;
    std::set<const Variable*> entry_names{model.entry().variable};
    if (const Stmt* definition = model.entry().definition)
        entry_names.insert(model.entry().file->scopes.top().find(definition->text));
    for (const Variable* variable : variables) {
        std::set<Aliases::Id> reached;
        aliases.reach(tracer.place_of(*variable), reached);
        for (const Aliases::Id id : reached) {
            owners[id].insert(variable);
            if (tracer.is_entry(id) && !is_function(*variable)) entry_names.insert(variable);
        }
    }

    // The analysis merges all calls of a function, so names must confirm what it finds: with one decorator on the
    // entry and on another function, a call of either looks like a call of both.
    const std::vector<bool> names_entry = leading_to(entry_names, statements_, units);
    const std::set<Unit*> entry = tracer.entry_units();
    for (size_t at = 0; at < units.size(); ++at) {
        const Unit& unit = whole[at];
        const bool makes_entry = std::ranges::any_of(units[at]->binds, [&](const Variable* variable) {
            return (variable->name == model.entry().name || variable == model.entry().variable) &&
                   entry_names.contains(variable);
        });
        statements_[at].calls_entry = names_entry[at] && !makes_entry &&
                                      std::ranges::any_of(entry, [&](Unit* body) { return unit.runs.contains(body); });
        std::set<const Variable*> written = unit.binds;
        for (const Aliases::Id id : unit.changes) {
            // Likewise, it can change an older object only through a name that it reads.
            const std::set<const Variable*>& holding = owners[id];
            if (std::ranges::any_of(unit.reads, [&](const Variable* read) { return holding.contains(read); }))
                written.insert(holding.begin(), holding.end());
        }
        for (const Variable* variable : unit.binds) binders_[variable].push_back(at);
        for (const Variable* variable : written) writers_[variable].push_back(at);
    }
}

const std::vector<size_t>& Effects::binders(const Variable& variable) const {
    const auto found = binders_.find(&variable);
    return found != binders_.end() ? found->second : none_;
}

const std::vector<size_t>& Effects::writers(const Variable& variable) const {
    const auto found = writers_.find(&variable);
    return found != writers_.end() ? found->second : none_;
}

}  // namespace montmort::compile
