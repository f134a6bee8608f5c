// Calls, and the model's own functions.
#include "compile/python_names.hpp"
#include "compile/script/flow.hpp"
#include "compile/script/inputs.hpp"
#include "compile/script/pieces.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

// These go through all of a generator at once, so it may as well be a list.
constexpr std::string_view using_up = "sum fsum list tuple Counter mean fmean pvariance pstdev variance stdev";

const std::vector<Expr>& parameters_in(const Stmt* definition, const Expr* lambda) {
    return (definition != nullptr ? (*definition)[0] : (*lambda)[0]).children;
}

}  // namespace

Flow FlowReader::function(const Scope& body, const Stmt* definition, const Expr* lambda) {
    std::vector<Flow> defaults;
    for (const Expr& parameter : parameters_in(definition, lambda))
        defaults.push_back(parameter[0].present() ? value(parameter[0]) : Flow());
    const uint32_t id = object(&body);
    objects_[id].body = &body;
    objects_[id].definition = definition;
    objects_[id].lambda = lambda;
    objects_[id].defaults = std::move(defaults);
    objects_[id].closure = frames_.back().calls;
    return {.objects = {id}};
}

void FlowReader::note_exit() {
    script_.exiting.insert(top_statement_);
    frames_.front().has_left |= is_controlled();
}

FlowReader::Arguments FlowReader::arguments_of(const Expr& call, const std::string& word) {
    Arguments arguments;
    for (const Expr& argument : std::span(call.children).subspan(1)) {
        const bool is_generator = argument.kind == ExprKind::generator;
        Flow given = is_generator && is_among(word, using_up) ? comprehension(argument, true) : value(argument);
        // How far it goes depends on the items before.
        if (is_generator && is_among(word, "all any next") && is_drawn(given)) under(given, [&] { value(argument); });
        arguments.all.join(given);
        arguments.are_spread |= is_spread(argument);
        if (argument.kind == ExprKind::keyword)
            arguments.keywords[argument.text] = std::move(given);
        else
            arguments.positional.push_back(std::move(given));
    }
    return arguments;
}

Flow FlowReader::call(const Expr& expr) {
    if (is_builtin(*scope_, expr[0], "print")) {
        print(expr, pieces_of(*scope_, expr));
        return {};
    }
    if (is_input_call(*scope_, expr) && draws_ > 0) script_.late_inputs.insert(&expr);
    if (is_exit(model_, *scope_, expr)) note_exit();
    const Meaning known = model_.meaning(*scope_, expr[0]);
    const bool is_method = expr[0].kind == ExprKind::attribute && known.kind == Meaning::Kind::undefined;
    LibraryCall library{expr, is_method || known.name.empty() ? called_word(expr) : known.name};
    Flow callee;
    if (is_method) {
        library.receiver = value(expr[0][0]);
        // As `list.append(cards, ace)`.
        if (const Meaning type = model_.meaning(*scope_, expr[0][0]); type.in_library())
            library.name.insert(0, type.name + ".");
        if (is_any(library.receiver, &Object::is_own)) callee = attribute(library.receiver, expr[0].text, expr[0]);
    } else if (!known.in_library()) {
        callee = value(expr[0]);
    }
    std::erase_if(callee.objects,
                  [&](uint32_t id) { return !objects_[id].is_function() && member(id, "__call__").objects.empty(); });
    library.arguments = arguments_of(expr, is_method ? "" : library.word());
    if (!callee.objects.empty()) return call_objects(callee, library.arguments, expr);
    if (is_builtin(*scope_, expr[0], "super")) return above();
    Flow result = call_library(library);
    // It may be the class of a record.
    if (known.kind == Meaning::Kind::variable) put(result, "", library.arguments.all);
    result.is_drawn |= callee.is_drawn;
    return result;
}

