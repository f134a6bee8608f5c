// What the cutter makes of the machine's news, and how it checks and measures a pass.
#include <fmt/core.h>

#include <cmath>

#include "answer/refine.hpp"
#include "answer/scripts/cutter.hpp"
#include "base/cells.hpp"
#include "compile/script/inputs.hpp"
#include "compile/script/shuffles.hpp"

namespace montmort::answer {
namespace {

using compile::Role;
using machine::Total;

Error count_has_no_value(const compile::Model& model, const std::string& name) {
    for (const syntax::Expr* parameter : named_parameters(model.entry()))
        if (parameter->text == name) return has_no_value(model, *parameter);
    return std::ranges::find(model.inputs(), name, [](const compile::Input& input) { return input.variable->name; })
        ->has_no_value();
}

std::optional<compile::Cuts::Mean> mean_of(const Datum& figure) {
    if (const auto* number = std::get_if<exact::Rational>(&figure)) return {{*number, *number}};
    if (const auto* enclosure = std::get_if<Enclosure>(&figure)) return {{enclosure->low, enclosure->high}};
    const auto* estimate = std::get_if<Estimate>(&figure);
    if (estimate == nullptr || !std::isfinite(estimate->half_width)) return std::nullopt;
    return {{exact::Rational::from_double(estimate->value - estimate->half_width),
             exact::Rational::from_double(estimate->value + estimate->half_width)}};
}

}  // namespace

void Cutter::leave_uncut(size_t loop, Verdict verdict) {
    if (!std::exchange(cuts_->loops[loop].is_cut, false)) return;
    verdict.reason =
        fmt::format("the loop at {} is not cut, as {}", where(locate(script().loops[loop].span)), verdict.reason);
    verdicts_[loop] = std::move(verdict);
}

std::optional<Total> Cutter::learn(const machine::TrialNews& news) {
    constexpr size_t most_starts = 2000;
    const size_t loop = news.total.loop;
    if (news.kind == machine::TrialNews::Kind::needed) return learn_of_need(news.total, news.use);
    if (++starts_[loop] > most_starts) {
        leave_uncut(loop, {"it starts in too many ways", true});
    } else if (news.kind == machine::TrialNews::Kind::unchecked) {
        return news.total;
    }
    cuts_->loops[loop].shares_objects |= news.kind == machine::TrialNews::Kind::shared;
    for (const auto& [path, name, attribute, role, is_container, kind] : news.changes) {
        using Kind = machine::TrialNews::Change::Kind;
        if (kind != Kind::role) {
            (kind == Kind::replaced ? cuts_->loops[loop].replaced : cuts_->loops[loop].spoiled).insert(path);
            continue;
        }
        if (is_container) cuts_->loops[loop].containers.insert(path);
        const Role before = cuts_->loops[loop].role_of(path);
        if (before == Role::slots)
            leave_uncut(loop, {"its passes use the index", true, false, !script().loops[loop].is_named});
        // A list that fails as a shuffled one has been read, or it would not have been tried as one.
        const bool is_last = before == Role::cleared || (before == Role::refilled && role == Role::scratch);
        if (is_last)
            retry_or_give_up({.loop = loop, .name = name, .path = path});
        else
            assign(loop, path, attribute, role);
    }
    return std::nullopt;
}

void Cutter::assign(size_t loop, const std::string& path, const std::string& attribute, Role role) {
    const compile::TrialLoop& source = script().loops[loop];
    if (std::stoul(path) == source.roots.size()) {
        if (path.find('/') == std::string::npos)
            return leave_uncut(loop, {"its passes change an object that several items hold", true, true});
        // The text does not show what is done to it.
        if (role == Role::shuffled) role = Role::refilled;
    }
    const compile::Variable* root = path.find('/') == std::string::npos ? source.roots[std::stoul(path)] : nullptr;
    if (role == Role::shuffled && !is_only_shuffled(*inquiry_.model, source, root, attribute)) role = Role::refilled;
    cuts_->loops[loop].roles[path] = role;
}

std::optional<Total> Cutter::learn_of_need(const Total& total, const std::optional<Location>& where) {
    if (total.kind == Total::Kind::unmeasured) return total;
    if (total.degree > 0 && total.kind != Total::Kind::linear && total.kind != Total::Kind::ratio)
        throw count_has_no_value(*inquiry_.model, total.name);
    const size_t loop = total.loop;
    const std::string use = where && where->file != question_file ? line_name(*where) : "the answer";
    const std::string name = total.name.empty() ? "its results" : "`" + total.name + "`";
    if (loop == Total::no_loop || !cuts_->loops[loop].is_cut) {
        Error error(Fault::model, "this needs an exact number, and has an irrational one",
                    "write a fraction near it, or use `montmort simulate`");
        error.where = where;
        throw Error(error);
    }
    if (total.origin == Total::Origin::index) {
        leave_uncut(loop, {use + " uses the index", cuts_->goal.kind == compile::Cuts::Goal::Kind::check, false,
                           !script().loops[loop].is_named});
    } else if (total.origin == Total::Origin::spread) {
        leave_uncut(loop, {"a mean does not tell the chances or the variance of " + name});
    } else if (total.origin == Total::Origin::use) {
        leave_uncut(loop, {use + " needs more of a counter than its mean"});
    } else if (total.kind != Total::Kind::left && cuts_->goal.kind == compile::Cuts::Goal::Kind::check) {
        retry_or_give_up(total);
    } else {
        leave_uncut(loop,
                    {fmt::format("{} needs more of {} than a sum or a mean over the passes", use, name), false, true});
    }
    return std::nullopt;
}

// A pass has needed what the one before it left. Its place may yet have a role in which that is harmless.
void Cutter::retry_or_give_up(const Total& carried) {
    compile::Cuts::Loop& loop = cuts_->loops[carried.loop];
    const Role role = loop.role_of(carried.path);
    const std::string parent = carried.path.substr(0, carried.path.rfind('/'));
    if (carried.is_in_list && loop.role_of(parent) == Role::constant) {
        const size_t step = parent.rfind("/.");
        const bool is_attribute = step != std::string::npos && step == parent.rfind('/');
        return assign(carried.loop, parent, is_attribute ? parent.substr(step + 2) : "", Role::shuffled);
    }
    if (role == Role::store || role == Role::histogram ||
        (role == Role::scratch && loop.containers.contains(carried.path))) {
        loop.roles[carried.path] = Role::cleared;
        return;
    }
    leave_uncut(carried.loop, {fmt::format("`{}` carries over from one pass to the next", carried.name), true, true});
}

void Cutter::check(const compile::Question& question) {
    const compile::Cuts::Goal& goal = cuts_->goal;
    Method::Passes passes;
    on_the_side(inquiry_.request, inquiry_.monitor, question,
                [&](Inquiry& side, const compile::Question& cut) { passes = method_.check(side, cut); });
    if (passes.may_be_endless || !passes.are_reached)
        return leave_uncut(goal.loop, {passes.may_be_endless ? "a play may never end" : "no pass of it ends", true});
    if (!passes.are_all_seen)
        inquiry_.note(
            fmt::format("a pass at {} has endlessly many plays; those explored carry nothing over, and the "
                        "others, which are too rare to affect these digits, are taken not to",
                        where(locate(script().loops[goal.loop].span))));
    cuts_->checked.insert(goal.start);
}

void Cutter::measure(const compile::Question& question, Total::Statistic statistic) {
    if (statistic == Total::Statistic::keys) return find_keys(question);
    Query query{.kind = statistic == Total::Statistic::mean ? Query::Kind::mean : Query::Kind::variance};
    Request request = inquiry_.request;
    if (request.digits > 0) request.digits += spare_digits_;
    std::optional<compile::Cuts::Mean> mean;
    on_the_side(request, inquiry_.monitor, question, [&](Inquiry& side, const compile::Question& cut) {
        query.question = cut;
        mean = mean_of(method_.figure(side, query));
        if (!mean) return;
        if (mean->low != mean->high && request.digits == 0 && !method_.estimates && side.answer.warnings.empty()) {
            request.digits = default_digits + spare_digits_;
            mean = mean_of(method_.figure(side, query));
        }
        // A count of the passes themselves is no chance at all.
        if (!mean || !mean->low || !mean->high || query.kind != Query::Kind::mean) return;
        const exact::Rational whole = floor(*mean->high);
        if (whole < *mean->low || (mean->low != mean->high &&
                                   (method_.estimates || *mean->high - *mean->low > exact::Rational(1, 1'000'000))))
            return;
        const auto texts = method_.outcomes(side, cut, 1, true);
        if (texts && texts->size() == 1) mean = {whole, whole, true};
    });
    if (!mean) return leave_uncut(cuts_->goal.loop, {"what a pass adds has no mean"});
    cuts_->means[cuts_->goal.subject()] = *mean;
}

void Cutter::find_keys(const compile::Question& question) {
    constexpr size_t most_keys = 2000;
    std::optional<std::vector<std::string>> texts;
    on_the_side(inquiry_.request, inquiry_.monitor, question, [&](Inquiry& side, const compile::Question& cut) {
        texts = method_.outcomes(side, cut, most_keys, true);
    });
    compile::Literal keys{.kind = compile::Literal::Kind::tuple};
    for (const std::string& text : texts.value_or(std::vector<std::string>())) {
        const compile::Literal some = compile::parse_setting(text);
        if (some.kind != compile::Literal::Kind::tuple) texts.reset();
        keys.items.insert(keys.items.end(), some.items.begin(), some.items.end());
    }
    if (!texts) return leave_uncut(cuts_->goal.loop, {"the keys that it counts cannot be listed"});
    cuts_->keys[cuts_->goal.subject()] = std::move(keys);
}

}  // namespace montmort::answer
