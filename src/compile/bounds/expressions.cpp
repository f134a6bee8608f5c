// The shapes of expressions.
#include <algorithm>

#include "compile/bounds/inference.hpp"

namespace montmort::compile {
namespace {

bool has_plain_children(const Expr& expr) { return std::ranges::all_of(expr.children, is_plain_argument); }

}  // namespace

Meaning Inference::meaning(const Expr& expr, const Scope* scope) const {
    return model_.meaning(scope != nullptr ? *scope : model_.main().scopes.top(), expr);
}

Shape Inference::of(const Expr& expr, const Scope* scope) {
    if (const std::optional<Literal> literal = expr.children.empty() ? literal_of(expr) : std::nullopt)
        return Shape::of(*literal);
    switch (expr.kind) {
    case ExprKind::name: return of_name(expr, scope);
    case ExprKind::fstring: return {.text = true};
    case ExprKind::tuple:
    case ExprKind::dict: return of_display(expr, scope);
    case ExprKind::unary:
        if (expr.op == syntax::Op::not_) return Shape::boolean();
        return of_operator(expr.op == syntax::Op::plus ? syntax::Op::add : syntax::Op::subtract,
                           Shape::of(expr.op == syntax::Op::invert ? Extent{-1, -1} : Extent{0, 0}),
                           of(expr[0], scope));
    case ExprKind::binary: return of_operator(expr.op, of(expr[0], scope), of(expr[1], scope));
    case ExprKind::named: return stored(of(expr[1], scope));
    case ExprKind::compare: return uses_.has_odd_comparisons() ? Shape::any() : Shape::boolean();
    case ExprKind::conditional: return join(of(expr[1], scope), of(expr[2], scope));
    case ExprKind::boolean: {
        Shape shape;
        for (const Expr& operand : expr.children) shape = join(shape, of(operand, scope));
        return shape;
    }
    case ExprKind::subscript: return of_subscript(expr, scope);
    case ExprKind::call: return of_call(expr, scope);
    case ExprKind::attribute: {
        Shape owner = of(expr[0], scope);
        return expr.text == "other" && (owner.is_empty() || owner == Shape{.player = true}) ? owner : Shape::any();
    }
    default: return Shape::any();
    }
}

Shape Inference::of_operator(syntax::Op op, const Shape& a, const Shape& b) const {
    return uses_.has_operators() && (a.anything || b.anything) ? Shape::any() : arithmetic(op, a, b);
}

Shape Inference::of_name(const Expr& name, const Scope* scope) {
    if (const compile::Entry& entry = model_.entry(); scope == nullptr && (entry.is_file() || entry.returns_nothing)) {
        const Variable* variable = (entry.is_file() ? entry.file->scopes.top() : *entry.scope).find(name.text);
        if (variable != nullptr && (entry.is_file() || variable->scope == entry.scope))
            return known({variable, Aspect::value});
    }
    if (scope == nullptr) {
        if (name.text == "result" || result_.anything) return result_;
        // A play that returns no such key leaves the name to a parameter or a top-level variable.
        const Shape* field = result_.field(name.text);
        const std::vector<const Expr*> parameters = named_parameters(model_.entry());
        const bool is_parameter = std::ranges::count(parameters, name.text, &Expr::text) > 0;
        if (field == nullptr) return is_parameter ? of_parameter(name.text) : Shape::any();
        const bool only_dicts = !result_.number && !result_.player && !result_.text;
        const bool means_more = is_parameter || meaning(name, scope).kind != Meaning::Kind::undefined;
        return !means_more || (only_dicts && !result_.none) ? *field : Shape::any();
    }
    const Meaning known_as = meaning(name, scope);
    return known_as.kind == Meaning::Kind::variable ? known({known_as.variable, Aspect::value}) : Shape::any();
}

Shape Inference::of_display(const Expr& display, const Scope* scope) {
    constexpr size_t most_fields = 32;
    if (!has_plain_children(display) || display.children.size() > most_fields) return Shape::any();
    Shape shape{.compound = display.kind == ExprKind::tuple ? Shape::Compound::tuple : Shape::Compound::dict};
    for (const Expr& item : display.children) {
        if (item.kind == ExprKind::pair) {
            if (item[0].kind != ExprKind::string || shape.field(item[0].text) != nullptr) return Shape::any();
            shape.keys.push_back(item[0].text);
        }
        shape.fields.push_back(stored(of(item.kind == ExprKind::pair ? item[1] : item, scope), 2));
    }
    return shape;
}

Shape Inference::of_subscript(const Expr& subscript, const Scope* scope) {
    Shape owner = of(subscript[0], scope);
    const std::optional<Literal> index = literal_of(subscript[1]);
    if (owner.is_empty()) return owner;
    if (subscript[1].kind == ExprKind::slice) return Shape::any();
    if (!index || owner.anything || owner.text) return of_item(subscript[0], scope);
    if (const Shape* field = index->kind == Literal::Kind::string ? owner.field(index->text) : nullptr) return *field;
    for (size_t i = 0; i < owner.fields.size() && owner.compound == Shape::Compound::tuple; ++i)
        if (index->kind == Literal::Kind::number && index->number == static_cast<int64_t>(i)) return owner.fields[i];
    return Shape::any();
}

Shape Inference::of_call(const Expr& call, const Scope* scope) {
    const Meaning callee = meaning(call[0], scope);
    // A namedtuple's field of such a name might hold any function, but its items are unknown.
    if (call[0].kind == ExprKind::attribute && callee.kind == Meaning::Kind::undefined &&
        is_among(call[0].text, {"count", "index"}) && !of_item(call[0][0], scope).anything)
        return Shape::of(Extent{0, std::nullopt});
    if (callee.in_library()) return of_library_call(callee.name, call, scope);
    return callee.kind == Meaning::Kind::variable && scope != nullptr ? known({callee.variable, Aspect::returns})
                                                                      : Shape::any();
}

Shape Inference::of_library_call(const std::string& name, const Expr& call, const Scope* scope) {
    const auto among = [&](std::initializer_list<std::string_view> names) { return is_among(name, names); };
    if (among({"builtins.bool", "builtins.any", "builtins.all", "builtins.isinstance"})) return Shape::boolean();
    if (among({"builtins.len", "math.gcd", "math.comb", "math.factorial"})) return Shape::of(Extent{0, std::nullopt});
    if (name == "builtins.str") return {.text = true};
    if (name == "random.random") return Shape::of(Extent{0, 1});
    const size_t count = call.children.size() - 1;
    if (count == 0 || !has_plain_children(call)) return Shape::any();
    if (name == "montmort.players")
        return {.compound = Shape::Compound::tuple, .fields = std::vector(count, Shape{.player = true})};
    if (name == "random.choice") return of_item(call[1], scope);
    const bool is_extreme = among({"builtins.min", "builtins.max"});
    if (count == 1 && is_extreme) return of_item(call[1], scope);
    if (count == 1 && name == "builtins.sum") {
        const Shape items = of_item(call[1], scope);
        if (uses_.has_operators() && items.anything) return Shape::any();
        const Extent item = items.is_empty() ? Extent{0, 0} : items.extent();
        return Shape::of(combine(syntax::Op::multiply, hull(item, {0, 0}), {0, std::nullopt}));
    }

    std::vector<Shape> arguments;
    for (size_t i = 1; i <= count; ++i) arguments.push_back(of(call[i], scope));
    if (std::ranges::any_of(arguments, &Shape::is_empty)) return {};
    if (uses_.has_operators() && std::ranges::any_of(arguments, &Shape::anything)) return Shape::any();
    const Extent first = arguments[0].extent();
    // What compares with a number is a number.
    if (is_extreme && std::ranges::any_of(arguments, &Shape::is_scalar)) {
        const auto oriented = [&](const Extent& extent) { return name == "builtins.min" ? extent : negated(extent); };
        Extent least = oriented(first);
        for (const Shape& argument : arguments) least = lesser(least, oriented(argument.extent()));
        return Shape::of(oriented(least));
    }
    if (count == 2 && among({"random.randint", "random.randrange"}))
        return Shape::of(Extent{first.low, arguments[1].extent().high});
    if (count != 1) return Shape::any();
    if (name == "random.randrange") return Shape::of(Extent{0, first.high});
    if (name == "builtins.abs") return Shape::of(magnitude(first));
    if (arguments[0].is_scalar() && among({"builtins.int", "builtins.round", "math.floor", "math.ceil"}))
        return Shape::of(rounded(first));
    return Shape::any();
}

Shape Inference::of_item(const Expr& iterable, const Scope* scope) {
    if (iterable.kind == ExprKind::string) return {.text = true};
    if (!has_plain_children(iterable)) return Shape::any();
    Shape shape;
    if (is_sequence_display(iterable)) {
        for (const Expr& item : iterable.children) shape = join(shape, stored(of(item, scope)));
        return shape;
    }
    if ((iterable.kind == ExprKind::generator || iterable.kind == ExprKind::list_comprehension) && scope != nullptr)
        return stored(of(iterable[0], &scope->file->scopes.of(iterable)));
    if (iterable.kind == ExprKind::binary && iterable.op == syntax::Op::multiply && is_sequence_display(iterable[0]) &&
        !numpy_.are_in_use())
        return uses_.has_operators() && of(iterable[1], scope).anything ? Shape::any() : of_item(iterable[0], scope);
    if (iterable.kind == ExprKind::call) return of_item_of_call(iterable, scope);
    const Meaning list = iterable.kind == ExprKind::name && scope != nullptr ? meaning(iterable, scope) : Meaning();
    return list.kind == Meaning::Kind::variable ? known({list.variable, Aspect::items}) : Shape::any();
}

Shape Inference::of_item_of_call(const Expr& call, const Scope* scope) {
    const Meaning callee = meaning(call[0], scope);
    if (callee.kind == Meaning::Kind::variable && scope != nullptr) return known({callee.variable, Aspect::yields});
    const size_t count = call.children.size() - 1;
    if (count > 2 || !callee.in_library() || !has_plain_children(call)) return Shape::any();
    if (count == 1 && is_among(callee.name, {"builtins.list", "builtins.tuple", "builtins.sorted"}))
        return of_item(call[1], scope);
    const bool is_range = callee.is("builtins.range") && count > 0;
    if (!is_range && !(callee.is("itertools.count") && count < 2)) return Shape::any();
    const Shape start = count == (is_range ? 2 : 1) ? of(call[1], scope) : Shape::of(Extent{0, 0});
    const Shape stop = is_range ? of(call.children.back(), scope) : Shape::of(Extent());
    return start.is_empty() || stop.is_empty() ? Shape() : Shape::of(Extent{start.extent().low, stop.extent().high});
}

}  // namespace montmort::compile
