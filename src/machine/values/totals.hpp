#pragma once

#include <deque>
#include <unordered_map>

#include "compile/bounds/shape.hpp"
#include "compile/script/cuts.hpp"
#include "machine/values/numbers.hpp"

// A Value of Type::total is what a cut loop puts in a place that its passes change. Its payload is a number in a table
// that outlasts states. It is never erased, so whatever use a play makes of it is seen.
namespace montmort::machine {

inline bool is_total(Value value) { return value.raw_type() == Type::total; }

struct Total {
    enum class Kind : uint8_t {
        // Not numbers. Arithmetic on one gives another, and anything else is news.
        summing,     // in a pass, a counter: adding to it changes nothing
        carried,     // in a pass, what the pass before left
        left,        // after the loop, what the last pass left, or what no mean can tell
        unmeasured,  // after the loop, a number whose mean is not known yet
        // Numbers: `extent` times the count to the power `degree`, which is 0 if the count has a value.
        count,   // the same in every play
        linear,  // a mean
        ratio,   // what it converges to
    };
    // Of what is not a number: a place, the loop's index, a use that no mean can tell, or a question that none answers.
    enum class Origin : uint8_t { place, index, use, spread };
    enum class Statistic : uint8_t { mean, variance, keys };

    static constexpr size_t no_loop = SIZE_MAX;  // of an irrational constant

    bool is_number() const { return kind >= Kind::count; }
    std::string text() const;

    Kind kind = Kind::left;
    size_t loop = no_loop;
    std::string name;  // of its place, or of a count that has no value

    Origin origin = Origin::place;
    std::string path;
    bool has_fraction = false;     // one has been added to it, which an array of integers would cut off
    Value addend = Value::none();  // that has been added to it, and is no number
    bool is_untyped = false;       // it may stand for what is no number
    bool is_in_list = false;
    bool is_container = false;  // what the place held
    int64_t contents = -1;      // of an item of a list that has lost its order: where the ledger has the list,
    int64_t item = -1;          // and which of them this is
    Span use;

    compile::Cuts::Goal goal;  // that would measure it
    Statistic statistic = Statistic::mean;

    compile::Extent extent;
    int degree = 0;
    exact::Rational count;
    compile::Extent drift{0, 0};  // the part of a mean that grows with the count
    double gain = 1;              // by which a ratio's error has been multiplied
    bool is_curved = false;       // it is not linear in that error
};

// The run must stop, since the cuts need to change.
struct TrialNews {
    enum class Kind : uint8_t {
        unchecked,  // a pass from `total.goal.start` has not been checked
        changed,    // places need other roles
        shared,     // its items lead to objects that no root does
        needed,     // `total` is needed as an ordinary value
    };
    struct Change {
        // The last two are as in Cuts::Loop, and leave the role as it is.
        enum class Kind : uint8_t { role, replaced, spoiled };

        std::string path;
        std::string name;
        std::string attribute;  // if the place is one
        compile::Role role = compile::Role::scratch;
        bool is_container = false;
        Kind kind = Kind::role;
    };

    Kind kind = Kind::needed;
    Total total;
    std::vector<Change> changes;
    std::optional<Location> use;  // in place of the total's, since the news outlives the text of the question
};

class Snapshot;

class Totals {
public:
    explicit Totals(const compile::Program& program) : program(program), cuts(*program.cuts) {}

    Value make(Total total);
    const Total& operator[](Value total) const { return table_[total.payload()]; }

    // `mean` times the count, which may be a total.
    Value scaled(Runtime& runtime, size_t loop, const compile::Cuts::Mean& mean, Value count);
    void note_count(const exact::Rational& number, bool is_counter) {
        (is_counter ? counters_ : divisors_).insert(number);
    }

    // The script repeats the whole experiment, so it is after the spread of a ratio and not its limit.
    void note_repetition(size_t loop) { repeated_.insert(loop); }

    // An operand is a total. A result may be any value.
    Value binary(Runtime& runtime, BinaryOp op, Value a, Value b, bool in_place);
    Value compare(Runtime& runtime, CompareOp op, Value a, Value b);
    // A pure built-in by its qualified name, also for an irrational result of exact numbers. It may give
    // Value::unbound(), to have the built-in run.
    Value call(Runtime& runtime, std::string_view name, std::span<const Value> arguments);
    // The number that a question's value stands for.
    Value settle(Runtime& runtime, Value total) const;

    [[noreturn]] void need(const Runtime& runtime, Value total) const;

    const compile::Program& program;
    const compile::Cuts& cuts;
    std::unordered_map<std::string, std::shared_ptr<Snapshot>> snapshots;  // by start

private:
    // The first operand that is a total and no number, as what is computed from it.
    std::optional<Value> unknown_among(std::span<const Value> operands);
    Value misused(const Runtime& runtime, Total total, bool is_untyped = false);
    bool may_be_no_number(Value value) const;
    Total number_of(Value value) const;
    bool is_count(const Total& divisor, const Total& counter) const;
    Value arithmetic(Runtime& runtime, BinaryOp op, const Total& x, const Total& y);
    Value function(Runtime& runtime, std::string_view name, std::span<const Total> arguments);

    std::deque<Total> table_;
    std::unordered_map<std::string, uint32_t> payloads_;
    std::set<size_t> repeated_;
    std::set<exact::Rational> counters_;  // to which every pass added the same
    std::set<exact::Rational> divisors_;  // that were computed from a count
};

}  // namespace montmort::machine
