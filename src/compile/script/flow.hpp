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

// "add" for `+`, as in `__add__`.
std::string_view special_word(syntax::Op op);

// Reads a script in the order in which it would run, through its calls, and follows where its draws go.
class FlowReader {
public:
    FlowReader(const Model& model, std::span<const Setting> settings, std::span<const std::string> named_counts)
        : model_(model), settings_(settings), named_counts_(named_counts) {}

    Script read() &&;

private:
    // For each function around a place, the context of the call that its variables belong to.
    using Calls = std::map<const Scope*, size_t>;
    struct Slot {
        size_t context;  // 0 at the top level
        const Variable* variable;

        auto operator<=>(const Slot&) const = default;
    };

    struct Arguments {
        std::vector<Flow> positional;
        std::map<std::string, Flow> keywords;
        Flow all;
        bool are_spread = false;  // so that any parameter may get any of them

        static Arguments of(const Flow& argument) { return {.positional = {argument}, .all = argument}; }
        void add(const Flow& argument) {
            positional.push_back(argument);
            all.join(argument);
        }
    };
    // All that one expression makes, under one chain of calls.
    struct Object {
        enum class Kind : uint8_t { other, mapping, defaultdict, array, iterator };

        std::map<std::string, Flow> parts;  // by attribute or literal key; the others are under ""
        Kind kind = Kind::other;
        bool has_drawn_length = false;
        bool is_open = false;  // a mapping that may lack a key which is read
        bool is_results = false;
        uint64_t birth = 0;
        std::set<uint32_t> classes;  // its own, or its bases

        const Scope* body = nullptr;  // of a function or a class
        const Stmt* definition = nullptr;
        const Expr* lambda = nullptr;
        std::vector<Flow> defaults;
        Calls closure;
        std::optional<Flow> receiver;  // of a bound method

        const Expr* naming = nullptr;  // where one of the library's functions was named or made
        std::string name;
        Flow wrapped;  // by `partial`
        Arguments preset;
        bool is_running = false;

        bool is_instance() const { return body == nullptr && !classes.empty(); }
        bool is_own() const { return body != nullptr || !classes.empty(); }  // to the model
        bool is_function() const { return body != nullptr || naming != nullptr; }
        bool is_mapping() const { return kind == Kind::mapping || kind == Kind::defaultdict; }
    };
    // One expression may make an object for each.
    enum class Use : uint8_t { result, function, tuple, iterator, member };
    struct Frame {
        const Scope* scope = nullptr;
        size_t context = 0;
        Calls calls;
        int conditions = 0;  // around its call
        size_t loops = 0;    // likewise
        std::vector<Flow> parameters;
        Flow returned;
        bool has_left = false;  // by a `return` that a draw decides
        bool recurs = false;
        bool recurs_by_chance = false;
    };
    // A call of the library's, of a method of its types, or of something unknown.
    struct LibraryCall {
        const Expr& site;
        std::string name;  // with its module, if it has one
        Flow receiver;
        Arguments arguments;

        std::string word() const { return name.substr(name.rfind('.') + 1); }
    };
    struct Loop {
        uint64_t birth = 0;
        const Stmt* statement = nullptr;
        bool may_be_trials = false;
        bool has_left = false;  // likewise, by `break` or `continue`
        std::set<const Expr*> prints;
    };
    using Saved = std::map<Slot, Flow>;

    // Beyond this, calls are not followed.
    static constexpr uint64_t most_steps = 2'000'000;

    // The attributes that are set under names which the text does not show.
    static constexpr const char* any_name = "*";

    // flow.cpp
    void enter();
    Flow setting_of(const std::string& name) const;
    uint32_t object(const void* node, Use use = Use::result, uint32_t owner = 0);
    Flow holding(const void* node, const Flow& items, Object::Kind kind = Object::Kind::other, Use use = Use::result);
    Flow copy_of(const Flow& flow, const Expr& site);
    bool is_any(const Flow& flow, Object::Kind kind) const;
    bool is_any(const Flow& flow, bool (Object::*test)() const) const;
    bool is_drawn(const Flow& flow) const;
    bool is_results(const Flow& flow) const;
    bool is_controlled() const { return is_controlled_from(0); }
    bool is_controlled_here() const { return is_controlled_from(frames_.size() - 1); }
    bool is_controlled_from(size_t frame) const;
    Flow items_of(const Flow& flow) const;
    void put(const Flow& owner, const std::string& part, Flow value);
    void draw_length(const Flow& owner);
    void mix_places(const Flow& owner);
    void advance_by_chance(const Flow& iterable);
    Slot slot_of(const Variable* variable) const;
    void bind(const Variable* variable, Flow value);
    void store(Slot slot, Flow value);
    void forget_locals(Saved& variables) const;
    void under(const Flow& condition, const std::function<void()>& work);
    Saved branch(const std::function<void()>& work);
    void merge(const Saved& a, const Saved& b = {});

