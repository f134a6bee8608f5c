#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "compile/scope.hpp"

namespace montmort::compile {

// Andersen's points-to analysis: which mutable objects and functions each place may hold, ignoring the order of events.
// An object stands for all that one expression makes. Numbers and strings are not objects.
class Aliases {
public:
    using Place = uint32_t;
    using Id = uint32_t;
    static constexpr Place nothing = 0;

    // Code that runs as a whole: a top-level statement, a function's body, or a step of an iterator.
    struct Unit {
        std::set<Unit*> runs;
        std::set<Id> changes;
        std::set<const Variable*> reads;  // of the top level
        std::set<const Variable*> binds;
        bool observes = false;
        bool may_draw = false;  // or choose
        bool changes_anything = false;
    };

    struct Call {
        Unit* unit = nullptr;
        std::vector<Place> positional;
        std::map<std::string, Place> keywords;
        Place spread = nothing;  // may go to any parameter
        Place result = nothing;
        bool is_callback = false;
    };

    // How a member of a class is reached.
    enum class Role : uint8_t { data, method, class_method, getter, setter };
    struct Member {
        std::string name;
        Role role;
        Place place;
    };

    struct Object {
        Place items = nothing;
        Place holds = nothing;  // what it depends on but does not hand out, as a closure's cells
        Unit* on_iteration = nullptr;
        Unit* on_lookup = nullptr;  // a defaultdict
        std::function<void(const Call&)> on_call;
        bool is_library = false;
        bool is_unfamiliar = false;  // made by a module of which nothing is known
        bool is_namespace = false;   // its items are variables
        // Of a class or an instance, whose `items` are then the attributes that have no name here.
        enum class Kind : uint8_t { other, class_, instance } kind = Kind::other;
        Place classes = nothing;  // itself or its class, and all the bases
        std::vector<Member> members;
        std::map<std::string, Place> attributes;
    };

    Aliases() { place(); }

    Place place();
    Place place_of(Id id);
    Unit* unit() { return &units_.emplace_back(); }
    Id object();
    Object& operator[](Id id) { return objects_[id]; }

    void add(Place place, Id id);
    // Calls `watcher` once for each object that the place holds, or comes to hold.
    void each(Place place, std::function<void(Id)> watcher);
    void flow(Place from, Place to);
    Place either(Place a, Place b);

    Place items(Place containers);
    Place deep_items(Place containers);
    Place copy(Place containers);
    Place iterate(Unit* unit, Place iterables);
    void look_up(Unit* unit, Place containers);
    void change(Unit* unit, Place objects, Place stored = nothing);
    void call(Place callees, const Call& call);
    Place arguments(const Call& call, size_t skipped = 0);

    // aliases_of_library.cpp. A function of a module, by its dotted name; a method of `receiver`. `is_known` if
    // Montmort has it.
    Place library_function(const std::string& name, bool is_known);
    Place attribute(Place receiver, const std::string& name);

    // aliases_of_objects.cpp. Until there is a class, these see no instance and cost next to nothing.
    void expect_classes() { has_classes_ = true; }
    // With `has_fields`, the library stores what it is called with. An enumeration is made with its instances.
    Id class_object(Unit* unit, std::vector<Member> members, Place bases, bool has_fields, bool is_enumeration);
    // An empty name stands for any.
    Place read_attribute(Unit* unit, Place owners, const std::string& name);
    void write_attribute(Unit* unit, Place owners, const std::string& name, Place stored);
    // Runs the special methods that an operator or a built-in might, on these or what they hold. It gives their
    // results.
    Place operate(Unit* unit, Place operands, bool changes = false, Place stored = nothing);

    // Throws if the work passes a fixed budget.
    void solve();
    const std::set<Id>& held_by(Place place) const { return places_[place].objects; }
    // Adds all that can be reached from a place.
    void reach(Place place, std::set<Id>& reached) const;

private:
    struct Holder {
        std::set<Id> objects;
        std::vector<uint32_t> watchers;
    };

    void library_call(const std::string& name, bool is_known, const Call& call);
    void unfamiliar_call(const Call& call);
    void heed_options(const std::string& name, const Call& call, Place first);
    Id partial(Place functions, Place preset);
    void reflect(const std::string& word, const Call& call, Place first, Place rest);
    Place only(Place place, bool objects);
    Place step(Unit* unit, Place iterables);
    Place attribute_place(Id owner, const std::string& name);
    Id instance_of(Id type);
    Id library_method(Id owner, const std::string& name);
    void each_member(Id owner, const std::function<void(const Member&)>& watcher);
    void call_members(Id owner, const std::function<bool(const Member&)>& is_wanted, Call call);
    void notify(uint32_t watcher, Id id);

    std::deque<Holder> places_;
    std::deque<Object> objects_;
    std::deque<Unit> units_;
    std::deque<std::function<void(Id)>> watchers_;
    std::vector<std::pair<uint32_t, Id>> pending_;
    std::map<std::string, Place> library_;
    uint64_t work_ = 0;
    bool has_classes_ = false;
};

}  // namespace montmort::compile
