#pragma once

#include "answer/scripts/method.hpp"
#include "machine/values/totals.hpp"

namespace montmort::answer {

// Whether some loop of the model has the form of a trial loop, under this request.
bool may_cut(const compile::Model& model, const Request& request);

// "dice.py:7"
std::string where(const Location& place);

// Answers questions with the trial loops cut, where that is sound.
//
// It runs the question with no pass played. The machine stops with news where it meets a start that has not been
// checked, a mean that is not known, or a use that no mean can tell. Each is dealt with, and the question is run again.
class Cutter {
public:
    // How much to spend on a question for which a loop cannot be cut.
    enum class Fallback : uint8_t { all, some, none };

    Cutter(Inquiry& inquiry, Method method);

    Datum figure(Query query, Fallback fallback = Fallback::all);
    std::optional<std::vector<std::string>> outcomes(const compile::Question& question, Fallback fallback);

    const compile::Script& script() const { return *cuts_->script; }
    // Of the last question.
    const compile::Cuts::Usage& usage() const { return *cuts_->usage; }
    bool may_cut() const { return !verdicts_.empty(); }

private:
    using Variation = compile::Cuts::KeyVariation;

    using Work = std::function<void(Inquiry&, const compile::Question&)>;

    // Why a loop is not cut.
    struct Verdict {
        std::string reason;     // empty while it is
        bool is_final = false;  // for every question
        bool warns = false;
        bool is_obvious = false;  // nobody would take it for a trial loop
    };

    // cutter.cpp
    void run(compile::Question question, Fallback fallback, const Work& work);
    void on_the_side(const Request& request, Monitor& monitor, const compile::Question& question, const Work& work);
    std::optional<Datum> probed(Inquiry& side, const Query& query, Variation variation);
    bool needs_key_order(Inquiry& side, const Query& query, const Datum& usual);
    bool needs_rare_keys(Inquiry& side, const Query& query);
    Datum both_ends(Inquiry& side, Query query);
    void report();

    // cutter_learning.cpp. Each may give what is to be checked or measured next.
    std::optional<machine::Total> learn(const machine::TrialNews& news);
    std::optional<machine::Total> learn_of_need(const machine::Total& total, const std::optional<Location>& where);
    void assign(size_t loop, const std::string& path, const std::string& attribute, compile::Role role);
    void retry_or_give_up(const machine::Total& carried);
    void check(const compile::Question& question);
    void measure(const compile::Question& question, machine::Total::Statistic statistic);
    void find_keys(const compile::Question& question);
    void leave_uncut(size_t loop, Verdict verdict);

    Inquiry& inquiry_;
    Method method_;
    std::shared_ptr<compile::Cuts> cuts_;
    std::vector<Verdict> verdicts_;  // for each loop
    std::vector<size_t> starts_;     // that each has had
    int spare_digits_ = 4;
    bool is_enclosed_ = false;  // the last figure, since some mean is
};

}  // namespace montmort::answer
