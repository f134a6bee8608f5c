#pragma once

#include "compile/scope.hpp"

namespace montmort::compile {

// Where a binding gets its value. It is written in `Binding::scope`.
struct Source {
    const Expr* expr = nullptr;  // null unless it is an assignment, a `:=`, a `for` statement or a `with`
    bool is_whole = false;       // or else the variable gets a part or an item of it
    const Expr* target = nullptr;
};

Source source_of(const Binding& binding);

// What an assignment statement gives the variable, if that is written out, as in `x = e` or `x, y = e, f`.
const Expr* assigned_value(const Binding& binding);

// Whether the target, or a part of it, is the name that is bound.
bool binds(const Expr& target, const Binding& binding);

}  // namespace montmort::compile
