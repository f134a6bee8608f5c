#include "compile/python_names.hpp"
#include "compile/script/flow.hpp"
#include "compile/script/inputs.hpp"
#include "compile/script/loops.hpp"
#include "compile/script/pieces.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

// These go through all of a generator at once, so it may as well be a list.
constexpr std::string_view using_up = "sum fsum list tuple Counter mean fmean pvariance pstdev variance stdev";
constexpr std::string_view adding = "append appendleft extend extendleft insert add update setdefault subtract";
constexpr std::string_view taking = "pop popleft popitem remove discard clear";
constexpr std::string_view walking = "list tuple reversed sorted iter tqdm copy deepcopy array values keys";

}  // namespace

Flow FlowReader::function(const Scope& body, const Stmt* definition, const Expr* lambda) {
    const uint32_t id = object(&body);
    objects_[id].body = &body;
    objects_[id].definition = definition;
    objects_[id].lambda = lambda;
    return {.objects = {id}};
}

void FlowReader::note_exit() {
    script_.exiting.insert(top_statement_);
    frames_.front().has_left |= is_controlled();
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
    const Flow receiver = is_method ? value(expr[0][0]) : Flow();
    Flow callee = is_method ? attribute(expr[0], receiver) : value(expr[0]);
    std::erase_if(callee.objects,
                  [&](uint32_t id) { return objects_[id].body == nullptr && member(id, "__call__").objects.empty(); });
    if (is_method && std::ranges::all_of(receiver.objects, [&](uint32_t id) {
            return objects_[id].classes.empty() && objects_[id].body == nullptr;
        }))
        callee.objects.clear();

    const std::string word = known.name.substr(known.name.rfind('.') + 1);
    Arguments arguments;
    for (const Expr& argument : std::span(expr.children).subspan(1)) {
        const bool is_used_up = argument.kind == ExprKind::generator && is_among(word, using_up);
        const Flow given = is_used_up ? comprehension(argument, true) : value(argument);
        arguments.all.join(given);
        if (argument.kind == ExprKind::keyword)
            arguments.keywords[argument.text] = given;
        else
            arguments.positional.push_back(given);
    }
    if (!callee.objects.empty()) return call_objects(callee, arguments, expr);
    if (is_builtin(*scope_, expr[0], "super")) return above();
    if (known.name.starts_with("random.") || known.name.starts_with("numpy.random.") || receiver.is_generator)
        return draw(expr, is_method ? called_word(expr) : word, arguments);
    return call_library(expr, is_method || word.empty() ? called_word(expr) : word, receiver, arguments);
}

// What `super()` gives.
Flow FlowReader::above() {
    const uint32_t proxy = object(scope_);
    objects_[proxy].receiver = frames_.back().receiver;
    for (const Object& owner : objects_)
        if (owner.body == scope_->parent) objects_[proxy].classes = owner.classes;
    return {.objects = {proxy}};
}

Flow FlowReader::call_objects(const Flow& callee, const Arguments& arguments, const Expr& site) {
    Flow result{.is_drawn = callee.is_drawn};
    for (const uint32_t id : callee.objects) {
        const Object& called = objects_[id];
        const auto call_method = [&](uint32_t self, const char* name) {
            Flow returned;
            for (const uint32_t method :
                 attribute({.kind = ExprKind::attribute, .text = name}, {.objects = {self}}).objects)
                if (objects_[method].receiver) returned.join(call_function(objects_[method], arguments, site));
            return returned;
        };
        if (called.body == nullptr) {
            result.join(call_method(id, "__call__"));
        } else if (called.body->kind != Scope::Kind::class_body) {
            result.join(call_function(called, arguments, site));
        } else {
            const uint32_t made = object(&site, id + 1);
            objects_[made].classes = {id};
            call_method(made, "__init__");
            call_method(made, "__post_init__");
            result.objects.insert(made);
            // The fields of a dataclass or a record.
            if (member(id, "__init__").objects.empty()) result.is_drawn |= is_drawn(arguments.all);
        }
    }
    return result;
}

