#include <cmath>

#include "compile/script/flow.hpp"
#include "compile/script/inputs.hpp"
#include "compile/script/loops.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

std::optional<double> size_after(syntax::Op op, double a, double b) {
    switch (op) {
    case syntax::Op::add: return a + b;
    case syntax::Op::subtract: return a - b;
    case syntax::Op::multiply: return a * b;
    case syntax::Op::divide:
    case syntax::Op::classic_divide:
    case syntax::Op::floor_divide: return a / b;
    case syntax::Op::power: return std::pow(a, b);
    case syntax::Op::shift_left: return a * std::pow(2, b);
    default: return std::nullopt;
    }
}

}  // namespace

std::string FlowReader::key_of(const Expr& key) {
    const bool is_decimal = key.kind == ExprKind::integer && key.text.find_first_of("xob") == std::string::npos;
    return key.kind == ExprKind::string || is_decimal ? key.text : "";
}

Flow FlowReader::item_of(const Flow& owner, const std::string& key) const {
    if (key.empty()) return items_of(owner);
    Flow item = owner;
    item.objects.clear();
    for (const uint32_t id : owner.objects)
        for (const auto& [name, part] : objects_[id].parts)
            if (name.empty() || name == key) item.join(part);
    return item;
}

Flow FlowReader::length_of(const Flow& flow) const {
    Flow length{.is_drawn = flow.is_drawn};
    for (const uint32_t id : flow.objects) length.is_drawn |= objects_[id].has_drawn_length;
    return length;
}

Flow FlowReader::value(const Expr& expr) {
    ++steps_;
    for (const Input& input : model_.inputs()) {
        if (input.value != &expr) continue;
        if (draws_ > 0) script_.late_inputs.insert(input.call);
        return setting_of(input.variable->name);
    }
    switch (expr.kind) {
    case ExprKind::integer:
    case ExprKind::decimal: return {.size = std::strtod(expr.text.c_str(), nullptr)};
    case ExprKind::name:
    case ExprKind::attribute: {
        const Meaning known = model_.meaning(*scope_, expr);
        if (known.in_library() && !model_.is_constant(known.name)) return library_function(expr, known.name);
        if (known.kind != Meaning::Kind::undefined || expr.kind == ExprKind::name) return named(known);
        const Flow owner = value(expr[0]);
        Flow found = attribute(owner, expr.text, expr);
        if ((owner.is_generator || is_changing(expr.text)) && !is_any(owner, &Object::is_own))
            found.join(library_function(expr, expr.text, owner));
        return found;
    }
    case ExprKind::subscript: return subscript(expr);
    case ExprKind::tuple:
    case ExprKind::list:
    case ExprKind::set:
    case ExprKind::dict: return display(expr);
    case ExprKind::starred:
    case ExprKind::double_starred: return items_of(iterable(value(expr[0]), expr));
    case ExprKind::keyword: return value(expr[0]);
    case ExprKind::list_comprehension:
    case ExprKind::set_comprehension:
    case ExprKind::dict_comprehension:
    case ExprKind::generator: return comprehension(expr, expr.kind != ExprKind::generator);
    case ExprKind::conditional: {
        const Flow condition = value(expr[0]);
        note_guard(expr[0], expr.span);
        Flow either;
        const bool is_by_chance = choose(
            condition, [&] { either.join(value(expr[1])); }, [&] { either.join(value(expr[2])); });
        either.is_drawn |= is_by_chance;
        return either;
    }
    case ExprKind::boolean: {
        Flow either;
        for (const Expr& operand : expr.children) {
            either.is_drawn |= length_of(either).is_drawn;
            under({.is_drawn = either.is_drawn}, [&] { either.join(value(operand)); });
        }
        return either;
    }
    case ExprKind::named: {
        Flow assigned = value(expr[1]);
        assign(expr[0], assigned);
        return assigned;
    }
    case ExprKind::yield:
    case ExprKind::yield_from: {
        Flow yielded = value(expr[0]);
        if (expr.kind == ExprKind::yield_from) {
            yielded.is_drawn |= length_of(yielded).is_drawn;
            yielded = items_of(yielded);
        }
        yielded.is_drawn = is_drawn(yielded) || is_controlled_here();
        frames_.back().returned.join(yielded);
        return {};
    }
    case ExprKind::call: return call(expr);
    case ExprKind::lambda: return function(scope_->file->scopes.of(expr), nullptr, &expr);
    default: return arithmetic(expr);
    }
}

