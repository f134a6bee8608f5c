#pragma once

#include "compile/model.hpp"

// Plots, logs, clocks and progress bars have no part in a game. Calling one does nothing, and what it gives is unknown.
namespace montmort::compile {

// Whether it is certain to be a part of such a library, or to come out of one: `plt`, `ax`, `time.time()`.
bool is_output(const Model& model, const Scope& scope, const Expr& expr);

// Its arguments are compiled for their effects alone, as those of `print` are. It is false of `print` itself, of
// `tqdm(x)` and of anything but a call.
bool is_output_call(const Model& model, const Scope& scope, const Expr& call);

// Whether an output call goes through its first argument, which would use an iterator up.
bool takes_rows(const Model& model, const Scope& scope, const Expr& call);

// Whether it is `tqdm(...)` or `trange(...)`.
bool is_progress_bar(const Model& model, const Scope& scope, const Expr& expr);

// The `x` of `tqdm(x, ...)`, which is all that the call means. Null for any other expression.
const Expr* tracked_iterable(const Model& model, const Scope& scope, const Expr& expr);

// Whether its length is known only to such a library, as that of `bars` or `zip(axes, titles)` is.
bool is_output_iterable(const Model& model, const Scope& scope, const Expr& iterable);

}  // namespace montmort::compile
