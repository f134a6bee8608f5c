#include "answer/refine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "exact/decimal.hpp"

namespace montmort::answer {
namespace {

using exact::Rational;

// A graph that may yet prove finite is explored this far, however little its frontier weighs, for an exact answer.
constexpr size_t always_explored_states = 10'000;
constexpr uint64_t cheap_work = 30'000'000;
// Beyond this, the fraction would have over a thousand digits.
constexpr double least_cheap_log_mass = -3400;
// And this far, for a second end to an enclosure.
constexpr uint64_t patient_work = 200'000'000;

// A figure needs more bits than its digits where large terms cancel.
int64_t more_bits(int64_t bits, double missing) { return bits + static_cast<int64_t>(missing) + bits / 2; }

bool is_one_sided(const Datum& figure) {
    const auto* enclosure = std::get_if<Enclosure>(&figure);
    return enclosure != nullptr && !(enclosure->low && enclosure->high);
}

class Refinement {
public:
    Refinement(Study& study, const Goal& goal, const Evaluate& evaluate)
        : study_(study),
          goal_(goal),
          evaluate_(evaluate),
          digits_(goal.digits > 0 ? goal.digits : default_digits),
          bits_(bits_for(digits_, 12)) {}

    Refined run() {
        if (goal_.exact && goal_.work == UINT64_MAX) study_.complete();
        try {
            while (!study_.is_complete() && !try_partial()) {
                keep_figures_in_reserve();
                study_.grow(goal_.work);
            }
            if (study_.is_complete()) solve_complete();
        } catch (const Error& error) {
            if (error.fault != Fault::limit) throw;
            if (!best_) throw study_.stopped_by(error);
            best_->limit = study_.stopped_by(error);
            best_->is_wide = true;
        }
        return std::move(best_.value());
    }

private:
    bool is_cheap_to_go_on() {
        return goal_.digits == 0 && (study_.states() <= always_explored_states || study_.work() < cheap_work) &&
               study_.unexplored_log_mass() > least_cheap_log_mass;
    }

    bool is_frontier_light() { return study_.unexplored_log_mass() <= -digits_ * std::log2(10); }

    bool has_patience() {
        return study_.work() < (study_.unexplored_log_mass() > least_cheap_log_mass ? patient_work : cheap_work / 4);
    }

    // Whether the exploration can stop here.
    bool try_partial() {
        const bool must_stop = study_.limit() || (study_.work() >= goal_.work && study_.states() > 1);
        if (!must_stop) {
            if (study_.states() == 1 || goal_.exact || is_cheap_to_go_on()) return false;
            if (!is_frontier_light() || study_.states() < next_try_) return false;
            if (waits_for_an_end_ && has_patience()) return false;
        }
        std::optional<Findings> findings = study_.enclose(bits_);
        if (!findings) return false;
        // A mean with one end is as good as it gets once the frontier weighs nothing beside the plays that ended.
        const Rational negligible = findings->ended.low * Rational::dyadic(1, -bits_);
        const bool has_settled = findings->unexplored.high <= negligible;
        // Among cycles that mix slowly, the frontier is far heavier than it looks.
        if (findings->unexplored.low > Rational(1, 100)) next_try_ = 8 * study_.states();
        const double missing = judge(std::move(*findings));
        Refined& best = best_.value();
        best.limit = study_.limit();
        waits_for_an_end_ = std::ranges::any_of(best.figures, is_one_sided);
        best.is_wide |= waits_for_an_end_ && !has_settled;
        // Where the frontier is too light to blame, the rounding is.
        if (missing > 0 && has_settled) bits_ += std::min(static_cast<int64_t>(missing) + 8, bits_);
        if (missing > 0 && study_.limit() && study_.sharpen()) return false;
        return must_stop || (!best.is_wide && !(waits_for_an_end_ && has_patience()));
    }

    // What is left at a limit may not suffice to solve the graph. So one with cycles, which is dear to solve, is solved
    // now and then as it grows, and any graph once its frontier is light.
    void keep_figures_in_reserve() {
        constexpr size_t growth = 16;
        if (goal_.exact || goal_.work != UINT64_MAX || study_.states() == 1) return;
        if (best_ || !is_frontier_light()) {
            if (study_.states() < next_reserve_) return;
            next_reserve_ = growth * study_.states();
            if (!study_.has_ends_and_a_cycle()) return;
        }
        if (std::optional<Findings> findings = study_.enclose(bits_)) judge(std::move(*findings));
    }

    void solve_complete() {
        const auto solve_exactly = [&](solve::Effort effort) {
            std::optional<Findings> findings = study_.solve_exactly(effort);
            if (findings) judge(std::move(*findings));
            return findings.has_value();
        };
        if (goal_.digits == 0 && solve_exactly(goal_.exact ? solve::Effort::unlimited : solve::Effort::if_cheap))
            return;
        for (double missing = 1; missing > 0; bits_ = more_bits(bits_, missing))
            missing = judge(study_.enclose(bits_).value());
    }

