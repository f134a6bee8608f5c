// Classes, attributes and special methods.
#include "compile/script/flow.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

constexpr int most_bases = 20;

bool is_decorated(const Stmt* def, std::string_view word) {
    return def != nullptr && def->kind == StmtKind::def && std::ranges::count(def->exprs, word, &Expr::text) > 0;
}

}  // namespace

std::string_view special_word(syntax::Op op) {
    using enum syntax::Op;
    static const std::map<syntax::Op, std::string_view> words{{add, "add"},
                                                              {subtract, "sub"},
                                                              {multiply, "mul"},
                                                              {divide, "truediv"},
                                                              {classic_divide, "truediv"},
                                                              {floor_divide, "floordiv"},
                                                              {modulo, "mod"},
                                                              {power, "pow"},
                                                              {matmul, "matmul"},
                                                              {shift_left, "lshift"},
                                                              {shift_right, "rshift"},
                                                              {bit_and, "and"},
                                                              {bit_or, "or"},
                                                              {bit_xor, "xor"},
                                                              {negate, "neg"},
                                                              {plus, "pos"},
                                                              {invert, "invert"},
                                                              {not_, "bool"},
                                                              {equal, "eq"},
                                                              {not_equal, "eq"},
                                                              {less, "lt"},
                                                              {less_equal, "le"},
                                                              {greater, "gt"},
                                                              {greater_equal, "ge"},
                                                              {in, "contains"},
                                                              {not_in, "contains"}};
    const auto found = words.find(op);
    return found != words.end() ? found->second : "";
}

void FlowReader::define_class(const Stmt& stmt) {
    const uint32_t id = object(&stmt);
    const Scope& body = scope_->file->scopes.of(stmt);
    objects_[id].body = &body;
    objects_[id].definition = &stmt;
    for (size_t i = 1; i < stmt[0].children.size(); ++i) objects_[id].classes.merge(value(stmt[0][i]).objects);
    const Scope* outer = std::exchange(scope_, &body);
    block(stmt.body);
    scope_ = outer;
    for (const auto& [name, variable] : body.variables) objects_[id].parts[name].join(variables_[slot_of(&variable)]);
    bind(scope_->find(stmt.text), {.objects = {id}});
}

Flow FlowReader::member(uint32_t id, const std::string& name, int depth) const {
    const Object& object = objects_[id];
    const auto own = object.parts.find(name);
    Flow found = own != object.parts.end() ? own->second : Flow();
    if (found.objects.empty() && depth < most_bases)
        for (const uint32_t base : object.classes) found.join(member(base, name, depth + 1));
    if (const auto any = object.parts.find(any_name); any != object.parts.end() && !name.starts_with("__"))
        found.join(any->second);
    return found;
}

Flow FlowReader::classes_of(const Flow& flow) const {
    Flow classes{.is_drawn = flow.is_drawn};
    for (const uint32_t id : flow.objects)
        if (objects_[id].is_instance())
            classes.objects.insert(objects_[id].classes.begin(), objects_[id].classes.end());
    return classes;
}

// What a member is when it is read from its owner.
Flow FlowReader::bound(uint32_t function, uint32_t owner, bool is_drawn) {
    const Stmt* def = objects_[function].definition;
    const bool takes_class = is_decorated(def, "classmethod");
    const bool binds = def != nullptr && def->kind == StmtKind::def &&
                       objects_[function].body->parent->kind == Scope::Kind::class_body &&
                       !objects_[function].receiver && !is_decorated(def, "staticmethod") &&
                       (objects_[owner].body == nullptr || takes_class);
    if (!binds) return {.objects = {function}};
    const uint32_t method = object(&objects_[function], Use::member, owner);
    const Flow self = objects_[owner].receiver.value_or(Flow{.is_drawn = is_drawn, .objects = {owner}});
    objects_[method] = objects_[function];
    objects_[method].receiver = self;
    if (takes_class && !classes_of(self).objects.empty()) objects_[method].receiver = classes_of(self);
    return {.objects = {method}};
}

Flow FlowReader::attribute(const Flow& owner, const std::string& name, const Expr& site) {
    if (name == "__class__") return classes_of(owner);
    Flow found{.is_drawn = owner.is_drawn};
    for (const uint32_t id : owner.objects) {
        Flow held = member(id, name);
        if (!objects_[id].is_own()) held.join(items_of({.objects = {id}}));
        for (const uint32_t part : std::exchange(held.objects, {})) {
            const Stmt* def = objects_[part].definition;
            if (is_decorated(def, "setter")) continue;
            const Flow method = bound(part, id, owner.is_drawn);
            const bool is_property = is_decorated(def, "property") || is_decorated(def, "cached_property");
            held.join(is_property && !method.objects.contains(part) ? call_objects(method, {}, site) : method);
        }
        found.join(held);
    }
    return found;
}

