#include "compile/top_level/aliases.hpp"

#include <utility>

namespace montmort::compile {
namespace {

constexpr uint64_t most_work = 10'000'000;

}  // namespace

Aliases::Place Aliases::place() {
    places_.emplace_back();
    return places_.size() - 1;
}

Aliases::Place Aliases::place_of(Id id) {
    const Place made = place();
    add(made, id);
    return made;
}

Aliases::Id Aliases::object() {
    objects_.push_back({.items = place(), .holds = place()});
    return objects_.size() - 1;
}

void Aliases::notify(uint32_t watcher, Id id) {
    if (++work_ > most_work)
        throw Error(Fault::limit, "the top level is too tangled to tell which of its statements the entry needs",
                    "move those that it does not need under `if __name__ == \"__main__\":`");
    pending_.emplace_back(watcher, id);
}

void Aliases::add(Place place, Id id) {
    if (place == nothing || !places_[place].objects.insert(id).second) return;
    for (const uint32_t watcher : places_[place].watchers) notify(watcher, id);
}

void Aliases::each(Place place, std::function<void(Id)> watcher) {
    if (place == nothing) return;
    places_[place].watchers.push_back(watchers_.size());
    for (const Id id : places_[place].objects) notify(watchers_.size(), id);
    watchers_.push_back(std::move(watcher));
}

void Aliases::solve() {
    while (!pending_.empty()) {
        const auto [watcher, id] = pending_.back();
        pending_.pop_back();
        watchers_[watcher](id);
    }
}

void Aliases::flow(Place from, Place to) {
    if (from != to) each(from, [this, to](Id id) { add(to, id); });
}

Aliases::Place Aliases::either(Place a, Place b) {
    if (a == nothing || b == nothing) return a == nothing ? b : a;
    const Place both = place();
    flow(a, both);
    flow(b, both);
    return both;
}

Aliases::Place Aliases::items(Place containers) {
    if (containers == nothing) return nothing;
    const Place found = place();
    each(containers, [this, found](Id id) { flow(objects_[id].items, found); });
    return found;
}

Aliases::Place Aliases::deep_items(Place containers) {
    const Place found = items(containers);
    each(found, [this, found](Id id) { flow(objects_[id].items, found); });
    return found;
}

Aliases::Place Aliases::copy(Place containers) {
    if (containers == nothing) return nothing;
    const Place result = place();
    const Id made = object();
    each(containers, [this, result, made](Id id) {
        add(result, made);
        flow(objects_[id].items, objects_[made].items);
    });
    return result;
}

Aliases::Place Aliases::step(Unit* unit, Place iterables) {
    each(iterables, [this, unit](Id id) {
        if (objects_[id].on_iteration == nullptr) return;
        unit->changes.insert(id);
        unit->runs.insert(objects_[id].on_iteration);
    });
    return items(iterables);
}

Aliases::Place Aliases::iterate(Unit* unit, Place iterables) {
    const Place given = operate(unit, only(iterables, true));
    return either(step(unit, iterables), either(given, step(unit, given)));
}

void Aliases::look_up(Unit* unit, Place containers) {
    each(containers, [this, unit](Id id) {
        if (objects_[id].on_lookup == nullptr) return;
        unit->changes.insert(id);
        unit->runs.insert(objects_[id].on_lookup);
    });
}

void Aliases::change(Unit* unit, Place objects, Place stored) {
    const Place instances = only(objects, true);
    if (instances != nothing) operate(unit, instances, true, stored);
    each(objects, [this, unit, stored](Id id) {
        if (objects_[id].is_library) return;
        unit->changes.insert(id);
        unit->changes_anything |= objects_[id].is_namespace;
        flow(stored, objects_[id].items);
    });
}

void Aliases::call(Place callees, const Call& call) {
    // What the library made may be called too, as a namedtuple's type. Once is enough, and keeps the objects finite.
    each(callees, [this, call, called_opaque = false](Id id) mutable {
        if (objects_[id].on_call)
            objects_[id].on_call(call);
        else if (!call.is_callback && !std::exchange(called_opaque, true))
            library_call("", true, call);
    });
}

Aliases::Place Aliases::arguments(const Call& call, size_t skipped) {
    Place all = call.spread;
    for (size_t i = skipped; i < call.positional.size(); ++i) all = either(all, call.positional[i]);
    for (const auto& [keyword, value] : call.keywords) all = either(all, value);
    return all;
}

void Aliases::reach(Place place, std::set<Id>& reached) const {
    for (std::vector<Place> open{place}; !open.empty();) {
        const Place next = open.back();
        open.pop_back();
        for (const Id id : places_[next].objects)
            if (reached.insert(id).second) open.insert(open.end(), {objects_[id].items, objects_[id].holds});
    }
}

}  // namespace montmort::compile