Flow FlowReader::call_objects(const Flow& callee, const Arguments& arguments, const Expr& site) {
    Flow result{.is_drawn = callee.is_drawn};
    const int is_chosen = callee.is_drawn && callee.objects.size() > 1 ? 1 : 0;
    conditions_ += is_chosen;
    for (const uint32_t id : callee.objects) {
        Object& called = objects_[id];
        if (called.naming != nullptr)
            result.join(call_library_function(called, arguments, site));
        else if (called.body == nullptr)
            result.join(special({.objects = {id}}, "call", arguments, site));
        else if (called.body->kind == Scope::Kind::class_body)
            result.join(instance(id, arguments, site));
        else
            result.join(call_function(called, arguments, site));
    }
    conditions_ -= is_chosen;
    return result;
}

std::vector<Flow> FlowReader::parameters_of(const Object& function, Arguments arguments) {
    if (function.receiver) arguments.positional.insert(arguments.positional.begin(), *function.receiver);
    const std::vector<Expr>& parameters = parameters_in(function.definition, function.lambda);
    std::vector<Flow> flows = function.defaults;
    for (size_t i = 0; i < parameters.size(); ++i) {
        const Expr& parameter = parameters[i];
        const auto keyword = arguments.keywords.find(parameter.text);
        if (parameter.kind == ExprKind::star_parameter || parameter.kind == ExprKind::double_star_parameter)
            flows[i] = holding(&parameter, arguments.all);
        else if (keyword != arguments.keywords.end())
            flows[i] = keyword->second;
        else if (arguments.are_spread && (i > 0 || !function.receiver))
            flows[i].join(arguments.all);
        else if (i < arguments.positional.size() && parameter.kind != ExprKind::keyword_only_parameter)
            flows[i] = arguments.positional[i];
        else if (!parameter[0].present())
            flows[i] = arguments.all;
    }
    return flows;
}

// A function that calls itself is read again, with the arguments of all those calls at once.
Flow FlowReader::call_function(const Object& function, const Arguments& arguments, const Expr& site) {
    constexpr size_t deepest = 40;
    constexpr int most_readings = 3;
    if (frames_.size() > deepest || steps_ > most_steps) return {.is_drawn = draws_ > 0};
    const Scope* body = function.body;
    const Stmt* def = function.definition;
    const Expr* lambda = function.lambda;
    std::vector<Flow> given = parameters_of(function, arguments);
    Calls calls = function.closure;
    for (size_t depth = 1; depth < frames_.size(); ++depth) {
        Frame& open = frames_[depth];
        if (open.scope != body || !std::ranges::includes(open.calls, calls)) continue;
        for (size_t i = 0; i < given.size(); ++i) open.parameters[i].join(given[i]);
        open.recurs = true;
        open.recurs_by_chance |= is_controlled_from(depth);
        return open.returned;
    }
    const size_t context = frames_.back().context * 1'000'003 + std::hash<const void*>()(&site);
    calls[body] = context;
    frames_.push_back({.scope = body,
                       .context = context,
                       .calls = std::move(calls),
                       .conditions = conditions_,
                       .loops = loops_.size(),
                       .parameters = std::move(given)});
    Frame& frame = frames_.back();
    const Scope* caller = std::exchange(scope_, body);
    for (int reading = 0; reading < (frame.recurs ? most_readings : 1); ++reading) {
        frame.has_left |= frame.recurs_by_chance;
        for (size_t i = 0; i < frame.parameters.size(); ++i)
            bind(&body->variables.at(parameters_in(def, lambda)[i].text), frame.parameters[i]);
        if (def != nullptr)
            block(def->body);
        else
            frame.returned.join(value((*lambda)[1]));
    }
    Flow returned = std::move(frame.returned);
    if (body->yields) returned.objects = holding(body, returned, Object::Kind::iterator).objects;
    forget_locals(variables_);
    if (!saved_.empty()) forget_locals(saved_.back());
    frames_.pop_back();
    scope_ = caller;
    return returned;
}

}  // namespace montmort::compile