    // flow_statements.cpp
    void block(const std::vector<Stmt>& body);
    // `next` is the statement that follows it, or null.
    void statement(const Stmt& stmt, const Stmt* next);
    bool is_message(const Stmt& stmt, const Stmt* next) const;
    // `rereads` if the value was made from what the target held.
    void assign(const Expr& target, const Flow& value, bool rereads = false);
    void augment(const Stmt& stmt);
    void remove(const Expr& target);
    // True if a draw may decide which is done.
    bool choose(const Flow& condition, const std::function<void()>& then, const std::function<void()>& otherwise);
    Flow count_of(const TrialLoop& loop);
    bool is_long(const Flow& count, TrialLoop& loop) const;
    // Of what it gives, `may_be_trials` says that the loop is proposed.
    Loop repeat(std::optional<TrialLoop> trials, const Flow& count, const Stmt* stmt,
                const std::function<void()>& pass);
    void loop(const Stmt& stmt);
    void define_function(const Stmt& stmt);

    // flow_expressions.cpp
    static std::string key_of(const Expr& key);
    Flow item_of(const Flow& owner, const std::string& key) const;
    Flow length_of(const Flow& flow) const;
    Flow value(const Expr& expr);
    Flow named(const Meaning& meaning);
    Flow subscript(const Expr& expr);
    Flow display(const Expr& expr);
    Flow arithmetic(const Expr& expr);
    Flow comprehension(const Expr& expr, bool is_used_up);
    void clauses(const Expr& expr, size_t index, const Flow& source, const Flow& made);
    void print(const Expr& expr, std::vector<Print::Piece> pieces, bool is_displayed = false);
    void note_guard(const Expr& test, Span guarded);

    // flow_calls.cpp
    Flow function(const Scope& body, const Stmt* definition, const Expr* lambda);
    void note_exit();
    Arguments arguments_of(const Expr& call, const std::string& word);
    Flow call(const Expr& expr);
    Flow call_objects(const Flow& callee, const Arguments& arguments, const Expr& site);
    std::vector<Flow> parameters_of(const Object& function, Arguments arguments);
    Flow call_function(const Object& function, const Arguments& arguments, const Expr& site);

    // flow_classes.cpp
    void define_class(const Stmt& stmt);
    Flow member(uint32_t id, const std::string& name, int depth = 0) const;
    Flow classes_of(const Flow& flow) const;
    Flow bound(uint32_t function, uint32_t owner, bool is_drawn);
    Flow attribute(const Flow& owner, const std::string& name, const Expr& site);
    void set_attribute(const Flow& owner, const std::string& name, const Flow& value, const Expr& site);
    void list_fields(uint32_t id, std::vector<std::string>& names, int depth = 0) const;
    Flow instance(uint32_t id, const Arguments& arguments, const Expr& site);
    Flow special(const Flow& owner, const std::string& word, const Arguments& arguments, const Expr& site);
    Flow special_operator(syntax::Op op, const Flow& left, const Flow& right, const Expr& site);
    Flow iterable(Flow flow, const Expr& site);
    Flow above();

    // flow_library.cpp
    static bool is_changing(std::string_view word);
    Flow library_function(const Expr& naming, const std::string& name, const Flow& receiver = {});
    Flow call_library_function(Object& function, const Arguments& arguments, const Expr& site);
    Flow call_library(const LibraryCall& call);
    Flow draw(const LibraryCall& call);
    std::optional<Flow> reflect(const LibraryCall& call);
    void change(const LibraryCall& call, const Flow& keys);
    Flow result_of(const LibraryCall& call, const Flow& all, Flow items);

    const Model& model_;
    std::span<const Setting> settings_;
    std::span<const std::string> named_counts_;
    Script script_;

    std::map<Slot, Flow> variables_;
    std::vector<Saved> saved_;  // for each open branch, what its variables held before it
    std::deque<Object> objects_;
    std::map<std::tuple<const void*, size_t, Use, uint32_t>, uint32_t> object_numbers_;
    std::deque<Frame> frames_;
    std::deque<Loop> loops_;
    const Scope* scope_ = nullptr;
    const Stmt* top_statement_ = nullptr;
    int conditions_ = 0;  // that a draw decides, around this place
    bool lists_prints_ = true;

    uint64_t steps_ = 0;
    uint64_t draws_ = 0;
    uint64_t news_ = 0;  // grows when a draw first reaches a place
    std::set<Slot> drawn_slots_;
    std::vector<const Variable*> ever_drawn_;
    std::map<const Expr*, std::set<const Variable*>> divisors_;
    std::map<const Expr*, Span> guards_;
};

}  // namespace montmort::compile
