// What a snapshot puts in the places that a pass may change.
#include "machine/trials/snapshot.hpp"

#include "machine/values/abstract.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/sequence.hpp"

namespace montmort::machine {

int aim_of(const compile::Cuts::Goal& goal, const std::string& start) {
    if (goal.kind != compile::Cuts::Goal::Kind::results && goal.start == start) return 2;
    return goal.lineage.find(start + " ") != std::string::npos ? 1 : 0;
}

Value with_contents(Runtime& runtime, Value list, Value ledger, bool in_place) {
    if (list.is_bag() && std::ranges::any_of(items_of(list), is_total)) need_concrete(list);
    if (list.raw_type() != Type::list || items_of(list).empty() || !is_total(items_of(list)[0])) return list;
    const int64_t position = (*runtime.totals)[items_of(list)[0]].contents;
    if (position < 0) return list;
    type_of(ledger);
    const Value contents = items_of(ledger)[position];
    type_of(contents);
    std::set<int64_t> places;
    for (const Value item : items_of(list))
        if (is_total(item) && (*runtime.totals)[item].contents == position && (*runtime.totals)[item].item >= 0)
            places.insert((*runtime.totals)[item].item);
    if (places.size() != items_of(list).size() || places.size() != items_of(contents).size()) return list;
    if (!in_place) return runtime.heap.compound_of(Type::list, items_of(contents));
    std::ranges::copy(items_of(contents), to_change(list).items);
    return list;
}

Value& Snapshot::slot_of(size_t number, Value roots, bool to_assign) const {
    const Place& place = places_[number];
    const Value parent = place.parent == 0 ? roots : slot_of(place.parent, roots, false);
    type_of(parent);
    auto& compound = to_assign ? to_change(parent) : parent.as<Compound>();
    return place.position < compound.size ? compound.items[place.position] : compound.extra;
}

Value Snapshot::value_at(const std::string& path, Value roots) const {
    return slot_of(*std::ranges::find(changing_, path, [&](size_t number) { return places_[number].path; }), roots,
                   false);
}

Value Snapshot::marker(Runtime& runtime, size_t number, Total::Kind kind, int64_t contents, int64_t item) const {
    const Place& place = places_[number];
    return runtime.totals->make({.kind = kind,
                                 .loop = loop_,
                                 .name = place.name,
                                 .path = place.path,
                                 .is_untyped = kind != Total::Kind::summing,
                                 .is_in_list = place.parent != 0 && places_[place.parent].type == Type::list,
                                 .is_container = known_->containers.contains(place.path),
                                 .contents = contents,
                                 .item = item});
}

// `list` gets an unknown item for each of the contents. If it is not a list, a new one does.
Value Snapshot::unordered(Runtime& runtime, size_t number, Total::Kind kind, Value position, Value list) const {
    if (type_of(list) != Type::list) list = runtime.heap.compound_of(Type::list, {});
    to_change(list).size = 0;
    for (size_t i = 0; i < places_[number].parts.size(); ++i)
        runtime.heap.push(list.as<Compound>(),
                          marker(runtime, number, kind, to_index(position), static_cast<int64_t>(i)));
    return list;
}

Value Snapshot::prepare(Runtime& runtime, const std::string& start, Value roots, Value ledger, Value boxes) {
    using Goal = compile::Cuts::Goal;
    const Goal& goal = runtime.totals->cuts.goal;
    Heap& heap = runtime.heap;
    const Value kept = heap.compound_of(Type::list, {});
    for (const size_t number : changing_) {
        Place& place = places_[number];
        const Value held = slot_of(number, roots, false);
        place.kept = items_of(kept).size();
        if (place.role == Role::scratch) {
            slot_of(number, roots, true) = marker(runtime, number, Total::Kind::carried);
        } else if (place.role == Role::shuffled || place.role == Role::refilled) {
            std::vector<Value> contents;
            for (const size_t part : place.parts) contents.push_back(places_[part].seen);
            const Value position = Value::small(std::ssize(items_of(ledger)));
            heap.push(to_change(ledger), heap.compound_of(Type::tuple, contents));
            heap.push(kept.as<Compound>(), position);
            // Other names may hold the list. To keep it through a pass would keep the cards that were read.
            const bool is_watched =
                place.role == Role::refilled && goal.kind == Goal::Kind::check && !known_->spoiled.contains(place.path);
            heap.push(kept.as<Compound>(), aim_of(goal, start) == 0 || is_watched ? held : Value::none());
            unordered(runtime, number, Total::Kind::carried, position, held);
        } else {
            heap.push(kept.as<Compound>(), held);
        }
        if (place.role == Role::counter) {
            const bool is_measured = goal.kind == Goal::Kind::counter && goal.start == start && goal.key == place.path;
            slot_of(number, roots, true) =
                is_measured ? Value::small(0) : marker(runtime, number, Total::Kind::summing);
        } else if (place.role >= Role::store && place.role <= Role::cleared) {
            const std::array box{held,
                                 Value::small(static_cast<int64_t>(place.role) - static_cast<int64_t>(Role::store)),
                                 heap.string(place.path), marker(runtime, number, Total::Kind::carried),
                                 marker(runtime, number, Total::Kind::left)};
            heap.push(boxes.as<Compound>(), heap.compound_of(Type::tuple, box));
        }
    }
    return kept;
}

// Each such place gets a copy, after the place that it is in.
void Snapshot::replace_objects(Runtime& runtime, Value roots, Value replaced) const {
    std::map<size_t, Value> copies;
    for (size_t number = 1; number < places_.size() && !known_->replaced.empty(); ++number) {
        const Place& place = places_[number];
        if (place.role != Role::constant || !place.is_slot || !place.is_compound ||
            !known_->replaced.contains(place.path))
            continue;
        if (place.alias) {
            if (copies.contains(*place.alias)) slot_of(number, roots, true) = copies[*place.alias];
            continue;
        }
        const Value old = slot_of(number, roots, false);
        type_of(old);
        const Value copy = copies[number] = shallow_copy(runtime, old);
        slot_of(number, roots, true) = copy;
        note_replaced(runtime, number, old, replaced);
    }
}

void Snapshot::note_replaced(Runtime& runtime, size_t number, Value old, Value replaced) const {
    const std::array pair{old, marker(runtime, number, Total::Kind::left)};
    runtime.heap.push(replaced.as<Compound>(), runtime.heap.compound_of(Type::tuple, pair));
}

Value Snapshot::settle(Runtime& runtime, compile::Cuts::Goal goal, Value roots, Value kept, Value count) {
    Totals& totals = *runtime.totals;
    // A pass that was played has replaced its objects itself.
    const bool is_played = aim_of(totals.cuts.goal, goal.start) != 0;
    const Value replaced = runtime.heap.compound_of(Type::list, {});
    std::vector<std::pair<size_t, Value>> settled;
    for (const size_t number : changing_) {
        const Place& place = places_[number];
        if (place.role == Role::scratch) settled.emplace_back(number, marker(runtime, number, Total::Kind::left));
        if (place.role != Role::counter) continue;
        goal.key = place.path;
        const Value added = total_of(runtime, goal, Total::Statistic::mean, place.name, count);
        settled.emplace_back(number, binary(runtime, BinaryOp::add, items_of(kept)[place.kept], added));
    }
    for (const auto& [number, value] : settled) slot_of(number, roots, true) = value;
    for (const size_t number : changing_)
        if (const Place& place = places_[number]; place.role == Role::shuffled || place.role == Role::refilled) {
            const Value list = slot_of(number, roots, false);
            const Value after = unordered(runtime, number, Total::Kind::left, items_of(kept)[place.kept],
                                          list.is_none() ? items_of(kept)[place.kept + 1] : list);
            const bool is_replaced = !is_played && known_->replaced.contains(place.path);
            if (is_replaced || !after.same(list))
                slot_of(number, roots, true) = is_replaced ? shallow_copy(runtime, after) : after;
            if (is_replaced && known_->spoiled.contains(place.path)) note_replaced(runtime, number, after, replaced);
        }
    totals.cuts.usage->note_cut(loop_);
    if (!is_played) replace_objects(runtime, roots, replaced);
    return replaced;
}

}  // namespace montmort::machine
