#include "answer/scripts/cutter.hpp"

#include <fmt/core.h>

#include <cmath>

#include "answer/refine.hpp"
#include "compile/script/walk.hpp"

namespace montmort::answer {
namespace {

using compile::Cuts;

// A model that is written for Montmort plays once, and may choose or observe.
bool imports_montmort(const compile::Model& model) {
    bool imports = false;
    walk(model, [&](const syntax::Stmt& stmt, const compile::Scope&) {
        imports |= (stmt.kind == syntax::StmtKind::import_from && stmt.text == "montmort") ||
                   (stmt.kind == syntax::StmtKind::import &&
                    std::ranges::count(stmt.exprs, "montmort", &syntax::Expr::text) > 0);
    });
    return imports;
}

// Null where nothing is to be cut.
std::shared_ptr<const compile::Script> script_to_cut(const compile::Model& model, const Request& request) {
    if (!request.symbols.empty() || model.entry().yields() || imports_montmort(model)) return nullptr;
    auto script = std::make_shared<compile::Script>(read_script(model, request.settings, request.trials));
    // Without a ratio, a cut would give `game` the answer that it has anyway.
    const bool plays_once = model.entry().name == "game" && !script->divides && request.trials.empty();
    return script->loops.empty() || plays_once ? nullptr : script;
}

// The prelude's own names for what stands in for a list or a dict.
bool is_about_a_stand_in(const Error& error) {
    return (error.fault == Fault::model || error.is_in_question()) &&
           std::ranges::any_of(std::array{"_Sealed", "_Store", "_Slots", "_Share", "_Histogram", "_Cleared", "_Results",
                                          "_Zipped", "_Counts", "_Array", "_Rows"},
                               [&](const char* name) { return error.message.find(name) != std::string::npos; });
}

// The answer needs more of a histogram than a cut tells.
struct KeysMatter {
    const char* reason;
};

std::optional<exact::Rational> end_of(const Datum& datum, bool is_high) {
    if (const auto* enclosure = std::get_if<Enclosure>(&datum)) return is_high ? enclosure->high : enclosure->low;
    const auto* number = std::get_if<exact::Rational>(&datum);
    return number != nullptr ? std::optional(*number) : std::nullopt;
}

double end_of_estimate(const Datum& datum, int side) {
    const auto* estimate = std::get_if<Estimate>(&datum);
    return estimate != nullptr ? estimate->value + side * estimate->half_width : side * HUGE_VAL;
}

bool overlap(const Datum& a, const Datum& b) {
    if (std::holds_alternative<Estimate>(a))
        return end_of_estimate(a, -1) <= end_of_estimate(b, 1) && end_of_estimate(b, -1) <= end_of_estimate(a, 1);
    return a.index() == b.index() && end_of(a, false) == end_of(b, false) && end_of(a, true) == end_of(b, true);
}

}  // namespace

std::string where(const Location& place) { return fmt::format("{}:{}", place.file, place.line); }

bool may_cut(const compile::Model& model, const Request& request) { return script_to_cut(model, request) != nullptr; }

Cutter::Cutter(Inquiry& inquiry, Method method)
    : inquiry_(inquiry), method_(std::move(method)), cuts_(std::make_shared<Cuts>()) {
    cuts_->script = script_to_cut(*inquiry.model, inquiry.request);
    for (const std::string& name : inquiry.request.trials)
        if (!cuts_->script || std::ranges::count(script().counts, name, &compile::Variable::name) == 0)
            throw Error(Fault::usage, fmt::format("`{}` is not the count of any loop that could be cut", name),
                        "--trials names the n of `for _ in range(n)`, in a loop that draws and has no `break`; a model "
                        "that imports montmort is never cut");
    if (!cuts_->script) return;
    for (const compile::TrialLoop& loop : script().loops) {
        Cuts::Loop& known = cuts_->loops.emplace_back();
        for (size_t i = 0; i < loop.roots.size(); ++i) {
            if (loop.own.contains(loop.roots[i])) known.roles[std::to_string(i)] = compile::Role::scratch;
            if (loop.indexed.contains(loop.roots[i])) known.roles[std::to_string(i)] = compile::Role::slots;
        }
    }
    verdicts_.resize(cuts_->loops.size());
    starts_.resize(cuts_->loops.size());
}

// Nothing that it says is kept unless it succeeds.
void Cutter::on_the_side(const Request& request, Monitor& monitor, const compile::Question& question,
                         const Work& work) {
    Inquiry side({"", inquiry_.model}, request, monitor);
    side.quantity = inquiry_.quantity;
    side.share = inquiry_.share;
    Answer& answer = inquiry_.answer;
    const auto explain = [&] { std::ranges::move(side.answer.explanations, std::back_inserter(answer.explanations)); };
    try {
        work(side, question);
    } catch (const Error&) {
        explain();
        throw;
    }
    if (question.cuts == nullptr || question.cuts->goal.kind > Cuts::Goal::Kind::check) explain();
    answer.states = std::max(answer.states, side.answer.states);
    answer.work = std::max(answer.work, side.answer.work);
    answer.plays = std::max(answer.plays, side.answer.plays);
    for (std::string& note : side.answer.notes) inquiry_.note(std::move(note));
    for (std::string& warning : side.answer.warnings) inquiry_.warn(std::move(warning));
}

void Cutter::run(compile::Question question, Fallback fallback, const Work& work) {
    constexpr uint64_t some_states = 1'000'000;
    for (size_t i = 0; i < verdicts_.size(); ++i) {
        if (!verdicts_[i].is_final) verdicts_[i] = {};
        cuts_->loops[i].is_cut = !verdicts_[i].is_final;
    }
    std::optional<machine::Total> next;
    std::set<std::string> pursued;
    for (;;) {
        inquiry_.monitor.poll();
        Limits limits = inquiry_.monitor.limits();
        for (const Verdict& verdict : verdicts_) {
            if (verdict.reason.empty() || verdict.is_obvious) continue;
            if (fallback == Fallback::none && !verdict.is_final) throw Error(Fault::limit, verdict.reason);
            if (fallback != Fallback::all && limits.max_states == Limits().max_states) limits.max_states = some_states;
        }
        Monitor monitor(inquiry_.monitor, limits);
        question.cuts = std::ranges::any_of(cuts_->loops, &Cuts::Loop::is_cut) ? cuts_ : nullptr;
        cuts_->goal = next ? next->goal : Cuts::Goal();
        cuts_->takes_high = false;
        cuts_->variation = {};
        cuts_->usage = std::make_unique<Cuts::Usage>();
        try {
            if (!next) {
                on_the_side(inquiry_.request, monitor, question, work);
                return report();
            }
            const machine::Total total = *std::exchange(next, std::nullopt);
            total.goal.kind == Cuts::Goal::Kind::check ? check(question) : measure(question, total.statistic);
            pursued.clear();
        } catch (const machine::TrialNews& news) {
            next = learn(news);
            if (!next) pursued.clear();
            if (next && !pursued.insert(next->goal.start + next->goal.key).second)
                leave_uncut(std::exchange(next, std::nullopt)->loop,
                            {"the plays that reach it depend on its counters"});
        } catch (const KeysMatter& matter) {
            for (size_t i = 0; i < verdicts_.size(); ++i) leave_uncut(i, {matter.reason});
        } catch (Error& error) {
            if (question.cuts != nullptr && is_about_a_stand_in(error)) {
                for (size_t i = 0; i < verdicts_.size(); ++i)
                    leave_uncut(i, {"its results are used for more than a sum, a count, a length or a mean"});
                continue;
            }
            for (const Verdict& verdict : verdicts_)
                if (!verdict.reason.empty() && error.fault != Fault::interrupted && error.fault != Fault::model)
                    error.details.push_back({"all the passes are one game here, since", {verdict.reason}});
            throw;
        }
    }
}

void Cutter::report() {
    for (size_t i = 0; i < verdicts_.size(); ++i) {
        const Verdict& verdict = verdicts_[i];
        const Location place = locate(script().loops[i].span);
        std::vector<CutLoop>& cut = inquiry_.answer.cut_loops;
        const auto is_here = [&](const CutLoop& loop) { return loop.file == place.file && loop.line == place.line; };
        if (verdict.reason.empty() && (usage().loops & Cuts::Usage::bit_of(i)) != 0) {
            const compile::TrialLoop& loop = script().loops[i];
            if (loop.range == nullptr && loop.size == nullptr && loop.counting.index == nullptr) continue;
            if (std::ranges::none_of(cut, is_here)) cut.push_back({place.file, place.line});
            inquiry_.note(
                fmt::format("the trials at {} are cut: one was {}, and each counter is the count times its mean",
                            where(place), method_.estimates ? "played many times" : "solved"));
        } else if (!verdict.reason.empty() && (!verdict.is_obvious || inquiry_.model->entry().name != "game")) {
            const std::string text = fmt::format("{}; so all its passes are one game{}", verdict.reason,
                                                 verdict.is_final ? "" : ", for " + inquiry_.quantity);
            verdict.warns ? inquiry_.warn(text) : inquiry_.note(text);
        }
    }
}

// Nothing if the script raises, as it may on counts that it could never have had.
std::optional<Datum> Cutter::probed(Inquiry& side, const Query& query, Variation variation) {
    cuts_->variation = variation;
    std::optional<Datum> figure;
    try {
        figure = method_.figure(side, query);
    } catch (const Error& error) {
        if (error.fault != Fault::model && error.fault != Fault::usage) throw;
    }
    cuts_->variation = {};
    return figure;
}

// A ratio stands for its limit, and there it does not matter which of two like keys came first.
bool Cutter::needs_key_order(Inquiry& side, const Query& query, const Datum& usual) {
    using enum Variation::Probe;
    const std::optional<Datum> uneven = usage().ratio ? std::nullopt : probed(side, query, {.probe = unequal});
    const auto matters = [&](Variation::Order order) {
        const std::optional<Datum> other = probed(side, query, {.order = order, .probe = uneven ? unequal : none});
        return !other || !overlap(uneven.value_or(usual), *other);
    };
    return matters(Variation::Order::reversed) || matters(Variation::Order::rotated);
}

// Whether a key that never came gives another answer than one with a count of 0.
bool Cutter::needs_rare_keys(Inquiry& side, const Query& query) {
    const auto matters = [&](Variation::Probe end) {
        const std::optional<Datum> at_zero = probed(side, query, {.rare = Variation::Rare::at_zero, .probe = end});
        if (!at_zero) return false;  // a logarithm of the count, say, shows nothing either way
        const std::optional<Datum> absent = probed(side, query, {.rare = Variation::Rare::absent, .probe = end});
        return !absent || !overlap(*at_zero, *absent);
    };
    return matters(Variation::Probe::low_end) || matters(Variation::Probe::high_end);
}

// The question is asked of each end of the totals' enclosures.
Datum Cutter::both_ends(Inquiry& side, Query query) {
    Datum low = method_.figure(side, query);
    is_enclosed_ = usage().enclosure;
    const bool is_one_row = query.question.watch && query.question.watch->kind == compile::Watch::Kind::value;
    if (usage().order && !is_one_row && needs_key_order(side, query, low))
        throw KeysMatter{"the answer depends on the order in which the keys came"};
    if (usage().rare_keys && !is_one_row && needs_rare_keys(side, query))
        throw KeysMatter{"the answer depends on whether a rare key has come"};
    if (!is_enclosed_ || std::holds_alternative<Undefined>(low)) return low;
    cuts_->takes_high = true;
    const Datum high = method_.figure(side, query);
    cuts_->takes_high = false;
    if (!method_.estimates) return datum_of({end_of(low, false), end_of(high, true), digits_of(inquiry_.request)});
    const double least = end_of_estimate(low, -1);
    const double most = end_of_estimate(high, 1);
    return Estimate{(least + most) / 2, (most - least) / 2};
}

Datum Cutter::figure(Query query, Fallback fallback) {
    constexpr int most_spare_digits = 64;
    const compile::Question question = query.question;
    cuts_->gives_means = query.kind == Query::Kind::mean;
    for (;;) {
        Datum figure;
        cuts_->bits = 128 + 4 * int64_t{digits_of(inquiry_.request) + spare_digits_};
        run(question, fallback, [&](Inquiry& side, const compile::Question& cut) {
            query.question = cut;
            figure = both_ends(side, query);
        });
        if (usage().growth) inquiry_.note("a number that grows with a count that has no value is undefined");
        if (!is_enclosed_ || method_.estimates) return figure;
        if (inquiry_.request.exact)
            throw Error(Fault::limit,
                        fmt::format("{} is irrational, so there is no fraction to give", inquiry_.quantity),
                        "leave out --exact for a certain enclosure");
        if (missing_bits(figure, digits_of(inquiry_.request), 1) <= 0 || spare_digits_ >= most_spare_digits ||
            !inquiry_.answer.warnings.empty())
            return figure;
        spare_digits_ *= 4;
        std::erase_if(cuts_->means, [](const auto& known) { return known.second.low != known.second.high; });
    }
}

std::optional<std::vector<std::string>> Cutter::outcomes(const compile::Question& question, Fallback fallback) {
    constexpr size_t most_texts = 50;
    std::optional<std::vector<std::string>> texts;
    cuts_->gives_means = true;
    run(question, fallback,
        [&](Inquiry& side, const compile::Question& cut) { texts = method_.outcomes(side, cut, most_texts, false); });
    if (texts) std::ranges::sort(*texts);
    return texts;
}

}  // namespace montmort::answer
