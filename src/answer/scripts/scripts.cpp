#include "answer/scripts/scripts.hpp"

#include <fmt/core.h>

#include "answer/figure.hpp"
#include "answer/overview.hpp"
#include "answer/scripts/printed.hpp"
#include "base/wording.hpp"
#include "machine/values/chance.hpp"

namespace montmort::answer {
namespace {

using Fallback = Cutter::Fallback;

bool has_no_result(const compile::Model& model) {
    return model.entry().is_file() || (model.entry().returns_nothing && prints_draws(model));
}

class ScriptAnswer {
public:
    ScriptAnswer(Inquiry& inquiry, Method method)
        : inquiry_(inquiry), model_(*inquiry.model), figure_(method.figure), cutter_(inquiry, std::move(method)) {}

    Datum figure(const Query& query) {
        if (query.kind == Query::Kind::printed) return printed(query);
        if (has_no_result(model_) && query.question.internal && query.kind != Query::Kind::never)
            return sole_number(query);
        const bool is_linear = query.is_linear() && query.kind != Query::Kind::count;
        return is_linear && cutter_.may_cut() ? cutter_.figure(query) : figure_(inquiry_, query);
    }

    bool page() {
        Answer& answer = inquiry_.answer;
        if (!has_no_result(model_)) return add_result();
        answer.printed = Printed(inquiry_, cutter_).lines();
        const auto has_numbers = [](const PrintedLine& line) { return !line.numbers.empty(); };
        if (std::ranges::none_of(answer.printed, has_numbers)) add_variables();
        if (answer.printed.empty() && answer.facts.empty())
            throw Error(
                Fault::usage, fmt::format("{} prints no number that a draw flows into, and keeps none", answer.model),
                "print one, ask about a variable with --of 'P(condition)', or name a function as FILE:FUNCTION");
        return true;
    }

private:
    Datum printed(const Query& query) {
        if (!inquiry_.request.symbols.empty())
            throw Error(Fault::usage, "`printed` has no formula", "ask for the mean of a variable, as --of 'E(total)'");
        std::vector<Datum> means = Printed(inquiry_, cutter_).means(query.place);
        if (!query.place) return means;
        if (*query.place >= means.size())
            throw Error(Fault::usage,
                        fmt::format("there is no {}: the script prints {} that a draw flows into", query.text,
                                    means.size() == 1 ? "one number" : fmt::format("{} numbers", means.size())),
                        "they are counted from 0");
        return std::move(means[*query.place]);
    }

    Datum sole_number(const Query& query) {
        if (query.kind == Query::Kind::states || query.is_value()) {
            auto means = std::get<std::vector<Datum>>(printed({.kind = Query::Kind::printed}));
            if (query.kind == Query::Kind::states) return exact::Rational(static_cast<int64_t>(inquiry_.answer.states));
            if (means.size() == 1) return std::move(means[0]);
        }
        throw Error(
            Fault::usage, fmt::format("`{}` is about a result, and this script returns none", query.text),
            "ask for --of printed, --of 'printed[0]', or about its variables, as --of 'E(name)' or --of 'P(name > 1)'");
    }

    void add_mean(const std::string& name, compile::Question question, Fallback fallback) {
        inquiry_.quantity = name;
        Datum mean = cutter_.figure({.text = name, .question = std::move(question)}, fallback);
        if (!std::holds_alternative<Undefined>(mean) || cutter_.usage().growth)
            inquiry_.answer.facts.push_back({name, name == "value" ? "Value" : name, std::move(mean)});
    }

    void add_variables() {
        constexpr size_t most = 12;
        std::optional<Error> failure;
        for (const compile::Variable* variable :
             (cutter_.may_cut() ? cutter_.script() : model_.script()).drawn_variables) {
            if (inquiry_.answer.facts.size() == most) break;
            try {
                // Adding fails for what is not a number, but has a score.
                add_mean(fmt::format("E({})", variable->name), {.value = variable->name + " + 0"}, Fallback::none);
            } catch (const Error& error) {
                if (error.fault == Fault::interrupted) throw;
                if (!failure && !error.is_in_question()) failure = error;
            }
        }
        if (failure && inquiry_.answer.facts.empty() && inquiry_.answer.printed.empty()) throw Error(*failure);
    }

    // Of a function that returns its estimate. One that returns a total of a few thousand draws has a distribution
    // worth seeing.
    bool add_result() {
        const Answer blank = inquiry_.answer;
        try {
            const auto sorts =
                cutter_.outcomes(internal_question("_printed_sort(_as_printed(result))"), Fallback::none);
            bool is_estimate = false;
            for (const std::string& key :
                 sorts && sorts->size() == 1 ? lines_of(sorts->front() + "\n") : std::vector<std::string>()) {
                if (key.empty() || key == "text") continue;
                const std::string path = key == "number" ? "result" : "result[" + key + "]";
                add_mean(key == "number" ? "value" : fmt::format("E({})", field_name(path)), internal_question(path),
                         Fallback::none);
                is_estimate |= cutter_.usage().ratio || cutter_.usage().long_loop;
            }
            if (is_estimate && !inquiry_.answer.facts.empty()) return true;
        } catch (const Error& error) {
            if (error.fault != Fault::limit) throw;
        }
        std::vector<std::string> warnings = std::move(inquiry_.answer.warnings);
        inquiry_.answer = blank;
        inquiry_.answer.warnings = std::move(warnings);
        return false;
    }

    Inquiry& inquiry_;
    const compile::Model& model_;
    std::function<Datum(Inquiry&, const Query&)> figure_;
    Cutter cutter_;
};

}  // namespace

bool is_script(const compile::Model& model, const Request& request) {
    const auto is_printed = [](const std::string& text) { return text.starts_with("printed"); };
    return has_no_result(model) || !request.trials.empty() || !model.inputs().empty() ||
           std::ranges::any_of(request.quantities, is_printed) || may_cut(model, request);
}

bool answer_script(Inquiry& inquiry, const std::vector<Query>& queries, Method method) {
    const compile::Entry& entry = inquiry.model->entry();
    if (entry.is_found && !queries.empty())
        inquiry.note(entry.is_file() ? "the entry is the file's top level"
                                     : fmt::format("the entry is `{}`", entry.name));
    if (!is_script(*inquiry.model, inquiry.request)) return false;
    try {
        ScriptAnswer script(inquiry, std::move(method));
        if (queries.empty()) return script.page();
        answer_queries(inquiry, queries, {}, [&](const Query& query) { return script.figure(query); });
        return true;
    } catch (Error& error) {
        const compile::Script script = read_script(*inquiry.model, inquiry.request.settings, inquiry.request.trials);
        std::set<std::string> names;
        for (const compile::Variable* count : script.short_counts) names.insert(count->name);
        if (error.fault == Fault::limit && !names.empty())
            error.advice += fmt::format("{}if `{}` counts trials, --trials {} gives what they converge to",
                                        error.advice.empty() ? "" : "; ", *names.begin(), *names.begin());
        throw;
    } catch (const machine::ChoiceAhead&) {
        if (!entry.is_file() && std::ranges::count(queries, Query::Kind::printed, &Query::kind) == 0) throw;
        throw Error(Fault::usage, "a game with choices needs a score to play for",
                    "put one play in `def game():`, and return its result");
    }
}

}  // namespace montmort::answer
