#include "answer/descriptions/description.hpp"

#include <fmt/core.h>

#include "answer/descriptions/described.hpp"
#include "answer/findings.hpp"
#include "answer/fixed_points/fixed_point.hpp"
#include "answer/impartial/impartial.hpp"
#include "answer/normal_forms/solver.hpp"
#include "answer/refine.hpp"
#include "answer/voting/voting.hpp"
#include "base/wording.hpp"
#include "compile/scope.hpp"
#include "machine/values/numbers.hpp"
#include "machine/values/text.hpp"
#include "syntax/decode.hpp"
#include "syntax/parser.hpp"

namespace montmort::answer {
namespace {

using machine::Type;
using machine::Value;

// An expression that reads an undefined quantity is undefined too.
struct ReadUndefined {};

std::unique_ptr<Description> solver_for(const machine::Described& described, machine::Host& host) {
    if (described.kind == "impartial") return impartial_solver(described, host);
    if (described.kind == "fixed_point") return fixed_point_solver(host);
    if (described.kind == "normal_form") return normal_form_solver(host);
    if (described.kind == "voting") return voting_solver(host);
    throw std::logic_error("nothing solves a description of the kind " + described.kind);
}

std::vector<std::string> words_of(const Description& description) {
    std::vector<std::string> words;
    for (const Description::Name& name : description.quantities()) words.emplace_back(name.word);
    return words;
}

std::string what_to_ask(const std::string& kind, const std::vector<std::string>& words) {
    return fmt::format("with `{}`, --of takes {}, or an expression over them; a string needs quotes", kind,
                       listed(words));
}

bool has_result(const std::vector<std::string>& words) { return std::ranges::count(words, "result") > 0; }

compile::Question question_of(const std::string& text, const std::vector<std::string>& words) {
    return {.value = text, .stand_in = has_result(words) ? "_field(None, 'result')" : "None"};
}

// A mistake in the last quantity is best found before the work on the first.
void check_expression(const std::string& text, const Inquiry& inquiry, const std::string& kind,
                      const std::vector<std::string>& words) {
    try {
        const SourceFile source = syntax::decode_source(question_file, text);
        compile::for_each_name(syntax::parse_expression(source), [&](const syntax::Expr& name) {
            if (!has_result(words) && (name.text == "result" || (name.text == "value" && text == name.text)))
                throw Error(
                    Fault::usage,
                    fmt::format("`{}` returns a description, which has no `{}`", inquiry.answer.entry, name.text),
                    what_to_ask(kind, words));
        });
    } catch (Error& error) {
        error.fault = Fault::usage;
        throw;
    }
    inquiry.program(question_of(text, words));
}

}  // namespace

// What lies deeper prints the same as a word, and may hold itself.
Datum datum_of(machine::Runtime& runtime, Value value, int levels) {
    if (value.is_unbound()) return Undefined{};
    runtime.tick();
    const Type type = value.raw_type();
    if (type == Type::integer || type == Type::fraction) return machine::to_rational(value);
    if (type == Type::formula) {
        const exact::Real number = tracer_of(runtime)->value_of(value);
        if (number.fraction() != nullptr) return *number.fraction();
        return answer::datum_of(Enclosure{number.rounded_down(), number.rounded_up()});
    }
    if (type == Type::infinity) return Infinity{machine::number_sign(value)};
    const bool is_list = (type == Type::tuple || type == Type::list) &&
                         (value.as<machine::Compound>().extra.is_none() || tracer_of(runtime) != nullptr);
    if (!is_list || levels == 0) return Word{machine::show(runtime, value)};
    std::vector<Datum> items;
    for (const Value item : machine::items_of(value)) items.push_back(datum_of(runtime, item, levels - 1));
    return items;
}

Sharpness set_digits(Datum& figure, int digits) {
    if (auto* enclosure = std::get_if<Enclosure>(&figure)) {
        enclosure->digits = digits;
        return {true, !enclosure->low || !enclosure->high || missing_bits(figure, digits, 2) > 0};
    }
    Sharpness whole;
    if (auto* items = std::get_if<std::vector<Datum>>(&figure)) {
        for (Datum& item : *items) {
            const Sharpness part = set_digits(item, digits);
            whole = {whole.is_enclosed || part.is_enclosed, whole.is_wide || part.is_wide};
        }
    }
    return whole;
}

std::unique_ptr<DescribedGame> DescribedGame::of(const Inquiry& inquiry, const std::string& rows) {
    if (inquiry.is_stream) return nullptr;
    auto program = inquiry.program({.value = std::string(machine::Host::serving), .internal = true, .rows = rows});
    if (!machine::may_describe(*program)) return nullptr;
    return std::make_unique<DescribedGame>(std::move(program), inquiry.monitor);
}

DescribedGame::DescribedGame(std::shared_ptr<const compile::Program> program, const Monitor& monitor)
    : monitor_(monitor, monitor.limits()), host_(std::move(program), monitor_) {}

bool DescribedGame::describe(uint64_t row) {
    const machine::Described* described = host_.describe(row);
    if (described == nullptr) return false;
    has_same_rules_ = description_ && host_.has_same_rules();
    if (!has_same_rules_) {
        if (description_) work_reported_ -= description_->work();
        kind_ = described->kind;
        description_ = solver_for(*described, host_);
    }
    description_->begin(*described);
    return true;
}

void DescribedGame::answer(Inquiry& inquiry) {
    if (!inquiry.request.symbols.empty())
        throw Error(Fault::usage, fmt::format("the quantities of `{}` are not functions of a symbol", kind_),
                    "`montmort table` gives them for a range of values, and `montmort guess` their law");
    const std::vector<std::string> words = words_of(*description_);
    const std::vector<std::string>& asked = inquiry.request.quantities;
    for (const std::string& text : asked)
        if (std::ranges::count(words, text) == 0) check_expression(text, inquiry, kind_, words);
    Answer& answer = inquiry.answer;
    for (const std::string& text : asked) {
        const size_t index = std::ranges::find(words, text) - words.begin();
        inquiry.quantity = text;
        const auto work_out = [&] { return index < words.size() ? plain(index, inquiry) : evaluate(text, inquiry); };
        answer.quantities.push_back({text, description_->figure(text, inquiry, work_out)});
    }
    for (size_t i = 0; asked.empty() && i < words.size(); ++i) {
        const std::string label(description_->quantities()[i].label);
        if (label.empty() || !description_->is_at_hand(i, inquiry)) continue;
        if (std::optional<Fact> headings = description_->headings(i)) answer.facts.push_back(*std::move(headings));
        answer.facts.push_back(
            {words[i], label, description_->figure(words[i], inquiry, [&] { return plain(i, inquiry); })});
    }
    if (inquiry.request.explains && answer.explanations.empty() && kind_ != "impartial")
        inquiry.note(fmt::format("`{}` has no graph of plays for --explain to describe", kind_));
    answer.states = description_->states();
    const uint64_t work = host_.work() + description_->work();
    answer.work = work - std::exchange(work_reported_, work);
}

Datum DescribedGame::plain(size_t index, Inquiry& inquiry) {
    machine::Runtime runtime(monitor_, false);
    return datum_of(runtime, description_->quantity(index, inquiry, runtime));
}

// A quantity is worked out only when the expression reads it.
Datum DescribedGame::evaluate(const std::string& text, Inquiry& inquiry) {
    const std::vector<std::string> words = words_of(*description_);
    machine::Host asker(inquiry.program(question_of(text, words)), monitor_,
                        host_.tracer() != nullptr || description_->may_enclose(text));
    std::string last_name;
    const auto field = [&](std::string_view name) {
        last_name = name;
        const size_t index = std::ranges::find(words, name) - words.begin();
        if (index == words.size()) return Value::unbound();
        const Value value = description_->quantity(index, inquiry, asker.runtime());
        if (value.is_unbound()) throw ReadUndefined{};
        return value;
    };
    try {
        return datum_of(asker.runtime(), asker.evaluate(field));
    } catch (const machine::Wanted&) {
        throw Error(Fault::usage, fmt::format("{} holds enclosures, which print only alone or in a tuple", text),
                    "ask for a tuple of the numbers");
    } catch (const ReadUndefined&) {
        return Undefined{};
    } catch (Error& error) {
        if (error.fault != Fault::usage || !error.message.starts_with("NameError")) throw;
        if (std::string guess = did_you_mean(last_name, words); !guess.empty()) error.advice = std::move(guess);
        if (!error.advice.starts_with("did you mean")) error.advice = what_to_ask(kind_, words);
        throw;
    }
}

bool solve_description(Inquiry& inquiry) {
    const std::unique_ptr<DescribedGame> game = DescribedGame::of(inquiry);
    if (!game || !game->describe()) return false;
    game->answer(inquiry);
    return true;
}

bool returns_description(const Inquiry& inquiry) {
    const std::unique_ptr<DescribedGame> game = DescribedGame::of(inquiry);
    return game && game->describe();
}

}  // namespace montmort::answer
