#include <fmt/core.h>

#include "answer/absent_outcome.hpp"
#include "answer/chances.hpp"
#include "answer/choices/best_figures.hpp"
#include "answer/choices/opening.hpp"
#include "answer/descriptions/described.hpp"
#include "answer/explanation.hpp"
#include "answer/figure.hpp"
#include "answer/means.hpp"
#include "answer/mixed/mixed_figures.hpp"
#include "answer/outcome_order.hpp"
#include "answer/overview.hpp"
#include "answer/prism/prism.hpp"
#include "answer/scripts/scripts.hpp"
#include "answer/streams/distance.hpp"
#include "answer/streams/stream.hpp"
#include "answer/symbolic.hpp"
#include "answer/teams/team.hpp"

namespace montmort::answer {
namespace {

using Kind = Query::Kind;
using machine::Reading;

void report_absent(Inquiry& inquiry, const std::string& word, bool is_certain) {
    constexpr uint64_t glance = 5'000'000;
    Findings findings;
    bool seen_all = false;
    try {
        Study study(inquiry, internal_question("result"), Reading::whole);
        findings = distribution(study, {.digits = 2, .work = glance}).findings;
        seen_all = study.is_complete();
    } catch (const Error& error) {
        if (error.fault == Fault::interrupted) throw;
    }
    std::ranges::sort(findings.ends, comes_before, &Findings::End::outcome);
    std::vector<std::string> seen;
    for (const Findings::End& end : findings.ends) seen.push_back(end.outcome.text);
    report_absent_outcome(inquiry, word, seen, {.seen_all = seen_all, .is_certain = is_certain});
}

Datum probability(Inquiry& inquiry, const Query& query) {
    Study study(inquiry, query.question, Reading::truth);
    const Refined refined = refine_for_user(inquiry, study, [&](const Findings& findings) {
        return std::vector{query.kind == Kind::never ? chance_of(findings.endless, findings)
                                                     : chance_of_truth(findings)};
    });
    const Datum& figure = refined.figures[0];
    if (query.kind == Kind::outcome && !std::holds_alternative<Undefined>(figure) &&
        (refined.findings.is_complete() ? interval_of(figure).high : interval_of(figure).low).is_zero()) {
        const uint64_t states = inquiry.answer.states;
        report_absent(inquiry, query.text, refined.findings.is_complete());
        inquiry.answer.states = states;
    }
    return figure;
}

Datum moment(Inquiry& inquiry, const Query& query) {
    const bool is_mean = query.kind == Kind::mean;
    Study study(inquiry, query.question, Reading::score, query.order());
    Averager averager(inquiry, query.question);
    const Refined refined = refine_for_user(inquiry, study, [&](const Findings& findings) {
        const Means means = averager.of(findings);
        return std::vector{is_mean ? means.mean : means.variance};
    });
    averager.explain(refined.figures[0], refined.findings, study.is_complete() ? "" : study.growing_variable());
    return refined.figures[0];
}

Datum count(Inquiry& inquiry, const Query& query) {
    Study study(inquiry, query.question, Reading::truth, 0, machine::Measure::plays);
    study.complete();
    const std::optional<exact::Rational> plays = study.count();
    return plays ? Datum(*plays) : Infinity{};
}

Datum states(Inquiry& inquiry, const Query& query) {
    Study study(inquiry, query.question, Reading::score, 1);
    try {
        study.complete();
    } catch (const Error& error) {
        if (error.fault != Fault::limit || !study.is_rounded()) throw;
    }
    inquiry.answer.states = std::max<uint64_t>(inquiry.answer.states, study.states());
    return exact::Rational(static_cast<int64_t>(study.states()));
}

// Where one of our own questions fails, the fault lies in what the entry returned.
template <class Work>
auto blaming_the_entry(const Inquiry& inquiry, bool is_internal, const Work& work) {
    try {
        return work();
    } catch (Error& error) {
        if (!is_internal || !error.is_in_question()) throw;
        if (error.fault == Fault::usage) error.fault = Fault::model;
        error.message = fmt::format("in what `{}` returns, {}", inquiry.answer.entry, error.message);
        error.where = locate(inquiry.program(internal_question("result"))->codes[0].span);
        throw;
    }
}

}  // namespace

void answer_queries(Inquiry& inquiry, const std::vector<Query>& queries, const std::function<Overview()>& whole,
                    const std::function<Datum(const Query&)>& one) {
    const double share = inquiry.share;
    if (queries.empty()) inquiry.answer.overview = blaming_the_entry(inquiry, true, whole);
    for (const Query& query : queries) {
        inquiry.quantity = query.text;
        Datum figure = blaming_the_entry(inquiry, query.question.internal, [&] { return one(query); });
        inquiry.answer.quantities.push_back({query.text, std::move(figure)});
        inquiry.share += (0.9 - share) / static_cast<double>(queries.size());
    }
}

Datum figure_for(Inquiry& inquiry, const Query& query) {
    switch (query.kind) {
    case Kind::mean:
    case Kind::variance: return moment(inquiry, query);
    case Kind::count: return count(inquiry, query);
    case Kind::mode: return mode(inquiry);
    case Kind::quantile: return quantile(inquiry, query.level);
    case Kind::states: return states(inquiry, query);
    case Kind::opening: states(inquiry, query); throw no_opening();
    case Kind::distance: return distance(inquiry);
    default: return probability(inquiry, query);
    }
}

namespace {

void solve_plays(Inquiry& inquiry) {
    const Request& request = inquiry.request;
    const std::vector<Query> queries = checked_queries(inquiry);
    if (!request.symbols.empty()) check_symbolic(inquiry, queries);
    const Answer blank = inquiry.answer;
    try {
        if (!answer_script(inquiry, queries, solving()))
            answer_queries(
                inquiry, queries, [&] { return overview(inquiry); },
                [&](const Query& query) { return figure_for(inquiry, query); });
        note_idle_sharing(inquiry);
    } catch (const machine::ChoiceAhead&) {
        inquiry.answer = blank;
        try {
            BestFigures best(inquiry);
            answer_queries(
                inquiry, queries, [&] { return best.overview(); },
                [&](const Query& query) { return best.figure(query); });
            best.finish();
            note_idle_sharing(inquiry);
        } catch (const machine::MixAhead& ahead) {
            inquiry.answer = blank;
            solve_mixed(inquiry, queries, ahead);
        }
    }
    if (!request.symbols.empty()) make_symbolic(inquiry);
}

void solve_inquiry(Inquiry& inquiry) {
    if (inquiry.is_stream) {
        solve_stream(inquiry);
    } else {
        if (inquiry.request.at != 0) throw not_a_stream(inquiry);
        if (is_script(*inquiry.model, inquiry.request) || !solve_description(inquiry)) return solve_plays(inquiry);
    }
    note_idle_sharing(inquiry);
}

}  // namespace

Answer solve(const LoadedModel& model, const Request& request, Monitor& monitor) {
    Request settled = request;
    settled.exact |= !request.symbols.empty();
    Inquiry inquiry(model, settled, monitor);
    check_sharing(inquiry);
    try {
        model.prism ? solve_prism(model, inquiry) : solve_inquiry(inquiry);
    } catch (Error& error) {
        if (error.fault == Fault::limit && !inquiry.answer.explanations.empty())
            error.details = {detail_of(inquiry.answer.explanations.back())};
        throw;
    }
    return std::move(inquiry.answer);
}

}  // namespace montmort::answer
