#include "render/headlines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "render/datum.hpp"
#include "render/text.hpp"

namespace montmort::render {
namespace {

using answer::Datum;
using answer::Outcome;
using answer::Overview;

// What the results are, which decides how the overview opens.
enum class Results { unscored, bools, players, scores };

bool is_undefined(const Datum& datum) { return std::holds_alternative<answer::Undefined>(datum); }

Results results_of(const Overview& overview) {
    if (is_undefined(overview.value)) return overview.mean_if_ends ? Results::scores : Results::unscored;
    const auto all = [&](auto test) { return std::ranges::all_of(overview.outcomes, test); };
    const auto is_none = [](const Outcome& o) { return o.label == "None"; };
    const auto is_bool = [](const Outcome& o) { return o.label == "True" || o.label == "False"; };
    const auto is_name = [&](const Outcome& o) {
        return !is_number(o) && !is_bool(o) && !o.label.ends_with("inf") &&
               o.label.find_first_of("([{<>") == std::string::npos;
    };
    if (overview.outcomes.empty()) return Results::scores;
    if (all(is_none)) return Results::unscored;
    if (all([&](const Outcome& o) { return is_bool(o) || is_none(o); })) return Results::bools;
    return all(is_name) && !overview.variance ? Results::players : Results::scores;
}

void add_spread(std::vector<Headline>& lines, const Datum& variance, const Style& style) {
    if (is_undefined(variance)) return;
    if (!std::holds_alternative<answer::Function>(variance)) {
        Datum deviation = square_root(variance, style.digits_or(brief_digits));
        const bool is_exact = std::holds_alternative<exact::Rational>(deviation);
        lines.push_back({.label = "Standard deviation", .figure = std::move(deviation), .is_root = !is_exact});
    }
    lines.push_back({"Variance", variance});
}

}  // namespace

Headlines headlines_of(const answer::Answer& answer, const Style& style) {
    const Overview& overview = answer.overview.value();
    const Results results = results_of(overview);
    const bool is_long_run = answer.at == 0;
    // The value is the mean of the first field, so it is said once.
    std::span<const answer::Quantity> means = overview.field_means;
    const bool names_value = !means.empty() && results != Results::unscored && !is_undefined(overview.value) &&
                             datum_text(means[0].value) == datum_text(overview.value);
    const std::string value_name = names_value ? means[0].name : is_long_run ? "Long-run average" : "Expected value";
    if (names_value) means = means.subspan(1);

    std::vector<Headline> lines;
    if (results == Results::bools) {
        const std::string event = overview.outcomes_of != "result" ? overview.outcomes_of : "True";
        lines.push_back({(is_long_run ? "Frequency of " : "Chance of ") + event, overview.value});
    } else if (results == Results::players) {
        lines.push_back({is_long_run ? "Long-run average" : "Expected score", overview.value,
                         "1 if the first player wins, -1 if the second does"});
    } else if (results == Results::scores) {
        lines.push_back(is_undefined(overview.value) ? Headline{value_name, {}, "undefined, since a play may never end"}
                                                     : Headline{value_name, overview.value});
        if (overview.mean_if_ends) lines.push_back({"Mean if it ends", overview.mean_if_ends});
        if (overview.variance) add_spread(lines, *overview.variance, style);
    }
    if (!is_zero(overview.never) && !is_undefined(overview.never))
        lines.push_back({"Chance of never ending", overview.never});
    for (const answer::Quantity& mean : means) lines.push_back({mean.name, mean.value});
    if (lines.empty() && overview.outcomes.empty()) lines.push_back({value_name, {}, "undefined"});
    return {std::move(lines), results == Results::unscored || results == Results::players};
}

Bins outcome_bins(const answer::Answer& answer, const Style& style, size_t most_rows) {
    const Overview& overview = answer.overview.value();
    Bins bins = bins_of(overview.outcomes, style.exact, most_rows);
    if (results_of(overview) == Results::players)
        for (Bin& bin : bins.rows) bin.label = bin.label == "None" ? "draw" : bin.label + " wins";
    // Below this it would not show in the digits of any likely outcome.
    const exact::Rational negligible(1, 1'000'000'000);
    const auto* unlisted = overview.unlisted ? std::get_if<answer::Enclosure>(&*overview.unlisted) : nullptr;
    if (unlisted != nullptr && unlisted->high > negligible) bins.rows.push_back({"others", *unlisted});
    return bins;
}

std::string weight_name(const answer::Answer& answer) { return answer.at == 0 ? "frequency" : "probability"; }

std::string extent_of(const answer::Answer& answer) {
    const std::string when = !answer.at       ? ""
                             : answer.at == 0 ? "long run · "
                                              : fmt::format("yield {} · ", with_commas(*answer.at));
    if (answer.plays == 0) return answer.states > 0 || answer.overview ? when + counted(answer.states, "state") : when;
    return fmt::format("{}{}, seed {}, 99% intervals", when, counted(answer.plays, answer.at == 0 ? "yield" : "play"),
                       answer.seed);
}

}  // namespace montmort::render