Flow FlowReader::named(const Meaning& meaning) {
    return meaning.kind == Meaning::Kind::variable ? variables_[slot_of(meaning.variable)] : Flow();
}

Flow FlowReader::subscript(const Expr& expr) {
    const Flow owner = value(expr[0]);
    const Flow key = value(expr[1]);
    Flow item = owner;
    if (expr[1].kind != ExprKind::slice) {
        item = item_of(owner, key_of(expr[1]));
    } else if (!is_any(owner, Object::Kind::array)) {
        item = copy_of(owner, expr);
        mix_places(item);
    }
    item.join(special(owner, "getitem", Arguments::of(key), expr));
    if (is_any(owner, Object::Kind::defaultdict) && (is_drawn(key) || owner.is_drawn || is_controlled()))
        draw_length(owner);
    item.is_drawn |= is_drawn(key);
    item.is_results |= is_results(owner) && key_of(expr[1]).empty();
    return item;
}

Flow FlowReader::display(const Expr& expr) {
    constexpr size_t most_places = 8;
    const bool is_dict = expr.kind == ExprKind::dict;
    const bool has_places = is_sequence_display(expr) && !has_star(expr) && expr.children.size() <= most_places;
    Flow made = holding(&expr, {}, is_dict ? Object::Kind::mapping : Object::Kind::other);
    Object& object = objects_[*made.objects.begin()];
    object.is_open = is_dict && expr.children.empty();
    for (size_t i = 0; i < expr.children.size(); ++i) {
        const bool is_pair = expr[i].kind == ExprKind::pair;
        const bool spreads = is_spread(expr[i]);
        const Flow given = spreads ? iterable(value(expr[i][0]), expr[i]) : value(is_pair ? expr[i][1] : expr[i]);
        const Flow item = spreads ? items_of(given) : given;
        const std::string place = has_places ? std::to_string(i) : "";
        object.parts[is_pair ? key_of(expr[i][0]) : place].join(item);
        made.is_drawn |= is_pair ? is_drawn(value(expr[i][0])) : expr.kind == ExprKind::set && is_drawn(item);
        made.is_drawn |= spreads && length_of(given).is_drawn;
    }
    return made;
}

Flow FlowReader::arithmetic(const Expr& expr) {
    std::vector<Flow> operands;
    Flow result;
    for (const Expr& child : expr.children) {
        Flow& operand = operands.emplace_back();
        // A chain of comparisons stops at the first that fails.
        if (expr.kind == ExprKind::compare && operands.size() > 2)
            under({.is_drawn = result.is_drawn}, [&] { operand = value(child[0]); });
        else
            operand = value(child.kind == ExprKind::comparand ? child[0] : child);
        result.join(operand);
        result.is_results |= is_results(operand);
        if (expr.kind != ExprKind::binary || expr[0].kind == ExprKind::string) result.is_drawn |= is_drawn(operand);
        if (child.kind == ExprKind::comparand)
            result.is_drawn |= is_drawn(special_operator(child.op, operands[operands.size() - 2], operand, child));
    }
    const bool is_operator = expr.kind == ExprKind::binary || expr.kind == ExprKind::unary;
    Flow own = is_operator ? special_operator(expr.op, operands.front(), operands.back(), expr) : Flow();
    if (!own.objects.empty()) return own;
    result.is_drawn |= own.is_drawn;
    if (expr.kind != ExprKind::binary) return {.is_drawn = result.is_drawn, .is_results = result.is_results};
    const auto [left, right] = std::pair(operands[0].size, operands[1].size);
    if (left && right) result.size = size_after(expr.op, *left, *right);
    if (expr.op == syntax::Op::divide || expr.op == syntax::Op::classic_divide || expr.op == syntax::Op::floor_divide) {
        divisors_[&expr[1]].insert(operands[1].sources.begin(), operands[1].sources.end());
        script_.divides |= is_drawn(operands[1]) || right >= least_trials;
    }
    if (result.objects.empty()) return result;
    const bool is_array = is_any(result, Object::Kind::array);
    Flow made = holding(&expr, items_of(result), is_array ? Object::Kind::array : Object::Kind::other);
    const bool is_on_sets = !is_array && expr.op != syntax::Op::add && expr.op != syntax::Op::multiply;
    made.is_drawn = is_on_sets ? is_drawn(result) : length_of(result).is_drawn;
    made.is_results = result.is_results;
    return made;
}

