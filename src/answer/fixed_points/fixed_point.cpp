#include "answer/fixed_points/fixed_point.hpp"

#include <fmt/core.h>

#include "answer/fixed_points/model_map.hpp"
#include "answer/refine.hpp"

namespace montmort::answer {
namespace {

using exact::Real;
using machine::Value;
using Verdict = solve::MonotoneLimit::Verdict;

// In operations on balls: for the digits that were asked for, and for a fraction that was not.
constexpr uint64_t patient_work = 30'000'000;
constexpr uint64_t cheap_work = 200'000;
// Correct bits: for such a fraction, and the most that --exact or an expression may take beyond the digits.
constexpr int64_t bits_for_a_fraction = 160;
constexpr int64_t most_extra_bits = 8192;

constexpr std::array<Description::Name, 4> names{{{"value", "Limit"}, {"result", ""}, {"E", ""}, {"P", ""}}};

class FixedPoint final : public Description {
public:
    explicit FixedPoint(machine::Host& host) : host_(host) {}

    std::span<const Name> quantities() const override { return names; }
    uint64_t work() const override { return earlier_work_ + (limit_ ? limit_->work() : 0); }
    uint64_t states() const override { return 0; }

    void begin(const machine::Described& described) override {
        earlier_work_ = work();
        limit_.reset();
        map_.emplace(described, host_);
        limit_.emplace(*map_, host_.runtime().monitor);
        goal_ = 0;
        stopped_.reset();
    }

    Value quantity(size_t index, Inquiry& /*inquiry*/, machine::Runtime& runtime) override {
        if (index >= 2) return machine::find_native(fmt::format("descriptions.{}", names[index].word));
        machine::Tracer& tracer = *tracer_of(runtime);
        if (!tracer.is_in_call()) {
            const int64_t bits = 2 * goal_ + 64;
            std::vector<Real> point;
            for (size_t i = 0; i < map_->size(); ++i) {
                if (!limit_->low(i) || !limit_->high(i)) throw as_error(stopped_.value());
                point.push_back(hull(Real(*limit_->low(i), bits), Real(*limit_->high(i), bits)));
            }
            tracer.set_point(std::move(point), bits);
            tracer.enter_call();
        }
        return map_->shaped(runtime, [&](size_t i) {
            return limit_->low(i) == limit_->high(i) ? runtime.heap.number(*limit_->low(i)) : machine::Tracer::input(i);
        });
    }

    // An expression may lose digits, or compare numbers that are close, so the limit is sharpened until it is enough.
    Datum figure(const std::string& text, Inquiry& inquiry, const std::function<Datum()>& evaluate) override {
        const Request& request = inquiry.request;
        const int digits = digits_of(request);
        const int64_t least = bits_for(digits, 12);
        inquiry.note("the answer rests on the model's claim that `f` is monotone, up to just beyond the limit");
        sharpen(least);
        if (request.digits == 0 && !stopped_) seek_fraction();
        for (;; sharpen(2 * goal_)) {
            const bool is_last = stopped_ || goal_ > least + (request.exact ? most_extra_bits : most_extra_bits / 8);
            Datum figure;
            try {
                figure = text == "value" || text == "result" ? whole() : evaluate();
            } catch (const Error& error) {
                if (is_last || error.message != machine::Tracer::open_test) throw;
                continue;
            }
            const auto [is_enclosed, is_wide] = set_digits(figure, digits);
            if (!is_last && (request.exact ? is_enclosed : is_wide)) continue;
            if (request.exact && is_enclosed)
                throw Error(Fault::limit, fmt::format("no fraction was found for {}, which may be irrational", text),
                            "leave out --exact for an enclosure, and set its width with --digits");
            if (is_wide) inquiry.warn("the enclosure is wide, since " + stopped_.value_or(cancellation()).message);
            return figure;
        }
    }

private:
    static Error cancellation() { return {Fault::limit, "the expression loses too many digits"}; }

    Error as_error(Error error) const {
        error.message = "the limit is known on one side only, since " + error.message;
        if (error.advice.empty()) error.advice = "`--of value` gives that side";
        return error;
    }

    Verdict refine(int64_t goal, uint64_t allowance) {
        host_.runtime().monitor.begin("iterating", "");
        try {
            return limit_->refine(goal, allowance);
        } catch (const solve::Breach& breach) {
            throw map_->error_for(breach);
        }
    }

    void sharpen(int64_t goal) {
        if (stopped_ || goal <= goal_) return;
        goal_ = goal;
        try {
            stopped_ = reason_for(refine(goal, patient_work));
        } catch (const Error& error) {
            if (error.fault != Fault::limit || error.where || !limit_->has_begun()) throw;
            stopped_ = error;
            stopped_->message = "the work " + error.message;
        }
    }

    void seek_fraction() {
        if (goal_ >= bits_for_a_fraction || limit_->work() > 10 * cheap_work) return;
        try {
            if (refine(bits_for_a_fraction, cheap_work) == Verdict::narrow) goal_ = bits_for_a_fraction;
        } catch (const Error& error) {
            if (error.fault != Fault::limit) throw;
        }
    }

    std::optional<Error> reason_for(Verdict verdict) const {
        switch (verdict) {
        case Verdict::narrow: return std::nullopt;
        case Verdict::out_of_work:
            return Error(Fault::limit, map_->is_traced() ? "the iterates move too slowly"
                                                         : "the iterates move too slowly, and cannot be hurried while "
                                                           "`f` uses its argument for more than arithmetic");
        case Verdict::out_of_precision:
            return Error(Fault::limit,
                         "the iterates nearly stop, but `f` is not seen to hold back any point just beyond them, as "
                         "happens exactly at a threshold");
        case Verdict::unbounded:
            throw Error(Fault::limit, map_->span(),
                        "the iterates of `f` pass 10**60 in size, and seem to have no limit",
                        "check `f` and the start");
        default:
            throw Error(Fault::model, map_->span(), "the enclosures leave open whether `f` moves the start at all",
                        "start further from the limit");
        }
    }

    Datum whole() const {
        std::vector<Datum> items;
        for (size_t i = 0; i < map_->size(); ++i) items.push_back(datum_of(Enclosure{limit_->low(i), limit_->high(i)}));
        return map_->is_tuple() ? Datum(std::move(items)) : items[0];
    }

    machine::Host& host_;
    std::optional<ModelMap> map_;
    std::optional<solve::MonotoneLimit> limit_;
    int64_t goal_ = 0;              // correct bits that have been asked for
    std::optional<Error> stopped_;  // short of them
    uint64_t earlier_work_ = 0;
};

}  // namespace

std::unique_ptr<Description> fixed_point_solver(machine::Host& host) { return std::make_unique<FixedPoint>(host); }

}  // namespace montmort::answer
