#pragma once

#include <functional>
#include <unordered_set>

#include "machine/values/totals.hpp"

namespace montmort::machine {

// All that a pass of a trial loop can reach as it starts: a tree of places, each with its role.
//
// Passes are independent and alike if each leaves the constant places as it found them, and never needs what it is
// given in place of the others. That holds by induction once every play of one pass has been seen to do so.
class Snapshot {
public:
    using Role = compile::Role;

    // `roots` is the list of the values of the loop's roots. `ledger` is the play's own list, in which the contents of
    // shuffled lists are kept.
    Snapshot(Runtime& runtime, size_t loop, Value roots, Value ledger);

    // The same for two starts only if a pass cannot tell them apart.
    const std::string& text() const { return text_; }

    // The objects that can change, and that a pass may put in its results as they are. For as long as one call lasts.
    std::span<const Value> older() const { return older_; }

    // Puts totals in the places that a pass may change. It gives the list of what the next two need, and adds to
    // `boxes` a tuple for each container that the prelude must seal.
    Value prepare(Runtime& runtime, const std::string& start, Value roots, Value ledger, Value boxes);
    // At the end of a pass. Throws TrialNews if a place has not kept to its role.
    void verify(Runtime& runtime, Value roots, Value kept, Value ledger, Value older);
    // Likewise, if the pass has stored a deck or a new object that it leaves in a place. A change to either would be
    // seen in the other, but not once for each pass.
    void verify_apart(Value roots, const std::function<bool(Value)>& is_stored);
    // Leaves in each place what the whole loop would have. `goal` is how a counter would be measured.
    // It gives a list of the objects that the first pass would have replaced, each with a marker to seal it by.
    Value settle(Runtime& runtime, compile::Cuts::Goal goal, Value roots, Value kept, Value count);

    Value value_at(const std::string& path, Value roots) const;

private:
    struct Place {
        std::string path;
        std::string name;
        std::string attribute;
        std::string text;
        Role role = Role::constant;
        size_t parent = 0;
        size_t position = 0;  // among its parent's items
        std::vector<size_t> parts;
        std::optional<size_t> alias;
        bool is_slot = false;  // it can be assigned
        bool is_compound = false;
        bool is_number = false;
        bool is_held = false;  // it must stay the same object
        Type type = Type::none;
        size_t kept = 0;
        std::optional<size_t> older;  // its number among those

        Value seen = Value::unbound();      // in the last walk
        Value verified = Value::unbound();  // a frozen object or an immediate that is known to be as it was
    };

    // reading.cpp
    size_t read(Runtime& runtime, Place place, Value value, int depth);
    void read_parts(Runtime& runtime, size_t number, Value value, int depth);
    void read_contents(Runtime& runtime, size_t number, Value list, int depth);
    void add_attributes(Runtime& runtime, const Place& place, Value object) const;
    std::string text_below(size_t number) const;
    std::string outline(Runtime& runtime, Value value) const;
    std::vector<Value> contents_of(Runtime& runtime, Value list) const;
    static bool is_opaque(Value value);
    static bool has_lost_order(const Runtime& runtime, Value item);

    // verifying.cpp
    void compare(Runtime& runtime, size_t number, Value value, Value kept);
    void compare_constant(Runtime& runtime, size_t number, Value value, Value kept);
    void compare_shuffled(Runtime& runtime, size_t number, Value value, Value kept);
    bool has_contents(Runtime& runtime, Value list, Value contents) const;
    void compare_identity(size_t number, Value value);
    void note_new_shape(size_t number, Value value);
    void change(size_t number, Role role);
    void note_replacement(size_t number);
    void report_changes();

    // snapshot.cpp
    Value& slot_of(size_t number, Value roots, bool to_assign) const;
    Value marker(Runtime& runtime, size_t number, Total::Kind kind, int64_t contents = -1, int64_t item = -1) const;
    void replace_objects(Runtime& runtime, Value roots, Value replaced) const;
    void note_replaced(Runtime& runtime, size_t number, Value old, Value replaced) const;
    Value unordered(Runtime& runtime, size_t number, Total::Kind kind, Value position, Value list) const;

    size_t loop_;
    const compile::Cuts::Loop* known_;
    Value ledger_;                  // for as long as one call lasts
    std::deque<Place> places_;      // the first is the list of roots
    std::vector<size_t> changing_;  // the places that have a role or are held, each after its parent
    std::unordered_map<const Object*, size_t> objects_;
    std::vector<Value> older_;  // likewise as `ledger_`
    std::string text_;
    std::vector<TrialNews::Change> changes_;
};

// 0 if the pass from `start` is not played, 1 if it is played for its results, and 2 if the play ends with it.
int aim_of(const compile::Cuts::Goal& goal, const std::string& start);

// A counter's or a store's sum over `count` passes, the variance of one pass, or the tuple of a histogram's keys.
Value total_of(Runtime& runtime, const compile::Cuts::Goal& goal, Total::Statistic statistic, const std::string& name,
               Value count);

// The list with the contents that a cut loop left in no order, or `list` itself if it is any other value.
Value with_contents(Runtime& runtime, Value list, Value ledger, bool in_place);

}  // namespace montmort::machine
