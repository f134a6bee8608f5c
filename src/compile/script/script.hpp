#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "compile/model.hpp"

// What a reading of the text tells of a simulation. It only proposes: no number rests on it.
namespace montmort::compile {

// A call of `print`, a message that is made for one, or an expression that a notebook displays.
struct Print {
    struct Piece {
        std::string words;
        const Expr* value = nullptr;   // in place of words
        bool is_drawn = false;         // a draw flows into it
        const Expr* hidden = nullptr;  // of which the format shows a part that is no expression, as in "{0.wins}"
    };

    const Expr* expr = nullptr;
    const Scope* scope = nullptr;
    std::vector<Piece> pieces;
    bool is_displayed = false;
    bool hides_draws = false;
    bool is_conditional = false;       // a draw may decide whether it is reached
    bool is_in_loop = false;           // and no `break` or `return` can leave that loop
    std::set<const Stmt*> statements;  // of the top level, under which it runs
    std::set<size_t> trial_loops;      // in whose passes it runs
};

// A loop that may be a trial loop. A comprehension is one, and so is a call that makes many draws at once.
struct TrialLoop {
    // `while index < limit`, with one `index += 1` in each pass, or the like.
    struct Counting {
        const Expr* index = nullptr;
        const Expr* limit = nullptr;  // null for 0
        int step = 1;
        bool includes_limit = false;
    };

    Span span;
    const Scope* scope = nullptr;
    const Stmt* statement = nullptr;
    const Expr* expr = nullptr;
    const Expr* range = nullptr;  // the call that it goes through; null if that may be the results of another loop
    Counting counting;
    std::string draw;            // of a call: the library's name for it,
    const Expr* size = nullptr;  // how many draws it makes,
    Expr single;                 // and the call that makes one of them,
    bool gives_rows = false;     // which is a row of a table

    std::vector<const Variable*> roots;  // through which a pass can reach anything older than itself
    std::set<const Variable*> own;       // those of them that nothing outside the loop assigns
    std::set<const Variable*> indexed;   // those that are subscripted by the index
    bool is_named = false;               // by --trials
};

struct Script {
    bool draws = false;
    std::set<const Stmt*> drawing;                 // of the top level
    std::set<const Stmt*> exiting;                 // likewise
    std::vector<Print> prints;                     // in the order in which they are first reached
    std::vector<const Variable*> drawn_variables;  // of the file or the entry, at its end
    std::set<const Stmt*> messages;                // assignments of text that only the next statement prints
    std::set<const Expr*> late_inputs;             // calls of `input` that may follow a draw

    std::vector<TrialLoop> loops;
    std::set<const Variable*> counts;        // from which their counts come
    std::set<const Variable*> short_counts;  // likewise, of loops that have the form but too few passes
    // The sides of comparisons that a pass makes outside any loop of its own, each with the fixed other side.
    std::map<const Expr*, const Expr*> thresholds;
    std::set<const Expr*> divisors;          // that come from those too
    std::set<const Expr*> guards;            // that are tested against 0 before something is divided by them
    std::set<const Expr*> calls_on_results;  // whose first argument may be what a loop stored
    bool divides = false;                    // by a count, or by anything drawn

    // Its place in `loops`.
    std::optional<size_t> loop_at(const void* node) const;
};

// A loop with fewer passes is a game, unless it is named.
constexpr int64_t least_trials = 1000;

Script read_script(const Model& model, std::span<const Setting> settings, std::span<const std::string> named_counts);

}  // namespace montmort::compile
