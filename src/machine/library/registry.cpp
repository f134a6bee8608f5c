// The table of natives, and finding them by name.
#include <map>

#include "machine/library/container_natives.hpp"
#include "machine/library/machine_natives.hpp"
#include "machine/library/scalar_natives.hpp"
#include "machine/library/strategic_games.hpp"
#include "machine/values/dict.hpp"

namespace montmort::machine {
namespace {

using QualifiedName = std::pair<std::string_view, std::string_view>;

QualifiedName split(std::string_view name) {
    const size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return {{}, name};
    return {name.substr(0, dot), name.substr(dot + 1)};
}

const std::map<QualifiedName, Value>& natives_by_name() {
    static const auto table = [] {
        std::map<QualifiedName, Value> made;
        for (size_t i = 0; i < natives().size(); ++i)
            made.emplace(split(natives()[i].name), Value::immediate(Type::native, i));
        return made;
    }();
    return table;
}

Value look_up(const QualifiedName& name) {
    const auto found = natives_by_name().find(name);
    return found == natives_by_name().end() ? Value::unbound() : found->second;
}

std::string_view extended_by(std::string_view owner) {
    if (owner == "Counter" || owner == "defaultdict") return "dict";
    if (owner == "record") return "tuple";
    if (owner == "bool") return "int";
    // A whole number may have been a float or a Fraction in CPython.
    if (owner == "int" || owner == "Fraction") return "float";
    return {};
}

}  // namespace

const Natives& natives() {
    static const Natives table = [] {
        Natives made;
        for (const auto add :
             {add_pass_natives,           add_total_natives,     add_builtin_natives,   add_syntax_natives,
              add_list_natives,           add_set_natives,       add_dict_natives,      add_record_natives,
              add_copy_natives,           add_heapq_natives,     add_itertools_natives, add_player_natives,
              add_number_natives,         add_math_natives,      add_string_natives,    add_random_natives,
              add_shuffle_natives,        add_question_natives,  add_memo_natives,      add_parameter_natives,
              add_stream_natives,         add_impartial_natives, add_bag_natives,       add_fixed_point_natives,
              add_strategic_game_natives, add_polytope_natives,  add_package_natives,   add_class_natives})
            add(made);
        return made;
    }();
    return table;
}

Value find_native(std::string_view name) { return look_up(split(name)); }

std::string_view native_short_name(Value native) { return split(natives()[native.payload()].name).second; }

Value find_member(std::string_view owner, std::string_view name) {
    for (; !owner.empty(); owner = extended_by(owner))
        if (const Value native = look_up({owner, name}); !native.is_unbound()) return native;
    return Value::unbound();
}

std::vector<std::string> member_names(std::string_view owner) {
    std::vector<std::string> names;
    for (; !owner.empty(); owner = extended_by(owner))
        for (const auto& [name, native] : natives_by_name())
            if (name.first == owner) names.emplace_back(name.second);
    return names;
}

std::string_view method_owner(Value value) {
    switch (type_of(value)) {
    case Type::boolean: return "bool";
    case Type::integer: return "int";
    case Type::fraction:
    case Type::infinity:
    case Type::real: return "float";
    case Type::string: return "str";
    case Type::player: return "player";
    case Type::tuple: return is_record(value) ? "record" : "tuple";
    case Type::frozenset: return "frozenset";
    case Type::range: return "range";
    case Type::record_type: return "record_type";
    case Type::descriptor: return "property";
    case Type::view: return static_cast<Walk>(value.as().flavour) == Walk::values ? "" : "view";
    case Type::list: return "list";
    case Type::deque: return "deque";
    case Type::set: return "set";
    case Type::dict:
        if (dict_flavour(value) == DictFlavour::plain) return "dict";
        return is_counter(value) ? "Counter" : "defaultdict";
    default: return {};
    }
}

Value find_method(Value receiver, std::string_view name) { return find_member(method_owner(receiver), name); }

}  // namespace montmort::machine
