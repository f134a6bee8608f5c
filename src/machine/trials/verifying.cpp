// Comparing the end of a pass with the snapshot of its start.
#include <fmt/core.h>

#include "machine/trials/snapshot.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/multiset.hpp"

namespace montmort::machine {

void Snapshot::verify(Runtime& runtime, Value roots, Value kept, Value ledger, Value older) {
    ledger_ = ledger;
    older_.assign(items_of(older).begin(), items_of(older).end());
    objects_.clear();
    changes_.clear();
    for (const size_t root : places_[0].parts) compare(runtime, root, items_of(roots)[places_[root].position], kept);
    report_changes();
}

void Snapshot::verify_apart(Value roots, const std::function<bool(Value)>& is_stored) {
    changes_.clear();
    for (size_t number = 1; number < places_.size(); ++number) {
        const Place& place = places_[number];
        const bool is_replaced = place.role == Role::constant && place.is_slot && known_->replaced.contains(place.path);
        if ((is_replaced || place.role == Role::refilled) && is_stored(slot_of(number, roots, false)))
            change(number, Role::scratch);
    }
    report_changes();
}

void Snapshot::report_changes() {
    if (!changes_.empty()) throw TrialNews{TrialNews::Kind::changed, {.loop = loop_}, std::move(changes_)};
}

void Snapshot::change(size_t number, Role role) {
    constexpr size_t few_items = 16;
    for (size_t above = number; above != 0; above = places_[above].parent)
        if (places_[above].path.find('~') != std::string::npos) {
            number = places_[above].parent;
            role = Role::scratch;
        }
    for (; !places_[number].is_slot; number = places_[number].parent) role = Role::scratch;
    const Place& place = places_[number];
    const Place& parent = places_[place.parent];
    const bool is_one_of_many = place.is_number && parent.type == Type::list && parent.parts.size() > few_items;
    changes_.push_back(
        {place.path, place.name, place.attribute, role, place.type >= Type::list && place.type <= Type::dict});
    if (is_one_of_many && role == Role::counter) changes_.push_back({parent.path + "/*", place.name, "", role});
}

// Only a place that can be assigned, and is in no deck, can be given a copy after the loop.
void Snapshot::note_replacement(size_t number) {
    const Place& place = places_[number];
    if (!place.is_slot || place.path.find('~') != std::string::npos) return change(number, Role::scratch);
    changes_.push_back({.path = place.path, .kind = TrialNews::Change::Kind::replaced});
}

void Snapshot::compare(Runtime& runtime, size_t number, Value value, Value kept) {
    runtime.tick();
    Place& place = places_[number];
    place.seen = value;
    switch (place.role) {
    case Role::scratch: return;
    case Role::counter:
        if (!is_total(value) || (*runtime.totals)[value].kind != Total::Kind::summing ||
            (*runtime.totals)[value].path != place.path)
            return change(number, Role::scratch);
        if (const Value addend = (*runtime.totals)[value].addend; !addend.is_none()) need_concrete(addend);
        return;
    case Role::shuffled:
    case Role::refilled: return compare_shuffled(runtime, number, value, kept);
    default: break;
    }
    if ((place.is_held || place.role != Role::constant) && !value.same(items_of(kept)[place.kept]))
        return change(number, Role::scratch);
    if (place.role == Role::constant) compare_constant(runtime, number, value, kept);
}

void Snapshot::compare_constant(Runtime& runtime, size_t number, Value value, Value kept) {
    Place& place = places_[number];
    if (place.alias) {
        if (value.raw_type() == Type::erased || value.is_unread()) need_concrete(value);
        if (!value.same(places_[*place.alias].seen)) return change(number, Role::scratch);
        return compare_identity(number, value);
    }
    const bool is_mutable = value.is_object() && place.type >= Type::list;
    if (place.type == Type::generator || (is_mutable && !objects_.try_emplace(&value.as(), number).second))
        return change(number, Role::scratch);
    if (value.same(place.verified) && (!value.is_object() || value.as().frozen)) return;
    if (has_lost_order(runtime, value) && !Lumps::is_lump(value)) {
        const bool is_in_list = place.parent != 0 && places_[place.parent].type == Type::list;
        return is_in_list ? change(place.parent, Role::shuffled) : change(number, Role::scratch);
    }
    const Type type = value.raw_type();
    const bool is_undrawn =
        type == Type::tally || type == Type::deferred || type == Type::pooled || Lumps::is_lump(value);
    if (is_undrawn || outline(runtime, value) != place.text) {
        if (place.is_compound && type == place.type) return note_new_shape(number, value);
        const bool may_be_sum = is_undrawn || (is_number(type) && type != Type::boolean) || is_total(value);
        return change(number, place.is_number && may_be_sum ? Role::counter : Role::scratch);
    }
    const size_t changes = changes_.size();
    for (const size_t part : place.parts) {
        const size_t position = places_[part].position;
        const std::span<Value> items = items_of(value);
        compare(runtime, part, position < items.size() ? items[position] : value.as<Compound>().extra, kept);
    }
    if (changes_.size() == changes) compare_identity(number, value);
    if (changes_.size() == changes && value.is_object() && value.as().frozen) place.verified = value;
}

// Names that are no roots may still hold the first object.
void Snapshot::compare_identity(size_t number, Value value) {
    const Place& place = places_[number];
    const Place& first = places_[place.alias.value_or(number)];
    if (first.role != Role::constant || first.type < Type::list || first.type > Type::instance || !first.is_compound)
        return;
    if ((first.older && value.same(older_[*first.older])) || known_->replaced.contains(place.path)) return;
    note_replacement(number);
}

void Snapshot::note_new_shape(size_t number, Value value) {
    const Place& place = places_[number];
    const size_t before = place.parts.size() - (place.type == Type::function ? 0 : 1);
    const std::span<Value> items = items_of(value);
    if (place.type == Type::list && std::ranges::any_of(items, [](Value x) { return x.is_unread(); }) &&
        items.size() <= before)
        return change(number, Role::shuffled);
    if (items.size() <= before) return change(number, Role::scratch);
    if (!has_attributes(value))
        return change(number, place.type == Type::list   ? Role::store
                              : place.type == Type::dict ? Role::histogram
                                                         : Role::scratch);
    for (size_t i = before; i < items.size(); i += 2) {
        const std::string name(attribute_name(value, i));
        const std::string path = fmt::format("{}/.{}", place.path, name);
        const Value inherited = is_instance(value) ? class_attribute(own_class(value), name) : Value::none();
        if (known_->roles.contains(path) || place.path.find('~') != std::string::npos)
            return change(number, Role::scratch);
        changes_.push_back(
            {path, place.name + "." + name, name, is_number(inherited.raw_type()) ? Role::counter : Role::scratch});
    }
}

void Snapshot::compare_shuffled(Runtime& runtime, size_t number, Value value, Value kept) {
    const Place& place = places_[number];
    const Value position = items_of(kept)[place.kept];
    const Value before = items_of(ledger_)[to_index(position)];
    type_of(before);
    for (size_t i = 0; i < place.parts.size(); ++i) compare(runtime, place.parts[i], items_of(before)[i], kept);
    if (place.role == Role::shuffled) return;
    if (!has_contents(runtime, value, before)) return change(number, Role::scratch);
    const Value first = items_of(kept)[place.kept + 1];
    if (first.is_none() || first.same(value)) return;
    if (!known_->replaced.contains(place.path)) note_replacement(number);
    if (!has_contents(runtime, first, before))
        changes_.push_back({.path = place.path, .kind = TrialNews::Change::Kind::spoiled});
}

bool Snapshot::has_contents(Runtime& runtime, Value list, Value contents) const {
    if (!list.is_bag() && (type_of(list) != Type::list || items_of(list).size() != items_of(contents).size()))
        return false;
    type_of(list);
    std::vector<Value> missing(items_of(contents).begin(), items_of(contents).end());
    for (const Value item : contents_of(runtime, list)) {
        type_of(item);
        const auto match = std::ranges::find_if(missing, [&](Value old) { return is_same_kind(runtime, old, item); });
        if (match == missing.end()) return false;
        missing.erase(match);
    }
    return true;
}

}  // namespace montmort::machine