Flow FlowReader::comprehension(const Expr& expr, bool is_used_up) {
    const Flow source = iterable(value(expr[1][1]), expr[1]);
    const auto kind = expr.kind == ExprKind::dict_comprehension ? Object::Kind::mapping : Object::Kind::other;
    Flow made = holding(&expr, {}, is_used_up ? kind : Object::Kind::iterator);
    const std::optional<TrialLoop> trials = is_used_up ? as_trial_loop(model_, *scope_, expr) : std::nullopt;
    const Scope* outer = std::exchange(scope_, &scope_->file->scopes.of(expr));
    made.is_results = repeat(trials, source, nullptr, [&] { clauses(expr, 1, source, made); }).may_be_trials;
    scope_ = outer;
    return made;
}

void FlowReader::clauses(const Expr& expr, size_t index, const Flow& source, const Flow& made) {
    const int outer = conditions_;
    assign(expr[index][0], items_of(source));
    conditions_ += length_of(source).is_drawn ? 1 : 0;
    for (size_t i = 2; i < expr[index].children.size(); ++i) conditions_ += is_drawn(value(expr[index][i])) ? 1 : 0;
    if (conditions_ > outer) draw_length(made);
    if (index + 1 < expr.children.size()) {
        clauses(expr, index + 1, iterable(value(expr[index + 1][1]), expr[index + 1]), made);
    } else {
        const bool is_pair = expr[0].kind == ExprKind::pair;
        const bool has_drawn_key = is_pair && is_drawn(value(expr[0][0]));
        const Flow item = value(is_pair ? expr[0][1] : expr[0]);
        put(made, "", item);
        if (has_drawn_key || (expr.kind == ExprKind::set_comprehension && is_drawn(item))) draw_length(made);
    }
    conditions_ = outer;
}

void FlowReader::note_guard(const Expr& test, Span guarded) {
    if (test.kind == ExprKind::unary && test.op == syntax::Op::not_) return note_guard(test[0], guarded);
    const bool is_with_zero = test.kind == ExprKind::compare && test.children.size() == 2 && test[1][0].text == "0";
    guards_[is_with_zero ? &test[0] : &test] = guarded;
}

void FlowReader::print(const Expr& expr, std::vector<Print::Piece> pieces, bool is_displayed) {
    bool hides_draws = false;
    for (Print::Piece& piece : pieces) {
        if (piece.value != nullptr) piece.is_drawn = is_drawn(value(*piece.value));
        if (piece.hidden != nullptr) hides_draws |= is_drawn(value(*piece.hidden));
    }
    if (!lists_prints_) return;
    auto print = std::ranges::find(script_.prints, &expr, &Print::expr);
    if (print == script_.prints.end())
        print = script_.prints.insert(print,
                                      {.expr = &expr, .scope = scope_, .pieces = pieces, .is_displayed = is_displayed});
    for (size_t i = 0; i < pieces.size(); ++i) print->pieces[i].is_drawn |= pieces[i].is_drawn;
    print->hides_draws |= hides_draws;
    print->is_conditional |= is_controlled();
    print->statements.insert(top_statement_);
    for (Loop& loop : loops_) {
        loop.prints.insert(&expr);
        print->is_in_loop |= loop.statement == nullptr || !may_stop_early(*loop.statement);
    }
}

}  // namespace montmort::compile
