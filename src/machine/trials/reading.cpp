// Taking a snapshot.
#include <fmt/core.h>

#include "machine/trials/snapshot.hpp"
#include "machine/values/deferred.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/output.hpp"
#include "machine/values/text.hpp"
#include "machine/values/urn.hpp"

namespace montmort::machine {

Snapshot::Snapshot(Runtime& runtime, size_t loop, Value roots, Value ledger)
    : loop_(loop), known_(&runtime.totals->cuts.loops[loop]), ledger_(ledger), places_(1) {
    const compile::TrialLoop& source = runtime.totals->cuts.script->loops[loop];
    for (size_t i = 0; i < items_of(roots).size(); ++i) {
        const std::string name = i < source.roots.size() ? source.roots[i]->name : "item";
        const Place root{.path = std::to_string(i), .name = name, .position = i, .is_slot = true};
        const size_t number = read(runtime, root, items_of(roots)[i], 0);
        places_[0].parts.push_back(number);
    }
    report_changes();
    for (size_t number = places_.size(); number-- > 1;) {
        const Place& place = places_[number];
        places_[place.parent].is_held |= place.is_held || (place.role != Role::constant && place.role != Role::scratch);
    }
    for (size_t number = 1; number < places_.size(); ++number)
        if (places_[number].is_held || places_[number].role != Role::constant) changing_.push_back(number);
    text_ = text_below(0);
}

std::string Snapshot::text_below(size_t number) const {
    std::string text = fmt::format("{}:{}(", places_[number].text.size(), places_[number].text);
    for (const size_t part : places_[number].parts) text += text_below(part);
    return text + ")";
}

// What a cut or an output call made, and a generator, whose frame is not looked into.
bool Snapshot::is_opaque(Value value) {
    if (value.raw_type() == Type::erased) return is_output_origin(static_cast<Variable>(value.payload()));
    if (is_instance(value)) return name_of_class(value).starts_with('_') && own_attribute(value, "_marker") != nullptr;
    return is_total(value) || value.is_unbound() || value.raw_type() == Type::generator;
}

bool Snapshot::has_lost_order(const Runtime& runtime, Value item) {
    return item.is_unread() || Lumps::is_lump(item) || (is_total(item) && (*runtime.totals)[item].item >= 0);
}

// The value, less its parts. It is the same in every program that is made of the model.
std::string Snapshot::outline(Runtime& runtime, Value value) const {
    if (is_total(value)) return (*runtime.totals)[value].text();
    if (is_opaque(value)) return is_instance(value) ? repr(runtime, *own_attribute(value, "_key")) : "?";
    const Type type = type_of(value);
    if (type == Type::native) return fmt::format("native {}", value.payload());
    if (type < Type::tuple) return fmt::format("{} {}", static_cast<int>(type), repr(runtime, value));
    const auto& compound = value.as<Compound>();
    std::string text = fmt::format("{} {} {}", static_cast<int>(type), compound.flavour, compound.size);
    if (type != Type::function) return text;
    const Span span = runtime.totals->program.codes[compound.extra.as_small()].span;
    return fmt::format("{} {}:{}", text, span.file->name, span.begin);
}

size_t Snapshot::read(Runtime& runtime, Place place, Value value, int depth) {
    runtime.tick();
    const size_t number = places_.size();
    Place& here = places_.emplace_back(std::move(place));
    if (here.is_slot) here.role = known_->role_of(here.path);
    if (here.is_slot && here.role == Role::constant && here.parent != 0 && value.raw_type() <= Type::real)
        here.role = known_->role_of(places_[here.parent].path + "/*");
    here.type = value.raw_type();
    here.is_compound = value.is_object() && here.type >= Type::tuple;
    const bool is_continuous = here.type == Type::deferred && !Deferred(value).is_discrete();
    if (here.role == Role::scratch) return number;
    if (is_continuous || depth > max_nesting) {
        change(number, Role::scratch);
        return number;
    }
    if (here.role == Role::counter) {
        if (!value.is_abstract() && !is_number(here.type)) change(number, Role::scratch);
        return number;
    }
    here.text = outline(runtime, value);
    here.is_number = (is_number(here.type) && here.type != Type::boolean) || is_total(value);
    here.is_compound &= !is_opaque(value);
    if (!value.is_object()) here.verified = value;
    if (here.type >= Type::list && value.is_object()) {
        const auto [first, is_new] = objects_.try_emplace(&value.as(), number);
        if (!is_new) {
            here.alias = first->second;
            here.text = places_[first->second].path;
            here.role = Role::constant;
            if (places_[first->second].role == Role::shuffled) change(first->second, Role::refilled);
            return number;
        }
    }
    switch (here.role) {
    case Role::constant:
        if (here.is_compound && here.type >= Type::list && !known_->replaced.contains(here.path)) {
            here.older = older_.size();
            older_.push_back(value);
        }
        if (here.is_compound) read_parts(runtime, number, value, depth + 1);
        break;
    case Role::shuffled:
    case Role::refilled:
        here.type == Type::list ? read_contents(runtime, number, value, depth + 1) : change(number, Role::scratch);
        break;
    case Role::store:
    case Role::histogram:
        if (here.type != (here.role == Role::store ? Type::list : Type::dict)) change(number, Role::scratch);
        for (size_t i = 0; here.type == Type::dict && i < items_of(value).size(); i += 2)
            here.text += repr(runtime, items_of(value)[i]);
        break;
    case Role::cleared:
        if (!value.is_object() || here.type < Type::list) change(number, Role::scratch);
        here.text.clear();
        break;
    default: break;
    }
    return number;
}

// An attribute that a pass creates is there from the start.
void Snapshot::add_attributes(Runtime& runtime, const Place& place, Value object) const {
    const std::string prefix = place.path + "/.";
    for (auto role = known_->roles.lower_bound(prefix); role != known_->roles.end() && role->first.starts_with(prefix);
         ++role) {
        const std::string name = role->first.substr(prefix.size());
        if (name.find('/') != std::string::npos || own_attribute(object, name) != nullptr) continue;
        const Value inherited = class_attribute(own_class(object), name);
        put_attribute(runtime.heap, object, runtime.heap.string(name),
                      inherited.is_unbound() ? Value::none() : inherited);
    }
}

void Snapshot::read_parts(Runtime& runtime, size_t number, Value value, int depth) {
    Place& place = places_[number];
    const Type type = place.type;
    if (has_attributes(value)) {
        add_attributes(runtime, place, value);
        place.text = outline(runtime, value);
    }
    const std::span<Value> items = items_of(value);
    if (type == Type::list && std::ranges::any_of(items, [&](Value item) { return has_lost_order(runtime, item); }))
        return change(number, Role::shuffled);
    const bool has_pairs = type == Type::dict || has_attributes(value);
    for (size_t i = 0; i <= items.size(); ++i) {
        if (i == items.size() && type == Type::function) break;
        Place part{.path = fmt::format("{}/{}", place.path, i), .name = place.name, .parent = number, .position = i};
        part.is_slot = i < items.size() && (type == Type::list || type == Type::cell || (has_pairs && i % 2 == 1));
        if (part.is_slot && has_attributes(value)) {
            part.attribute = attribute_name(value, i);
            part.path = fmt::format("{}/.{}", place.path, part.attribute);
            part.name += "." + part.attribute;
        } else if (part.is_slot && type == Type::dict && items[i - 1].raw_type() == Type::string) {
            part.name += fmt::format("[{}]", repr(runtime, items[i - 1]));
        }
        const size_t read_part =
            read(runtime, std::move(part), i < items.size() ? items[i] : value.as<Compound>().extra, depth);
        place.parts.push_back(read_part);
    }
}

// Without reading an element, where the list holds all that is left in an urn.
std::vector<Value> Snapshot::contents_of(Runtime& runtime, Value list) const {
    const std::span<Value> items = items_of(with_contents(runtime, list, ledger_, false));
    std::vector<Value> contents;
    std::map<const Object*, std::set<const Object*>> unread;
    for (const Value item : items)
        if (item.is_unread()) unread[&urn_of(item).as()].insert(&item.as());
    size_t elements = 0;
    for (const auto& [body, members] : unread) elements += members.size();
    for (const Value item : items) {
        if (!item.is_unread()) {
            contents.push_back(item);
            continue;
        }
        const Urn urn(urn_of(item));
        std::set<const Object*>& members = unread[&urn.body];
        if (members.empty()) continue;
        const bool has_copies = std::ranges::count_if(items, &Value::is_unread) != static_cast<int64_t>(elements);
        if (urn.is_tangled() || has_copies || urn.size() != std::ssize(members)) need_concrete(item);
        members.clear();
        for (const Kind& kind : urn.contents()) contents.insert(contents.end(), kind.count, kind.value);
    }
    return contents;
}

void Snapshot::read_contents(Runtime& runtime, size_t number, Value list, int depth) {
    Place& place = places_[number];
    std::vector<std::pair<std::string, size_t>> parts;
    const std::vector<Value> contents = contents_of(runtime, list);
    for (const Value item : contents) {
        const Place part{.path = fmt::format("{}/~{}", place.path, parts.size()), .name = place.name, .parent = number};
        const size_t read_part = read(runtime, part, item, depth);
        places_[read_part].seen = item;
        parts.emplace_back(text_below(read_part), read_part);
    }
    std::ranges::sort(parts);
    for (const auto& [text, part] : parts) place.parts.push_back(part);
}

}  // namespace montmort::machine