    double judge(Findings findings) {
        Refined refined{.figures = evaluate_(findings)};
        double missing = 0;
        for (Datum& figure : refined.figures) {
            missing = std::max(missing, missing_bits(figure, digits_, findings.is_complete() ? 6 : 1));
            if (auto* enclosure = std::get_if<Enclosure>(&figure)) enclosure->digits = digits_;
        }
        refined.is_vacuous = !findings.is_complete() && findings.counted().is_zero();
        refined.is_wide = missing > 0 || refined.is_vacuous;
        refined.findings = std::move(findings);
        best_ = std::move(refined);
        return missing;
    }

    Study& study_;
    const Goal& goal_;
    const Evaluate& evaluate_;
    int digits_;
    int64_t bits_;
    size_t next_try_ = 0;  // in states
    bool waits_for_an_end_ = false;
    size_t next_reserve_ = 500;  // states
    std::optional<Refined> best_;
};

bool is_unbounded(const Datum& figure) {
    const auto* enclosure = std::get_if<Enclosure>(&figure);
    return enclosure != nullptr && !enclosure->low && !enclosure->high;
}

}  // namespace

double missing_bits(const Datum& figure, int digits, int spare) {
    const auto* enclosure = std::get_if<Enclosure>(&figure);
    if (enclosure == nullptr || is_one_sided(figure) || enclosure->low == enclosure->high) return 0;
    const auto [low, high] = interval_of(figure);
    const bool holds_zero = low.sign() <= 0 && high.sign() >= 0;
    const int64_t place = holds_zero ? -digits : exact::decimal_exponent(std::min(abs(low), abs(high))) + 1 - digits;
    return std::max(0.0, (high - low).log2() + spare - static_cast<double>(place) * std::log2(10));
}

int64_t bits_for(int digits, int spare) { return static_cast<int64_t>(digits * std::log2(10)) + spare; }

Datum sharpened(const std::function<Datum()>& figure, int digits, int64_t bits,
                const std::function<void(int64_t)>& enclose) {
    for (;;) {
        Datum result = figure();
        if (auto* enclosure = std::get_if<Enclosure>(&result)) enclosure->digits = digits;
        const double missing = missing_bits(result, digits, 6);
        if (missing == 0) return result;
        bits = more_bits(bits, missing);
        enclose(bits);
    }
}

void warn_of_width(Inquiry& inquiry, const Error& limit) {
    // A limit that has a place is about one play, and its message has a subject.
    const std::string subject =
        limit.where ? fmt::format("at {}:{}", limit.where->file, limit.where->line) : "the work";
    inquiry.warn(fmt::format("the enclosure is wide, since {} {}{}{}", subject, limit.message,
                             limit.advice.empty() ? "" : ". For more digits, ", limit.advice));
    for (const Detail& detail : limit.details)
        if (detail.lines.size() == 1) inquiry.note(fmt::format("{} {}", detail.title, detail.lines[0]));
}

void note_costly_fraction(Inquiry& inquiry) { inquiry.note(costly_fraction); }

void note_unexplored_plays(Inquiry& inquiry) {
    inquiry.note(
        "the least likely plays were left unexplored, so this is a certain enclosure; --exact explores them all, if "
        "there is an end to them");
}

void note_open_end(Inquiry& inquiry, const Enclosure& enclosure, const std::string& variable) {
    inquiry.note("nothing bounds what the unexplored plays score; for both ends, cap " +
                 (variable.empty() ? "the length of a play" : variable));
    if (!enclosure.low && !enclosure.high) note_unexplored_plays(inquiry);
}

Refined refine(Study& study, const Goal& goal, const Evaluate& evaluate) {
    return Refinement(study, goal, evaluate).run();
}

Refined refine_for_user(Inquiry& inquiry, Study& study, const Evaluate& evaluate) {
    Refined refined = refine(study, Goal::of(inquiry.request), evaluate);
    if (refined.limit && (refined.is_vacuous || std::ranges::all_of(refined.figures, is_unbounded)))
        throw Error(*refined.limit);
    if (refined.limit && refined.is_wide) {
        warn_of_width(inquiry, *refined.limit);
    } else if (inquiry.request.digits == 0 && std::ranges::any_of(refined.figures, [](const Datum& figure) {
                   return std::holds_alternative<Enclosure>(figure) && !is_one_sided(figure);
               })) {
        if (refined.findings.is_complete())
            note_costly_fraction(inquiry);
        else if (study.is_rounded())
            inquiry.note("the chances of a recursion are no short fractions, so this is a certain enclosure");
        else
            note_unexplored_plays(inquiry);
    }
    if (const Findings& findings = refined.findings; findings.is_complete() && findings.counted().is_zero())
        inquiry.warn(findings.conditional ? "no play meets the `given` condition"
                                          : "every play is rejected by `observe`");
    return refined;
}

}  // namespace montmort::answer
