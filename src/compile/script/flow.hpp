#pragma once

#include <deque>
#include <functional>

#include "compile/script/script.hpp"

namespace montmort::compile {

// What may have gone into a value.
struct Flow {
    bool is_drawn = false;
    bool is_results = false;            // of a trial loop
    bool is_generator = false;          // of random numbers
    bool is_missing = false;            // it needs a parameter that has no value
    std::optional<double> size;         // the largest number that it is known to be
    std::set<const Variable*> sources;  // of that number
    std::set<uint32_t> objects;

    void join(const Flow& other);
};

// Reads a script in the order in which it would run, through its calls, and follows where its draws go.
class FlowReader {
public:
    FlowReader(const Model& model, std::span<const Setting> settings, std::span<const std::string> named_counts)
        : model_(model), settings_(settings), named_counts_(named_counts) {}

    Script read() &&;

private:
    // All that one expression makes, under one chain of calls.
    struct Object {
        std::map<std::string, Flow> parts;  // by attribute or literal key; the others are under ""
        bool has_drawn_length = false;
        bool is_keyed = false;  // so that assigning to an item may lengthen it
        bool is_results = false;
        uint64_t birth = 0;
        const Scope* body = nullptr;  // of a function or a class
        const Stmt* definition = nullptr;
        const Expr* lambda = nullptr;
        std::set<uint32_t> classes;    // its own, or its bases
        std::optional<Flow> receiver;  // of a bound method
    };
    struct Arguments {
        std::vector<Flow> positional;
        std::map<std::string, Flow> keywords;
        Flow all;
    };
    struct Frame {
        const Scope* scope = nullptr;
        size_t context = 0;
        int conditions = 0;  // around its call
        Flow receiver;
        Flow returned;
        bool has_left = false;  // by a `return` that a draw decides
    };
    struct Loop {
        uint64_t birth = 0;
        const Stmt* statement = nullptr;
        bool may_be_trials = false;
        bool has_left = false;  // likewise, by `break` or `continue`
        std::set<const Expr*> prints;
    };
    using Saved = std::map<const Variable*, Flow>;

    // Beyond this, calls are not followed.
    static constexpr uint64_t most_steps = 2'000'000;

    // flow.cpp
    void enter();
    Flow setting_of(const std::string& name) const;
    uint32_t object(const void* node, size_t salt = 0);
    Flow holding(const void* node, const Flow& items);
    bool is_drawn(const Flow& flow) const;
    bool is_results(const Flow& flow) const;
    bool is_controlled() const;
    Flow items_of(const Flow& flow) const;
    void put(const Flow& owner, const std::string& part, Flow value, bool draws_length = false);
    void bind(const Variable* variable, Flow value);
    Saved branch(const std::function<void()>& work);
    void merge(const Saved& a, const Saved& b = {});

    // flow_statements.cpp
    void block(const std::vector<Stmt>& body);
    // `next` is the statement that follows it, or null.
    void statement(const Stmt& stmt, const Stmt* next);
    bool is_message(const Stmt& stmt, const Stmt* next) const;
    void assign(const Expr& target, const Flow& value);
    void choose(const Flow& condition, const std::function<void()>& then, const std::function<void()>& otherwise);
    Flow count_of(const TrialLoop& loop);
    bool is_long(const Flow& count, TrialLoop& loop) const;
    // True if it may be a trial loop.
    bool repeat(std::optional<TrialLoop> trials, const Flow& count, const Stmt* stmt,
                const std::function<void()>& pass);
    void loop(const Stmt& stmt);
    void define_class(const Stmt& stmt);

    // flow_expressions.cpp
    static std::string key_of(const Expr& key);
    Flow item_of(const Flow& owner, const std::string& key) const;
    Flow length_of(const Flow& flow) const;
    Flow value(const Expr& expr);
    Flow named(const Meaning& meaning);
    Flow attribute(const Expr& expr, const Flow& owner);
    Flow member(uint32_t id, const std::string& name, int depth = 0) const;
    Flow arithmetic(const Expr& expr);
    Flow comprehension(const Expr& expr, bool is_used_up);
    void clauses(const Expr& expr, size_t index, const Flow& iterable, const Flow& made);
    void print(const Expr& expr, std::vector<Print::Piece> pieces, bool is_displayed = false);
    void note_guard(const Expr& test, Span guarded);

    // flow_calls.cpp
    Flow function(const Scope& body, const Stmt* definition, const Expr* lambda);
    void note_exit();
    Flow call(const Expr& expr);
    Flow call_objects(const Flow& callee, const Arguments& arguments, const Expr& site);
    Flow call_function(const Object& function, Arguments arguments, const Expr& site);
    Flow call_library(const Expr& expr, const std::string& word, const Flow& receiver, const Arguments& arguments);
    Flow draw(const Expr& expr, const std::string& word, const Arguments& arguments);
    Flow above();

    const Model& model_;
    std::span<const Setting> settings_;
    std::span<const std::string> named_counts_;
    Script script_;

    std::map<const Variable*, Flow> variables_;
    std::vector<Saved> saved_;  // for each open branch, what its variables held before it
    std::deque<Object> objects_;
    std::map<std::pair<const void*, size_t>, uint32_t> object_numbers_;
    std::deque<Frame> frames_;
    std::deque<Loop> loops_;
    const Scope* scope_ = nullptr;
    const Stmt* top_statement_ = nullptr;
    int conditions_ = 0;  // that a draw decides, around this place
    bool lists_prints_ = true;

    uint64_t steps_ = 0;
    uint64_t draws_ = 0;
    uint64_t news_ = 0;  // grows when a draw first reaches a place
    std::vector<const Variable*> ever_drawn_;
    std::map<const Expr*, std::set<const Variable*>> divisors_;
    std::map<const Expr*, Span> guards_;
};

}  // namespace montmort::compile
