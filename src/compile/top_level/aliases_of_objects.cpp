// Classes and their instances. An instance stands for all that one call makes, and a name is sought in every base.

#include "compile/emit/special_names.hpp"
#include "compile/python_names.hpp"
#include "compile/top_level/aliases.hpp"

namespace montmort::compile {
namespace {

using Kind = Aliases::Object::Kind;

constexpr std::string_view called_by_name = "__init__ __post_init__ __init_subclass__ __call__ __getattr__";

bool is_changing(const std::string& name) {
    return is_in_place_name(name) || is_among(name, "__setitem__ __delitem__ __setattr__ __delattr__");
}

auto named(std::string_view names) {
    return [names](const Aliases::Member& member) { return is_among(member.name, names); };
}

}  // namespace

Aliases::Place Aliases::only(Place place, bool objects) {
    if (!has_classes_ || place == nothing) return objects ? nothing : place;
    const Place found = this->place();
    each(place, [this, found, objects](Id id) {
        if ((objects_[id].kind != Kind::other) == objects) add(found, id);
    });
    return found;
}

Aliases::Place Aliases::attribute_place(Id owner, const std::string& name) {
    if (name.empty()) return objects_[owner].items;
    const auto [found, is_new] = objects_[owner].attributes.try_emplace(name, nothing);
    if (is_new) flow(found->second = place(), objects_[owner].holds);
    return found->second;
}

void Aliases::each_member(Id owner, const std::function<void(const Member&)>& watcher) {
    each(objects_[owner].classes, [this, watcher](Id type) {
        for (const Member& member : objects_[type].members) watcher(member);
    });
}

// With the owner as their first argument.
void Aliases::call_members(Id owner, const std::function<bool(const Member&)>& is_wanted, Call call) {
    call.positional.insert(call.positional.begin(), place_of(owner));
    call.is_callback = true;
    each_member(owner, [this, is_wanted, call](const Member& member) {
        if (is_wanted(member)) this->call(member.place, call);
    });
}

Aliases::Id Aliases::instance_of(Id type) {
    const Id made = object();
    objects_[made].kind = Kind::instance;
    objects_[made].classes = objects_[type].classes;
    add(objects_[made].holds, type);
    objects_[made].on_call = [this, made](const Call& call) { call_members(made, named("__call__"), call); };
    return made;
}

Aliases::Id Aliases::class_object(Unit* unit, std::vector<Member> members, Place bases, bool has_fields,
                                  bool is_enumeration) {
    const Id type = object();
    Object& made = objects_[type];
    made.kind = Kind::class_;
    made.classes = place_of(type);
    made.members = std::move(members);
    flow(bases, made.holds);
    for (const Member& member : made.members) flow(member.place, made.holds);
    each(only(bases, true), [this, type](Id base) { flow(objects_[base].classes, objects_[type].classes); });
    call_members(type, named("__init_subclass__"), {.unit = unit});
    if (is_enumeration) {
        const Id instance = instance_of(type);
        add(made.items, instance);
        for (const Member& member : made.members)
            if (member.role == Role::data) flow(member.place, objects_[instance].items);
        call_members(instance, named("__init__"), {.unit = unit, .spread = deep_items(place_of(instance))});
    }
    made.on_call = [this, type, has_fields, is_enumeration](const Call& call) {
        if (is_enumeration) {
            call_members(type, named("_missing_"), call);
            return flow(objects_[type].items, call.result);
        }
        const Id instance = instance_of(type);
        add(call.result, instance);
        Call inner = call;
        inner.result = nothing;
        call_members(instance, named("__init__ __post_init__"), inner);
        if (!has_fields) return;
        write_attribute(call.unit, place_of(instance), {}, arguments(call));
        each_member(instance, [this, instance, unit = call.unit](const Member& member) {
            if (member.name == "<factory>")
                this->call(member.place, {.unit = unit, .result = objects_[instance].items, .is_callback = true});
        });
    };
    return type;
}

// One that a named tuple or `object` has.
Aliases::Id Aliases::library_method(Id owner, const std::string& name) {
    const Id method = object();
    objects_[method].is_library = true;
    objects_[method].on_call = [this, owner, name](const Call& call) {
        const Place given = arguments(call);
        if (name.starts_with("__")) {
            call.unit->changes.insert(owner);
            return flow(given, objects_[owner].items);
        }
        const Id made = objects_[owner].kind == Kind::class_ ? instance_of(owner) : owner;
        flow(either(given, items(given)), objects_[made].items);
        add(call.result, made);
    };
    return method;
}

Aliases::Place Aliases::read_attribute(Unit* unit, Place owners, const std::string& name) {
    const Place plain = attribute(only(owners, false), name);
    if (!has_classes_) return plain;
    const Place result = place();
    flow(plain, result);
    each(only(owners, true), [this, unit, name, result](Id owner) {
        const bool is_class = objects_[owner].kind == Kind::class_;
        const auto take = [this, name, result](Id holder) {
            flow(objects_[holder].items, result);
            flow(name.empty() ? objects_[holder].holds : attribute_place(holder, name), result);
        };
        take(owner);
        each(objects_[owner].classes, take);
        if (name == "__class__") flow(objects_[owner].classes, result);
        if (is_among(name, "_replace _make __setattr__ __delattr__")) add(result, library_method(owner, name));
        const auto is_getter = [name](const Member& member) {
            return member.name == "__getattr__" ||
                   (member.role == Role::getter && (name.empty() || member.name == name));
        };
        if (!is_class) call_members(owner, is_getter, {.unit = unit, .result = result});
        each_member(owner, [this, owner, is_class, name, result](const Member& member) {
            if (!name.empty() && member.name != name) return;
            const bool is_bound = member.role == Role::class_method || (member.role != Role::data && !is_class);
            if (member.role != Role::class_method && (member.role == Role::data || is_class))
                flow(member.place, result);
            if (!is_bound && is_class) return;
            // What is assigned in the body of a class may be a function too.
            const Id method = object();
            const Place self = member.role == Role::class_method ? objects_[owner].classes : place_of(owner);
            flow(self, objects_[method].holds);
            objects_[method].is_library = true;
            objects_[method].on_call = [this, self, functions = member.place](Call call) {
                call.positional.insert(call.positional.begin(), self);
                call.is_callback = true;
                this->call(functions, call);
            };
            add(result, method);
        });
    });
    return result;
}

void Aliases::write_attribute(Unit* unit, Place owners, const std::string& name, Place stored) {
    change(unit, only(owners, false), stored);
    each(only(owners, true), [this, unit, name, stored](Id owner) {
        unit->changes.insert(owner);
        flow(stored, attribute_place(owner, name));
        const auto is_setter = [name](const Member& member) {
            return is_among(member.name, "__setattr__ __delattr__") ||
                   (member.role == Role::setter && (name.empty() || member.name == name));
        };
        call_members(owner, is_setter, {.unit = unit, .spread = stored});
    });
}

Aliases::Place Aliases::operate(Unit* unit, Place operands, bool changes, Place stored) {
    if (!has_classes_ || operands == nothing) return nothing;
    const Place result = place();
    // What one gives may be used in turn, as the iterator from `__iter__` is.
    const Place reached = either(operands, result);
    const Place all = changes ? operands : either(reached, deep_items(reached));
    each(only(all, true), [this, unit, given = changes ? stored : all, result, changes](Id owner) {
        if (objects_[owner].kind == Kind::class_) return;
        const auto is_wanted = [changes](const Member& member) {
            return is_special_name(member.name) && !is_among(member.name, called_by_name) &&
                   is_changing(member.name) == changes;
        };
        call_members(owner, is_wanted, {.unit = unit, .spread = given, .result = result});
    });
    return result;
}

// What a function of the library does to objects, beyond what it does to containers.
void Aliases::reflect(const std::string& word, const Call& call, Place first, Place rest) {
    if (word == "getattr" || word == "hasattr") flow(either(read_attribute(call.unit, first, {}), rest), call.result);
    if (is_among(word, "setattr delattr")) write_attribute(call.unit, first, {}, rest);
    if (!has_classes_) return;
    if (is_among(word, "__setattr__ __delattr__") && call.positional.size() > 1 && !call.is_callback)
        write_attribute(call.unit, call.positional[1], {}, rest);
    if (is_among(word, "copy deepcopy replace dataclass total_ordering unique")) flow(only(first, true), call.result);
    each(only(first, true), [this, word, call, rest](Id owner) {
        if (word == "type") flow(objects_[owner].classes, call.result);
        if (word != "replace") return;
        flow(rest, objects_[owner].items);
        call_members(owner, named("__init__ __post_init__"),
                     {.unit = call.unit, .spread = either(rest, objects_[owner].holds)});
    });
}

}  // namespace montmort::compile