void FlowReader::set_attribute(const Flow& owner, const std::string& name, const Flow& value, const Expr& site) {
    for (const uint32_t id : owner.objects)
        for (const uint32_t part : member(id, name).objects)
            if (is_decorated(objects_[part].definition, "setter"))
                call_objects(bound(part, id, owner.is_drawn), Arguments::of(value), site);
    put(owner, name, value);
}

// Of a dataclass or a record, in order.
void FlowReader::list_fields(uint32_t id, std::vector<std::string>& names, int depth) const {
    const Stmt* definition = objects_[id].definition;
    if (definition == nullptr || definition->kind != StmtKind::class_ || depth == most_bases) return;
    for (const uint32_t base : objects_[id].classes) list_fields(base, names, depth + 1);
    for (const Stmt& stmt : definition->body) {
        const bool is_field = stmt.kind == StmtKind::annotated &&
                              (stmt[1].kind == ExprKind::subscript ? stmt[1][0] : stmt[1]).text != "ClassVar";
        if (is_field && std::ranges::count(names, stmt[0].text) == 0) names.push_back(stmt[0].text);
    }
}

Flow FlowReader::instance(uint32_t id, const Arguments& arguments, const Expr& site) {
    Flow made{.objects = {object(&site, Use::member, id)}};
    Object& fields = objects_[*made.objects.begin()];
    fields.classes = {id};
    const bool has_init = !member(id, "__init__").objects.empty();
    std::vector<std::string> names;
    if (!has_init) list_fields(id, names);
    for (size_t i = 0; i < names.size(); ++i) {
        Flow given = arguments.are_spread ? arguments.all : Flow();
        if (i < arguments.positional.size()) given.join(arguments.positional[i]);
        if (arguments.keywords.contains(names[i])) given.join(arguments.keywords.at(names[i]));
        fields.parts[names[i]].join(given);
        // A record's fields are its items too.
        fields.parts[std::to_string(i)].join(given);
    }
    special(made, "init", arguments, site);
    special(made, "post_init", {}, site);
    made.is_drawn = !has_init && names.empty() && is_drawn(arguments.all);
    return made;
}

// Calls `__word__` of each instance that has it.
Flow FlowReader::special(const Flow& owner, const std::string& word, const Arguments& arguments, const Expr& site) {
    Flow returned;
    for (const uint32_t id : owner.objects) {
        if (!objects_[id].is_instance()) continue;
        for (const uint32_t method : member(id, "__" + word + "__").objects)
            if (objects_[method].body != nullptr && objects_[method].body->kind == Scope::Kind::function)
                returned.join(call_objects(bound(method, id, owner.is_drawn), arguments, site));
    }
    return returned;
}

Flow FlowReader::special_operator(syntax::Op op, const Flow& left, const Flow& right, const Expr& site) {
    if (left.objects.empty() && right.objects.empty()) return {};
    const std::string word(special_word(op));
    const Arguments other = Arguments::of(left);
    if (word == "contains") return special(right, word, other, site);
    Flow result = special(left, word, Arguments::of(right), site);
    result.join(special(right, word == "gt" ? "lt" : "r" + word, other, site));
    return result;
}

// Adds what its instances give when they are gone through.
Flow FlowReader::iterable(Flow flow, const Expr& site) {
    if (!is_any(flow, &Object::is_instance)) return flow;
    flow.join(special(flow, "iter", {}, site));
    Flow items = special(flow, "next", {}, site);
    flow.is_drawn |= items.is_drawn || special(flow, "len", {}, site).is_drawn;
    items.join(special(flow, "getitem", {}, site));
    if (items.is_drawn || !items.objects.empty()) flow.join(holding(&site, items, Object::Kind::other, Use::iterator));
    return flow;
}

// What `super()` gives.
Flow FlowReader::above() {
    const uint32_t proxy = object(scope_);
    const std::vector<Flow>& parameters = frames_.back().parameters;
    objects_[proxy].receiver = parameters.empty() ? Flow() : parameters[0];
    for (const Object& owner : objects_)
        if (owner.body == scope_->parent) objects_[proxy].classes = owner.classes;
    return {.objects = {proxy}};
}

}  // namespace montmort::compile