Flow FlowReader::call_function(const Object& function, Arguments arguments, const Expr& site) {
    constexpr size_t deepest = 40;
    const Scope* body = function.body;
    if (std::ranges::count(frames_, body, &Frame::scope) > 0 || frames_.size() > deepest || steps_ > most_steps)
        return {.is_drawn = draws_ > 0};
    if (function.receiver) arguments.positional.insert(arguments.positional.begin(), *function.receiver);
    const Stmt* def = function.definition;
    const Expr* lambda = function.lambda;
    const Scope* caller = std::exchange(scope_, body->parent);
    const std::vector<Expr>& parameters = (def != nullptr ? (*def)[0] : (*lambda)[0]).children;
    for (size_t i = 0; i < parameters.size(); ++i) {
        const Expr& parameter = parameters[i];
        const auto keyword = arguments.keywords.find(parameter.text);
        const bool collects =
            parameter.kind == ExprKind::star_parameter || parameter.kind == ExprKind::double_star_parameter;
        bind(&body->variables.at(parameter.text), collects ? holding(&parameter, arguments.all)
                                                  : keyword != arguments.keywords.end() ? keyword->second
                                                  : i < arguments.positional.size()     ? arguments.positional[i]
                                                  : parameter[0].present()              ? value(parameter[0])
                                                                                        : arguments.all);
    }
    scope_ = body;
    frames_.push_back({.scope = body,
                       .context = frames_.back().context * 1'000'003 + std::hash<const void*>()(&site),
                       .conditions = conditions_,
                       .receiver = arguments.positional.empty() ? Flow() : arguments.positional[0]});
    const uint64_t draws = draws_;
    if (def != nullptr)
        block(def->body);
    else
        frames_.back().returned = value((*lambda)[1]);
    Flow returned = std::move(frames_.back().returned);
    frames_.pop_back();
    scope_ = caller;
    // What a callee assigns under its caller's condition is no more drawn than its arguments are.
    if (draws_ == draws && !is_drawn(arguments.all) && !function.receiver && returned.size) returned.is_drawn = false;
    return returned;
}

Flow FlowReader::draw(const Expr& expr, const std::string& word, const Arguments& arguments) {
    if (is_among(word, "Random SystemRandom default_rng RandomState Generator")) return {.is_generator = true};
    if (is_among(word, "seed getstate setstate PCG64")) return {};
    if (word == "shuffle") {
        put(arguments.all, "", {.is_drawn = true});
        if (arguments.all.objects.empty() && expr.children.size() > 1)
            assign(expr[1], holding(&expr, {.is_drawn = true}));
        ++draws_;
        return {};
    }
    Flow drawn = items_of(arguments.all);
    drawn = {.is_drawn = true, .objects = word == "choice" ? drawn.objects : holding(&expr, drawn).objects};
    if (!is_among(word, "choice choices sample permutation")) drawn.objects.clear();
    if (const std::optional<TrialLoop> trials = as_trial_loop(model_, *scope_, expr))
        drawn.is_results = repeat(trials, count_of(*trials), nullptr, [&] { ++draws_; });
    ++draws_;
    return drawn;
}

Flow FlowReader::call_library(const Expr& expr, const std::string& word, const Flow& receiver,
                              const Arguments& arguments) {
    Flow all = arguments.all;
    all.join(receiver);
    Flow first = arguments.positional.empty() ? receiver : arguments.positional[0];
    if (!arguments.positional.empty() && is_results(first)) script_.calls_on_results.insert(&expr);
    script_.divides |= is_among(word, "mean fmean average");
    if (word == "len") return length_of(first);
    if (is_among(word, adding)) {
        const bool is_whole = is_among(word, "append appendleft insert add setdefault");
        const bool merges = is_among(word, "add update setdefault") && is_drawn(arguments.all);
        put(receiver, "", is_whole ? arguments.all : items_of(arguments.all), is_controlled() || merges);
    }
    if (is_among(word, taking))
        put(receiver, "", {.is_drawn = is_drawn(arguments.all)},
            is_controlled() || (word == "discard" && is_drawn(arguments.all)));

    Flow items = items_of(all);
    // Taking the next card of a shuffled deck is a draw.
    if (is_among(word, "pop popleft next") && items.is_drawn && !loops_.empty()) ++draws_;
    Flow functions;
    for (const uint32_t id : arguments.all.objects)
        if (objects_[id].body != nullptr && word != "isinstance") functions.objects.insert(id);
    if (word == "partial") return functions;
    if (!functions.objects.empty()) items.join(call_objects(functions, {.positional = {items}, .all = items}, expr));

    if (is_among(word, "range xrange trange arange int float round abs")) {
        all.is_drawn = is_drawn(all);
        all.objects.clear();
        return all;
    }
    Flow result = is_among(word, "pop popleft get min max next") ? items : holding(&expr, items);
    // A copy of a list has drawn items, but its length is as fixed as it was.
    result.is_drawn |= is_among(word, walking) || is_among(word, "enumerate zip items")
                           ? length_of(all).is_drawn
                           : is_drawn(all) || is_drawn(items);
    if (is_among(word, "tqdm iter") && first.objects.empty()) return first;
    if (word == "list" && first.objects.empty()) result.join(first);
    if (is_among(word, "dict Counter defaultdict")) objects_[*result.objects.begin()].is_keyed = true;
    result.is_results = is_results(all) && !is_among(word, "mean fmean average");
    return result;
}

}  // namespace montmort::compile
