#include "answer/prism/checker.hpp"

#include <fmt/format.h>

#include "answer/choices/turns.hpp"
#include "answer/explanation.hpp"
#include "answer/prism/filters.hpp"
#include "answer/refine.hpp"
#include "base/wording.hpp"
#include "prism/model/starts.hpp"

namespace montmort::answer {
namespace {

using graph::InternTable;
using prism::Expr;
using prism::Op;
using prism::Term;
using prism::Type;
using Need = Measurement::Need;

prism::Settings settings_of(const Request& request) {
    if (request.at != 0)
        throw Error(Fault::usage, "--at is for a stream", "ask about one step with F=k, or with R=? [ I=k ]");
    if (request.symbols.size() >= exact::Formula::most_symbols)
        throw Error(Fault::usage, fmt::format("at most {} constants can be symbols", exact::Formula::most_symbols - 1));
    prism::Settings settings{.symbols = request.symbols};
    for (const Setting& setting : request.settings) settings.values[setting.name] = setting.value;
    return settings;
}

bool is_number(const Expr& expr) { return expr.op == Op::measure && expr.modifiers->bounds.empty(); }

std::vector<Exact> ends_of(const std::vector<solve::Worth>& values, exact::Rational exact::Interval::*end) {
    std::vector<Exact> ends;
    ends.reserve(values.size());
    for (const solve::Worth& value : values) ends.push_back({value.infinite, value.finite.*end});
    return ends;
}

}  // namespace

Checker::Checker(const LoadedModel& model, Inquiry& inquiry)
    : inquiry_(inquiry),
      file_(model.properties ? model.properties : std::make_shared<prism::PropertyFile>()),
      system_(*model.prism, file_->definitions, settings_of(inquiry.request)) {}

const prism::PropertyText* Checker::find(const std::string& name) const {
    const std::vector<prism::PropertyText>& all = file_->properties;
    if (const auto named = std::ranges::find(all, name, &prism::PropertyText::name);
        named != all.end() && !name.empty())
        return &*named;
    for (size_t i = 0; i < all.size(); ++i)
        if (name == std::to_string(i + 1)) return &all[i];
    return nullptr;
}

const Expr& Checker::parsed(const std::string& text, const std::string& option) {
    return parsed_.emplace_back(prism::parse_property(texts_.emplace_back(SourceFile{option, text})));
}

const Expr& Checker::property(const std::string& text) {
    const bool is_quoted = text.size() > 2 && text.starts_with('"') && text.ends_with('"');
    if (const prism::PropertyText* named = find(is_quoted ? text.substr(1, text.size() - 2) : text))
        return named->expr();
    const std::vector<prism::PropertyText>& all = file_->properties;
    if (text == "value" && all.size() == 1) return all[0].expr();
    const Expr& expr = parsed(text, question_file);
    const bool is_word =
        expr.op == Op::name && !system_.binder.has_name(expr.text) && !system_.binder.has_label(expr.text);
    if (!is_word && (all.empty() || expr.op != Op::literal)) return expr;
    std::vector<std::string> names;
    for (size_t i = 0; i < all.size(); ++i) names.push_back(all[i].name.empty() ? std::to_string(i + 1) : all[i].name);
    throw Error(Fault::usage,
                text == "value" ? "a PRISM model needs a property" : fmt::format("there is no property `{}`", text),
                all.empty() ? "give one as --of 'P=? [ F x=1 ]', or name its file with --properties"
                            : fmt::format("--of may name those of {}: {}", file_->file->name, listed(names, 30)));
}

const States& Checker::initial() {
    if (!initial_) initial_ = std::make_shared<InternTable>(prism::initial_states(system_, inquiry_.monitor));
    return initial_;
}

const States& Checker::reachable() {
    if (reachable_) return reachable_;
    const prism::Objective none;
    prism::PathRules rules(system_, none, *initial(), false);
    graph::Explorer explorer(rules, inquiry_.monitor);
    explorer.explore(graph::Order::nearest_first, UINT64_MAX);
    explain(inquiry_, explorer);
    if (explorer.limit()) throw Error(*explorer.limit());
    auto states = std::make_shared<InternTable>();
    for (graph::Node node = 0; node < explorer.graph().size(); ++node) {
        if (node % 4096 == 0) inquiry_.monitor.poll();
        if (!explorer.state(node).empty()) states->insert(explorer.state(node));
    }
    inquiry_.answer.states = std::max<uint64_t>(inquiry_.answer.states, states->size());
    return reachable_ = std::move(states);
}

const Term& Checker::condition(const Expr& expr, prism::Renaming* renaming) {
    return system_.binder.bind(expr, Type::boolean, "a condition on states", renaming,
                               [&](const Expr& inner) -> const Term& { return nested(inner, nullptr); });
}

prism::Objective Checker::objective(const Expr& measure) {
    return objective_of(measure, system_, [&](const Expr& inner) -> const Term& { return nested(inner, nullptr); });
}

// Without `states`, it is worked out in all that are reachable.
const Term& Checker::nested(const Expr& expr, const States& states) {
    const prism::PropertyText* const named = expr.op == Op::label ? find(expr.text) : nullptr;
    if (expr.op == Op::label && named == nullptr) return system_.binder.bind(expr);
    const States where = states ? states : reachable();
    if (named == nullptr) return tabulated(expr, expr.span, where);
    const Term*& term = done_[{named, where}];
    if (term != nullptr) return *term;
    if (!open_.insert(named).second)
        throw Error(Fault::model, expr.span, fmt::format("`{}` is defined by way of itself", expr.text));
    try {
        term = &tabulated(named->expr(), expr.span, where);
    } catch (const Error&) {
        open_.erase(named);  // the next property may use it too
        throw;
    }
    open_.erase(named);
    return *term;
}

const Term& Checker::tabulated(const Expr& expr, Span use, const States& states) {
    auto values = std::make_shared<Values>(evaluate(expr, states));
    const prism::Layout& layout = system_.layout;
    return system_.binder.known(values->type, use, [values, states, &layout, use](prism::Words state) {
        const Exact& value = values->by_state[states->find(layout.bytes_of(state)).value()];
        if (value.infinite != 0)
            throw Error(Fault::model, use, "this is infinite, and cannot be computed with",
                        "ask for it alone, or give it a threshold");
        return value.finite;
    });
}

States Checker::states_of(const Expr& filter) {
    if (filter.operands.size() == 1) return reachable();
    const Expr& which = filter.operands[1];
    if (which.op == Op::label && which.text == "init") return initial();
    const Term& test = condition(which);
    auto states = std::make_shared<InternTable>();
    for (uint32_t number = 0; number < reachable()->size(); ++number) {
        if (number % 256 == 0) inquiry_.monitor.poll();
        const std::string_view state = (*reachable_)[number];
        if (!system_.meaning.in_state(test, state).is_zero()) states->insert(state);
    }
    return states;
}

Checker::Values Checker::evaluate(const Expr& expr, const States& states) {
    if (expr.op == Op::measure) return measured(expr, states);
    if (expr.op == Op::filter) {
        const Values inner = evaluate(expr.operands[0], states_of(expr));
        const Type type = filter_type(expr, inner.type);
        return {type, std::vector(states->size(), filtered(expr, inner.by_state, system_.symbols))};
    }
    const Term& term =
        system_.binder.bind(expr, nullptr, [&](const Expr& inner) -> const Term& { return nested(inner, states); });
    Values values{term.type};
    for (uint32_t number = 0; number < states->size(); ++number) {
        if (number % 256 == 0) inquiry_.monitor.poll();
        values.by_state.push_back({0, system_.meaning.in_state(term, (*states)[number])});
    }
    return values;
}

Checker::Values Checker::measured(const Expr& measure, const States& states) {
    const bool has_symbols = !system_.symbols.names().empty();
    Measurement measurement(inquiry_, system_, objective(measure), states, has_symbols ? Need::nodes : Need::starts);
    if (states->size() == 0) return {is_number(measure) ? Type::number : Type::boolean};
    if (!is_number(measure)) return {Type::boolean, decided(measurement)};
    measurement.solve_exactly(solve::Effort::unlimited);
    return {Type::number, has_symbols ? formulas_of(measurement, system_.symbols, inquiry_.monitor)
                                      : ends_of(measurement.values(), &exact::Interval::low)};
}

std::vector<Exact> Checker::decided(Measurement& measurement) {
    const prism::Objective::Threshold threshold = measurement.objective().threshold.value();
    const auto truths = [&](const std::vector<Exact>& values) {
        const Exact bound{0, threshold.value};
        const uint8_t alike = threshold.is_strict ? graph::Condition::negative : graph::Condition::positive;
        std::vector<bool> all;
        for (const Exact& value : values) {
            const int excess =
                compare(threshold.is_lower ? value : bound, threshold.is_lower ? bound : value, system_.symbols, alike);
            all.push_back(excess > 0 || (excess == 0 && !threshold.is_strict));
        }
        return all;
    };
    std::vector<bool> found;
    if (system_.symbols.names().empty()) {
        const auto is_clear = [&] {
            found = truths(ends_of(measurement.values(), &exact::Interval::low));
            return found == truths(ends_of(measurement.values(), &exact::Interval::high));
        };
        measurement.settle(is_clear);
    } else {
        measurement.solve_exactly(solve::Effort::unlimited);
        found = truths(formulas_of(measurement, system_.symbols, inquiry_.monitor));
    }
    std::vector<Exact> values;
    values.reserve(found.size());
    for (const bool holds : found) values.push_back({0, holds ? 1 : 0});
    return values;
}

Error Checker::several_starts(const Expr& property) {
    return {Fault::usage, property.span,
            fmt::format("the model has {} initial states, so this has no one value", with_commas(initial()->size())),
            "say which you want, as in filter(max, ..., \"init\"), or min, or avg"};
}

Datum Checker::number(const Expr& measure, const Expr* filter) {
    if (filter != nullptr) filter_type(*filter, Type::number);
    const States states = filter != nullptr ? states_of(*filter) : initial();
    prism::Objective wanted = objective(measure);
    if (filter == nullptr && states->size() > 1) throw several_starts(measure);
    if (states->size() == 0) return filtered(*filter, {}, system_.symbols).finite.constant();
    Measurement measurement(inquiry_, system_, std::move(wanted), states, Need::starts);
    return measurement.refined([&] {
        const auto end = [&](exact::Rational exact::Interval::*which) {
            const std::vector<Exact> ends = ends_of(measurement.values(), which);
            return filter != nullptr ? filtered(*filter, ends, system_.symbols) : ends[0];
        };
        const Exact low = end(&exact::Interval::low);
        return datum_of({low.infinite, {low.finite.constant(), end(&exact::Interval::high).finite.constant()}},
                        digits_of(inquiry_.request));
    });
}

Datum Checker::figure(const Expr& property) {
    // Only these can be enclosed. Whatever is computed with is exact.
    if (system_.symbols.names().empty()) {
        if (is_number(property)) return number(property, nullptr);
        if (property.op == Op::filter && is_number(property.operands[0]))
            return number(property.operands[0], &property);
    }
    const Values values = evaluate(property, initial());
    const auto is_false = [](const Exact& value) { return value.finite.is_zero(); };
    if (values.type == Type::boolean) return Word{std::ranges::any_of(values.by_state, is_false) ? "False" : "True"};
    const Exact& first = values.by_state[0];
    for (const Exact& value : values.by_state)
        if (value.infinite != first.infinite || value.finite != first.finite) throw several_starts(property);
    if (first.infinite != 0) return Infinity{first.infinite};
    if (!first.finite.is_constant())
        return Function{first.finite.str(system_.symbols.names()), system_.symbols.at_point(first.finite)};
    return first.finite.constant();
}

}  // namespace montmort::answer
